import type { EditorView } from "@codemirror/view";
import type { Color } from "../engine/protocol";
import { colorOf, hexOf } from "../ui/colors";
import { input } from "../ui/dom";
import { Chip } from "./chip";
import { Gesture } from "./gesture";
import { changeOf, positionOf, type Service } from "./service";

/** A swatch is a square of colour. It opens the browser's colour picker. */
export class Swatch extends Chip {
  protected readonly className = "swatch";
  protected readonly title = "Pick a colour";
  protected readonly picture: string;

  constructor(
    private readonly color: Color,
    /** This is the distance from the swatch to the colour's text. */
    private readonly lead: number,
    readonly reach: number,
    private readonly service: Service,
  ) {
    super();
    this.picture = hexOf(color);
  }

  // The picker is outside the editor, since each change replaces the swatch and would close it.
  open(view: EditorView, at: number) {
    const picker = input("picker");
    const place = view.coordsAtPos(at);
    Object.assign(picker.style, { left: `${place?.left ?? 0}px`, top: `${place?.bottom ?? 0}px` });
    picker.value = hexOf(this.color);
    const gesture = new Gesture(view);
    let last = Promise.resolve();
    const apply = async () => {
      const { state } = view;
      if (gesture.interrupted) return;
      const request = { at: positionOf(state.doc, at + this.lead), color: colorOf(picker.value, this.color.alpha) };
      const edit = await this.service.ask(state, "recolor", request);
      if (edit) gesture.change(changeOf(state.doc, edit));
    };
    picker.oninput = () => {
      last = last.then(apply).catch(() => {}); // The list of problems reports a failure.
    };
    // A key that reaches the input was typed after its picker closed, so it is meant for the script.
    picker.onkeydown = () => view.focus();
    // iOS shows a picker only for an input that has the focus. Focusing also forces a layout, so that it opens in the right place.
    picker.focus({ preventScroll: true });
    picker.click();
  }
}
