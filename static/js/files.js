// Files and the clipboard, in and out.

import { send } from "./engine.js";
import { isTextField } from "./keys.js";
import { t } from "./language.js";

// The engine refuses a file long before this. Reading no further keeps the page from stalling.
const MOST_BYTES = 2 ** 27;

const root = document.documentElement;

export const notify = (text, error = false) => send("notice", { text, error });

export async function copy(text, done = t("Copied.")) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    notify(t("The browser did not allow copying to the clipboard."));
  }
}

// For the Paste button. If the browser keeps the clipboard to itself, the page's last copy serves.
export async function paste(fallback) {
  const text = (await navigator.clipboard?.readText?.().catch(() => "")) || fallback;
  if (text) send("paste", { text, onto: true });
  else notify(t("There is nothing to paste. Copy some cells first."));
}

export function download(filename, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function open(file) {
  try {
    const data = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
    send("open", { data, filename: file.name });
  } catch {
    notify(t("The browser could not read {name}.", { name: file.name }), true);
  }
}

// Neither a rule nor a generation has several lines or a "!", so there such text is a pattern.
function isForField(text, target) {
  return (
    isTextField(target) && !(target.matches("#rule, #generation") && /[\n!]/.test(text.trim()))
  );
}

function receive(event, transfer, asText) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  // A spreadsheet copies a picture of its cells along with their text, and the text is wanted.
  const useText = text && (event.type === "paste" || !file);
  if (useText ? isForField(text, event.composedPath()[0]) : !file) return;
  event.preventDefault();
  if (useText) asText(text);
  else open(file);
}

export function listenToFiles() {
  document.getElementById("file").addEventListener("change", async ({ target: picker }) => {
    if (picker.files.length) await open(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  addEventListener("paste", (event) =>
    receive(event, event.clipboardData, (text) => send("paste", { text })),
  );
  addEventListener("dragover", (event) => {
    event.preventDefault();
    root.toggleAttribute("data-dropping", true);
  });
  addEventListener("dragleave", () => root.removeAttribute("data-dropping"));
  addEventListener("drop", (event) => {
    root.removeAttribute("data-dropping");
    receive(event, event.dataTransfer, (data) => send("open", { data }));
  });
  addEventListener("click", ({ target }) => {
    const id = target.closest("[data-copy]")?.dataset.copy;
    if (id) copy(document.getElementById(id).value);
  });
}
