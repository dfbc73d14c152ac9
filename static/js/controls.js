// Buttons, fields, forms and sheets. Each names the engine's event in `data-command` or `data-event`.

import { endTyping, noteTyping, revert } from "./elements.js";
import { send } from "./engine.js";
import { read, write } from "./storage.js";

const isTyped = (field) => field.matches("input:not([type]), input[type=number]");
const valueIn = (field) => (field.type === "checkbox" ? field.checked : field.value);

// The events that bring a new engine up to date with the settings.
export function settings() {
  return [...document.querySelectorAll("[data-setting]")].map((field) => {
    const kept = read(field.id);
    if (kept !== null && field.type === "checkbox") field.checked = kept === "true";
    else if ([...(field.options ?? [])].some(({ value }) => value === kept)) field.value = kept;
    return { type: field.dataset.event, value: valueIn(field) };
  });
}

export function showSheet(selector, shown) {
  document.querySelector(selector).togglePopover(shown);
}

function commit(field) {
  endTyping(field);
  send(field.dataset.event, { value: valueIn(field) });
  if ("setting" in field.dataset) write(field.id, valueIn(field));
}

function onClick({ target, detail: pointerClicks }) {
  const button = target.closest("button[data-command], button[data-event]");
  if (!button) return;
  const { command, event, ...details } = button.dataset;
  if (command) send("command", { name: command });
  else send(event, details);
  // After a click, Enter and Space are for playing and stepping, and not for the button again.
  if (command && pointerClicks) button.blur();
  if (event === "reopen") showSheet("#files", false);
}

function onEnter(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.dataset?.event || !isTyped(field))
    return;
  commit(field);
  if (field.id === "generation") {
    document.getElementById("grid").setAttribute("aria-busy", "true"); // until the engine answers
    field.select();
  }
}

function onChange({ target: field }) {
  if (!field.dataset.event || field.type === "range" || field.id === "generation") return;
  if (!isTyped(field) || endTyping(field)) commit(field);
}

function onSubmit(event) {
  const form = event.target;
  if (!form.dataset.event) return;
  event.preventDefault();
  for (const field of form.elements) endTyping(field);
  send(form.dataset.event, Object.fromEntries(new FormData(form)));
}

function onSheetToggle({ target: sheet, newState }) {
  if (!sheet.matches(".sheet")) return;
  const shown = newState === "open";
  send("sheet", { name: sheet.id, shown });
  if (shown && !sheet.contains(document.activeElement)) sheet.focus();
}

export function listenToControls() {
  addEventListener("click", onClick);
  addEventListener("keydown", onEnter);
  addEventListener("change", onChange);
  addEventListener("submit", onSubmit);
  addEventListener("toggle", onSheetToggle, true);
  addEventListener("input", ({ target: field }) => {
    if (field.closest("[data-panel]")) return;
    if (field.type === "range") commit(field);
    else if (isTyped(field)) noteTyping(field);
  });
  addEventListener(
    "focusin",
    ({ target }) => target.matches?.("#generation, input[readonly]") && target.select(),
  );
  // The generation is only ever gone to with Enter.
  document.getElementById("generation").addEventListener("blur", ({ target }) => revert(target));
}
