// The one store of work and code: records by key, in IndexedDB.
//
// A write that the browser refuses stays here, where reads see it, and is tried again. So the page
// works alike with storage full or blocked, and a restarted engine finds all that it wrote.

import { attempt } from "./settings.js";

const DATABASE = "lifelab:2"; // The number is the version of all that is stored.
const RECORDS = "records";
const RETRY = 2000; // milliseconds
const PATIENCE = 10_000; // for the database to open, which in some browsers it may never do

/** Dispatches "status", "full", "lost", and "changed" with the `keys` that another tab wrote. */
export const store = new EventTarget();
const announce = (type, details) => store.dispatchEvent(Object.assign(new Event(type), details));

const unwritten = new Map(); // by group: { remove, put, precious }
let writing = []; // the changes that are in a transaction now
let turn = Promise.resolve();
let opened = null;
let retry = 0;
let isFull = false;

const otherTabs = attempt(() => new BroadcastChannel(DATABASE));
otherTabs?.addEventListener("message", ({ data: keys }) => announce("changed", { keys }));

const under = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const inTurn = (action) => (turn = turn.then(action, action));
const unsettled = () => [...writing, ...unwritten.values()];

export const isRefusing = () => retry !== 0;
export const isWriting = () => unsettled().length > 0;
export const unsavedKeys = () =>
  unsettled().flatMap(({ precious, put }) => (precious ? Object.keys(put) : []));

function database() {
  // A page that is embedded in someone else's leaves the visitor's storage alone.
  if (document.documentElement.hasAttribute("data-embed")) return Promise.reject();
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(RECORDS);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(watched(request.result));
    setTimeout(reject, PATIENCE);
  }).catch((error) => {
    opened = null;
    throw error;
  });
  return opened;
}

// The connection ends when the user clears the site's data.
function watched(connection) {
  connection.onclose = connection.onversionchange = () => {
    connection.close();
    opened = null;
    announce("lost");
  };
  return connection;
}

function applyTo(transaction, { remove, put }) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const records = transaction.objectStore(RECORDS);
    try {
      for (const prefix of remove) records.delete(under(prefix));
      for (const [key, value] of Object.entries(put)) records.put(value, key);
      transaction.commit(); // so that it goes through even if the page is left
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function storedUnder(prefixes) {
  const records = (await database()).transaction(RECORDS).objectStore(RECORDS);
  const entries = prefixes.map(under).map(async (range) => {
    const requests = [records.getAllKeys(range), records.getAll(range)];
    const [keys, values] = await Promise.all(requests.map(resultOf));
    return keys.map((key, at) => [key, values[at]]);
  });
  return Object.fromEntries((await Promise.all(entries)).flat());
}

function applied(records, { remove, put }) {
  const isKept = ([key]) => !remove.some((prefix) => key.startsWith(prefix));
  return { ...Object.fromEntries(Object.entries(records).filter(isKept)), ...put };
}

function merged(first, second) {
  if (!first || !second) return first ?? second;
  const remove = [...new Set([...first.remove, ...second.remove])];
  return { ...second, remove, put: applied(first.put, second) };
}

/** Removes the keys that start with each of `remove`, and then puts, all or nothing. */
export function write({ group, remove = [], put, precious = false }) {
  unwritten.set(group, merged(unwritten.get(group), { group, remove, put, precious }));
  if (!isRefusing()) inTurn(flush);
  announce("status");
}

// Each group has a transaction of its own, so that one that is too large holds up no other.
async function flush() {
  writing = [...unwritten.values()];
  unwritten.clear();
  const results = await Promise.allSettled(writing.map(commit));
  const errors = results.flatMap(({ status, reason }, at) => {
    if (status === "fulfilled") return [];
    const { group } = writing[at];
    unwritten.set(group, merged(writing[at], unwritten.get(group)));
    return [reason];
  });
  writing = [];
  clearTimeout(retry);
  retry = errors.length ? setTimeout(() => inTurn(flush), RETRY) : 0;
  const wasFull = isFull;
  isFull = errors.some((error) => error?.name === "QuotaExceededError");
  if (isFull && !wasFull) announce("full");
  if (!retry && unwritten.size) inTurn(flush);
  announce("status");
}

async function commit({ remove, put }) {
  await applyTo((await database()).transaction(RECORDS, "readwrite"), { remove, put });
  otherTabs?.postMessage([...remove, ...Object.keys(put)]);
}

/** The records whose keys start with any of `prefixes`, once all earlier writes have been tried. */
export function read(prefixes) {
  return inTurn(async () => {
    if (unwritten.size) await flush();
    const stored = await storedUnder(prefixes).catch(() => ({}));
    const records = [...unwritten.values()].reduce(applied, stored);
    const isWanted = ([key]) => prefixes.some((prefix) => key.startsWith(prefix));
    return Object.fromEntries(Object.entries(records).filter(isWanted));
  });
}

/** Opens the database ahead of need. */
export const prepare = () => database().catch(() => {});
