// What PyScript loads in the engine's worker in place of pyodide.mjs. It starts every download at
// once, tells the page how they are getting on, and turns each failure to start into an error.
// The build puts DOWNLOADS above this text: `sizes` has each file's, as it is and as it is sent,
// and `lock` is Pyodide's list of packages to download, emptied, since the engine needs none.

const REPORT_EVERY = 50; // milliseconds
const SCRIPT = "vendor/pyodide/pyodide.asm.mjs";

const site = (path) => new URL(`../${path}`, import.meta.url).href;
const total = Object.values(DOWNLOADS.sizes).reduce((sum, { sent }) => sum + sent, 0);
const arrived = {};
let pending = 0;

function report() {
  pending = 0;
  const loaded = Object.values(arrived).reduce((sum, part) => sum + part);
  postMessage({ progress: { loaded, total } });
}

// A script sees bytes only after the browser has decompressed them.
function count(path, bytes) {
  const { size, sent } = DOWNLOADS.sizes[path];
  arrived[path] = Math.min(Math.round((bytes / size) * sent), sent);
  if (bytes >= size) report();
  else if (!pending) pending = setTimeout(report, REPORT_EVERY);
}

const fetchAnew = self.fetch.bind(self);
const started = new Map();

// Pyodide and PyScript fetch their files themselves, and get the responses that are under way.
self.fetch = (address, options) => {
  const response = started.get(String(address));
  return started.delete(String(address)) ? response : fetchAnew(address, options);
};

async function download(path) {
  const asked = fetchAnew(site(path)).then((response) => [response, response.clone()]);
  const forCaller = asked.then(([response]) => response);
  forCaller.catch(() => {}); // The failure is reported here.
  started.set(site(path), forCaller);
  const [, copy] = await asked;
  if (!copy.ok) throw new Error(`HTTP ${copy.status}`);
  const reader = copy.body.getReader();
  for (let bytes = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes += piece.value.length;
    count(path, bytes);
  }
}

async function importScript(path) {
  await import(site(path));
  count(path, Infinity);
}

// If its WebAssembly cannot be instantiated, Pyodide logs a warning and never settles.
function instantiationFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...arguments_) => {
      const instance = instantiateStreaming(...arguments_);
      instance.catch(reject);
      return instance;
    };
  });
}

// A worker's death makes no event, but it frees the worker's locks: the page waits for this one.
// There are no locks without HTTPS, or where site data is blocked.
async function holdLock() {
  const lock = `lifelab ${Math.random()}`;
  await navigator.locks.request(lock, () => new Promise(() => postMessage({ lock })));
}

export async function loadPyodide(options) {
  holdLock().catch(() => {});
  const pyodide = import(site("vendor/pyodide/pyodide.mjs"));
  const downloads = Object.keys(DOWNLOADS.sizes).map((path) =>
    (path === SCRIPT ? importScript : download)(path).catch((error) => {
      throw new Error(`${path}: ${error.message}`);
    }),
  );
  const loaded = pyodide.then(({ loadPyodide }) =>
    loadPyodide({
      ...options,
      indexURL: site("vendor/pyodide/"),
      env: { LIFELAB_SITE: site("") },
      lockFileContents: DOWNLOADS.lock,
    }),
  );
  const [interpreter] = await Promise.race([
    Promise.all([loaded, ...downloads]),
    instantiationFailure(),
  ]).catch((cause) => {
    // PyScript passes on only an Error, which is not what Pyodide throws if Python exits.
    throw new Error(cause?.message ?? cause, { cause });
  });
  return interpreter;
}
