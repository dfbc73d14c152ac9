// #message, the errors that are shown beside their fields, and what only a screen reader hears.

import { revert } from "./elements.js";

const message = document.getElementById("message");
const READING_TIME = 6000; // milliseconds; an error stays until the next action

let fade = 0;
let faulty = "";

export function showNotice({ text, error = false, field = "" }) {
  if (faulty && faulty !== field) showBeside(faulty, "");
  if (field) showBeside(field, text);
  faulty = field;
  put(message, text);
  message.classList.toggle("error", error);
  message.classList.toggle("faded", Boolean(field));
  clearTimeout(fade);
  if (!error) fade = setTimeout(() => message.classList.add("faded"), READING_TIME);
}

function showBeside(name, text) {
  put(document.getElementById(`${name}-error`), text);
  const field = document.querySelector(`input#${name}`);
  field?.setAttribute("aria-invalid", Boolean(text));
  if (field && !text) revert(field);
}

// The engine's errors begin in lower case, as Python's do.
function put(element, text) {
  element.textContent = text;
  element.classList.toggle("capitalised", /^[a-z]/.test(text));
}

export function say(text) {
  document.getElementById("spoken").textContent = text;
}
