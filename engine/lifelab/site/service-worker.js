// Keeps whole releases of the site for use offline. The build puts HASHES above this text,
// and ON_DEMAND: the files that are kept only once the page has asked for them.
//
// Each release has a cache, and the oldest is the one that is served. Moving on is deleting the
// older ones. Any worker can serve any release, so a new one waits its turn: forcing the hand-over
// with `skipWaiting` can hold up other tabs' requests until it is done.

const scope = self.registration.scope;
// Caches belong to the origin, which other sites, and other copies of this one, may share.
const prefix = `lifelab ${scope} `;

const kept = (path, cacheName) => caches.match(scope + path, { cacheName, ignoreVary: true });

const verified = (path) => new Request(path, { integrity: HASHES[path], cache: "no-cache" });

// The names of the caches that hold a release, oldest first.
async function releases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
  const pages = await Promise.all(names.map((name) => kept("index.html", name)));
  return names.filter((_, index) => pages[index]);
}

// `addAll` stores all or nothing, and a file of another release fails its integrity check. So a
// deploy that is only half there is not installed, and the browser tries again at the next visit.
async function install() {
  const name = prefix + crypto.randomUUID();
  const requests = Object.keys(HASHES)
    .filter((path) => !ON_DEMAND.includes(path))
    .map(verified);
  try {
    await (await caches.open(name)).addAll(requests);
  } catch (error) {
    await caches.delete(name);
    throw error;
  }
}

// The page of a first visit came from the network, and can be served from the cache from now on.
async function activate() {
  if ((await releases()).length === 1) await self.clients.claim();
}

async function keep(path, cacheName) {
  const response = await fetch(verified(path));
  // Where storage is full, the file still serves for now.
  if (response.ok) await (await caches.open(cacheName)).put(path, response.clone()).catch(() => {});
  return response;
}

async function respond(request, path) {
  const [current] = await releases();
  const response = current && (await kept(path, current));
  if (!response) return current && ON_DEMAND.includes(path) ? keep(path, current) : fetch(request);
  // Some hosts redirect index.html, and a browser will not navigate to a redirected response.
  return response.redirected ? new Response(response.body, response) : response;
}

// A page that is ready to reload asks for this. Any other page still needs the release it has.
async function upgrade(page) {
  const older = (await releases()).slice(0, -1);
  const open = await self.clients.matchAll();
  if (older.length === 0 || open.some((other) => other.id !== page.id)) return;
  for (const name of older.reverse()) await caches.delete(name);
  page.postMessage("reload");
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(upgrade(event.source)));
self.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!address.startsWith(scope)) return;
  event.respondWith(respond(event.request, address.slice(scope.length) || "index.html"));
});
