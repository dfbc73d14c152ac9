// The browser's storage, which may be full or blocked. What goes in it is decided by the engine.

const PREFIX = "lifelab:";

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// Settings, and with `sessionStorage` what belongs to this tab alone. Losing them is no loss.
export const read = (name, place = "localStorage") =>
  attempt(() => window[place].getItem(PREFIX + name));
export const write = (name, value, place = "localStorage") =>
  attempt(() => window[place].setItem(PREFIX + name, value));

export function everything() {
  const entries = attempt(() => Object.entries(localStorage)) ?? [];
  return Object.fromEntries(entries.filter(([key]) => key.startsWith(PREFIX)));
}

// An empty value removes a key. If a change is refused, gives what the keys hold instead.
export function change(changes) {
  try {
    for (const [key, value] of Object.entries(changes)) {
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
    }
    return null;
  } catch {
    const held = (key) => [key, attempt(() => localStorage.getItem(key)) ?? ""];
    return Object.fromEntries(Object.keys(changes).map(held));
  }
}

export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener({ [key]: newValue ?? "" });
  });
}
