// The page while the engine is not ready. It follows <html data-engine>, and nothing imports it.

import { holdControls, listenToEarlyInput } from "./input.js";
import { startPreview } from "./preview.js";

const STALL = 30_000; // milliseconds without progress, after which the page offers a reload

const root = document.documentElement;
const bar = document.querySelector("#loading progress");
const percent = document.getElementById("loading-percent");
const stalled = document.getElementById("stalled");

let endPreview = null;
let stall = 0;

function watchForStall() {
  clearTimeout(stall);
  stalled.hidden = true;
  if (root.dataset.engine === "loading") stall = setTimeout(() => (stalled.hidden = false), STALL);
}

function showProgress({ loaded, total }) {
  Object.assign(bar, { max: total, value: loaded });
  percent.textContent = `${Math.floor((100 * loaded) / total)}%`;
  watchForStall();
}

function followState() {
  const state = root.dataset.engine;
  holdControls(state !== "ready");
  if (state === "ready") endPreview?.();
  if (state === "loading") showProgress({ loaded: 0, total: 1 });
  watchForStall();
}

listenToEarlyInput();
new MutationObserver(followState).observe(root, { attributeFilter: ["data-engine"] });
addEventListener("engineprogress", ({ detail }) => showProgress(detail));
stalled.querySelector("button").addEventListener("click", () => location.reload());
followState();
if (root.dataset.engine === "loading") endPreview = startPreview();
