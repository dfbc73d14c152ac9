// The Analyse tab: shows what lifelab.editor.panels.analyse finds.

import { thumbnail } from "./thumbnail.js";

export default function mount(root, page) {
  const part = (name) => root.querySelector(`#analyse-${name}`);

  function showGraph({ line, area, peak, first, last }) {
    part("line").setAttribute("d", line);
    part("area").setAttribute("d", area);
    part("peak").textContent = page.t("0 to {count}", { count: peak });
    part("blank").hidden = line !== "";
    part("first").textContent = first;
    part("last").textContent = last;
  }

  function showResult({ kind, subject, facts, heading, rows, choosable }) {
    part("kind").textContent = kind;
    part("subject").textContent = subject;
    part("facts").replaceChildren(
      ...facts.flatMap(([label, value]) => [text("dt", label), text("dd", value)]),
    );
    part("heading").textContent = heading;
    part("choose").hidden = !choosable;
    part("rows").replaceChildren(...rows.map((found) => row(found, choosable)));
  }

  function row({ code, name, count, shown, thumbnail: picture }, choosable) {
    const item = part("row").content.cloneNode(true);
    const button = item.querySelector("button");
    button.dataset.code = code;
    button.disabled = !choosable;
    item.querySelector("li").dataset.count = count;
    item.querySelector(".picture").append(thumbnail(picture));
    item.querySelector(".name").textContent = name;
    item.querySelector("code").textContent = code;
    item.querySelector(".count").textContent = shown;
    return item;
  }

  let chosen = null;

  return {
    render(changes) {
      if (changes.graph) showGraph(changes.graph);
      if (changes.result) showResult(changes.result);
      if ("chosen" in changes) chosen = changes.chosen;
      if ("chosen" in changes || changes.result) {
        for (const button of part("rows").querySelectorAll("button:enabled")) {
          button.setAttribute("aria-pressed", button.dataset.code === chosen);
        }
      }
      if (changes.now) part("now").setAttribute("d", changes.now);
    },
  };
}

function text(tag, content) {
  return Object.assign(document.createElement(tag), { textContent: content });
}
