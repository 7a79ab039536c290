import type { Measurement } from "../engine/protocol";
import { box, counted, grouped, input, part, setText } from "../ui/dom";

export const tickRate = 60;

const seconds = (ticks: number) => `${Number((ticks / tickRate).toFixed(2)).toLocaleString("en")} s`;

function life({ minLife, maxLife }: Measurement) {
  if (minLife < 0) return "until stopped";
  if (maxLife < 0) return minLife ? `${seconds(minLife)} or more` : "no limit";
  return minLife === maxLife ? seconds(maxLife) : `${seconds(minLife).slice(0, -2)} to ${seconds(maxLife)}`;
}

/** The timeline is a slider over a plot of the live sprites, with the proved bounds beside it. */
export class Timeline {
  private readonly slider = input("scrub");
  private now = { tick: 0, live: 0 };

  constructor(onScrub: (tick: number) => void) {
    this.slider.oninput = () => onScrub(this.slider.valueAsNumber);
  }

  plot(measurement: Measurement | undefined) {
    const { counts = [], length = 600, maxSprites = -1 } = measurement ?? {};
    const peak = Math.max(0, ...counts);
    // A bound far above the plot would flatten it.
    const ceiling = maxSprites >= 0 && maxSprites <= 3 * peak;
    const top = Math.max(ceiling ? maxSprites : peak, 1);
    const line = counts.map((count, tick) => `${((1000 * tick) / length).toFixed(1)},${(100 - (100 * count) / top).toFixed(1)}`).join(" ");
    part("plot-line", SVGPolylineElement).setAttribute("points", line);
    part("plot-area", SVGPolygonElement).setAttribute("points", line && `${line} ${(1000 * (counts.length - 1)) / length},100`);
    box("ceiling").hidden = !ceiling;
    this.slider.max = `${length}`;
    setText(box("length"), seconds(length));
    setText(box("peak"), measurement ? grouped(peak) : "–");
    setText(box("most"), measurement ? (maxSprites < 0 ? "no limit" : `≤ ${grouped(maxSprites)}`) : "–");
    setText(box("life"), measurement ? life(measurement) : "–");
    this.show(this.now.tick, this.now.live);
  }

  show(tick: number, live: number) {
    this.now = { tick, live };
    this.slider.valueAsNumber = tick;
    this.slider.ariaValueText = `tick ${tick}, ${counted(live, "sprite")}`;
    box("playhead").style.left = `${Math.min((100 * tick) / Number(this.slider.max), 100)}%`;
    setText(box("tick"), `${tick}`);
    setText(box("live"), grouped(live));
  }
}
