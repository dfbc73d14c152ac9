// Encodes the frames that lifelab.editor.panels.export draws, and saves the file.

export default function mount(root, page) {
  const form = root.querySelector("form");
  const bar = root.querySelector("progress");
  let recording = false;
  let encoder = null;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { generations, step, seamless } = form.elements;
    if (recording) page.send("cancel");
    else
      page.send("gif", { length: generations.value, step: step.value, seamless: seamless.checked });
  });

  function fail() {
    page.send("cancel");
    page.notify(page.t("The browser could not make the picture."), true);
  }

  const handlers = {
    png({ filename, width, height, rgba }) {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const image = new ImageData(new Uint8ClampedArray(rgba), width, height);
      canvas.getContext("2d").putImageData(image, 0, 0);
      canvas.toBlob((file) => (file ? page.download(filename, file) : fail()));
    },
    start({ filename }) {
      encoder?.terminate();
      encoder = new Worker(new URL("gif-encoder.js", import.meta.url), { type: "module" });
      encoder.onerror = fail;
      encoder.onmessage = ({ data: file, target }) => {
        if (!file) return page.send("ready");
        target.terminate();
        page.download(filename, file);
      };
    },
    frame(frame) {
      const delay = 1000 / form.elements.rate.value;
      encoder.postMessage({ ...frame, delay }, [frame.rgba.buffer]);
    },
    finish: () => encoder.postMessage(null),
    cancel: () => encoder.terminate(),
  };

  return {
    render(changes) {
      if (!("progress" in changes)) return;
      recording = typeof changes.progress === "number";
      // Until the first frame there is no telling how long it will take.
      if (changes.progress) bar.value = changes.progress;
      else bar.removeAttribute("value");
    },
    receive: (kind, data) => handlers[kind](data),
  };
}
