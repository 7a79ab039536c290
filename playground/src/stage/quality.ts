import { clamp } from "../ui/dom";

// Quality is adjusted to keep a frame's time, in milliseconds, between these two.
const fast = 14;
const slow = 36;
const lowest = 0.3;

/** Quality lowers the resolution of a moving picture to keep its frame rate up. */
export class Quality {
  /** It starts low, so that the first picture comes soon on any machine. */
  value = 0.5;
  /**
   * Counts fast frames in a row, or slow ones as a negative number. A single slow frame proves little, since it may have
   * compiled a shader.
   */
  private streak = 0;

  record(milliseconds: number) {
    if (milliseconds > slow) this.streak = Math.min(this.streak, 0) - 1;
    else this.streak = milliseconds < fast ? Math.max(this.streak, 0) + 1 : 0;
    if (Math.abs(this.streak) < 3) return;
    this.value = clamp(this.value * Math.sqrt((fast + slow) / 2 / milliseconds), lowest, 1);
    this.streak = 0;
  }
}
