// A Python editor whose text is kept in browser storage. Importing this file loads CodeMirror.
import * as cm from "../../vendor/codemirror.js";

const STORAGE_PREFIX = "lifelab.code.v1.";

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
  #key;

  /** `host` is an empty `<div role="group" aria-label="...">`. */
  constructor(host, { onRun = () => {}, onChange = () => {}, onUnsaved = () => {} } = {}) {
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
      cm.history(),
      cm.bracketMatching(),
      cm.autocompletion({ activateOnTyping: false, icons: false }),
      // A full-width space from a Japanese keyboard is a syntax error that nobody can see.
      cm.highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
      cm.keymap.of([{ key: "Mod-Enter", run }, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of(() => ({
        "aria-label": host.getAttribute("aria-label"),
        tabindex: "0",
      })),
      cm.EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        if (!store(this.#key, this.text)) onUnsaved();
        onChange();
      }),
    ];
    // Outside a shadow root CodeMirror writes a style tag, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [frame];
    this.#view = new cm.EditorView({ root, parent: root, extensions: this.#extensions });

    // From outside, the host does not look like a text field, so the page would act on these too.
    for (const type of ["keydown", "keyup", "cut", "copy", "paste", "dragover", "drop"]) {
      host.addEventListener(type, (event) => event.key === "Escape" || event.stopPropagation());
    }
    document.addEventListener("languagechange", () => this.#view.dispatch({}));
    // Two tabs edit one document, so that neither overwrites the other's work.
    addEventListener("storage", ({ key, newValue }) => {
      if (key === STORAGE_PREFIX + this.#key && newValue !== null) this.text = stored(this.#key);
    });
  }

  /** Shows the document that is stored under `key`, or `original` if it has never been edited. */
  open(key, original) {
    this.#key = key;
    const doc = stored(key) ?? original;
    this.#view.setState(cm.EditorState.create({ doc, extensions: this.#extensions }));
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The user can undo this. */
  set text(insert) {
    if (insert === this.text) return;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** Selects a line, counted from 1, and moves the focus to it. */
  selectLine(number) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(Math.max(number, 1), doc.lines));
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}

// What full or blocked storage would not take, which then lasts as long as the page does.
const unsaved = new Map();

export function stored(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(STORAGE_PREFIX + key);
  } catch {
    return null;
  }
}

export function store(key, text) {
  try {
    localStorage.setItem(STORAGE_PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}
