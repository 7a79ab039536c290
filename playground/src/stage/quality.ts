import { clamp } from "../ui/dom";

/** Quality is adjusted to bring a frame's time to about this many milliseconds. */
const budget = 25;
const lowest = 0.3;
/** It goes by the median of this many frames. A single slow one proves little, since it may have compiled a shader. */
const framesPerStep = 3;

/** Quality lowers the resolution of a moving picture to keep its frame rate up, but only so far as that helps. */
export class Quality {
  /** It starts low, so that the first picture comes soon on any machine. */
  value = 0.5;
  private times: number[] = [];
  private last: { pixels: number; time: number } | undefined;
  /** This is the part of a frame's time that fewer pixels wouldn't save, such as waiting for another process. */
  private overhead = 0;

  record(milliseconds: number) {
    if (this.times.push(milliseconds) < framesPerStep) return;
    const [time = 0, pixels] = [this.times.sort((a, b) => a - b)[framesPerStep >> 1], this.value ** 2];
    const { last } = this;
    if (last && Math.abs(pixels / last.pixels - 1) > 0.2) {
      this.overhead = time - pixels * Math.max((time - last.time) / (pixels - last.pixels), 0);
    }
    this.overhead = clamp(this.overhead, 0, time);
    [this.times, this.last] = [[], { pixels, time }];
    let affordable = Math.max(budget - this.overhead, this.overhead / 4) / Math.max(time - this.overhead, 1e-3);
    // The overhead isn't known until two sizes have been tried.
    if (!last && affordable >= 0.7) affordable = 2;
    if (affordable < 0.7 || affordable > 1.4) this.value = clamp(this.value * Math.sqrt(clamp(affordable, 0.25, 2)), lowest, 1);
  }
}
