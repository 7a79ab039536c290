import {
  autocompletion,
  type Completion,
  type CompletionSource,
  insertCompletionText,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { activateHover, type Command, closeHoverTooltips, EditorView, hoverTooltip, keymap, type Rect, tooltips } from "@codemirror/view";
import { box, el, isApple } from "../ui/dom";
import { positionOf, type Service, spanOf } from "./service";

/** Puts a completion's description at the far end of the list, since the editor is too narrow to show it at the side. */
function positionInfo(view: EditorView, list: Rect) {
  const above = list.top < (view.coordsAtPos(view.state.selection.main.head)?.top ?? 0);
  return { style: `left: -1px; ${above ? "bottom" : "top"}: calc(100% + 5px)` };
}

/** Returns what writes a completion. If that finishes a string, the cursor goes on past the closing quote. */
const applying = (text: string) => (view: EditorView, completion: Completion, from: number, to: number) => {
  const { state } = view;
  const inString = state.sliceDoc(state.doc.lineAt(from).from, from).split('"').length % 2 === 0;
  const finishes = inString && !text.endsWith("/");
  const end = finishes && state.sliceDoc(to, to + 1) === '"' ? to + 1 : to;
  view.dispatch({ ...insertCompletionText(state, finishes ? `${text}"` : text, from, end), annotations: pickedCompletion.of(completion) });
};

/** Adds completion, help on hover, and the usage of the command being typed. If the service fails, the list of problems says why. */
export function help(service: Service): Extension {
  const complete: CompletionSource = async ({ state, pos, explicit }) => {
    // Nothing is offered while a number is being typed, so that Enter starts a new line.
    if (!explicit && !/[\p{L}_@$!":]$/u.test(state.sliceDoc(pos - 1, pos))) return null;
    // Nor is anything offered after a unit, which is part of its number.
    if (!explicit && /\d\/?s$/.test(state.sliceDoc(Math.max(pos - 3, 0), pos))) return null;
    const found = await service.ask(state, "complete", positionOf(state.doc, pos)).catch(() => null);
    if (!found?.[0]) return null;
    const { from, to } = spanOf(state.doc, found[0].edit.range);
    const options = found.map(({ label, detail, doc, edit }) => ({
      label,
      detail,
      info: doc || undefined,
      apply: applying(edit.text),
    }));
    return { from, to: Math.max(to, pos), options };
  };

  const hover = hoverTooltip(
    async ({ state, dom }, pos) => {
      const found = await service.ask(state, "hover", positionOf(state.doc, pos)).catch(() => null);
      if (!found || dom.querySelector(".chip:hover, .inset:hover, .inset:focus-within")) return null;
      const { from, to } = spanOf(state.doc, found.range);
      const lines = (found.lines ?? []).map((line) => el("p", {}, line));
      return {
        pos: from,
        end: to,
        above: true,
        create: () => ({ dom: el("div", { className: "help" }, el("code", {}, found.code), ...lines) }),
      };
    },
    { hideOnChange: true },
  );

  const helpAtCursor: Command = (view) => {
    activateHover(view, view.state.selection.main.head, 1, { tooltip: hover, until: (change) => change.docChanged || !!change.selection });
    return true;
  };

  let waiting = 0;
  const usage = EditorView.updateListener.of(({ view, docChanged, selectionSet }) => {
    if (!docChanged && !selectionSet) return;
    clearTimeout(waiting);
    waiting = window.setTimeout(async () => {
      const { state } = view;
      const found = await service.ask(state, "signature", positionOf(state.doc, state.selection.main.head)).catch(() => null);
      box("usage").replaceChildren(...(found ? [el("code", {}, found.code), ` ${found.lines?.[0] ?? ""}`] : []));
    }, 200);
  });

  const close: Command = (view) => {
    view.dispatch({ effects: closeHoverTooltips });
    return false;
  };

  return [
    [autocompletion({ override: [complete], icons: false, positionInfo }), hover, usage],
    // Tooltips are kept inside the editor, so that none covers the stage or leaves the screen.
    tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
    Prec.high(
      keymap.of([
        { key: "Mod-i", run: helpAtCursor },
        // A Mac keeps Ctrl+Space and ⌘Space for itself. Its ⌥I is a dead key, which a keymap knows only by its place.
        { any: (view, event) => isApple && event.altKey && event.code === "KeyI" && startCompletion(view) },
        { key: "Escape", run: close },
      ]),
    ),
  ];
}
