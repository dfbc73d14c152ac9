// Buttons, fields and forms. Each names its event in `data-event`, or a command in `data-command`.
// A button's other data attributes, a field's value and a form's fields are the event's fields.

import { expectCopy } from "./clipboard.js";
import { onEffect } from "./effects.js";
import { awaitAnswer, endTyping, noteTyping, revert } from "./elements.js";
import { send } from "./engine.js";
import { isComposing, isTextField } from "./keys.js";
import { read, write } from "./settings.js";

const isTyped = (field) => field.matches("input:not([type]), input[type=number]");
const valueIn = (field) => (field.type === "checkbox" ? field.checked : field.value);

let shownAction; // by the pressed button, as the press began
let isUsingKeys = false;

// The events that bring a new engine up to date with the settings.
export function settings() {
  return [...document.querySelectorAll("[data-setting]")].map((field) => {
    const kept = read(field.id);
    if (kept !== null && field.type === "checkbox") field.checked = kept === "true";
    else if ([...(field.options ?? [])].some(({ value }) => value === kept)) field.value = kept;
    return { type: field.dataset.event, value: valueIn(field) };
  });
}

function commit(field) {
  endTyping(field);
  awaitAnswer(field);
  send(field.dataset.event, { value: valueIn(field) });
  if ("setting" in field.dataset) write(field.id, valueIn(field));
  // The engine may take a slice of the jump to answer.
  if (field.id === "generation") document.getElementById("grid").ariaBusy = true;
}

function commitTyping(field) {
  if (field.dataset?.event && endTyping(field)) commit(field);
}

// What is typed counts before the next press does. A form with `data-commits` counts as one field.
function onPress({ target }) {
  isUsingKeys = false;
  shownAction = target.closest?.("[data-action]")?.dataset.action;
  if (target !== document.activeElement) commitTyping(document.activeElement);
  for (const form of document.querySelectorAll("form[data-commits]")) {
    if (!form.contains(target) && [...form.elements].filter(endTyping).length) form.requestSubmit();
  }
}

function onClick({ target, detail: clicks }) {
  const button = target.closest("button[data-command], button[data-event]");
  const { command, event, once, ...fields } = button?.dataset ?? {};
  // The second half of a double click may find another button where the first one was.
  if (once !== undefined && clicks > 1) return;
  expectCopy(command ?? event);
  if (command) {
    send("command", { name: command, ...(clicks && shownAction && { action: shownAction }) });
  } else if (event) {
    send(event, fields);
  }
}

// A control that was used with the pointer gives the keys back: Enter plays, and Space steps.
function giveKeysBack({ type }) {
  const control = document.activeElement;
  const isDone = control.matches("select") ? type === "change" : !isTextField(control);
  const isControl = control.matches("button, select, summary, input");
  if (!isUsingKeys && isDone && isControl) control.blur();
}

function onKey(event) {
  const field = event.target;
  isUsingKeys = true;
  if (isComposing(event) || !field.matches?.("input, select, textarea")) return;
  if (event.key === "Escape") {
    revert(field);
    send("abandon");
    if (!field.closest(".sheet")) field.blur();
  } else if (event.key === "Enter" && field.dataset.event && isTyped(field)) {
    commit(field);
    if (field.id === "generation") field.select();
  }
}

function onInput({ target: field }) {
  if (isTyped(field) || field.form?.hasAttribute("data-commits")) noteTyping(field);
  else if (field.dataset.event && !field.matches("select")) commit(field);
}

function onChange({ target: field }) {
  if (field.dataset.event && field.matches("select")) commit(field);
  else commitTyping(field);
}

function onSubmit(event) {
  const form = event.target;
  event.preventDefault();
  const fields = [...form.elements].filter((field) => field.name && !field.matches(":disabled"));
  fields.forEach(endTyping);
  if (!form.dataset.event) return;
  send(form.dataset.event, Object.fromEntries(fields.map((field) => [field.name, valueIn(field)])));
}

export function listenToControls() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("input", onInput);
  addEventListener("change", onChange);
  addEventListener("focusout", ({ target }) => commitTyping(target));
  addEventListener("submit", onSubmit);
  for (const type of ["click", "change"]) addEventListener(type, giveKeysBack);
  addEventListener(
    "focusin",
    ({ target }) => target.matches?.("#generation, input[readonly]") && target.select(),
  );
  onEffect("focus", ({ id }) => document.getElementById(id).focus());
  onEffect("empty_field", ({ id }) => (document.getElementById(id).value = ""));
  onEffect("say", ({ text }) => (document.getElementById("spoken").textContent = text));
}
