// The worker behind runner.js: plain Pyodide, with the whole standard library and the package.
import { loadPyodide } from "../../vendor/pyodide/pyodide.mjs";

const site = (path) => new URL(`../../${path}`, import.meta.url).href;

async function download(path) {
  const response = await fetch(site(path));
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function boot() {
  const [engine, pyodide] = await Promise.all([
    download("engine.zip"),
    loadPyodide({
      indexURL: site("vendor/pyodide/"),
      stdLibURL: site("vendor/pyodide/python_stdlib_whole.zip"),
      stdin: () => null,
    }),
  ]);
  pyodide.FS.writeFile("/engine.zip", engine);
  pyodide.pyimport("sys").path.insert(0, "/engine.zip");
  return pyodide.pyimport("lifelab.console.calls").answer;
}

let booted;
const send = (text) => self.postMessage(text);

self.onmessage = async ({ data }) => {
  try {
    booted ??= boot();
    (await booted)(data.target, data.args, send);
  } catch (error) {
    send(JSON.stringify(["crashed", String(error.message).trim().split("\n").at(-1)]));
  }
};
