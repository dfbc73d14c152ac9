// The Library tab's list. lifelab.editor.panels.library says what is in it.

import { thumbnail } from "./thumbnail.js";

export default function mount(root) {
  const search = root.querySelector("#library-search");
  const list = root.querySelector("#library-sections");
  // Each card is made once and moved between sections, so that it keeps its thumbnail.
  const cards = new Map();

  const clone = (id) => root.querySelector(id).content.firstElementChild.cloneNode(true);

  function card(id) {
    if (!cards.has(id)) {
      cards.set(id, clone("#library-card"));
      for (const button of cards.get(id).querySelectorAll("button")) button.dataset.id = id;
    }
    return cards.get(id);
  }

  function fillCard({ id, name, description, facts, stamp }) {
    const part = (name) => card(id).querySelector(`.library-${name}`);
    part("name").textContent = name;
    part("description").textContent = description;
    part("facts").textContent = facts.join(" · ");
    part("stamp").title = stamp;
    part("stamp").setAttribute("aria-label", stamp);
  }

  function section({ group, title, more, ids }) {
    const made = clone("#library-section");
    if (group) {
      made.querySelector("h3").textContent = title;
      const button = made.querySelector("button");
      button.textContent = more;
      button.setAttribute("aria-label", `${more}: ${title}`);
      button.dataset.value = group;
    } else {
      made.querySelector(".library-heading").remove();
    }
    made.querySelector("ul").append(...ids.map(card));
    return made;
  }

  function showSections(sections) {
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...sections.map(section));
    root.scrollTop = 0;
    if (hadFocus) list.querySelector(".library-open")?.focus({ preventScroll: true });
  }

  // Up and Down walk from the search box through the cards, keeping to Open or to Stamp.
  root.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const column = event.target.matches(".library-stamp") ? ".library-stamp" : ".library-open";
    const stops = [search, ...list.querySelectorAll(column)];
    if (!step || event.isComposing || !stops.includes(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    stops[stops.indexOf(event.target) + step]?.focus();
  });

  return {
    render(changes) {
      changes.cards?.forEach(fillCard);
      if (changes.sections) showSections(changes.sections);
    },
    receive(_kind, { id, picture }) {
      card(id).querySelector(".library-picture").replaceChildren(thumbnail(picture));
    },
  };
}
