// What the engine asks the page to do once. editor/protocol.py lists the effects and their fields.

const handlers = new Map();

export function onEffect(type, handler) {
  handlers.set(type, handler);
}

export function runEffect(effect) {
  handlers.get(effect.type)(effect);
}
