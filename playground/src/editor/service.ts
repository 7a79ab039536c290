import type { ChangeSpec, EditorState, Text } from "@codemirror/state";
import { Engine } from "../engine/engine";
import type { Asset, Edit, Method, Position, Range, Request } from "../engine/protocol";
import type { Builtin } from "../work/starts";

/** Runs the language service in a worker of its own. The language server uses the same service. */
export class Service {
  assets: readonly Asset[] = [];
  readonly engine = new Engine();

  constructor(readonly builtins: Builtin[]) {}

  ask<M extends Method>(state: EditorState, method: M, request: Request<M>) {
    return this.engine.ask({ source: state.doc.toString(), assets: this.assets }, method, request);
  }
}

export function positionOf(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function offsetOf(doc: Text, { line, character }: Position) {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}

export const spanOf = (doc: Text, { start, end }: Range) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });
export const changeOf = (doc: Text, edit: Edit): ChangeSpec => ({ ...spanOf(doc, edit.range), insert: edit.text });
