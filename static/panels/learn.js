// The Learn tab's keys, focus and copying. lifelab.editor.panels.learn says what is in it.

import { copy } from "../js/clipboard.js";
import { onEffect } from "../js/effects.js";
import { send } from "../js/engine.js";
import { t } from "../js/language.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export default function mount(root) {
  const find = (name) => root.querySelector(`#learn-${name}`);
  let hasEditor = false;
  let wasClicked = false;

  onEffect("learn.open_editor", () => {
    if (!hasEditor) import("./learn-editor.js").then(({ mountEditor }) => mountEditor(find));
    hasEditor = true;
  });
  onEffect("learn.focus", ({ id }) => wasClicked || document.getElementById(id).focus());
  onEffect("learn.scroll_to", ({ id }) => {
    document.getElementById(id).scrollIntoView({ block: "start" });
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
  // This button hides itself, and would take the focus with it.
  find("leave").addEventListener("click", () => root.querySelector("[aria-pressed=true]").focus());
  if (matchMedia("(hover: none)").matches) send("learn.pointing", { value: true });
}
