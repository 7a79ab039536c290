// This file marks highlighting, numbers and chips. The language service finds them, and until it answers again the
// last marks move with the text.

import { type ChangeSet, type EditorState, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Markup } from "../engine/protocol";
import { Chip } from "./chip";
import { Preview } from "./curves/preview";
import { recheck } from "./problems";
import { type Service, spanOf } from "./service";
import { Swatch } from "./swatch";
import { Thumbnail } from "./textures";

const setMarks = StateEffect.define<DecorationSet>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, transaction) => transaction.effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function chipsBetween(state: EditorState, from: number, to: number) {
  const found: { chip: Chip; at: number }[] = [];
  state.field(marks).between(from, to, (at, _, { spec }) => {
    if (spec.widget instanceof Chip) found.push({ chip: spec.widget, at });
  });
  return found.sort((a, b) => a.at - b.at);
}

const previewAt = ({ state }: EditorView, at: number) =>
  chipsBetween(state, at, at).flatMap(({ chip }) => (chip instanceof Preview ? [chip] : []))[0];

function decorate(doc: Text, { tokens, numbers, colors, curves, textures }: Markup, service: Service) {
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
  const add = (widget: Chip, at: number) => ranges.push(Decoration.widget({ widget, side: 1 }).range(at));
  for (const { range, color } of colors ?? []) {
    const { from, to } = spanOf(doc, range);
    // A command's letter touches its operands, so the swatch goes before both.
    const lead = Number(/^(^|[^a-z])[a-z]$/i.test(doc.sliceString(Math.max(from - 2, 0), from)));
    add(new Swatch(color, lead, lead + to - from, service), from - lead);
  }
  for (const curve of curves ?? []) if (curve.keys?.length) add(new Preview(doc, curve, previewAt), spanOf(doc, curve.range).from);
  for (const range of textures ?? []) {
    const { from, to } = spanOf(doc, range);
    add(new Thumbnail(doc.sliceString(from + 1, to - 1), to - from, service), from);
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
      update({ docChanged, changes, transactions }: ViewUpdate) {
        if (!docChanged && !transactions.some(({ effects }) => effects.some((effect) => effect.is(recheck)))) return;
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
