// A worker that makes one GIF. It posts null to ask for a frame. Sent null, it posts the file.

import { applyPalette, GIFEncoder, quantize } from "../../vendor/gifenc.js";

const gif = GIFEncoder();

self.onmessage = ({ data: frame }) => {
  if (frame) {
    const { width, height, rgba, delay } = frame;
    const palette = quantize(rgba, 256);
    gif.writeFrame(applyPalette(rgba, palette), width, height, { palette, delay });
    postMessage(null);
  } else {
    gif.finish();
    postMessage(new Blob([gif.bytesView()], { type: "image/gif" }));
  }
};
postMessage(null);
