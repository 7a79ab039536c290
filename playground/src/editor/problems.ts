import { type Diagnostic, forEachDiagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Cancelled, explain } from "../engine/engine";
import { box, counted, el } from "../ui/dom";
import { type Service, spanOf } from "./service";

/** Asks for another check although the text is the same. */
export const recheck = StateEffect.define<null>();

function goTo(view: EditorView, diagnostic: Diagnostic) {
  forEachDiagnostic(view.state, (each, from) => {
    if (each === diagnostic) view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
  });
  view.focus();
}

function list(view: EditorView, diagnostics: Diagnostic[]) {
  const worst = diagnostics[0]?.severity;
  box("verdict").dataset.severity = worst ?? "none";
  box("verdict").textContent = worst ? counted(diagnostics.length, worst) : view.state.doc.length ? "No problems" : "";
  box("problems").replaceChildren(
    ...diagnostics.map((diagnostic) => {
      const line = el("span", { className: "line" }, `Line ${view.state.doc.lineAt(diagnostic.from).number}`);
      const onclick = () => goTo(view, diagnostic);
      return el("li", {}, el("button", { className: diagnostic.severity, onclick }, line, el("span", {}, diagnostic.message)));
    }),
  );
}

/** Underlines errors and vet's warnings, and lists them under the editor. */
export function problems(service: Service, after: Promise<void>): Extension {
  const check = async (view: EditorView): Promise<Diagnostic[]> => {
    const { state } = view;
    await after;
    let diagnostics: Diagnostic[];
    try {
      const found = (await service.ask(state, "diagnose", null)) ?? [];
      diagnostics = found.map(({ range, severity, message }) => ({ ...spanOf(state.doc, range), severity, message }));
    } catch (error) {
      if (error instanceof Cancelled) return view.state.doc === state.doc ? check(view) : [];
      diagnostics = [{ from: 0, to: 0, severity: "warning", message: `The script wasn't checked. ${explain(error)}` }];
    }
    if (view.state.doc === state.doc) list(view, diagnostics);
    return diagnostics;
  };
  return [
    linter(check, {
      delay: 250,
      needsRefresh: ({ transactions }) => transactions.some(({ effects }) => effects.some((e) => e.is(recheck))),
    }),
    EditorView.updateListener.of(({ docChanged }) => docChanged && service.engine.overtake()),
  ];
}
