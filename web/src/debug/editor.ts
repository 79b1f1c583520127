// The code editor.

import "./editor.css";
import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { RUNNABLE } from "./language";

const language = new Compartment();

function languageOf(path: string): Extension {
  if (!RUNNABLE.test(path)) return [];
  return path.endsWith(".py") ? python() : javascript({ typescript: true });
}

export class Editor {
  readonly view = new EditorView();
  /** The editor's state for each file that it has shown, which holds its Undo steps and its cursor. */
  private readonly states = new Map<string, EditorState>();
  private path = "";

  constructor(private readonly onEdit: (text: string) => void) {}

  /** Shows a file. It is the file on show under a new name if its text is the same. */
  show(path: string, text: string): void {
    const holdsText = (state?: EditorState): state is EditorState =>
      state?.doc.eq(state.toText(text)) ?? false;
    if (path === this.path && holdsText(this.view.state)) return;
    const known = this.states.get(path);
    const isRenamed = this.view.hasFocus && holdsText(this.view.state);
    this.states.set(this.path, this.view.state);
    this.path = path;
    if (isRenamed) this.view.dispatch({ effects: language.reconfigure(languageOf(path)) });
    else this.view.setState(holdsText(known) ? known : this.newState(path, text));
  }

  /** Marks one line and scrolls to it, or takes the mark away. */
  mark(line?: number, message = ""): void {
    const { state } = this.view;
    const marked = line && line <= state.doc.lines ? [state.doc.line(line)] : [];
    const marks = marked.map(({ from, to }) => ({ from, to, message, severity: "error" as const }));
    const effects = marked.map(({ from }) => EditorView.scrollIntoView(from, { y: "center" }));
    this.view.dispatch(setDiagnostics(state, marks), { effects });
  }

  private newState(path: string, doc: string): EditorState {
    const extensions = [
      basicSetup,
      lintGutter(),
      language.of(languageOf(path)),
      // The colours are in the style sheet, which knows whether the page is light or dark.
      syntaxHighlighting(classHighlighter),
      // The page judges on this key, so it must not add a line.
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }, indentWithTab])),
      placeholder(
        "Paste your Python, JavaScript\nor TypeScript here. Or drop its\nfiles or its folder on the page.",
      ),
      EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && this.onEdit(update.state.doc.toString())),
    ];
    return EditorState.create({ doc, extensions });
  }
}
