// Small values that are wanted at once, and whose loss is no loss. Work goes in store.js.

const PREFIX = "lifelab:";

/** The result of something that throws where site data is blocked, or else null. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// With `sessionStorage`, a value belongs to this tab alone.
export const read = (name, place = "localStorage") =>
  attempt(() => window[place].getItem(PREFIX + name));
export const write = (name, value, place = "localStorage") =>
  attempt(() => window[place].setItem(PREFIX + name, value));
