// The Learn tab's keys, focus and copying. lifelab.editor.panels.learn says what is in it.

import { copy, notify } from "../js/clipboard.js";
import { onEffect } from "../js/effects.js";
import { send } from "../js/engine.js";
import { t } from "../js/language.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const MOST_BYTES = 2 ** 24;

async function submit(chosen) {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    const megabytes = MOST_BYTES >> 20;
    return notify(t("Check at most {megabytes} MiB of files at a time.", { megabytes }), true);
  }
  const files = [];
  for (const file of chosen) {
    const content = await file.arrayBuffer().catch(() => null);
    if (!content) return notify(t("The browser could not read {name}.", { name: file.name }), true);
    files.push({ name: file.name, data: new Uint8Array(content) });
  }
  send("learn.files", { files });
}

function listenForSubmissions(find) {
  find("choose").addEventListener("click", () => find("files").click());
  find("files").addEventListener("change", async ({ target: picker }) => {
    if (picker.files.length) await submit([...picker.files]);
    picker.value = ""; // so that the same files can be chosen again
  });
  // The editor takes one file as its text, and the page takes other kinds as patterns.
  const onDrop = (event) => {
    const all = [...event.dataTransfer.files];
    const files = all.filter(({ name }) => /\.py$/i.test(name));
    if (files.length === 0 || (all.length === 1 && event.target === find("editor"))) return;
    event.preventDefault();
    event.stopPropagation();
    document.documentElement.removeAttribute("data-dropping");
    submit(files);
  };
  find("code").addEventListener("drop", onDrop, { capture: true });
}

export default function mount(root) {
  const find = (name) => root.querySelector(`#learn-${name}`);
  let editor = null; // a promise of the function that sets its starter
  let wasClicked = false;

  onEffect("learn.open_editor", ({ starter }) => {
    editor ??= import("./learn-editor.js").then(({ mountEditor }) => mountEditor(find, starter));
    editor.then((setStarter) => setStarter(starter));
  });
  onEffect("learn.focus", ({ id }) => wasClicked || document.getElementById(id).focus());
  onEffect("learn.scroll_to", ({ id }) => {
    const element = document.getElementById(id);
    element.scrollTop = 0;
    element.scrollIntoView({ block: "nearest" });
  });
  root.addEventListener("click", ({ detail: clicks }) => (wasClicked = clicks > 0), true);

  for (const type of ["pointerover", "focusin"]) {
    find("matrices").addEventListener(type, ({ target }) => {
      const { row, column } = target.dataset;
      if (row) send("learn.point", { row, column });
    });
  }
  find("now").addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    const [{ row, column }, [down, right]] = [event.target.dataset, ARROWS[event.key]];
    const next = `[data-row="${Number(row) + down}"][data-column="${Number(column) + right}"]`;
    find("now").querySelector(next)?.focus();
    event.preventDefault();
  });
  for (const button of root.querySelectorAll("[data-list]")) {
    const list = find(button.dataset.list);
    button.addEventListener("click", () => copy(list.textContent, t("Copied as a Python list.")));
  }
  listenForSubmissions(find);
  // This button hides itself, and would take the focus with it.
  find("leave").addEventListener("click", () => root.querySelector("[aria-pressed=true]").focus());
  if (matchMedia("(hover: none)").matches) send("learn.pointing", { value: true });
}
