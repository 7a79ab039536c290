import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Curve } from "../../engine/protocol";
import { Chip } from "../chip";
import { toggleInset } from "../inset";
import { spanOf } from "../service";
import { CurveEditor } from "./editor";
import type { Model } from "./model";
import { pictureOf } from "./picture";

/** A preview is a small picture of a curve or a gradient, before its opening brace. It opens the curve's editor. */
export class Preview extends Chip {
  protected readonly className = "preview";
  protected readonly title = "Edit the keys";
  protected readonly picture: string;
  readonly reach: number;
  readonly model: Model;

  /** latestAt returns the preview that the editor has at a place, after any edits. */
  constructor(
    doc: Text,
    { range, keys, ...curve }: Curve,
    private readonly latestAt: (view: EditorView, at: number) => Preview | undefined,
  ) {
    super();
    const whole = spanOf(doc, range);
    const placed = (keys ?? []).map(({ range, ...key }) => {
      const { from, to } = spanOf(doc, range);
      return { ...key, from: from - whole.from, to: to - whole.from };
    });
    this.model = { ...curve, text: doc.sliceString(whole.from, whole.to), keys: placed };
    this.picture = pictureOf(this.model);
    this.reach = whole.to - whole.from;
  }

  open(view: EditorView, at: number) {
    toggleInset(view, at, () => new CurveEditor(view, this.model, (at) => this.latestAt(view, at)?.model));
  }
}
