import type { Measurement, Program } from "../engine/protocol";
import { box, counted, grouped, input, part, setText } from "../ui/dom";
import { slideByTouch } from "../ui/drag";

export const tickRate = 60;

const seconds = (ticks: number) => `${Number((ticks / tickRate).toFixed(2)).toLocaleString("en")} s`;

function life({ minLife, maxLife }: Program) {
  if (minLife < 0) return "until stopped";
  if (maxLife < 0) return minLife ? `${seconds(minLife)} or more` : "no limit";
  return minLife === maxLife ? seconds(maxLife) : `${seconds(minLife).slice(0, -2)} to ${seconds(maxLife)}`;
}

/** The timeline is a slider over a plot of the live sprites, with the proved bounds beside it. */
export class Timeline {
  private readonly slider = input("scrub");
  private now = { tick: 0, live: 0 };
  private maxSprites = -1;

  constructor(onScrub: (tick: number) => void) {
    this.slider.oninput = () => onScrub(this.slider.valueAsNumber);
    slideByTouch(box("timeline"), this.slider);
  }

  showBounds(program: Program | undefined) {
    const maxSprites = program?.maxSprites ?? -1;
    if (maxSprites !== this.maxSprites) box("ceiling").hidden = true;
    this.maxSprites = maxSprites;
    setText(box("most"), program ? (maxSprites < 0 ? "no limit" : `≤ ${grouped(maxSprites)}`) : "–");
    setText(box("peak-name"), program?.signals.length ? "Peak, no signals" : "Peak, plotted");
    setText(box("life"), program ? life(program) : "–");
  }

  /** Says which of the figures are still those of an earlier script or setup. */
  showOutdated(bounds: boolean, plot: boolean) {
    box("bounds").classList.toggle("outdated", bounds);
    for (const id of ["timeline", "peak"]) box(id).classList.toggle("outdated", plot);
    box("measuring").hidden = !plot;
  }

  plot(measurement: Measurement | undefined) {
    const { counts = [], length = 600, outlasts = false } = measurement ?? {};
    const [peak, reached] = [Math.max(0, ...counts), counts.length - 1];
    const cut = outlasts && reached < length;
    // A bound far above the plot would flatten it.
    const ceiling = this.maxSprites >= 0 && this.maxSprites <= 3 * peak;
    const top = Math.max(ceiling ? this.maxSprites : peak, 1);
    const line = counts.map((count, tick) => `${((1000 * tick) / length).toFixed(1)},${(100 - (100 * count) / top).toFixed(1)}`).join(" ");
    part("plot-line", SVGPolylineElement).setAttribute("points", line);
    part("plot-area", SVGPolygonElement).setAttribute("points", line && `${line} ${(1000 * reached) / length},100`);
    box("ceiling").hidden = !ceiling;
    box("unplotted").hidden = !cut;
    box("unplotted").style.left = `${(100 * reached) / length}%`;
    this.slider.max = `${length}`;
    const more = cut ? `too slow to plot past ${seconds(reached)} of ` : outlasts ? "goes on after " : "";
    setText(box("length"), more + seconds(length));
    setText(box("peak"), measurement ? `${cut ? "≥ " : ""}${grouped(peak)}` : "–");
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
