// The worker that runs main.py: starting it, sending it events, and noticing when it is gone.

import { hooks } from "../../vendor/pyscript/core.js";

hooks.worker.onBeforeRunAsync.clear(); // This hook alone makes PyScript need 'unsafe-eval'.

const RUNTIME_FILES = [
  "main.py",
  "engine.zip",
  ...["mjs", "asm.mjs", "asm.wasm"].map((end) => `vendor/pyodide/pyodide.${end}`),
  "vendor/pyodide/pyodide-lock.json",
  "vendor/pyodide/python_stdlib.zip",
];
const SLOW_START = 3000; // milliseconds before asking whether the files are there
const SILENCE = 15_000; // milliseconds without an answer before offering a restart

// Of these only the latest matters, so they wait while the engine is busy and do not pile up.
const MERGED = new Set(["pointer_move", "timeline", "resize"]);

let worker = null;
let queue = [];
let unanswered = 0;
let silence = 0;
let listener = null;

export function send(type, details = {}) {
  const last = queue.at(-1);
  if (MERGED.has(type) && last?.type === type && last.id === details.id) {
    Object.assign(last, details, details.path && { path: [...last.path, ...details.path] });
  } else {
    queue.push({ type, ...details });
  }
  if (!(unanswered && MERGED.has(type))) flush();
}

function flush(extra = {}, transfer = []) {
  if (!worker || !queue.length) return;
  worker.postMessage({ events: queue, ...extra }, transfer);
  queue = [];
  if (!unanswered++) watch();
}

function watch() {
  clearTimeout(silence);
  if (unanswered) silence = setTimeout(() => listener.silent(true), SILENCE);
}

// `to` has: opening() for the first events, ready(), update(data), silent(flag), failed(why), died().
export async function start(to) {
  listener = to;
  const tag = document.querySelector("script[worker]");
  let loaded = false;
  const check = setTimeout(async () => {
    const missing = await firstMissing();
    if (missing && !loaded) to.failed(missing);
  }, SLOW_START);
  while (!tag.xworker) await new Promise((resolve) => setTimeout(resolve, 4));

  const started = tag.xworker;
  const current = () => tag.isConnected; // A worker that was ended may still send a little.
  const stopped = (why) => current() && (worker ? to.died() : to.failed(why));
  started.onerror = ({ error }) => stopped(String(error).split("\n")[0]);
  started.addEventListener("error", ({ message }) => stopped(message ?? ""));
  started.ready.then(
    () => loaded || stopped("main.py"),
    () => {},
  );
  started.addEventListener("message", async ({ data }) => {
    if (!current()) return;
    if (data.lifelab) to.update(data.lifelab);
    else if (data === "answered") answered();
    else if (data === "ready") to.ready();
    else if (data.lock) navigator.locks.request(data.lock, () => stopped(""));
    else if (data === "loaded") {
      loaded = true;
      clearTimeout(check);
      connect(started, await to.opening());
    }
  });
}

function connect(started, events) {
  const canvas = document.getElementById("grid").transferControlToOffscreen();
  const smallDevice = (navigator.deviceMemory ?? (navigator.maxTouchPoints ? 4 : 8)) <= 4;
  worker = started;
  queue = [...events, ...queue];
  flush({ canvas, smallDevice }, [canvas]);
}

function answered() {
  unanswered--;
  listener.silent(false);
  watch();
  flush();
}

async function firstMissing() {
  for (const path of RUNTIME_FILES) {
    const response = await fetch(path, { method: "HEAD" }).catch(() => null);
    // With no network, the files may still be coming from the service worker's store.
    if (response ? !response.ok : !navigator.serviceWorker?.controller) return path;
  }
  return null;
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
  worker = null;
  queue = [];
  unanswered = 0;
  watch();
  return start(listener);
}
