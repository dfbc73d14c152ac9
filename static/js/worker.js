// A worker of the pool in workers.js: plain Pyodide, with the whole standard library and the package.
import { loadPyodide } from "../../vendor/pyodide/pyodide.mjs";

const site = (path) => new URL(`../../${path}`, import.meta.url).href;

const STDLIB = "vendor/pyodide/python_stdlib_whole.zip";

async function request(path, method) {
  const response = await fetch(site(path), { method });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

async function boot() {
  const [engine] = await Promise.all([
    request("engine.zip", "GET"),
    // If Pyodide cannot fetch these itself, it hangs or does not say why.
    request("vendor/pyodide/pyodide.asm.wasm", "HEAD"),
    request(STDLIB, "HEAD"),
  ]);
  const pyodide = await loadPyodide({
    indexURL: site("vendor/pyodide/"),
    stdLibURL: site(STDLIB),
    stdin: () => null,
    env: { LIFELAB_SITE: site("") },
  });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(engine));
  pyodide.pyimport("sys").path.insert(0, "/engine.zip");
  return pyodide;
}

let hasNumpy = false;

// NumPy is as large as all the rest, so it is fetched only for code that imports it.
async function provideNumpy(pyodide, source = "") {
  if (hasNumpy || !source.includes("numpy")) return;
  if (!pyodide.pyimport("pyodide.code").find_imports(source).includes("numpy")) return;
  const wheel = await request("vendor/numpy.whl", "GET").catch((error) => {
    throw new Error(`NumPy could not be downloaded (${error.message})`);
  });
  const [extractDir] = pyodide.pyimport("site").getsitepackages();
  pyodide.unpackArchive(wheel, "zip", { extractDir });
  pyodide.pyimport("importlib").invalidate_caches();
  hasNumpy = true;
}

let booted;
const send = (text) => self.postMessage(text);

self.onmessage = async ({ data }) => {
  try {
    booted ??= boot();
    const pyodide = await booted;
    await provideNumpy(pyodide, JSON.parse(data.args).source);
    pyodide.pyimport("lifelab.console.calls").answer(data.target, data.args, send);
  } catch (error) {
    send(JSON.stringify(["crashed", String(error.message).trim().split("\n").at(-1)]));
  }
};
