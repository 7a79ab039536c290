import { type EditorView, WidgetType } from "@codemirror/view";
import { el } from "../ui/dom";

/** A chip is a small picture in the text, which opens a way to change what follows it. */
export abstract class Chip extends WidgetType {
  protected abstract readonly className: string;
  protected abstract readonly title: string;
  /** This is the chip's CSS background. */
  protected abstract readonly picture: string;
  /** This is the length of the text that the chip is about. */
  abstract readonly reach: number;

  abstract open(view: EditorView, at: number): void;

  override eq(other: Chip) {
    return other.picture === this.picture;
  }

  toDOM() {
    const chip = el("span", { className: `chip ${this.className}`, title: this.title });
    chip.style.background = this.picture;
    return chip;
  }

  /** The editor handles a press, since it knows the latest chip at each place. */
  override ignoreEvent() {
    return false;
  }
}
