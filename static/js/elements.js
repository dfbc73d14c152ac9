// Applies {selector: {property: value}} from the engine to the page.

const wanted = new WeakMap(); // The engine's value for each field.
const typedIn = new WeakSet(); // Fields that hold what the user typed, and must keep it.
const awaiting = new Set(); // Fields whose value the engine has yet to answer.

const setters = {
  text(element, text) {
    if (element.textContent !== text) element.textContent = text;
  },
  value(element, value) {
    wanted.set(element, value);
    const dragged = element.type === "range" && element.matches(":active");
    if (!typedIn.has(element) && !awaiting.has(element) && !dragged) show(element, value);
  },
  checked(element, checked) {
    const isNews = checked && !element.checked;
    element.checked = checked;
    if (isNews && element.type === "radio")
      requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  },
  time(element, seconds) {
    const format = { dateStyle: "medium", timeStyle: "short" };
    const { lang } = document.documentElement;
    element.textContent = new Date(seconds * 1000).toLocaleString(lang, format);
  },
  // The one way to draw a list. Its elements are used again, so the focus stays where it is.
  items(list, items) {
    const { content } = document.getElementById(list.dataset.template);
    for (const extra of [...list.children].slice(items.length)) {
      if (extra.contains(document.activeElement)) list.closest("[tabindex]")?.focus();
      extra.remove();
    }
    items.forEach((item, at) => {
      if (!list.children[at]) list.append(document.importNode(content.firstElementChild, true));
      apply(item, list.children[at]);
    });
  },
};

export function apply(changes, root = document) {
  for (const [selector, properties] of Object.entries(changes)) {
    const element = selector ? root.querySelector(selector) : root;
    for (const [name, value] of element ? Object.entries(properties) : []) {
      if (value === undefined || value === null) element.removeAttribute(name);
      else if (name in setters) setters[name](element, value);
      else if (name.startsWith("--")) element.style.setProperty(name, value);
      else if (typeof value === "boolean" && !name.startsWith("aria-"))
        element.toggleAttribute(name, value);
      else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
    }
  }
}

// A field whose text is all selected stays so, ready to be typed over even while the pattern runs.
function show(field, value) {
  if (field.matches("input") && field.value === String(value)) return;
  const selected = field.selectionStart === 0 && field.selectionEnd === field.value.length;
  field.value = value;
  if (selected && field === document.activeElement) field.select();
}

export function noteTyping(field) {
  typedIn.add(field);
}

// Lets the engine write to the field again, and says whether anything was typed.
export function endTyping(field) {
  return typedIn.delete(field);
}

// An answer to an earlier value must not take a menu or a slider back.
export function awaitAnswer(field) {
  awaiting.add(field);
}

export function showAnswers() {
  for (const field of awaiting) {
    awaiting.delete(field);
    if (wanted.has(field)) setters.value(field, wanted.get(field));
  }
}

export function revert(field) {
  endTyping(field);
  if (wanted.has(field)) show(field, wanted.get(field));
}
