// The system's clipboard.

import { onEffect } from "./effects.js";
import { send } from "./engine.js";
import { t } from "./language.js";

let copying = new Set();
let expected = null; // { write, resolve, reject }

export const notify = (text, error = false) => send("notice", { text, error });

export function setCopying(commandsAndKeys) {
  copying = new Set(commandsAndKeys);
}

// Safari allows a write only straight after a press, so it is begun before the engine has the text.
export function expectCopy(commandOrKey) {
  if (!copying.has(commandOrKey) || !navigator.clipboard || !window.ClipboardItem) return;
  expectNoCopy();
  const promised = {};
  const text = new Promise((resolve, reject) => Object.assign(promised, { resolve, reject }));
  const write = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  for (const promise of [text, write]) promise.catch(() => {});
  expected = { ...promised, write };
}

export function expectNoCopy() {
  expected?.reject();
  expected = null;
}

export async function copy(text, done = t("Copied.")) {
  const begun = expected;
  expected = null;
  begun?.resolve(new Blob([text], { type: "text/plain" }));
  try {
    await (begun?.write ?? navigator.clipboard.writeText(text));
    notify(done);
  } catch {
    notify(t("The browser did not allow copying to the clipboard."));
  }
}

export function listenToClipboard() {
  onEffect("copy", ({ text, done }) => copy(text, done));
  // For the Paste button. If the browser keeps the clipboard to itself, the last copy serves.
  onEffect("read_clipboard", async ({ fallback }) => {
    const text = (await navigator.clipboard?.readText?.().catch(() => "")) || fallback;
    if (text) send("paste", { text, onto: true });
    else notify(t("There is nothing to paste. Copy some cells first."));
  });
  addEventListener("click", ({ target }) => {
    const id = target.closest("[data-copy]")?.dataset.copy;
    if (id) copy(document.getElementById(id).value);
  });
}
