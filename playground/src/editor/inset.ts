// An inset is a small editor that opens between two lines of the script. One is open at a time.

import { type Extension, MapMode, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, runScopeHandlers, WidgetType } from "@codemirror/view";
import { el, iconButton } from "../ui/dom";

export interface Inset {
  readonly title: string;
  readonly dom: HTMLElement;
  /** This is called when the inset has opened, and after each change to the editor, with the place that the inset is about. */
  update(at: number): void;
  focus(): void;
}

class Frame extends WidgetType {
  private dom: HTMLElement | undefined;

  constructor(readonly inset: Inset) {
    super();
  }

  toDOM(view: EditorView) {
    const close = () => {
      view.dispatch({ effects: setInset.of(null) });
      // Focusing the text would bring up a phone's keyboard.
      if (matchMedia("(pointer: fine)").matches) view.focus();
    };
    const onkeydown = (event: KeyboardEvent) => {
      if (event.key === "Escape") close();
      else if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key)) {
        // Undoing moves the cursor, and would take the focus with it.
        if (runScopeHandlers(view, event, "editor")) event.preventDefault();
      }
    };
    const { title, dom } = this.inset;
    this.dom ??= el(
      "div",
      { className: "inset", role: "group", ariaLabel: title, onkeydown },
      el("div", {}, dom, iconButton("close", "Close", close)),
    );
    return this.dom;
  }
}

type Open = { at: number; frame: Frame } | null;

const setInset = StateEffect.define<Open>();

const open = StateField.define<Open>({
  create: () => null,
  update(open, { effects, changes }) {
    for (const effect of effects) if (effect.is(setInset)) return effect.value;
    if (!open || changes.empty) return open;
    const at = changes.mapPos(open.at, 1, MapMode.TrackAfter);
    return at === null ? null : { ...open, at };
  },
  provide: (field) =>
    EditorView.decorations.compute([field], (state) => {
      const open = state.field(field);
      if (!open) return Decoration.none;
      return Decoration.set(Decoration.widget({ widget: open.frame, block: true, side: 1 }).range(state.doc.lineAt(open.at).to));
    }),
});

/** Opens an inset under the line of a place, or closes the one that is open there. It closes if the character at that place goes. */
export function toggleInset(view: EditorView, at: number, make: () => Inset) {
  if (view.state.field(open)?.at === at) return view.dispatch({ effects: setInset.of(null) });
  const inset = make();
  view.dispatch({ effects: setInset.of({ at, frame: new Frame(inset) }) });
  // Asking for a position makes the editor measure the inset now. If it did so after the scroll, it would take the inset for
  // something that had grown above the view, and scroll on past it.
  view.coordsAtPos(at);
  inset.focus();
  inset.dom.scrollIntoView({ block: "nearest" });
}

export const insets: Extension = [
  open,
  EditorView.updateListener.of(({ state, transactions }) => {
    const shown = state.field(open);
    if (transactions.length) shown?.frame.inset.update(shown.at);
  }),
];
