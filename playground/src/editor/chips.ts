// This file opens a chip when it is pressed, or from the keyboard.

import { type Extension, Prec } from "@codemirror/state";
import { type Command, closeHoverTooltips, EditorView, keymap } from "@codemirror/view";
import { chipsBetween } from "./markup";

const chipOf = (event: Event) => event.target instanceof Element && event.target.closest(".chip");

function click(event: MouseEvent, view: EditorView) {
  const element = chipOf(event);
  if (!element) return false;
  view.dispatch({ effects: closeHoverTooltips });
  const place = view.posAtDOM(element);
  for (const { chip, at } of chipsBetween(view.state, place, place)) chip.open(view, at);
  return true;
}

/** Opens the innermost chip whose text the cursor is in or, failing that, the nearest on the cursor's line. */
const openAtCursor: Command = (view) => {
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  const around = chipsBetween(view.state, 0, head).findLast(({ chip, at }) => head <= at + chip.reach);
  const [nearest] = chipsBetween(view.state, line.from, line.to).sort((a, b) => Math.abs(a.at - head) - Math.abs(b.at - head));
  const found = around ?? nearest;
  found?.chip.open(view, found.at);
  return true;
};

export const chips: Extension = [
  // A press on a chip leaves the cursor alone, and doesn't bring up a phone's keyboard.
  EditorView.domEventHandlers({ mousedown: (event) => !!chipOf(event), click }),
  Prec.high(keymap.of([{ key: "Mod-k", run: openAtCursor }])),
];
