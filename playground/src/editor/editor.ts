import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { explain } from "../engine/engine";
import type { Asset, Project } from "../engine/protocol";
import { box, button } from "../ui/dom";
import { complain } from "../ui/toast";
import { maxSource } from "../work/work";
import { help } from "./help";
import { markup } from "./markup";
import { problems, recheck } from "./problems";
import { changeOf, Service } from "./service";
import { tuning } from "./tuning";

const indentation = indentService.of((context, at) => {
  const above = context.lineAt(Math.max(0, context.lineAt(at, 1).from - (context.simulatedBreak === at ? 0 : 1)), -1);
  const opens = /[{(]\s*$|\((L|[\d.]+)\s*$/.test(above.text);
  const closes = /^\s*[})]/.test(context.textAfterPos(at));
  return Math.max(0, context.lineIndent(above.from, -1) + (Number(opens) - Number(closes)) * context.unit);
});

const limit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length > maxSource) complain(`That wasn't added: a script may have ${maxSource / 1024} KiB of text at most.`);
  return newDoc.length <= maxSource;
});

/** The editor holds one work's script at a time. */
export class Editor {
  private readonly service = new Service();
  private readonly view = new EditorView({ parent: box("editor") });
  private readonly extensions: Extension;

  /** Checking paints the script's textures again, which is slow. So it waits for checkAfter, rather than delay the first picture. */
  constructor(onEdit: (source: string) => void, checkAfter: Promise<void>) {
    const format = () => {
      void this.format();
      return true;
    };
    button("format").onclick = format;
    this.extensions = [
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      // The web page opens a dropped file itself. Without this, the editor would also paste it.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorState.languageData.of(() => [
        { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "{", '"'] }, indentOnInput: /^\s*[})]$/ },
      ]),
      [
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        drawSelection(),
        EditorView.lineWrapping,
      ],
      [history(), bracketMatching(), closeBrackets(), indentUnit.of("    "), indentation, limit],
      [markup(this.service), problems(this.service, checkAfter), help(this.service), tuning],
      // Tab is left unbound, so that it still moves the focus out of the editor.
      keymap.of([
        { key: "Shift-Alt-f", run: format },
        { key: "Mod-s", run: format },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
    ];
  }

  open({ source, assets }: Project) {
    this.service.assets = assets;
    this.service.engine.overtake();
    this.view.setState(EditorState.create({ doc: source, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    box("problems").replaceChildren();
    box("usage").replaceChildren();
    box("verdict").replaceChildren();
  }

  setAssets(assets: readonly Asset[]) {
    this.service.assets = assets;
    this.view.dispatch({ effects: recheck.of(null) });
  }

  insert(text: string) {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  private async format() {
    const { state } = this.view;
    try {
      const edits = (await this.service.ask(state, "format", null)) ?? [];
      if (this.view.state.doc === state.doc) this.view.dispatch({ changes: edits.map((edit) => changeOf(state.doc, edit)) });
    } catch (error) {
      complain(`The script wasn't formatted: ${explain(error)}`);
    }
  }
}
