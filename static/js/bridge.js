// The page's entry. Events go to the engine as plain data, and what to show comes back the same way.

import { listenToAddress, place } from "./address.js";
import { expectNoCopy, listenToClipboard, notify } from "./clipboard.js";
import { listenToControls, settings } from "./controls.js";
import { onEffect, runEffect } from "./effects.js";
import { apply, showAnswers } from "./elements.js";
import { listenToEmbed } from "./embed.js";
import { attach, hasRestarted, isBusy, restart, send } from "./engine.js";
import { listenToFiles } from "./files.js";
import { listenToGrid, size, surroundings } from "./grid.js";
import { listenToKeys } from "./keys.js";
import { catalogue, preferredLanguage, setLanguage, t, translate } from "./language.js";
import { listenToPanels, whenMounted } from "./panels.js";
import { legacy, listenToStorage, showSaved } from "./saving.js";
import { listenToSheets, openSheet } from "./sheets.js";
import { listenToWorkers, terminateAll } from "./workers.js";

const root = document.documentElement;
const $ = (selector) => document.querySelector(selector);

const QUICK_DEATHS = { most: 3, within: 60_000 }; // before the page gives up restarting

let deaths = [];

function update({ elements, panels, effects }) {
  // What the page said while it was loading is still news, and the engine is about to own #message.
  const said =
    root.dataset.engine === "loading" && "#message" in elements && $("#message").textContent;
  if (said) notify(said, true);
  apply(elements);
  for (const [name, changes] of Object.entries(panels)) whenMounted(name, () => apply(changes));
  for (const effect of effects) {
    const [panel, isPanels] = effect.type.split(".");
    if (isPanels) whenMounted(panel, () => runEffect(effect));
    else runEffect(effect);
  }
}

async function opening() {
  await translated;
  return [
    { type: "surroundings", ...surroundings() },
    { type: "language", catalogue },
    { type: "resize", ...size() },
    ...settings(),
    { type: "start", ...place(), legacy: legacy(), restarted: hasRestarted },
  ];
}

function failed(reason) {
  root.dataset.engine = "failed";
  $("#failure").hidden = false;
  const text = t(
    "Python could not start ({reason}). Check the connection and reload, or try a newer browser.",
    { reason },
  );
  apply({ "#message": { text, class: "pill error" } });
}

function died() {
  deaths = [...deaths, Date.now()].filter((time) => Date.now() - time < QUICK_DEATHS.within);
  if (deaths.length > QUICK_DEATHS.most) return failed(t("it keeps stopping"));
  root.dataset.engine = "loading";
  $("#trouble").hidden = true;
  $("#message").replaceChildren();
  openSheet()?.hidePopover();
  terminateAll();
  restart();
}

translate(document.body);
const translated = setLanguage(preferredLanguage());

attach({
  opening,
  update,
  failed,
  died,
  busy() {
    showSaved();
    if (isBusy()) return;
    expectNoCopy();
    showAnswers();
  },
  silent: (isSilent) => ($("#trouble").hidden = !isSilent),
});

onEffect("ready", () => {
  root.dataset.engine = "ready";
  $("#failure").hidden = true;
});

listenToGrid();
listenToKeys();
listenToControls(); // before the sheets, so that what is typed counts as its sheet is closed
listenToSheets();
listenToFiles();
listenToClipboard();
listenToPanels();
listenToAddress();
listenToEmbed();
listenToStorage();
listenToWorkers();
$("#restart").addEventListener("click", died);
$("#reload").addEventListener("click", () => location.reload());
$("#language").addEventListener("change", async ({ target }) => {
  await setLanguage(target.value, { chosen: true });
  send("language", { catalogue });
});
