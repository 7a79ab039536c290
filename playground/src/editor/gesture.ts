import { isolateHistory } from "@codemirror/commands";
import { type ChangeSpec, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** This isn't near 0, which the history takes as the time of a change that it has set apart. */
const longAgo = 1e9;

/** A gesture makes changes to one place in the text, and one undo takes them all back. */
export class Gesture {
  private doc;
  private begun = false;

  constructor(private readonly view: EditorView) {
    this.doc = view.state.doc;
  }

  /** Any other edit may have moved the place, so it ends the gesture. */
  get interrupted() {
    return this.view.state.doc !== this.doc;
  }

  change(changes: ChangeSpec) {
    if (this.interrupted) return;
    // The history joins changes that are close in time. These all claim one time long ago, which also keeps later typing apart.
    const annotations = [Transaction.time.of(longAgo), ...(this.begun ? [] : [isolateHistory.of("before")])];
    this.view.dispatch({ changes, annotations });
    [this.doc, this.begun] = [this.view.state.doc, true];
  }
}
