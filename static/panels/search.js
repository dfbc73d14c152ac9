// What only the page knows of the Search tab: the cores, and whether the user is choosing a row.

import { send } from "../js/engine.js";
import { read, write } from "../js/settings.js";

const MOST_WORKERS = 32;
const HOLD = 2000; // milliseconds after the pointer or a key last moved over the rows

function offerWorkers(select) {
  const cores = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  // One core is left for the board. Each worker has a Python of its own, which a phone feels.
  const usual = Math.min(cores - 1, matchMedia("(pointer: coarse)").matches ? 2 : 8) || 1;
  for (let count = 1; count <= cores; count++) select.add(new Option(count));
  select.value = Math.min(Number(read(select.id)) || usual, cores);
  select.addEventListener("change", () => write(select.id, select.value));
  send("search.workers", { value: select.value });
}

function holdRowsInUse(list) {
  let timer = 0;
  const release = () => {
    timer = 0;
    send("search.hold", { value: false });
  };
  for (const type of ["pointerdown", "pointermove", "keyup"]) {
    list.addEventListener(type, () => {
      if (!timer) send("search.hold", { value: true });
      clearTimeout(timer);
      timer = setTimeout(release, HOLD);
    });
  }
}

// When the order changes, each row's element is filled with another object.
function keepFocusOnItsObject(list) {
  let code = "";
  list.addEventListener("focusin", ({ target }) => (code = target.dataset.code));
  new MutationObserver(() => {
    if (!list.contains(document.activeElement)) return;
    list.querySelector(`[data-code="${code}"]`)?.focus({ preventScroll: true });
  }).observe(list, { subtree: true, attributeFilter: ["data-code"] });
}

export default function mount(root) {
  offerWorkers(root.querySelector("#search-workers"));
  holdRowsInUse(root.querySelector("#search-rows"));
  keepFocusOnItsObject(root.querySelector("#search-rows"));
  // The form folds away, and would take the keyboard's focus with it.
  root.addEventListener("submit", ({ target: form }) => {
    if (form.querySelector(":focus-visible")) root.querySelector("summary").focus();
  });
}
