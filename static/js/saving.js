// The engine's use of the store, and <html data-saved>: whether the user's work is in it.

import { onEffect } from "./effects.js";
import { isBusy, send } from "./engine.js";
import { download } from "./files.js";
import { lockedAnywhere, own, tryLock, unlockAllBut } from "./locks.js";
import * as settings from "./settings.js";
import * as storage from "./store.js";

const root = document.documentElement;
const banner = document.getElementById("unsaved");
const codeButton = document.getElementById("download-code");

let isEngineSaving = true;
let quota = 0;
let openWork = "";
let wantedWork = "";
let lastAnswer = Promise.resolve(); // The engine tells its reads apart by their order alone.

const unsavedCode = () => storage.unsavedKeys().filter((key) => key.startsWith("code/"));
const isEmbedded = () => root.hasAttribute("data-embed");

export function showSaved() {
  const isPending = isEngineSaving || isBusy() || storage.isWriting();
  const saved = storage.isRefusing() ? "no" : isPending ? "pending" : "yes";
  if (root.dataset.saved !== saved) root.dataset.saved = saved;
  banner.hidden = saved !== "no" || storage.unsavedKeys().length === 0;
  codeButton.hidden = banner.hidden || unsavedCode().length === 0;
}

function onStatus() {
  showSaved();
  // Another tab may add to a work only once all that this one has to say of it is written.
  if (!storage.isWriting()) unlockAllBut(openWork, wantedWork);
}

async function answer(engine, prefixes, lock) {
  const locked = Boolean(lock) && (await tryLock(lock));
  const [records, in_use] = await Promise.all([storage.read(prefixes), lockedAnywhere()]);
  const durable = !storage.isRefusing();
  if (engine.isConnected) send("reading", { records, locked, durable, in_use, quota });
}

async function downloadCode() {
  const keys = unsavedCode();
  const records = await storage.read(keys);
  for (const key of new Set(keys)) download(`${key.split(/[/.]/).at(-1)}.py`, records[key]);
}

/** What the first release kept in localStorage. The engine copies it into the store. */
export function legacy() {
  const entries = settings.attempt(() => Object.entries(localStorage)) ?? [];
  const isOld = ([key]) => /^lifelab(:1:|\.code\.v1\.)/.test(key);
  return isEmbedded() ? {} : Object.fromEntries(entries.filter(isOld));
}

export function listenToStorage() {
  onEffect("write", ({ group, remove, put, precious }) => {
    storage.write({ group, remove, put, precious });
    // So that the next visit does not picture the opening pattern while it loads.
    if (precious && !isEmbedded()) settings.write("has-work", "yes");
  });
  onEffect("read", ({ prefixes, lock }) => {
    const engine = document.querySelector("script[worker]");
    wantedWork = lock || wantedWork;
    lastAnswer = lastAnswer.then(() => answer(engine, prefixes, lock));
  });
  onEffect("lock", ({ id }) => {
    [openWork, wantedWork] = [id, ""];
    own(id);
  });
  onEffect("saving", ({ value }) => {
    isEngineSaving = value;
    showSaved();
  });
  onEffect("persist", () => navigator.storage?.persist?.().catch(() => {}));
  onEffect("drop_legacy", ({ legacy }) => {
    for (const [key, copied] of Object.entries(legacy)) {
      if (localStorage.getItem(key) === copied) localStorage.removeItem(key);
    }
  });

  storage.store.addEventListener("status", onStatus);
  storage.store.addEventListener("full", () => send("storage", { news: "full" }));
  storage.store.addEventListener("lost", () => send("storage", { news: "lost" }));
  storage.store.addEventListener("changed", ({ keys }) => {
    if (keys.some((key) => key.startsWith("rule/"))) send("storage", { news: "rules" });
    if (document.querySelector("#files:popover-open")) send("storage", { news: "changed" });
  });
  codeButton.addEventListener("click", downloadCode);
  addEventListener("beforeunload", (event) => {
    // A view or a generation that is on its way to a working store is not worth a warning.
    const isAtRisk = (key) => storage.isRefusing() || /^code\/|\/log\//.test(key);
    if (storage.unsavedKeys().some(isAtRisk) && !isEmbedded()) event.preventDefault();
  });
  if (isEmbedded()) return;
  storage.prepare();
  navigator.storage?.estimate?.().then(
    (estimate) => (quota = estimate.quota),
    () => {},
  );
}
