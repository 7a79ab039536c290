// Plays a config in pixi's own particle-emitter, with no renderer, and prints sums over its particles for each tick.
// Usage: node play.js RUNS TICKS WIDTH HEIGHT < config.json
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { BaseTexture, Texture } = require("@pixi/core");
const { Container } = require("@pixi/display");
const { Emitter, upgradeConfig } = require("@pixi/particle-emitter");

const [runs, ticks, width, height] = process.argv.slice(2).map(Number);

// The test must give the same result each time, so chance is a seeded generator (xorshift).
let state = 2463534242;
Math.random = () => {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 2 ** 32;
};

// Every image is blank and of one size. Each is numbered in the order in which the config names it.
const frames = new Map();
function texture() {
  const made = new Texture(new BaseTexture(null, { width, height }));
  frames.set(made, frames.size);
  return made;
}
const parsed = JSON.parse(readFileSync(0, "utf8").replace(/^\uFEFF/, ""), (key, value) => {
  if (key === "textures") return value.map(texture);
  return key === "texture" ? texture() : value;
});
const config = parsed.behaviors ? parsed : upgradeConfig(parsed, texture());

// These are in the order of the Go test's measures, with Y up.
const measure = (p) => [
  p.x, -p.y, Math.abs(p.scale.x) * width, Math.abs(p.scale.y) * height,
  ((p.tint >> 16) & 255) / 255, ((p.tint >> 8) & 255) / 255, (p.tint & 255) / 255, Math.min(Math.max(p.alpha, 0), 1),
  Math.cos(p.rotation), -Math.sin(p.rotation), frames.get(p.texture) ?? 0,
];

const tallies = Array.from({ length: ticks }, () => ({ count: 0, sums: Array(11).fill(0), squares: Array(11).fill(0) }));
for (let run = 0; run < runs; run++) {
  const container = new Container();
  const emitter = new Emitter(container, { ...config, emit: true, autoUpdate: false });
  for (const tally of tallies) {
    emitter.update(1 / 60);
    for (const particle of container.children) {
      tally.count++;
      measure(particle).forEach((x, i) => {
        tally.sums[i] += x;
        tally.squares[i] += x * x;
      });
    }
  }
}
console.log(JSON.stringify(tallies));
