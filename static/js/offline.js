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

function followReleases(workers) {
  let inUse = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (inUse = true), { capture: true, once: true });
  }
  const askToUpgrade = () => inUse || workers.controller?.postMessage("upgrade");
  workers.onmessage = () => location.reload();
  workers.ready.then((registration) => {
    const watch = () => registration.installing?.addEventListener("statechange", askToUpgrade);
    registration.addEventListener("updatefound", watch);
    watch();
  }, console.warn);
  askToUpgrade();
}

// Where site data is blocked, there are none, and even to ask for them may throw.
function serviceWorkers() {
  try {
    return navigator.cookieEnabled && navigator.serviceWorker;
  } catch {
    return null;
  }
}

// A page that is embedded in someone else's leaves the visitor's storage alone.
if (self === top && serviceWorkers()) {
  keepForOffline(navigator.serviceWorker);
  followReleases(navigator.serviceWorker);
}
