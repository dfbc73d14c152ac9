// English or Japanese. An English string is its own key in the catalogue of translations.

import { read, write } from "./settings.js";

const LANGUAGES = ["en", "ja"];
const ATTRIBUTES = ["aria-label", "title", "placeholder", "alt", "label"];

export let language = "en";
export let catalogue = {};

// For each node, by attribute: the English that it came with, and what it was last given.
const originals = new WeakMap();

export function t(template, values = {}) {
  return (catalogue[template] ?? template).replace(
    /\{(\w+)\}/g,
    (all, name) => values[name] ?? all,
  );
}

export function translate(root) {
  const walker = document.createTreeWalker(
    root,
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
    (node) =>
      node.getAttribute?.("translate") === "no"
        ? NodeFilter.FILTER_REJECT
        : NodeFilter.FILTER_ACCEPT,
  );
  for (let node = root; node; node = walker.nextNode()) {
    if (node.nodeType === Node.TEXT_NODE) learn(node);
    for (const name of ATTRIBUTES) learn(node.getAttributeNode?.(name));
  }
}

// Only what was written in HTML is translated here: the engine translates what it fills in.
const known = new Set();

function learn(node) {
  const english = node?.nodeValue.trim().replace(/\s+/g, " ");
  if (english && !originals.has(node)) {
    originals.set(node, { english, raw: node.nodeValue, given: node.nodeValue });
    known.add(new WeakRef(node));
    render(node);
  }
}

function render(node) {
  const original = originals.get(node);
  if (node.nodeValue !== original.given) return;
  original.given = node.nodeValue = catalogue[original.english] ?? original.raw;
}

export function preferredLanguage() {
  const asked = [read("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return asked.find((code) => LANGUAGES.includes(code)) ?? "en";
}

export async function setLanguage(code, { chosen = false } = {}) {
  const response =
    code === "en" ? null : await fetch(`static/locales/${code}.json`).catch(() => null);
  catalogue = response?.ok ? await response.json() : {};
  language = response?.ok ? code : "en";
  if (chosen) write("language", language);
  document.documentElement.lang = document.getElementById("language").value = language;
  for (const reference of known) {
    const node = reference.deref();
    if (node) render(node);
    else known.delete(reference);
  }
  document.dispatchEvent(new Event("languagechange"));
}
