// Files and text that are chosen, dropped or pasted, and files that are downloaded.

import { notify } from "./clipboard.js";
import { onEffect } from "./effects.js";
import { send } from "./engine.js";
import { isTextField } from "./keys.js";
import { t } from "./language.js";

// The engine refuses a file long before this. Reading no further keeps the page from stalling.
const MOST_BYTES = 2 ** 27;
const MOST_FILES = 100;

const root = document.documentElement;

export function download(filename, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function open(chosen) {
  const bytes = chosen.reduce((sum, { size }) => sum + size, 0);
  if (chosen.length > MOST_FILES || (chosen.length > 1 && bytes > MOST_BYTES)) {
    const limits = { count: MOST_FILES, megabytes: MOST_BYTES >> 20 };
    return notify(t("Open at most {count} files, or {megabytes} MiB, at a time.", limits), true);
  }
  const files = [];
  for (const file of chosen) {
    const content = await file
      .slice(0, MOST_BYTES)
      .arrayBuffer()
      .catch(() => null);
    if (!content) return notify(t("The browser could not read {name}.", { name: file.name }), true);
    files.push({ name: file.name, data: new Uint8Array(content) });
  }
  send("open_files", { files });
}

// In the field for a rule or a generation, several lines, a "!", a comment or a link are a pattern.
function isForField(text, target) {
  const isPattern = target.matches?.("#rule, #generation") && /[\n!]|^#|#\w+=/.test(text.trim());
  return isTextField(target) && !isPattern;
}

function receive(event, transfer, asText) {
  const files = [...transfer.files];
  const text = transfer.getData("text/plain");
  // A spreadsheet copies a picture of its cells along with their text, and the text is wanted.
  const useText = text && (event.type === "paste" || files.length === 0);
  if (useText ? isForField(text, event.composedPath()[0]) : files.length === 0) return;
  event.preventDefault();
  if (useText) asText(text);
  else open(files);
}

export function listenToFiles() {
  onEffect("save_file", ({ filename, text }) => download(filename, text));
  document.getElementById("file").addEventListener("change", async ({ target: picker }) => {
    if (picker.files.length) await open([...picker.files]);
    picker.value = ""; // so that the same file can be chosen again
  });
  addEventListener("paste", (event) =>
    receive(event, event.clipboardData, (text) => send("paste", { text, onto: false })),
  );
  addEventListener("dragover", (event) => {
    event.preventDefault();
    root.toggleAttribute("data-dropping", true);
  });
  addEventListener("dragleave", () => root.removeAttribute("data-dropping"));
  addEventListener("drop", (event) => {
    root.removeAttribute("data-dropping");
    receive(event, event.dataTransfer, (text) => send("open_text", { text }));
  });
}
