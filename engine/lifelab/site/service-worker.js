// Keeps one whole release of the site for use offline. The build puts VERSION and HASHES above.

const scope = self.registration.scope;
// Caches belong to the origin, which other sites, and other copies of this one, may share.
const prefix = `lifelab ${scope} `;
const release = prefix + VERSION;

// `addAll` stores all or nothing, and a file of another release fails its integrity check. So a
// deploy that is only half there is not installed, and the browser tries again at the next visit.
async function install() {
  const requests = Object.entries(HASHES).map(
    ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(release)).addAll(requests);
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== release);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request, path) {
  const kept = await caches.match(scope + path, { cacheName: release, ignoreVary: true });
  // Some hosts redirect index.html, and a browser will not navigate to a redirected response.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

// A page that is ready to reload asks for this. Any other page still needs its own release.
async function takeOver() {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(scope)).length <= 1) await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).replace(scope, "") || "index.html";
  if (Object.hasOwn(HASHES, path)) event.respondWith(respond(event.request, path));
});
