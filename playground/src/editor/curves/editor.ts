import type { EditorView } from "@codemirror/view";
import { colorOf, fullHexOf, hexOf } from "../../ui/colors";
import { clamp, el, iconButton, spelled } from "../../ui/dom";
import { follow } from "../../ui/drag";
import { Gesture } from "../gesture";
import type { Inset } from "../inset";
import { type Change, extent, type Key, type Model, maxKeys, withKey, withNewKey, withoutKey } from "./model";
import { pictureOf } from "./picture";

/** A drag must go this many pixels along an axis to change that half of a key, so that the other half can be left alone. */
const slack = 4;

const numberField = (label: string) => el("input", { type: "number", step: "any", ariaLabel: label });
const labelled = (text: string, field: HTMLElement) => el("label", {}, text, field);

/** A curve editor shows a curve's or a gradient's keys, and changes their text. The text stays the only record of them. */
export class CurveEditor implements Inset {
  readonly title: string;
  readonly dom: HTMLElement;
  private readonly plot = el("div", { className: "plot", title: "Click to add a key" });
  private readonly fields = { time: numberField("Time"), value: numberField("Value"), alpha: numberField("Alpha") };
  private readonly picker = el("input", { type: "color", ariaLabel: "Colour of the key" });
  private readonly adder = iconButton("add", "Add a key", () => this.addBeside());
  private readonly remover = iconButton("trash", "Remove the key", () => this.remove());
  private handles: HTMLButtonElement[] = [];
  private at = 0;
  private selected = 0;
  /** The plot keeps its scale during a drag, or the key would run away from the pointer. */
  private heldScale: ReturnType<typeof extent> | undefined;

  /** found returns the curve that the language service last found at a place. */
  constructor(
    private readonly view: EditorView,
    private model: Model,
    private readonly found: (at: number) => Model | undefined,
  ) {
    const { time, value, alpha } = this.fields;
    const own = model.gradient ? [this.picker, labelled("alpha", alpha)] : [labelled("value", value)];
    this.title = `Keys of ${model.name}`;
    this.dom = el("div", { className: model.gradient ? "curve gradient" : "curve" }, this.plot);
    this.dom.append(el("div", { className: "fields" }, labelled("time", time), ...own, this.adder, this.remover));

    this.plot.onclick = (event) => {
      if (event.target !== this.plot) return;
      const { left, top, width, height } = this.plot.getBoundingClientRect();
      const { low, high } = this.scale;
      this.add(Number(((event.x - left) / width).toFixed(2)), this.snapped(high - ((high - low) * (event.y - top)) / height));
    };
    time.onchange = () => this.set({ time: time.valueAsNumber || 0 });
    value.onchange = () => this.set({ value: value.valueAsNumber || 0 });
    alpha.onchange = () => this.set({ color: colorOf(this.picker.value, clamp(alpha.valueAsNumber || 0, 0, 1)) });
    let picking: Gesture | undefined;
    this.picker.oninput = () => {
      if (!picking || picking.interrupted) picking = new Gesture(view);
      this.set({ color: colorOf(this.picker.value, this.key?.color.alpha ?? 1) }, picking);
    };
    this.picker.onclick = () => {
      picking = undefined;
    };
  }

  update(at: number) {
    this.at = at;
    const found = this.found(at);
    if (found && this.isWritten(found)) this.model = found;
    this.show();
  }

  focus() {
    this.handles[this.selected]?.focus({ preventScroll: true });
  }

  private get key(): Key | undefined {
    return this.model.keys[this.selected];
  }

  private get scale() {
    return this.heldScale ?? extent(this.model);
  }

  /** This is the change in value of one press of an arrow, which is about a hundredth of the plot. */
  private get notch() {
    return 10 ** (Math.floor(Math.log10(this.scale.high - this.scale.low)) - 2);
  }

  private snapped = (value: number) => Number((Math.round(value / this.notch) * this.notch).toFixed(6));

  /** After the text has been typed in, the keys aren't known until the language service has read it. */
  private isWritten = ({ text }: Model) => this.view.state.sliceDoc(this.at, this.at + text.length) === text;

  private apply(change: Change | undefined, gesture = new Gesture(this.view)) {
    if (change && this.isWritten(this.model) && !gesture.interrupted) {
      this.model = change.model;
      gesture.change({ from: this.at + change.from, to: this.at + change.to, insert: change.insert });
    }
    this.show();
  }

  private set(to: Parameters<typeof withKey>[2], gesture?: Gesture) {
    this.apply(withKey(this.model, this.selected, to), gesture);
  }

  private add(time: number, value?: number) {
    const change = withNewKey(this.model, time, value);
    this.selected = change?.index ?? this.selected;
    this.apply(change);
    this.focus();
  }

  /** Adds a key in the middle of the span after the selected one or, at the end, of the span before it. */
  private addBeside() {
    const [{ keys }, time] = [this.model, this.key?.time ?? 0];
    const other = time < 1 ? (keys[this.selected + 1]?.time ?? 1) : (keys[this.selected - 1]?.time ?? 0);
    this.add((time + other) / 2);
  }

  private remove() {
    this.apply(withoutKey(this.model, this.selected));
    this.focus();
  }

  private drag(down: PointerEvent) {
    const start = this.key;
    if (!start || down.button !== 0) return;
    const [gesture, { width, height }, { low, high }] = [new Gesture(this.view), this.plot.getBoundingClientRect(), this.scale];
    const moving = { across: false, up: false };
    this.heldScale = { low, high };
    follow(down, {
      move: ({ x, y }) => {
        moving.across ||= Math.abs(x - down.x) > slack;
        moving.up ||= Math.abs(y - down.y) > slack && !this.model.gradient;
        const time = moving.across ? Number((start.time + (x - down.x) / width).toFixed(2)) : undefined;
        this.set({ time, value: moving.up ? this.snapped(start.value + ((high - low) * (down.y - y)) / height) : start.value }, gesture);
      },
      end: () => {
        this.heldScale = undefined;
        this.show();
      },
    });
  }

  private press(event: KeyboardEvent) {
    const [{ key }, times] = [this, event.shiftKey ? 10 : 1];
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    const raise = (way: number) =>
      this.model.gradient
        ? this.set({ color: { ...key.color, alpha: clamp(key.color.alpha + (way * times) / 100, 0, 1) } })
        : this.set({ value: Number((key.value + way * times * this.notch).toFixed(6)) });
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => this.set({ time: key.time - times / 100 }),
      ArrowRight: () => this.set({ time: key.time + times / 100 }),
      ArrowUp: () => raise(1),
      ArrowDown: () => raise(-1),
      "+": () => this.addBeside(),
      Insert: () => this.addBeside(),
      Delete: () => this.remove(),
      Backspace: () => this.remove(),
      Enter: () => (this.model.gradient ? this.picker.click() : this.fields.value.select()),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }

  private newHandle(index: number) {
    const handle = el("button", { className: "key" });
    const select = () => {
      this.selected = index;
      this.show();
    };
    handle.onfocus = select;
    handle.onpointerdown = (event) => {
      // Safari doesn't focus a button that is pressed.
      handle.focus({ preventScroll: true });
      select();
      this.drag(event);
    };
    handle.onkeydown = (event) => this.press(event);
    handle.ondblclick = () => this.remove();
    return this.plot.appendChild(handle);
  }

  private show() {
    const { model, fields } = this;
    const { low, high } = this.scale;
    this.selected = Math.min(this.selected, model.keys.length - 1);
    // The handles are kept, since replacing one would end a touch on it and lose the focus.
    const spare = this.handles.slice(model.keys.length);
    this.handles = model.keys.map((_, index) => this.handles[index] ?? this.newHandle(index));
    if (spare.some((handle) => handle === document.activeElement)) this.focus();
    for (const handle of spare) handle.remove();
    for (const [index, { time, value, color }] of model.keys.entries()) {
      const handle = this.handles[index] ?? this.plot;
      handle.ariaLabel = `Key ${index + 1}: ${model.gradient ? fullHexOf(color) : spelled(value, 4)} at ${spelled(time, 3)}`;
      handle.classList.toggle("selected", index === this.selected);
      handle.style.left = `${100 * time}%`;
      if (model.gradient) handle.style.setProperty("--key", hexOf(color));
      else handle.style.top = `${clamp((100 * (high - value)) / (high - low), 0, 100)}%`;
    }
    this.plot.style.background = pictureOf(model, this.scale);
    if (!model.gradient) Object.assign(this.plot.dataset, { low: spelled(low, 3), high: spelled(high, 3) });
    this.dom.classList.toggle("outdated", !this.isWritten(model));
    this.adder.disabled = model.keys.length >= maxKeys;
    this.remover.disabled = model.keys.length < 2;
    if (!this.key) return;
    fields.time.value = spelled(this.key.time, 4);
    fields.value.value = spelled(this.key.value, 6);
    fields.alpha.value = spelled(this.key.color.alpha, 2);
    this.picker.value = hexOf(this.key.color);
  }
}
