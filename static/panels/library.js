// The Library tab's keys and scrolling. lifelab.editor.panels.library says what is in it.

import { onEffect } from "../js/effects.js";
import { isComposing } from "../js/keys.js";

export default function mount(root) {
  const search = root.querySelector("#library-search");
  const list = root.querySelector("#library-sections");

  // "Show all" goes when it is pressed, and would take the keyboard's focus with it.
  let takesFocus = false;
  list.addEventListener("click", ({ target, detail: clicks }) => {
    takesFocus = target.matches(".library-more") && !clicks;
  });
  onEffect("library.rewind", () => {
    root.scrollTop = 0;
    if (takesFocus) list.querySelector(".library-open")?.focus({ preventScroll: true });
    takesFocus = false;
  });

  // Up and Down walk from the search box through the cards, keeping to Open or to Stamp.
  root.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const column = event.target.matches(".library-stamp") ? ".library-stamp" : ".library-open";
    const stops = [search, ...list.querySelectorAll(column)];
    if (!step || isComposing(event) || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
}
