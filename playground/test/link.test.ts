// Fuzzes the reading of links, with no browser. FUZZ_ROUNDS and FUZZ_SEED make a longer run, or another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { backdrops } from "../src/engine/protocol";
import { decodeLink, encodeLink } from "../src/work/link";
import { defaultSetup, maxSeed } from "../src/work/setup";
import { draft, maxName, maxSource, type Work } from "../src/work/work";

const rounds = Number(process.env.FUZZ_ROUNDS ?? 300);
let state = Number(process.env.FUZZ_SEED ?? 1);

function below(limit: number) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

const pick = <T>(...choices: T[]) => choices[below(choices.length)] as T;
const some = <T>(most: number, make: () => T) => Array.from({ length: below(most + 1) }, make);
const text = () => some(12, () => pick("a", " ", "\r\n", '"', "\\", "\0", "火", "🔥", "\ud800", "\ufeff", "<b>", "%", "W1")).join("");
const packed = (json: string | Buffer) => gzipSync(json).toString("base64url");

const work = () =>
  draft({
    name: `a${text()}`,
    source: text(),
    subject: text(),
    setup: {
      effect: text(),
      seed: 1 + below(maxSeed),
      params: some(3, () => ({ name: text(), value: [below(101) / 100, ...some(3, () => below(500))] })),
      target: pick(null, [below(9) - 4, below(9) / 8, below(1e6)]),
      wind: [below(9) - 4, 0, 0],
      sun: below(3) / 2,
      fog: below(3) / 2,
      flat: pick(true, false),
      deep: pick(true, false),
      backdrop: pick(...backdrops),
    },
  });

function junk(depth = 2): string {
  const simple = ["null", "true", "0", "-0", "-1", "0.5", "1.5", "1e999", "1e39", JSON.stringify(text()), `"${"n".repeat(99)}"`, '"day"'];
  if (depth === 0 || below(2)) return pick(...simple);
  return below(2) ? `[${some(4, () => junk(depth - 1))}]` : object(depth - 1, { name: '"a"', value: "1" });
}

/** Writes an object in JSON, with some of its fields spoilt and some added. */
function object(depth: number, fields: Record<string, string>) {
  const added = some(2, () => `"${pick("__proto__", "constructor", "id", "assets", "picture", "Value", "length")}":${junk(depth)}`);
  return `{${[...Object.entries(fields).map(([key, value]) => `"${key}":${below(4) ? value : junk(depth)}`), ...added]}}`;
}

function spoiltJSON() {
  const params = `[${some(3, () => object(2, { name: '"a"', value: "0.5" }))}]`;
  const setup = object(2, {
    effect: '"a"',
    seed: "7",
    params,
    target: `[1,2,${junk(0)}]`,
    wind: `[0,0,${junk(0)}]`,
    fog: "1",
    flat: "true",
    backdrop: '"day"',
  });
  return object(2, { name: '"a"', source: '"b"', subject: '"{}"', setup });
}

function spoilt(link: string) {
  const at = below(link.length + 1);
  const inserted = pick("", "A", "_", "%", "%20", "=", ".", "é", link, ".".repeat(below(60_000)), text());
  return link.slice(0, at) + inserted + link.slice(at + pick(0, 1, below(9), link.length));
}

const refused = (link: string) =>
  decodeLink(link).catch((error: Error) => void assert.match(error.message, /^This link is (damaged or cut short|too large)/));

function assertSound({ name, source, setup, subject, ...rest }: Work) {
  assert.deepEqual({ ...rest, name, source, setup, subject }, draft({ name, source, setup, subject: `${subject}` }));
  assert.ok(typeof name === "string" && name.length >= 1 && name.length <= maxName, name);
  assert.ok(typeof source === "string" && source.length <= maxSource);
  assert.deepEqual(Object.keys(setup), Object.keys(defaultSetup));
  assert.ok(typeof setup.effect === "string" && typeof setup.flat === "boolean" && backdrops.includes(setup.backdrop));
  assert.ok(Number.isInteger(setup.seed) && setup.seed >= 1 && setup.seed <= maxSeed);
  const areFloats = (numbers: number[]) => numbers.every((n) => Number.isFinite(n) && Math.abs(n) < 1e38);
  for (const vector of [setup.target ?? [0, 0, 0], setup.wind ?? [0, 0, 0]]) assert.ok(vector.length === 3 && areFloats(vector));
  for (const share of [setup.sun, setup.fog]) assert.ok(areFloats([share]) && share >= 0 && share <= 1);
  for (const { name, value, ...others } of setup.params) {
    assert.deepEqual([typeof name, areFloats(value), value.length >= 1 && value.length <= 4, others], ["string", true, true, {}]);
  }
}

test("a link gives back its work, and a spoilt one gives the same or is refused", async () => {
  for (let round = 0; round < rounds; round++) {
    const sent = work();
    const link = await encodeLink(sent);
    assert.deepEqual(await decodeLink(link), sent);
    assert.deepEqual((await refused(spoilt(link))) ?? sent, sent);
  }
});

test("whatever a link holds, it gives a sound work or is refused", async () => {
  let opened = 0;
  for (let round = 0; round < rounds; round++) {
    const json = spoiltJSON();
    const got = await refused(packed(pick<string | Buffer>(json, json, json, spoilt(json), Buffer.from(some(40, () => below(256))))));
    if (!got) continue;
    assertSound(got);
    opened++;
  }
  assert.ok(opened > rounds / 4, `only ${opened} opened`);
});

test("a link opens as mail and chat pass it on", async () => {
  const sent = work();
  const link = await encodeLink(sent);
  const wrapped = `${link.slice(0, 20)}%0D%0A${link.slice(20, 40)}%20${link.slice(40)}`;
  for (const copy of [wrapped, `${link}%3E`, `${link}%22,`, `${link}).`, `${link}%E3%80%82`, `${link}&utm_source=chat`]) {
    assert.deepEqual(await decodeLink(copy), sent);
  }
});

test("the longest script fits in a link, even if every character is escaped", async () => {
  const sent = draft({ name: "a", source: "\x01".repeat(maxSource) });
  assert.ok((await decodeLink(await encodeLink(sent))).source === sent.source);
});
