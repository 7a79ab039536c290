import { type EditorView, WidgetType } from "@codemirror/view";
import type { Color } from "../engine/protocol";
import { el, input } from "../ui/dom";
import { changeOf, positionOf, type Service } from "./service";

const hexOf = ({ red, green, blue }: Color) =>
  `#${[red, green, blue].map((channel) => `0${Math.round(255 * channel).toString(16)}`.slice(-2)).join("")}`;

/** A swatch is a square of colour before a C command. It opens the browser's colour picker. */
export class Swatch extends WidgetType {
  constructor(
    private readonly color: Color,
    /** This is the distance from the swatch to the command's operands. */
    private readonly lead: number,
    private readonly service: Service,
  ) {
    super();
  }

  override eq(other: Swatch) {
    return hexOf(other.color) === hexOf(this.color) && other.color.alpha === this.color.alpha && other.lead === this.lead;
  }

  toDOM(view: EditorView) {
    const swatch = el("span", { className: "swatch", title: "Pick a colour", onclick: () => this.pick(view, view.posAtDOM(swatch)) });
    swatch.style.background = hexOf(this.color);
    return swatch;
  }

  // The picker is outside the editor, since each change replaces the swatch and would close it.
  pick(view: EditorView, at: number) {
    const picker = input("picker");
    const place = view.coordsAtPos(at);
    Object.assign(picker.style, { left: `${place?.left ?? 0}px`, top: `${place?.bottom ?? 0}px` });
    picker.value = hexOf(this.color);
    let { doc } = view.state;
    let last = Promise.resolve();
    const apply = async () => {
      // Any other edit may have moved the command.
      if (view.state.doc !== doc) return;
      const channel = (i: number) => Number.parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
      const color = { red: channel(0), green: channel(1), blue: channel(2), alpha: this.color.alpha };
      const edit = await this.service.ask(view.state, "recolor", { at: positionOf(doc, at + this.lead), color });
      if (!edit || view.state.doc !== doc) return;
      view.dispatch({ changes: changeOf(doc, edit), userEvent: "input.type" });
      doc = view.state.doc;
    };
    picker.oninput = () => {
      last = last.then(apply).catch(() => {}); // The list of problems reports a failure.
    };
    picker.getBoundingClientRect(); // This forces a layout, so that the picker opens in the right place.
    picker.click();
  }
}
