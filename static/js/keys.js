// The keyboard. The engine says which keys are commands; a control that wants a key keeps it.

import { send } from "./engine.js";

const NAVIGATION = /^(Shift\+)?Arrow/;

const isJumping = () => document.getElementById("grid").getAttribute("aria-busy") === "true";

let bound = new Set();

export function bindKeys(keys) {
  bound = new Set(keys);
}

export function isTextField(element) {
  const field =
    "textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
  return element.isContentEditable || Boolean(element.matches?.(field));
}

function chord(event) {
  const key = event.key === " " ? "Space" : event.key;
  // Shift and Alt are part of typing a symbol, on one keyboard or another.
  if (/^[^\p{L}\d]$/u.test(key))
    return event.metaKey || (event.ctrlKey && !event.altKey) ? "" : key;
  if (event.altKey) return "";
  const modifiers = `${event.ctrlKey || event.metaKey ? "Mod+" : ""}${event.shiftKey ? "Shift+" : ""}`;
  return modifiers + (key.length === 1 ? key.toUpperCase() : key);
}

function isWanted(element, key) {
  if (key === "Escape") return document.querySelector(":popover-open") && !isJumping();
  if (isTextField(element)) return true;
  if (key === "Mod+C") return !getSelection().isCollapsed;
  const reading = element.closest("#side, .sheet");
  if (key === "Enter") return element.matches("button, a, summary, input:not([type=range])");
  if (key === "Space")
    return reading || element.matches("button, summary, input:not([type=range])");
  return NAVIGATION.test(key) && (reading || element.matches("input"));
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || !event.key) return;
    const key = chord(event);
    const [origin] = event.composedPath();
    if (!bound.has(key) || isWanted(origin instanceof Element ? origin : document.body, key))
      return;
    if (key !== "Escape") event.preventDefault();
    if (!(event.repeat && key === "Enter")) send("key", { key });
  });
}
