// This file lets the user change a number by dragging it, or with Alt and an arrow key.

import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import type { NumberLimits } from "../engine/protocol";
import { clamp, spelled } from "../ui/dom";
import { followSideways } from "../ui/drag";
import { Gesture } from "./gesture";
import { marks } from "./markup";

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

const turned = ({ value, step, min, max, decimals }: Found, notches: number) => spelled(clamp(value + notches * step, min, max), decimals);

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
  const gesture = new Gesture(view);
  let { to } = number;
  let moved = false;
  const move = (event: PointerEvent) => {
    const notches = Math.trunc((event.clientX - down.clientX) / pixelsPerNotch);
    if ((!moved && notches === 0) || gesture.interrupted) return;
    const insert = turned(number, event.shiftKey ? 10 * notches : notches);
    if (insert === view.state.sliceDoc(from, to)) return;
    // The number's element is about to be replaced, which would end a touch on it, so the pointer is captured by the editor.
    if (!moved) view.scrollDOM.setPointerCapture(event.pointerId);
    gesture.change({ from, to, insert });
    view.dom.classList.add("dragging");
    [to, moved] = [from + insert.length, true];
  };
  followSideways(down, { move, end: () => view.dom.classList.remove("dragging") });
}

/** A press on a number places the cursor, and leaves the drag alone. */
function press(event: MouseEvent, view: EditorView) {
  if (!(event.target instanceof Element && event.target.closest(".t-number")) || event.button !== 0) return false;
  if (event.shiftKey || event.detail > 1) return false;
  view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
  view.focus();
  return true;
}

export const tuning: Extension = [
  EditorView.domEventHandlers({ pointerdown: drag, mousedown: press }),
  Prec.high(
    keymap.of([
      { key: "Alt-ArrowUp", run: nudge(1), shift: nudge(10) },
      { key: "Alt-ArrowDown", run: nudge(-1), shift: nudge(-10) },
    ]),
  ),
];
