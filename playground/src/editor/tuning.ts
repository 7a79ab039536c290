// This file lets the user change a number by dragging it or with Alt and an arrow key, and a colour from the keyboard.

import { isolateHistory } from "@codemirror/commands";
import { type EditorState, type Extension, Prec, Transaction } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import type { NumberLimits } from "../engine/protocol";
import { clamp } from "../ui/dom";
import { marks } from "./markup";
import { Swatch } from "./swatch";

const pixelsPerNotch = 4;

interface Found extends NumberLimits {
  from: number;
  to: number;
  value: number;
}

function numberAt(state: EditorState, at: number) {
  let found: Found | undefined;
  state.field(marks).between(at, at, (from, to, { spec }) => {
    const value = Number(state.sliceDoc(from, to).normalize("NFKC").replace("−", "-"));
    if (spec.limits && !Number.isNaN(value)) found = { ...(spec.limits as NumberLimits), from, to, value };
  });
  return found;
}

function turned({ value, step, min, max, decimals }: Found, notches: number) {
  const rounded = Number(clamp(value + notches * step, min, max).toFixed(decimals));
  // The language has no exponents.
  return rounded.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20, signDisplay: "negative" });
}

const nudge =
  (notches: number): Command =>
  (view) => {
    const number = numberAt(view.state, view.state.selection.main.head);
    if (!number) return false;
    const { from, to } = number;
    const insert = turned(number, notches);
    view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.type" });
    return true;
  };

function drag(down: PointerEvent, view: EditorView) {
  const target = down.target instanceof Element && down.target.closest(".t-number");
  if (!target || down.button !== 0 || down.shiftKey) return;
  const number = numberAt(view.state, view.posAtDOM(target) + 1);
  if (!number) return;
  const { from } = number;
  const time = Date.now();
  let { to } = number;
  let { doc } = view.state;
  let moved = false;
  const listening = new AbortController();
  const move = (event: PointerEvent) => {
    const notches = Math.trunc((event.clientX - down.clientX) / pixelsPerNotch);
    if ((!moved && notches === 0) || view.state.doc !== doc) return;
    const insert = turned(number, event.shiftKey ? 10 * notches : notches);
    if (insert === doc.sliceString(from, to)) return;
    // The number's element is about to be replaced, which would end a touch on it, so the pointer is captured by the editor.
    if (!moved) view.scrollDOM.setPointerCapture(event.pointerId);
    // All the changes of a drag carry the same time, so that one undo takes back the whole drag.
    const annotations = [Transaction.time.of(time), ...(moved ? [] : [isolateHistory.of("before")])];
    view.dispatch({ changes: { from, to, insert }, annotations, userEvent: "input.type" });
    view.dom.classList.add("dragging");
    [to, doc, moved] = [from + insert.length, view.state.doc, true];
  };
  const finish = () => {
    listening.abort();
    view.dom.classList.remove("dragging");
  };
  addEventListener("pointermove", move, listening);
  addEventListener("pointerup", finish, listening);
  addEventListener("pointercancel", finish, listening);
}

/** A press on a number places the cursor, and leaves the drag alone. */
function press(event: MouseEvent, view: EditorView) {
  if (!(event.target instanceof Element && event.target.closest(".t-number")) || event.button !== 0) return false;
  if (event.shiftKey || event.detail > 1) return false;
  view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
  view.focus();
  return true;
}

const pickColor: Command = (view) => {
  const { head } = view.state.selection.main;
  let pick: (() => void) | undefined;
  view.state.field(marks).between(view.state.doc.lineAt(head).from, head, (at, _, { spec: { widget, reach } }) => {
    if (widget instanceof Swatch && head <= at + reach) pick = () => widget.pick(view, at);
  });
  pick?.();
  return pick !== undefined;
};

export const tuning: Extension = [
  EditorView.domEventHandlers({ pointerdown: drag, mousedown: press }),
  Prec.high(
    keymap.of([
      { key: "Alt-ArrowUp", run: nudge(1), shift: nudge(10) },
      { key: "Alt-ArrowDown", run: nudge(-1), shift: nudge(-10) },
      { key: "Mod-k", run: pickColor },
    ]),
  ),
];
