// Typing, dragging and the keys of the Label tool. lifelab.editor.panels.labels owns the labels.

import { onEffect } from "../js/effects.js";
import { send } from "../js/engine.js";
import { isComposing } from "../js/keys.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const SLOP = 4; // pixels that a press may move and still be no drag

function listenForDrags(list, field) {
  let held = null; // where the press began, and the label's middle was then

  list.addEventListener("pointerdown", ({ target, pointerId, x, y }) => {
    const box = target.getBoundingClientRect();
    const stage = list.parentElement.getBoundingClientRect();
    const middle = [box.x + box.width / 2 - stage.x, box.y + box.height / 2 - stage.y];
    held = { x, y, middle, hasMoved: false };
    target.setPointerCapture(pointerId);
    send("labels.choose", { index: target.dataset.index });
  });
  list.addEventListener("pointermove", ({ target, pointerId, x, y }) => {
    if (!target.hasPointerCapture(pointerId)) return;
    const [right, down] = [x - held.x, y - held.y];
    held.hasMoved ||= Math.hypot(right, down) > SLOP;
    if (held.hasMoved)
      send("labels.drag", { point: [held.middle[0] + right, held.middle[1] + down] });
  });
  list.addEventListener(
    "click",
    ({ detail: clicks }) => (clicks && held?.hasMoved) || field.focus(),
  );
}

export default function mount(root) {
  const [list, field] = [root.querySelector("ul"), root.querySelector("#label-text")];

  onEffect("labels.fill", ({ text, focus }) => {
    field.value = text;
    if (focus) field.focus();
  });
  field.addEventListener("input", () => send("labels.text", { text: field.value }));
  field.addEventListener("keydown", (event) => {
    const ends = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (!ends || isComposing(event)) return;
    event.preventDefault();
    field.blur();
    send("labels.done");
  });

  listenForDrags(list, field);
  list.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) send("labels.choose", { index: target.dataset.index });
  });
  list.addEventListener("keydown", (event) => {
    const [right, down] = ARROWS[event.key] ?? [];
    if (event.key in ARROWS) send("labels.nudge", { right, down });
    else if (["Delete", "Backspace"].includes(event.key)) send("labels.remove");
    else return;
    event.preventDefault();
  });
  // The press that places a label gives the grid the focus, perhaps after the field has had it.
  root.parentElement.addEventListener("pointerup", ({ target }) => {
    if (target.id === "grid" && field.checkVisibility()) field.focus();
  });
}
