// Applies {selector: {property: value}} from the engine to the page.

const wanted = new WeakMap(); // The engine's value for each field.
const typedIn = new WeakSet(); // Fields that hold what the user typed, and must keep it.

const setters = {
  text(element, text) {
    element.textContent = text;
  },
  value(element, value) {
    wanted.set(element, value);
    const dragged = element.type === "range" && element.matches(":active");
    if (!typedIn.has(element) && !dragged) show(element, value);
  },
  checked(element, checked) {
    element.checked = checked;
  },
  time(element, seconds) {
    const format = { dateStyle: "medium", timeStyle: "short" };
    element.textContent = new Date(seconds * 1000).toLocaleString(
      document.documentElement.lang,
      format,
    );
  },
  items(element, items) {
    const { content } = document.getElementById(element.dataset.template);
    const hadFocus = element.contains(document.activeElement) && element !== document.activeElement;
    const copies = items.map((item) => {
      const copy = document.importNode(content.firstElementChild, true);
      apply(item, copy);
      return copy;
    });
    element.replaceChildren(...copies);
    if (hadFocus) element.closest("[tabindex]")?.focus();
  },
};

export function apply(changes, root = document) {
  for (const [selector, properties] of Object.entries(changes)) {
    const element = selector ? root.querySelector(selector) : root;
    for (const [name, value] of element ? Object.entries(properties) : []) {
      if (name in setters) setters[name](element, value);
      else if (typeof value === "boolean" && !name.startsWith("aria-"))
        element.toggleAttribute(name, value);
      else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
    }
  }
}

// A field whose text is all selected stays so, ready to be typed over even while the pattern runs.
function show(field, value) {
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

export function revert(field) {
  endTyping(field);
  if (wanted.has(field)) show(field, wanted.get(field));
}
