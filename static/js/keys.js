// The keyboard. The engine says which keys are commands; a control that wants a key keeps it.

import { expectCopy, setCopying } from "./clipboard.js";
import { onEffect } from "./effects.js";
import { send } from "./engine.js";

const NAVIGATION = /^(Shift\+)?Arrow/;

const isJumping = () => document.getElementById("grid").getAttribute("aria-busy") === "true";

let bound = new Set();
let pressed = null; // the element that the pointer last pressed, until Tab moves on

// In Safari, the Enter that confirms a conversion is told only by its key code.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export function isTextField(element) {
  const field = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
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
  const isField = element.matches("select") || (isTextField(element) && !element.isContentEditable);
  if (key === "Escape") return !isJumping() && (isField || document.querySelector(":popover-open"));
  if (element.matches("select")) return element !== pressed || NAVIGATION.test(key);
  if (isTextField(element)) return true;
  if (key === "Mod+C") return !getSelection().isCollapsed;
  const reading = element.closest("#side, .sheet");
  if (key === "Enter") return element.matches("button, a, summary, input:not([type=range])");
  if (key === "Shift+Space") return reading;
  if (key === "Space")
    return reading || element.matches("button, summary, input:not([type=range])");
  return NAVIGATION.test(key) && (reading || element.matches("input"));
}

function onKey(event) {
  if (event.key === "Tab") pressed = null;
  if (event.defaultPrevented || isComposing(event) || !event.key) return;
  const name = chord(event);
  const [origin] = event.composedPath();
  if (!bound.has(name) || isWanted(origin instanceof Element ? origin : document.body, name))
    return;
  if (name !== "Escape") event.preventDefault();
  if (event.repeat && name === "Enter") return;
  expectCopy(name);
  send("key", { name });
}

export function listenToKeys() {
  onEffect("keys", ({ keys, copying }) => {
    bound = new Set(keys);
    setCopying(copying);
  });
  addEventListener("pointerdown", ({ target }) => (pressed = target));
  addEventListener("keydown", onKey);
}
