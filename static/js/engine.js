// The worker that runs main.py: starting it, sending it events, and noticing when it is gone.
// It imports nothing of ours and is loaded `async`, so that Python starts before the page is laid out.

import { hooks } from "../../vendor/pyscript/core.js";

hooks.worker.onBeforeRunAsync.clear(); // This hook alone makes PyScript need 'unsafe-eval'.

const SILENCE = 15_000; // milliseconds without an answer before offering a restart

// Of these only the latest matters, so they wait while the engine is busy and do not pile up.
const MERGED = new Set(["pointer_move", "timeline", "resize"]);
// These wait too, and then go together.
const BATCHED = new Set([...MERGED, "reply"]);
// These cannot change the work, so it is not "being saved" while they are on their way.
const IDLE = new Set(["pointer_move", "pointer_leave", "cursor", "reply", "notice"]);

let worker = null; // once it takes events
let queue = [];
let unanswered = []; // for each message, whether it could change the work
let silence = 0;
let page = null;
export let hasRestarted = false;

// The page's side has opening() for the first events, update(changes), busy(), silent(flag),
// failed(reason) and died().
export let attach;
const attached = new Promise((resolve) => {
  attach = (side) => {
    page = side;
    resolve();
  };
});

const mayChangeWork = (events) => events.some(({ type }) => !IDLE.has(type));
export const isBusy = () => unanswered.includes(true) || mayChangeWork(queue);

/** The one way to send an event. editor/protocol.py lists the events and their fields. */
export function send(type, details = {}) {
  const last = queue.at(-1);
  if (MERGED.has(type) && last?.type === type && last.id === details.id) {
    Object.assign(last, details, details.path && { path: [...last.path, ...details.path] });
  } else {
    queue.push({ type, ...details });
  }
  if (!(unanswered.length && BATCHED.has(type))) flush();
  page?.busy();
}

function flush(extra = {}, transfer = []) {
  if (!worker || !queue.length) return;
  worker.postMessage({ events: queue, ...extra }, transfer);
  if (unanswered.push(mayChangeWork(queue)) === 1) watch();
  queue = [];
}

function watch() {
  clearTimeout(silence);
  if (unanswered.length) silence = setTimeout(() => page.silent(true), SILENCE);
}

function answered() {
  unanswered.shift();
  page.silent(false);
  watch();
  flush();
  page.busy();
}

async function start(tag) {
  let loaded = false;
  // The tag leaves the page when its worker is ended, which may yet send a little.
  async function stopped(reason) {
    await attached;
    if (tag.isConnected && worker) page.died();
    else if (tag.isConnected) page.failed(reason);
  }

  while (!tag.xworker) await new Promise((resolve) => setTimeout(resolve, 4));
  const { xworker } = tag;
  xworker.onerror = ({ error }) => stopped(String(error).split("\n")[0]);
  xworker.addEventListener("error", ({ message }) => stopped(message ?? "worker"));
  xworker.ready.then(() => loaded || stopped("main.py"), console.warn);
  xworker.addEventListener("message", ({ data }) => {
    if (!tag.isConnected) return;
    if (data.lifelab) page.update(data.lifelab);
    else if (data === "answered") answered();
    else if (data.progress)
      dispatchEvent(new CustomEvent("engineprogress", { detail: data.progress }));
    // The worker has a lock only where the page may ask for one.
    else if (data.lock) navigator.locks.request(data.lock, () => stopped("worker"));
    else if (data === "loaded") {
      loaded = true;
      connect(xworker);
    }
  });
}

async function connect(xworker) {
  await attached;
  // The opening events tell how things stand, and nothing else that came before them is replayed.
  // Only a new address is kept, since a restarted engine opens its work and not the address.
  queue = queue.filter(({ type }) => type === "navigate" && hasRestarted);
  const opening = await page.opening();
  const canvas = document.getElementById("grid").transferControlToOffscreen();
  const smallDevice = (navigator.deviceMemory ?? (navigator.maxTouchPoints ? 4 : 8)) <= 4;
  worker = xworker;
  queue = [...opening, ...queue];
  flush({ canvas, smallDevice }, [canvas]);
}

// A canvas cannot be handed over twice, so it is replaced along with the worker.
export function restart() {
  const tag = document.querySelector("script[worker]");
  const next = document.createElement("script");
  for (const name of ["type", "worker", "src"]) next.setAttribute(name, tag.getAttribute(name));
  tag.xworker.terminate();
  tag.replaceWith(next);
  const grid = document.getElementById("grid");
  grid.replaceWith(grid.cloneNode());
  hasRestarted = true;
  worker = null;
  queue = [];
  unanswered = [];
  watch();
  start(next);
}

// In a browser that guard.js has turned away, PyScript is to find nothing to download.
const first = document.querySelector("script[worker]");
if (document.documentElement.dataset.engine === "failed") first.remove();
else start(first);
