// Encodes the frames that lifelab.editor.panels.export draws, and saves the file.

import { notify } from "../js/clipboard.js";
import { onEffect } from "../js/effects.js";
import { send } from "../js/engine.js";
import { download } from "../js/files.js";
import { t } from "../js/language.js";

function fail() {
  send("export.cancel");
  notify(t("The browser could not make the picture."), true);
}

export default function mount(root) {
  let encoder = null;

  // A small file is done before the second half of a double click, which would make another.
  for (const button of root.querySelectorAll("form button")) {
    button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  }

  onEffect("export.save_png", ({ filename, pixels }) => {
    const { width, height, rgba } = pixels;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const image = new ImageData(new Uint8ClampedArray(rgba), width, height);
    canvas.getContext("2d").putImageData(image, 0, 0);
    canvas.toBlob((file) => (file ? download(filename, file) : fail()));
  });
  onEffect("export.begin", ({ filename }) => {
    encoder = new Worker(new URL("gif-encoder.js", import.meta.url), { type: "module" });
    encoder.onerror = fail;
    encoder.onmessage = ({ data: file, target }) => {
      if (!file) return send("export.next");
      target.terminate();
      download(filename, file);
    };
  });
  onEffect("export.frame", ({ pixels, delay }) => {
    encoder.postMessage({ ...pixels, delay }, [pixels.rgba.buffer]);
  });
  onEffect("export.finish", () => encoder.postMessage(null));
  onEffect("export.abort", () => encoder.terminate());
}
