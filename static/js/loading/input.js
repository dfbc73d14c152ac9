// While the engine is not ready, no input reaches the page's other scripts, so none is replayed.

import { t } from "../language.js";

const root = document.documentElement;
const message = document.getElementById("message");
const isReady = () => root.dataset.engine === "ready";

// Each element that is marked `data-waits` is inert in the HTML, for the time before this runs.
export function holdControls(held) {
  for (const element of document.querySelectorAll("[data-waits]")) element.inert = held;
}

let refusal = null;

function refusePattern(event) {
  if (isReady()) return endRefusal();
  if (event.type === "change" && event.target.type !== "file") return;
  event.preventDefault(); // or the browser would leave the page for a dropped file
  event.stopImmediatePropagation();
  root.removeAttribute("data-dropping");
  if (root.dataset.engine === "failed") return; // The message that says why stays.
  refusal = document.createTextNode(
    t("That pattern was not opened, since Python was still loading. Paste or drop it again."),
  );
  message.className = "pill error";
  message.replaceChildren(refusal);
}

function endRefusal() {
  refusal?.remove();
  refusal = null;
}

export function listenToEarlyInput() {
  for (const type of ["paste", "drop", "change"]) addEventListener(type, refusePattern, true);
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(
      type,
      (event) => (isReady() ? endRefusal() : event.stopImmediatePropagation()),
      true,
    );
  }
  addEventListener("dragover", (event) => event.preventDefault());
}
