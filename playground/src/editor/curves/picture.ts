import { fullHexOf } from "../../ui/colors";
import { extent, type Model, sample } from "./model";

const samples = 48;

/** Returns times that show the whole shape: even ones, each key's, and one just before each key for a step. */
function timesOf({ keys }: Model) {
  const even = Array.from({ length: samples + 1 }, (_, i) => i / samples);
  return [...even, ...keys.flatMap(({ time }) => [time, Math.max(time - 1e-4, 0)])].sort((a, b) => a - b);
}

/** Returns a CSS background that shows a curve between two values, or a gradient over a chequer. */
export function pictureOf(model: Model, { low, high } = extent(model)) {
  if (model.gradient) {
    const stops = timesOf(model).map((time) => `${fullHexOf(sample(model, time).color)} ${(100 * time).toFixed(2)}%`);
    return `linear-gradient(90deg, ${stops}), repeating-conic-gradient(#555b6b 0 25%, #20242f 0 50%) 0 0 / 10px 10px`;
  }
  const y = (value: number) => ((100 * (high - value)) / (high - low)).toFixed(1);
  const line = timesOf(model)
    .map((time) => `${(100 * time).toFixed(1)},${y(sample(model, time).value)}`)
    .join(" ");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" preserveAspectRatio="none">
    <polygon points="0,${y(0)} ${line} 100,${y(0)}" fill="#ffb454" fill-opacity=".2"/>
    <polyline points="${line}" fill="none" stroke="#ffb454" stroke-width="1.5" vector-effect="non-scaling-stroke"/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}") 0 0 / 100% 100% #0d0f15`;
}
