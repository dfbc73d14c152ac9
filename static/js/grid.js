// Events on the canvas. They are heard on the stage, because a restart replaces the canvas.

import { sharesScreen } from "./embed.js";
import { send } from "./engine.js";

const stage = document.getElementById("stage");
const LINE_PIXELS = 33; // for wheels that count in lines
const PINCH_GAIN = 4; // A trackpad's pinch comes as small turns of the wheel, with Ctrl.
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

const PALETTE = {
  cell: ["dead", "live", "fading", "old", "trail", "lines", "outside"],
  marks: ["accent", "born", "muted"],
};
const dark = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let isTouch = false; // whether the last press was
let lastTap = null;

export function size() {
  const { width, height } = stage.getBoundingClientRect();
  const ratio = devicePixelRatio;
  return { width: Math.round(width * ratio), height: Math.round(height * ratio), ratio };
}

export function surroundings() {
  const style = getComputedStyle(document.documentElement);
  const colour = (variable) =>
    Number.parseInt(style.getPropertyValue(variable).trim().slice(1), 16);
  const palette = Object.fromEntries([
    ...PALETTE.cell.map((name) => [name, colour(`--cell-${name}`)]),
    ...PALETTE.marks.map((name) => [name, colour(`--${name}`)]),
  ]);
  const apple = /Mac|iPhone|iPad/.test(navigator.platform);
  return { palette, reduced_motion: reducedMotion.matches, apple };
}

function points(events) {
  const { left, top } = stage.getBoundingClientRect();
  return events.map(({ clientX, clientY }) => [clientX - left, clientY - top]);
}

function on(type, listener) {
  const onGrid = (event) => event.target.id === "grid" && listener(event);
  stage.addEventListener(type, onGrid, { passive: false });
}

// Not every browser makes a dblclick of two taps.
function isSecondTap(tap) {
  const isSoon = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds;
  const isSecond = isSoon && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
  lastTap = isSecond ? null : tap;
  return isSecond;
}

// `touch-action` is not enough. Chromium still makes a fling of a quick drag, and drops the tap
// that stops it. And in an embed, where one finger scrolls, the browser would take two as well.
function claimTouch(event) {
  const isDrag = getComputedStyle(event.target).touchAction === "none";
  const isPinch = event.target.id === "grid" && event.touches.length > 1;
  if (event.cancelable && (isDrag || isPinch)) event.preventDefault();
}

function watchPixelRatio() {
  const changed = () => {
    send("resize", size());
    watchPixelRatio();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
    once: true,
  });
}

export function listenToGrid() {
  on("pointerdown", (event) => {
    const { pointerId: id, button, pointerType, shiftKey: shift, isTrusted, target } = event;
    if (isTrusted) target.setPointerCapture(id);
    isTouch = pointerType === "touch";
    send("pointer_down", { id, point: points([event])[0], button, touch: isTouch, shift });
  });
  on("pointermove", (event) => {
    const all = event.getCoalescedEvents?.() ?? [];
    send("pointer_move", { id: event.pointerId, path: points(all.length ? all : [event]) });
  });
  on("pointerup", (event) => {
    send("pointer_up", { id: event.pointerId, cancelled: false });
    if (isTouch && isSecondTap(event)) send("double_click");
  });
  on("dblclick", () => isTouch || send("double_click"));
  on("pointercancel", ({ pointerId: id }) => send("pointer_up", { id, cancelled: true }));
  on("pointerout", ({ pointerType }) => pointerType === "touch" || send("pointer_leave"));
  on("mousedown", (event) => event.button === 1 && event.preventDefault()); // no autoscroll
  on("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("touchmove", claimTouch, { passive: false });
  on("wheel", (event) => {
    if (sharesScreen() && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const gain = event.ctrlKey && Math.abs(event.deltaY) < 50 ? PINCH_GAIN : 1;
    const pixels = event.deltaY * gain * (event.deltaMode ? LINE_PIXELS : 1);
    send("wheel", { point: points([event])[0], pixels });
  });
  on("focusin", ({ target }) => send("cursor", { value: target.matches(":focus-visible") }));
  on("focusout", () => send("cursor", { value: false }));

  new ResizeObserver(() => send("resize", size())).observe(stage);
  watchPixelRatio();
  for (const query of [dark, reducedMotion]) {
    query.addEventListener("change", () => send("surroundings", surroundings()));
  }
}
