// The page's entry. Events go to the engine as plain data, and what to show comes back the same way.

import { listenToControls, settings, showSheet } from "./controls.js";
import { apply } from "./elements.js";
import { attach, restart, send } from "./engine.js";
import { copy, download, listenToFiles, paste } from "./files.js";
import { listenToGrid, size, surroundings } from "./grid.js";
import { bindKeys, listenToKeys } from "./keys.js";
import { catalogue, language, preferredLanguage, setLanguage, t, translate } from "./language.js";
import { say, showNotice } from "./notices.js";
import { listenToPanels, postToPanel, renderPanel } from "./panels.js";
import * as storage from "./storage.js";

const root = document.documentElement;
const $ = (selector) => document.querySelector(selector);
const address = () => location.href.split("#")[0];
const fragment = () => location.hash.slice(1);

const QUICK_DEATHS = { most: 3, within: 60_000 }; // before the page gives up restarting

const remembered = {}; // the work, for the next engine if this one dies
let deaths = [];

const effects = {
  notice: showNotice,
  panel: postToPanel,
  say: ({ text }) => say(text),
  keys: ({ keys }) => bindKeys(keys),
  focus: ({ selector }) => $(selector).focus(),
  sheet: ({ selector, shown }) => showSheet(selector, shown),
  copy: ({ text, done }) => copy(text, done),
  paste: ({ fallback }) => paste(fallback),
  download: ({ filename, text }) => download(filename, text),
  address: ({ fragment }) =>
    history.replaceState(null, "", address() + (fragment && `#${fragment}`)),
  store({ changes }) {
    const held = storage.change(changes);
    if (held) send("not_stored", { held });
  },
  remember({ type, ...work }) {
    Object.assign(remembered, work);
    if (work.id) storage.write("own", work.id, "sessionStorage");
  },
};

function update({ elements = {}, panels = {}, effects: asked = [] }) {
  apply(elements);
  for (const effect of asked) effects[effect.type](effect);
  for (const [name, changes] of Object.entries(panels)) renderPanel(name, changes);
}

async function opening() {
  await translated;
  const own_id = storage.read("own", "sessionStorage") ?? "";
  const stored = storage.everything();
  return [
    { type: "surroundings", ...surroundings() },
    { type: "language", language, catalogue },
    { type: "resize", ...size() },
    ...settings(),
    { type: "start", address: address(), fragment: fragment(), stored, own_id, remembered },
  ];
}

function failed(reason) {
  root.dataset.engine = "failed";
  $("#failure").hidden = false;
  const text = t(
    "Python could not start ({reason}). Check the connection and reload, or try a newer browser.",
    { reason },
  );
  showNotice({ text, error: true });
}

function died() {
  deaths = [...deaths, Date.now()].filter((time) => Date.now() - time < QUICK_DEATHS.within);
  if (deaths.length > QUICK_DEATHS.most) return failed(t("it keeps stopping"));
  root.dataset.engine = "loading";
  $("#trouble").hidden = true;
  $(":popover-open")?.hidePopover();
  restart();
}

translate(document.body);
const translated = setLanguage(preferredLanguage());

attach({
  opening,
  update,
  failed,
  died,
  ready: () => {
    if (root.dataset.engine === "failed") showNotice({ text: "" });
    root.dataset.engine = "ready";
    $("#failure").hidden = true;
  },
  silent: (isSilent) => ($("#trouble").hidden = !isSilent),
});

listenToGrid();
listenToKeys();
listenToControls();
listenToFiles();
listenToPanels();
storage.onChangeElsewhere((changes) => send("stored", { changes }));
addEventListener("hashchange", () => send("address", { fragment: fragment() }));
$("#restart").addEventListener("click", died);
$("#reload").addEventListener("click", () => location.reload());
$("#language").addEventListener("change", async ({ target }) => {
  await setLanguage(target.value, { chosen: true });
  send("language", { language, catalogue });
});
