// Sheets: the dialogs that lie over the page. A press that closes one does nothing else.

import { onEffect } from "./effects.js";
import { revert } from "./elements.js";
import { send } from "./engine.js";

const DOUBLE_CLICK = { milliseconds: 400, pixels: 6 };

let isSwallowing = false;
let lastInside = null; // the last press, if it was in a sheet

export const openSheet = () => document.querySelector(".sheet:popover-open");

// The second half of a double click whose first half closed a sheet.
function isEcho({ timeStamp, x, y }) {
  if (!lastInside || timeStamp - lastInside.timeStamp > DOUBLE_CLICK.milliseconds) return false;
  return Math.hypot(x - lastInside.x, y - lastInside.y) < DOUBLE_CLICK.pixels;
}

function swallow(event) {
  const isByKey = event.type === "click" && event.detail === 0;
  if (!isSwallowing || isByKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPress(event) {
  const sheet = openSheet();
  const isInside = Boolean(sheet?.contains(event.target)) && !isOnBackdrop(sheet, event);
  isSwallowing = sheet ? !isInside : isEcho(event);
  lastInside = isInside ? event : null;
  if (isSwallowing) sheet?.hidePopover();
  swallow(event);
}

function isOnBackdrop(sheet, { target, x, y }) {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  return target === sheet && (x < left || x > right || y < top || y > bottom);
}

function beforeToggle({ target: sheet, newState }) {
  const shown = newState === "open";
  if (!shown) sheet.querySelectorAll("input, select").forEach(revert);
  send("sheet", { name: sheet.id, shown });
}

function onToggle({ target: sheet, newState }) {
  if (newState === "open" && !sheet.contains(document.activeElement)) sheet.focus();
}

export function listenToSheets() {
  addEventListener("pointerdown", onPress, true);
  for (const type of ["mousedown", "touchstart", "click"]) {
    addEventListener(type, swallow, { capture: true, passive: false });
  }
  for (const sheet of document.querySelectorAll(".sheet")) {
    sheet.addEventListener("beforetoggle", beforeToggle);
    sheet.addEventListener("toggle", onToggle);
  }
  onEffect("show_sheet", ({ name, shown }) => document.getElementById(name).togglePopover(shown));
}
