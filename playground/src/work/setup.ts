// This file reads a setup that comes from outside or from an earlier release, and merges the changes of two tabs.

import { backdrops, type Param, type Scene, type Setup, type Vec3 } from "../engine/protocol";

export const maxSeed = 999_999_999;
const maxSubject = 4096;

export const defaultSetup: Setup = {
  effect: "",
  seed: 1,
  params: [],
  target: null,
  wind: null,
  flat: false,
  deep: false,
  backdrop: "dusk",
  sun: 0,
  fog: 0,
};

export type Untrusted<T> = { [Key in keyof T]?: unknown };

const within = (value: unknown, low: number, high: number): value is number => typeof value === "number" && value >= low && value <= high;
const isList = (list: unknown): list is number[] => Array.isArray(list) && list.every((number) => within(number, -1e9, 1e9));
const isVector = (list: unknown): list is Vec3 => isList(list) && list.length === 3;

function checkedParam(param: Untrusted<Param> | null): Param[] {
  // A value that was stored as a plain number is from a release that had no vectors or colours.
  const value = [param?.value].flat();
  return typeof param?.name === "string" && isList(value) && within(value.length, 1, 4) ? [{ name: param.name, value }] : [];
}

/** Puts the default in place of whatever is missing or isn't valid. The engine checks what is in the subject. */
export function checkedScene(scene: Untrusted<Scene>): Scene {
  const { effect, seed, params, target, wind, flat, deep, backdrop, sun, fog }: Untrusted<Setup> = scene.setup ?? {};
  const setup = {
    effect: typeof effect === "string" ? effect : "",
    seed: within(seed, 1, maxSeed) ? Math.floor(seed) : defaultSetup.seed,
    params: Array.isArray(params) ? params.flatMap(checkedParam).slice(0, 256) : [],
    target: isVector(target) ? target : null,
    wind: isVector(wind) ? wind : null,
    flat: flat === true,
    deep: deep === true,
    backdrop: backdrops.find((known) => known === backdrop) ?? defaultSetup.backdrop,
    sun: within(sun, 0, 1) ? sun : defaultSetup.sun,
    fog: within(fog, 0, 1) ? fog : defaultSetup.fog,
  };
  return { setup, subject: typeof scene.subject === "string" && scene.subject.length <= maxSubject ? scene.subject : "" };
}

export const same = <T>(a: T, b: T) => JSON.stringify(a) === JSON.stringify(b);

/** Returns a setup with both sides' changes to the base. If they have changed one setting differently, it returns nothing. */
export function mergedSetups(base: Setup, mine: Setup, theirs: Setup): Setup | undefined {
  let clash = false;
  const merge = <T>(read: (setup: Setup) => T) => {
    const [before, my, their] = [read(base), read(mine), read(theirs)];
    clash ||= !same(my, before) && !same(their, before) && !same(my, their);
    return same(my, before) ? their : my;
  };
  const names = new Set([...theirs.params, ...mine.params].map(({ name }) => name));
  const params = [...names].flatMap((name) => merge((setup) => setup.params.filter((param) => param.name === name)));
  const keys = (Object.keys(defaultSetup) as (keyof Setup)[]).filter((key) => key !== "params");
  const merged = { ...mine, ...Object.fromEntries(keys.map((key) => [key, merge((setup) => setup[key])])), params };
  return clash ? undefined : merged;
}
