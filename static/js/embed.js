// The page in another site's frame, and on the full screen.

import { onEffect } from "./effects.js";

const root = document.documentElement;
const $ = (selector) => document.querySelector(selector);

// Then the wheel and one finger belong to the page around it.
export const sharesScreen = () => root.hasAttribute("data-embed") && !document.fullscreenElement;

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen?.().catch(console.warn);
}

function linkToEditor() {
  const isKept = (field) => !new URLSearchParams(field).has("embed");
  $("#open-editor").hash = location.hash.slice(1).split("&").filter(isKept).join("&");
}

export function listenToEmbed() {
  // An iPhone has no full screen for a page, and nor has a frame that was not allowed one.
  root.toggleAttribute("data-can-fill-screen", Boolean(document.fullscreenEnabled));
  onEffect("full_screen", () => toggleFullScreen());
  $("#enter-full-screen").addEventListener("click", toggleFullScreen);
  addEventListener("fullscreenchange", () => {
    $("[data-command=full-screen]").ariaPressed = Boolean(document.fullscreenElement);
  });
  $("#open-editor").href = location.href;
  linkToEditor();
  addEventListener("hashchange", linkToEditor);
}
