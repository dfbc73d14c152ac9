// A Python editor whose text and undo history are kept in the store.
// Importing this file loads CodeMirror.
import * as cm from "../../vendor/codemirror.js";
import { read, store, write } from "./store.js";

const UNDO_DEPTH = 500;
const FIELDS = { history: cm.historyField };

const frame = new CSSStyleSheet();
frame.replaceSync(`
  :host {
    display: block;
    height: 16rem;
    overflow: hidden;
    font-size: var(--text-s);
    background: var(--bg);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  :host(:focus-within) { outline: 2px solid var(--accent); outline-offset: -1px; }
  /* A phone zooms in on a field with smaller text. */
  @media (pointer: coarse) { :host { font-size: 16px; } }`);

const theme = cm.EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "inherit" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-gutters": { color: "var(--muted)", backgroundColor: "var(--bg)", border: "none" },
  ".cm-tooltip": { backgroundColor: "var(--raised)", border: "1px solid var(--line)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    color: "var(--on-accent)",
    backgroundColor: "var(--accent)",
  },
  ".tok-keyword, .tok-bool": { color: "var(--accent)", fontWeight: "600" },
  ".tok-string, .tok-string2": { color: "var(--born)" },
  ".tok-number": { color: "var(--dying)" },
  ".tok-comment": { color: "var(--muted)", fontStyle: "italic" },
});

// Left to replace a selection itself, Chromium carries the old colour over in a style attribute,
// which the page's policy forbids.
const typeOverSelection = cm.EditorView.domEventHandlers({
  beforeinput(event, view) {
    const selection = view.root.getSelection?.();
    if (event.inputType !== "insertText" || !event.data || selection?.type !== "Range")
      return false;
    const range = selection.getRangeAt(0);
    const from = view.posAtDOM(range.startContainer, range.startOffset);
    const to = view.posAtDOM(range.endContainer, range.endOffset);
    const insert = view.state.toText(event.data);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

export class CodeEditor {
  #view;
  #extensions;
  #onChange;
  #name;
  #wanted;

  /** `host` is an empty `<div role="group" aria-label="...">`. */
  constructor(host, { onRun = () => {}, onChange = () => {} } = {}) {
    this.#onChange = onChange;
    const run = () => {
      onRun();
      return true;
    };
    this.#extensions = [
      theme,
      typeOverSelection,
      cm.python(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.lineNumbers(),
      cm.history({ minDepth: UNDO_DEPTH }),
      cm.bracketMatching(),
      cm.autocompletion({ activateOnTyping: false, icons: false }),
      // A full-width space from a Japanese keyboard is a syntax error that nobody can see.
      cm.highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
      // Tab indents. After Escape it moves the focus, as everywhere else.
      cm.keymap.of([
        { key: "Mod-Enter", run },
        cm.indentWithTab,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of(() => ({
        "aria-label": host.getAttribute("aria-label"),
        tabindex: "0",
      })),
      cm.EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        this.#store();
        onChange();
      }),
    ];
    // Outside a shadow root CodeMirror writes a style tag, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [frame];
    const extensions = [theme, cm.EditorView.editable.of(false)]; // until a document is open
    this.#view = new cm.EditorView({ root, parent: root, extensions });

    // From outside, the host does not look like a text field, so the page would act on these too.
    for (const type of ["keydown", "keyup", "cut", "copy", "paste", "dragover", "drop"]) {
      host.addEventListener(type, (event) => event.key === "Escape" || event.stopPropagation());
    }
    document.addEventListener("languagechange", () => this.#view.dispatch({}));
    // Two tabs edit one document, so that neither overwrites the other's work.
    store.addEventListener("changed", ({ keys }) => {
      if (keys.includes(`code/${this.#wanted}`)) this.open(this.#wanted, this.text);
    });
  }

  /** Shows the document that is stored under `name`, or `original` if it has never been edited. */
  async open(name, original) {
    this.#wanted = name;
    const [textKey, historyKey] = [`code/${name}`, `code-history/${name}`];
    const records = await read([textKey, historyKey]);
    if (name !== this.#wanted) return;
    const config = { doc: records[textKey] ?? original, extensions: this.#extensions };
    const kept = records[historyKey] && { ...JSON.parse(records[historyKey]), doc: config.doc };
    this.#name = name;
    this.#view.setState(
      kept ? cm.EditorState.fromJSON(kept, config, FIELDS) : cm.EditorState.create(config),
    );
    this.#onChange();
  }

  #store() {
    const { doc, ...rest } = this.#view.state.toJSON(FIELDS);
    const group = `code/${this.#name}`;
    const put = { [group]: doc, [`code-history/${this.#name}`]: JSON.stringify(rest) };
    write({ group, put, precious: true });
  }

  undo() {
    cm.undo(this.#view);
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The user can undo this. */
  set text(insert) {
    if (insert === this.text) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
  }

  /** Selects a line, counted from 1, and moves the focus to it. */
  selectLine(number) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(Math.max(number, 1), doc.lines));
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}
