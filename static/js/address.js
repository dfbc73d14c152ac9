// The address, the browser's Back and Forward, and what this tab remembers through a reload.

import { onEffect } from "./effects.js";
import { send } from "./engine.js";
import { read, write } from "./settings.js";

const address = () => location.href.split("#")[0];
const fragment = () => location.hash.slice(1);
const isEmbedded = () => document.documentElement.hasAttribute("data-embed");

let session = null; // kept here too, for a restarted engine where sessionStorage is blocked

export function place() {
  session ??= isEmbedded() ? "" : (read("own", "sessionStorage") ?? "");
  return { address: address(), fragment: fragment(), session };
}

export function listenToAddress() {
  onEffect("address", ({ fragment, work }) => {
    history.replaceState({ work }, "", address() + (fragment && `#${fragment}`));
  });
  onEffect("session", ({ text }) => {
    session = text;
    if (!isEmbedded()) write("own", text, "sessionStorage");
  });
  addEventListener("popstate", ({ state }) => {
    send("navigate", { fragment: fragment(), work: state?.work ?? "" });
  });
}
