// Until the engine first draws, shows the pattern that it will open, or else none.

import { readFragment } from "../fragment.js";
import { t } from "../language.js";
import { read } from "../settings.js";
import { readTyped } from "./patterns.js";
import { drawStill } from "./still.js";

const OPENING_PATTERN = "gosper-glider-gun";
const LONGEST_TEXT = 400;
const MOST_DIGITS = 13; // Longer numbers wait for the engine, which abbreviates them.

const root = document.documentElement;
const $ = (selector) => document.querySelector(selector);
const canvas = $("#still");
const engineHasDrawn = () => "view" in $("#grid").dataset;

let pattern = null;
let latest = null;

function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

const hasEarlierWork = () =>
  Boolean(read("own", "sessionStorage")) ||
  Object.keys(stored()).some((key) => key.startsWith("lifelab:1:") || key === "lifelab:has-work");

async function fromLibrary(id) {
  const index = id === OPENING_PATTERN ? "opening" : "library";
  const entries = await fetch(`static/${index}.json`).then(
    (response) => (response.ok ? response.json() : {}),
    () => ({}),
  );
  if (!Object.hasOwn(entries, id)) return null;
  const { name, rule, runs } = entries[id];
  return { ...(runs ? readTyped(runs, rule) : { rule, generation: 0n }), name, isOurs: true };
}

async function follow() {
  if (engineHasDrawn()) return;
  const link = readFragment(location.hash.slice(1));
  latest = link;
  // The layout comes first, since the picture is fitted to what it leaves.
  root.toggleAttribute("data-embed", link.embed);
  $("#side").hidden = link.embed || !document.getElementById(`panel-${link.tab}`);
  show(null);
  const opensOnGun = !link.isLink && (link.embed || !hasEarlierWork());
  const id = opensOnGun ? OPENING_PATTERN : link.id;
  const found = await (id ? fromLibrary(id) : link.unpack());
  if (link === latest) show(found);
}

function show(next) {
  pattern = next;
  if (engineHasDrawn()) return;
  const { name, isOurs, rule = "", generation, cells } = pattern ?? {};
  const title = pattern ? (isOurs ? t(name) : name || t("Untitled")) : "";
  $("#name").textContent = title.slice(0, LONGEST_TEXT);
  $("#rule").value = rule.slice(0, LONGEST_TEXT);
  showNumber($("#generation"), "value", generation);
  showNumber($("#population"), "textContent", cells?.population);
  canvas.hidden = !cells;
  if (!cells) return;
  const isOn = (setting) => stored()[`lifelab:${setting}`] !== "false";
  const isSlanted = pattern.isHexagonal && isOn("hexagons");
  drawStill(canvas, pattern, { isSlanted, hasLines: !isSlanted && isOn("lines") });
}

function showNumber(element, property, number) {
  const isShown = number !== undefined && String(number).length <= MOST_DIGITS;
  element[property] = isShown ? number.toLocaleString("en") : "";
  if (isShown) element.dataset.value = number;
  else delete element.dataset.value;
}

// Gives the function that ends the preview.
export function startPreview() {
  const listening = new AbortController();
  const { signal } = listening;
  const again = () => show(pattern);
  const resizing = new ResizeObserver(again);
  resizing.observe(canvas.parentElement);
  addEventListener("hashchange", follow, { signal });
  document.addEventListener("languagechange", again, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", again, { signal });
  follow();
  return () => {
    listening.abort();
    resizing.disconnect();
    canvas.remove();
    pattern = latest = null;
  };
}
