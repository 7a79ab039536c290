import type { Color } from "../engine/protocol";
import { clamp } from "./dom";

const byteOf = (share: number) =>
  Math.round(255 * clamp(share, 0, 1))
    .toString(16)
    .padStart(2, "0");

export const hexOf = ({ red, green, blue }: Color) => `#${[red, green, blue].map(byteOf).join("")}`;
/** Adds the alpha only if the colour isn't opaque. */
export const fullHexOf = (color: Color) => hexOf(color) + (color.alpha < 1 ? byteOf(color.alpha) : "");

export function colorOf(hex: string, alpha: number): Color {
  const channel = (i: number) => Number.parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
  return { red: channel(0), green: channel(1), blue: channel(2), alpha };
}
