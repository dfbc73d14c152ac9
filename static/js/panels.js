// The tabs of the side panel. A panel's HTML, CSS and JavaScript are fetched when it is first shown.

import { notify } from "./clipboard.js";
import { t, translate } from "./language.js";

const side = document.getElementById("side");
const tabs = [...side.querySelectorAll("[role=tab]")];
const mounted = new Map(); // of promises, so that what arrives meanwhile waits its turn

async function mount(name) {
  const root = document.getElementById(`panel-${name}`);
  const path = `static/panels/${name}`;
  const style = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: `${path}.css`,
  });
  const [html, module] = await Promise.all([
    fetch(`${path}.html`).then((response) => (response.ok ? response.text() : Promise.reject())),
    "scripted" in root.dataset && import(`../panels/${name}.js`),
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(style, { onload, onerror })),
    ),
  ]);
  root.innerHTML = html;
  translate(root);
  await module.default?.(root);
  root.toggleAttribute("data-ready", true);
  return true;
}

export async function whenMounted(name, action = () => {}) {
  const failed = (error) => {
    console.warn(error);
    notify(t("Part of the page could not be loaded. Check the connection, and reload."), true);
  };
  if (!mounted.has(name)) mounted.set(name, mount(name).catch(failed));
  if (await mounted.get(name)) action();
}

function showTab(before) {
  const name = side.dataset.tab;
  const leaving = side.contains(document.activeElement);
  const opener = document.activeElement.matches("[aria-controls=side]");
  for (const tab of tabs) {
    const selected = tab.dataset.name === name;
    tab.setAttribute("aria-selected", selected);
    tab.tabIndex = selected ? 0 : -1;
    document.getElementById(`panel-${tab.dataset.name}`).hidden = !selected;
    if (selected && opener) tab.focus();
  }
  if (name) whenMounted(name);
  else if (leaving) document.querySelector(`[data-command=${before}]`).focus();
}

export function listenToPanels() {
  new MutationObserver(
    ([{ oldValue }]) => (oldValue || side.dataset.tab) && showTab(oldValue),
  ).observe(side, {
    attributeFilter: ["data-tab"],
    attributeOldValue: true,
  });
  document.getElementById("share").addEventListener("beforetoggle", () => whenMounted("export"));
  side.querySelector("[role=tablist]").addEventListener("keydown", (event) => {
    const at = tabs.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to).focus();
    tabs.at(to).click();
  });
}
