// The fields of a pattern's title and notes. The engine fills them once, and then only hears of them.

import { onEffect } from "../js/effects.js";
import { send } from "../js/engine.js";

export default function mount(root) {
  const find = (name) => root.querySelector(`#about-${name}`);

  onEffect("about.fill", ({ title, notes, script }) => {
    find("name").value = title;
    find("notes").value = notes;
    find("script").value = script;
    find("script-field").hidden = !script;
    find("name").focus();
  });
  find("name").addEventListener("input", () => send("about.title", { text: find("name").value }));
  for (const field of [find("notes"), find("script")]) {
    field.addEventListener("input", () =>
      send("about.notes", { notes: find("notes").value, script: find("script").value }),
    );
  }
}
