// This file marks highlighting, numbers and colour swatches. The language service finds them, and until it answers again the
// last marks move with the text.

import { type ChangeSet, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Markup } from "../engine/protocol";
import { type Service, spanOf } from "./service";
import { Swatch } from "./swatch";

const setMarks = StateEffect.define<DecorationSet>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, transaction) => transaction.effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(doc: Text, { tokens, numbers, colors }: Markup, service: Service) {
  const spans = [
    ...(tokens ?? [])
      .filter(({ kind }) => kind !== "number")
      .map(({ range, kind, declares }) => ({ range, spec: { class: `t-${kind}${declares ? " t-declares" : ""}`, kind } })),
    // The marks are inclusive, so that a number keeps its mark while it is rewritten.
    ...(numbers ?? []).map(({ range, ...limits }) => ({ range, spec: { class: "t-number", inclusive: true, limits } })),
  ];
  const ranges = spans.flatMap(({ range, spec }) => {
    const { from, to } = spanOf(doc, range);
    return from < to ? [Decoration.mark(spec).range(from, to)] : [];
  });
  for (const { range, color } of colors ?? []) {
    const { from, to } = spanOf(doc, range);
    const line = doc.lineAt(from);
    const at = line.from + Math.max(line.text.slice(0, from - line.from).trimEnd().length - 1, 0);
    ranges.push(Decoration.widget({ widget: new Swatch(color, from - at, service), side: 1, reach: to - at }).range(at));
  }
  return Decoration.set(ranges, true);
}

export function markup(service: Service): Extension {
  const asker = ViewPlugin.define((view) => {
    let asking = false;
    let gone = false;
    let since: ChangeSet | undefined;
    const ask = async () => {
      if (asking) return;
      asking = true;
      do {
        const { state } = view;
        since = undefined;
        const found = await service.ask(state, "markup", null).catch(() => null); // The list of problems reports a failure.
        if (gone) return;
        if (found) {
          const set = decorate(state.doc, found, service);
          view.dispatch({ effects: setMarks.of(since ? set.map(since) : set) });
        }
      } while (since);
      asking = false;
    };
    void ask();
    return {
      update({ docChanged, changes }: ViewUpdate) {
        if (!docChanged) return;
        since = since ? since.compose(changes) : changes;
        queueMicrotask(() => void ask());
      },
      destroy() {
        gone = true;
      },
    };
  });
  return [marks, asker];
}
