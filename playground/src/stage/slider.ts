import { clamp, el, spelled } from "../ui/dom";
import { slideByTouch } from "../ui/drag";

export interface Limits {
  min: number;
  max: number;
  /** If the limits are too wide to slide over, the slider covers only this part of them. Any value within them can be typed. */
  span?: [number, number];
}

/** A slider has about a hundred steps, and a field beside it for an exact value. */
export class Slider {
  readonly dom: HTMLElement;
  private readonly range: HTMLInputElement;
  private readonly field: HTMLInputElement;
  private readonly decimals: number;

  constructor(name: string, { min, max, span = [min, max] }: Limits, onInput: (value: number) => void) {
    this.decimals = 2 - Math.floor(Math.log10(span[1] - span[0]) + 1e-6);
    const step = spelled(10 ** -this.decimals, this.decimals);
    this.range = el("input", { type: "range", min: `${span[0]}`, max: `${span[1]}`, step, ariaLabel: name });
    this.field = el("input", { type: "number", step: "any", ariaLabel: `${name}, as a number` });
    this.range.oninput = () => onInput(this.range.valueAsNumber);
    this.field.onchange = () => onInput(clamp(this.field.valueAsNumber || 0, min, max));
    const track = el("span", { className: "track" }, this.range);
    slideByTouch(track, this.range);
    this.dom = el("div", { className: "input" }, el("code", { title: name }, name), track, this.field);
  }

  show(value: number) {
    this.range.valueAsNumber = value;
    this.field.value = spelled(value, Math.max(this.decimals + 1, 0));
  }
}
