// The build steps that need Node. Each works on the current directory:
//   node build.mjs NODE_MODULES stdlib | engine STDLIB_ZIP | bundles | icon
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const [modules, step, stdlib] = process.argv.slice(2);
const require = createRequire(modules);

// Bytecode belongs to one version of Python, so the Python that will run it compiles it.
async function precompile() {
  const { loadPyodide } = require("pyodide");
  // Columns serve only to underline source text, which is not shipped, and are a fifth of the size.
  const env = { PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide(stdlib ? { env, stdLibURL: stdlib } : { env });
  pyodide.mountNodeFS("/build", resolve());
  pyodide.FS.chdir("/build");
  pyodide.pyimport("precompile")[step]();
}

async function bundle() {
  await require("esbuild").build({
    entryPoints: readdirSync("entries").map((name) => join("entries", name)),
    nodePaths: [modules],
    outdir: "bundles",
    bundle: true,
    minify: true,
    format: "esm",
  });
}

// Phones want a bitmap for the home screen.
async function drawIcon() {
  const { initWasm, Resvg } = require("@resvg/resvg-wasm");
  await initWasm(readFileSync(require.resolve("@resvg/resvg-wasm/index_bg.wasm")));
  const icon = new Resvg(readFileSync("icon.svg"), { fitTo: { mode: "width", value: 512 } });
  writeFileSync("icon.png", icon.render().asPng());
}

try {
  await { stdlib: precompile, engine: precompile, bundles: bundle, icon: drawIcon }[step]();
} catch (error) {
  // The last lines of a Python traceback hold the place and the cause.
  console.error(error.message.trim().split("\n").slice(-3).join("\n"));
  process.exit(1);
}
