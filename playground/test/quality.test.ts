import assert from "node:assert/strict";
import { test } from "node:test";
import { Quality } from "../src/stage/quality";

/** Returns where the quality settles, if a frame takes some time whatever its size, and more for its pixels at full quality. */
function settled(overhead: number, filling: number) {
  const quality = new Quality();
  for (let frame = 0; frame < 60; frame++) quality.record(frame === 7 ? 900 : overhead + filling * quality.value ** 2);
  return Number(quality.value.toFixed(1));
}

test("a moving picture is made coarser only where that makes it faster", () => {
  assert.deepEqual([settled(2, 5), settled(16, 2), settled(22, 1), settled(60, 4)], [1, 1, 1, 1]);
  assert.deepEqual([settled(2, 90), settled(10, 900)], [0.5, 0.3]);
});
