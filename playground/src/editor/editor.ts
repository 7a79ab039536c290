import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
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
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { explain } from "../engine/engine";
import type { Asset, Project } from "../engine/protocol";
import { box, button } from "../ui/dom";
import { complain } from "../ui/toast";
import type { Builtin } from "../work/starts";
import { maxSource } from "../work/work";
import { indentation } from "./brackets";
import { chips } from "./chips";
import { help } from "./help";
import { insets } from "./inset";
import { markup } from "./markup";
import { problems, recheck } from "./problems";
import { changeOf, Service } from "./service";
import { tuning } from "./tuning";

const example = `Write an animation here, such as:

anime dot {
    tex "builtin:glow"  size 0.4
    script { place 0,0.5,0  wait 1s }
}

Or open the tutorial or an example under Browse, or drop a file here.`;

/** Reports whether an edit has put other text in place of most of the script, as pasting over it does. */
function replacesMost({ changes, startState, state, transactions }: ViewUpdate) {
  let [removed, added] = [0, 0];
  changes.iterChangedRanges((fromA, toA, fromB, toB) => {
    removed += toA - fromA;
    added += toB - fromB;
  });
  const isFormat = transactions.some((transaction) => transaction.isUserEvent("format"));
  return !isFormat && (2 * removed > startState.doc.length || 2 * added > state.doc.length);
}

const limit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length > maxSource) complain(`That wasn't added: a script may have ${maxSource / 1024} KiB of text at most.`, "edit");
  return newDoc.length <= maxSource;
});

/** The editor holds one work's script at a time. */
export class Editor {
  private readonly service: Service;
  private view = new EditorView({ parent: box("editor") });
  private readonly extensions: Extension;
  /** This is set while the cursor is where the user's attention is, and not after a number or a chip elsewhere was changed. */
  private typedLast = false;

  /** Checking paints the script's textures again, which is slow. So it waits for checkAfter, rather than delay the first picture. */
  constructor(onEdit: (source: string, replaced: boolean) => void, checkAfter: Promise<void>, builtins: Builtin[]) {
    this.service = new Service(builtins);
    const format = () => {
      void this.format();
      return true;
    };
    button("format").onclick = format;
    for (const [id, command] of Object.entries({ undo, redo })) {
      // The focus stays where it is, so that a phone's keyboard neither comes nor goes.
      button(id).onmousedown = (event) => event.preventDefault();
      button(id).onclick = () => command(this.view);
    }
    new ResizeObserver(() => this.keepCursorInView()).observe(box("editor"));
    this.extensions = [
      EditorView.updateListener.of((update) => {
        if (update.docChanged || update.selectionSet) this.typedLast = update.selectionSet;
        if (!update.docChanged) return;
        this.showHistory();
        onEdit(update.state.doc.toString(), replacesMost(update));
      }),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      // The web page opens a dropped file itself. Without this, the editor would also paste it.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      // On a Mac this key types a letter, so a keymap wouldn't see it.
      EditorView.domEventHandlers({
        keydown: (event) => event.code === "KeyF" && event.altKey && event.shiftKey && !event.ctrlKey && format(),
      }),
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
        placeholder(example),
      ],
      [history(), bracketMatching(), closeBrackets(), indentUnit.of("    "), indentation, indentOnInput(), limit],
      [markup(this.service), problems(this.service, checkAfter), help(this.service), tuning, chips, insets],
      // Tab is left unbound, so that it still moves the focus out of the editor.
      keymap.of([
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
    // A view that was only given a new state would still measure the tooltips of the old text.
    this.view.destroy();
    this.view = new EditorView({ doc: source, extensions: this.extensions, parent: box("editor") });
    box("problems").replaceChildren();
    box("usage").replaceChildren();
    box("verdict").replaceChildren();
    this.showHistory();
  }

  setAssets(assets: readonly Asset[]) {
    this.service.assets = assets;
    this.view.dispatch({ effects: recheck.of(null) });
  }

  insert(text: string) {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  /** Replaces the whole script, as an edit that can be undone. */
  replace(source: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: source } });
  }

  private showHistory() {
    button("undo").disabled = undoDepth(this.view.state) === 0;
    button("redo").disabled = redoDepth(this.view.state) === 0;
  }

  /** A keyboard, a message or a list of problems takes its room from the editor, which may leave the cursor outside it. */
  private keepCursorInView() {
    const { view } = this;
    if (view.hasFocus && this.typedLast) view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
  }

  private async format() {
    const { state } = this.view;
    try {
      const edits = (await this.service.ask(state, "format", null)) ?? [];
      const changes = edits.map((edit) => changeOf(state.doc, edit));
      if (this.view.state.doc === state.doc) this.view.dispatch({ changes, userEvent: "format" });
    } catch (error) {
      if (this.view.state.doc === state.doc) complain(`The script wasn't formatted: ${explain(error)}`, "edit");
    }
  }
}
