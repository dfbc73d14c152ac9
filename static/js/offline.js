// Installs the service worker, and moves to a new release of the site when that disturbs nobody.

const root = document.documentElement;

function keepForOffline(workers) {
  // Not before the engine has loaded, which would have to share the network with the download.
  const register = () => {
    if (root.dataset.engine !== "ready") return;
    // Where the browser refuses, as in some private windows, the page works but is not kept.
    workers.register("sw.js").catch((error) => console.warn(error));
  };
  new MutationObserver(register).observe(root, { attributeFilter: ["data-engine"] });
  register();
}

async function followReleases(workers) {
  let inUse = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (inUse = true), { capture: true, once: true });
  }
  workers.addEventListener("controllerchange", () => location.reload());

  const registration = await workers.ready;
  const takeOver = () => inUse || registration.waiting?.postMessage("take over");
  const watch = () => registration.installing?.addEventListener("statechange", takeOver);
  registration.addEventListener("updatefound", watch);
  watch();
  takeOver();
}

// A page that is embedded in someone else's leaves the visitor's storage alone.
if (self === top && navigator.serviceWorker) {
  keepForOffline(navigator.serviceWorker);
  if (navigator.serviceWorker.controller) followReleases(navigator.serviceWorker);
}
