// The tabs of the side panel. A panel's HTML, CSS and JavaScript are fetched when it is first shown.

import { apply } from "./elements.js";
import { send } from "./engine.js";
import { copy, download, notify } from "./files.js";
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
    import(`../panels/${name}.js`),
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(style, { onload, onerror })),
    ),
  ]);
  root.innerHTML = html;
  translate(root);
  const page = {
    send: (event, data = {}) => send("panel", { panel: name, event, data }),
    command: (command) => send("command", { name: command }),
    ...{ t, translate, copy, download, notify },
  };
  listen(root, page);
  const panel = (await module.default(root, page)) ?? {};
  root.toggleAttribute("data-ready", true);
  return panel;
}

function listen(root, page) {
  root.addEventListener("click", ({ target }) => {
    const { send: event, ...data } = target.closest("button[data-send]")?.dataset ?? {};
    if (event) page.send(event, data);
  });
  root.addEventListener("input", ({ target: { dataset, type, checked, value } }) => {
    if (dataset.send) page.send(dataset.send, { value: type === "checkbox" ? checked : value });
  });
}

function panel(name) {
  if (!mounted.has(name)) {
    const failed = (error) => {
      console.warn(error);
      notify(t("Part of the page could not be loaded. Check the connection, and reload."), true);
      return {};
    };
    mounted.set(name, mount(name).catch(failed));
  }
  return mounted.get(name);
}

export async function renderPanel(name, changes) {
  const { render } = await panel(name);
  apply(Object.fromEntries(Object.entries(changes).filter(([key]) => key.startsWith("#"))));
  render?.(changes);
}

export async function postToPanel({ panel: name, kind, data }) {
  (await panel(name)).receive?.(kind, data);
}

function showTab() {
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
  if (name) panel(name);
  else if (leaving) document.querySelector("[data-command=library]").focus();
}

export function listenToPanels() {
  new MutationObserver(([{ oldValue }]) => (oldValue || side.dataset.tab) && showTab()).observe(
    side,
    {
      attributeFilter: ["data-tab"],
      attributeOldValue: true,
    },
  );
  document.getElementById("share").addEventListener("beforetoggle", () => panel("export"));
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
