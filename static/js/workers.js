// The pool of workers in which users' code runs, so that it cannot freeze the page or lose the
// board. The engine says what to call, and hears each reply.

import { onEffect } from "./effects.js";
import { send } from "./engine.js";

const script = new URL("worker.js", import.meta.url);
const pool = new Map();
let starter = null;

function start() {
  // A worker obeys the page's Content-Security-Policy only if it starts from a blob.
  starter ??= URL.createObjectURL(
    new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" }),
  );
  return new Worker(starter, { type: "module" });
}

function terminate(name) {
  const worker = pool.get(name);
  if (!worker) return;
  // A busy worker can run on for seconds after `terminate`, and is not to be heard again.
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  pool.delete(name);
}

export function terminateAll() {
  for (const name of pool.keys()) terminate(name);
}

export function listenToWorkers() {
  onEffect("terminate", ({ worker }) => terminate(worker));
  onEffect("call", ({ worker: name, number, target, arguments: args }) => {
    const worker = pool.get(name) ?? start();
    const reply = (message) => {
      if (message.startsWith('["crashed"')) terminate(name);
      send("reply", { number, message });
    };
    pool.set(name, worker);
    worker.onmessage = ({ data }) => reply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reply(JSON.stringify(["crashed", event.message ?? script.href]));
    };
    worker.postMessage({ target, args });
  });
}
