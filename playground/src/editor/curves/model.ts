// This file changes a curve's or a gradient's keys by changing their text, and leaves the rest of the text as it was written.

import type { Color, Curve } from "../../engine/protocol";
import { fullHexOf } from "../../ui/colors";
import { clamp, spelled } from "../../ui/dom";

export const maxKeys = 32;
/** A key that is moved or added stays this far from its neighbours in time. */
const gap = 0.01;

export interface Key {
  /** These are the ends of the key's text, within the curve's. */
  from: number;
  to: number;
  time: number;
  value: number;
  color: Color;
}

export interface Model extends Pick<Curve, "name" | "gradient" | "span"> {
  /** This is the text from the opening brace to the closing one. */
  text: string;
  keys: Key[];
}

/** A change is a new model, with the replacement in the text that makes it. */
export interface Change {
  model: Model;
  from: number;
  to: number;
  insert: string;
}

const mix = (a: number, b: number, share: number) => a + (b - a) * share;

/** Returns the value and the colour at a time, as the engine works them out. */
export function sample({ keys, span }: Model, time: number): Pick<Key, "value" | "color"> {
  const next = keys.findIndex((key) => key.time > time);
  const [a, b] = [keys[next < 0 ? keys.length - 1 : Math.max(next - 1, 0)], keys[next]];
  if (!a) throw new Error("a curve has no keys");
  if (!b || a === b || span === "steps") return a;
  const linear = (time - a.time) / (b.time - a.time);
  const share = span === "smooth" ? linear * linear * (3 - 2 * linear) : linear;
  const lane = (name: keyof Color) => mix(a.color[name], b.color[name], share);
  return {
    value: mix(a.value, b.value, share),
    color: { red: lane("red"), green: lane("green"), blue: lane("blue"), alpha: lane("alpha") },
  };
}

/** Returns the values that a plot of the curve spans. They always include 0 and 1. */
export function extent({ keys }: Model) {
  const values = keys.map(({ value }) => value);
  return { low: Math.min(0, ...values), high: Math.max(1, ...values) };
}

/** Replaces a part of the text, in which the keys from first up to end give way to those given. */
function spliced(model: Model, from: number, to: number, insert: string, first: number, end: number, ...keys: Key[]): Change {
  const shift = insert.length - (to - from);
  const later = model.keys.slice(end).map((key) => ({ ...key, from: key.from + shift, to: key.to + shift }));
  const text = model.text.slice(0, from) + insert + model.text.slice(to);
  return { model: { ...model, text, keys: [...model.keys.slice(0, first), ...keys, ...later] }, from, to, insert };
}

const rounded = (value: number, decimals: number) => Number(spelled(value, decimals));
const valueText = ({ gradient }: Model, key: Pick<Key, "value" | "color">) =>
  gradient ? `"${fullHexOf(key.color)}"` : spelled(key.value, 6);

/** Returns the time nearest to the one asked for that lies between two keys, if there is room for one. */
function timeBetween(before: Key | undefined, after: Key | undefined, time: number) {
  const [low, high] = [before ? rounded(before.time + gap, 4) : 0, after ? rounded(after.time - gap, 4) : 1];
  return low <= high ? clamp(rounded(time, 3), low, high) : undefined;
}

export function withKey(model: Model, index: number, to: Partial<Pick<Key, "time" | "value" | "color">>): Change | undefined {
  const old = model.keys[index];
  if (!old) return undefined;
  const time = to.time === undefined ? old.time : (timeBetween(model.keys[index - 1], model.keys[index + 1], to.time) ?? old.time);
  const key = { ...old, ...to, time };
  // The half that doesn't change keeps its text, which may name a constant.
  const [, oldTime = "", oldValue = ""] = /^([^:：]*)[:：](.*)$/s.exec(model.text.slice(old.from, old.to)) ?? [];
  const value = valueText(model, key);
  const insert = `${time === old.time ? oldTime : spelled(time, 4)}:${value === valueText(model, old) ? oldValue : value}`;
  if (insert === model.text.slice(old.from, old.to)) return undefined;
  return spliced(model, old.from, old.to, insert, index, index + 1, { ...key, to: old.from + insert.length });
}

/** Adds a key, which takes the curve's own value at that time unless it is given one. */
export function withNewKey(model: Model, at: number, value?: number): (Change & { index: number }) | undefined {
  const index = model.keys.filter((key) => key.time <= at).length;
  const [before, after] = [model.keys[index - 1], model.keys[index]];
  const time = timeBetween(before, after, at);
  if (time === undefined || model.keys.length >= maxKeys) return undefined;
  const found = sample(model, time);
  const key = { time, color: found.color, value: value ?? rounded(found.value, 3) };
  const text = `${spelled(time, 4)}:${valueText(model, key)}`;
  const place = before?.to ?? after?.from ?? 1;
  const from = before ? place + 2 : place;
  return {
    index,
    ...spliced(model, place, place, before ? `  ${text}` : `${text}  `, index, index, { ...key, from, to: from + text.length }),
  };
}

export function withoutKey(model: Model, index: number): Change | undefined {
  const key = model.keys[index];
  if (!key || model.keys.length < 2) return undefined;
  const [before, after] = [/[ \t]*$/.exec(model.text.slice(0, key.from))?.[0] ?? "", /^[ \t]*/.exec(model.text.slice(key.to))?.[0] ?? ""];
  const [from, to] = index > 0 ? [key.from - before.length, key.to] : [key.from, key.to + after.length];
  return spliced(model, from, to, "", index, index + 1);
}
