// Says why, when the page's modules cannot run: an old browser, a missing file, a page on disk.
// It is a classic script in ES5, so that it runs wherever they do not.

(function () {
  var root = document.documentElement;
  var OUR_SCRIPTS = /\/(static\/js|vendor\/pyscript)\//; // An extension's errors are no matter.

  function accepts(hexadecimal) {
    var bytes = ("0061736d01000000" + hexadecimal).match(/../g).map(function (pair) {
      return parseInt(pair, 16);
    });
    return WebAssembly.validate(new Uint8Array(bytes));
  }

  var NEEDS = {
    "WebAssembly SIMD": function () {
      return accepts("01050160017b00"); // a function type that takes a vector
    },
    "WebAssembly exceptions": function () {
      return accepts("0104016000000d03010000"); // a tag
    },
    "module workers": function () {
      var wasRead = false;
      try {
        // The address is not one, so no worker starts.
        new Worker("http://[", {
          get type() {
            wasRead = true;
            return "module";
          },
        });
      } catch (_error) {}
      return wasRead;
    },
    OffscreenCanvas: function () {
      return (
        HTMLCanvasElement.prototype.transferControlToOffscreen &&
        new OffscreenCanvas(1, 1).getContext("2d")
      );
    },
    DecompressionStream: function () {
      return window.DecompressionStream;
    },
    inert: function () {
      return "inert" in root;
    },
    popover: function () {
      return root.togglePopover;
    },
  };

  function isLacking(name) {
    try {
      return !NEEDS[name]();
    } catch (_error) {
      return true;
    }
  }

  function fail(reason, detail) {
    if (root.getAttribute("data-engine") !== "loading") return;
    root.setAttribute("data-engine", "failed");

    function show() {
      // The translations are loaded by a module too, so both languages are in the page.
      var language = /^ja/.test(navigator.language) ? "ja" : "en";
      var text = document.querySelector("#start-failures ." + reason + "[lang=" + language + "]");
      var message = document.getElementById("message");
      message.className = "pill error";
      message.textContent = "";
      message.appendChild(text.cloneNode(true));
      if (detail) message.appendChild(document.createTextNode(" (" + detail + ")"));
    }
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
    else show();
  }

  function onError(event) {
    var target = event.target;
    var isNeeded = target.type === "module" || /^(modulepreload|stylesheet)$/.test(target.rel);
    if (isNeeded) fail(location.protocol === "file:" ? "from-disk" : "incomplete");
    else if (OUR_SCRIPTS.test(event.filename)) fail("incomplete", event.message);
  }

  var lacking = Object.keys(NEEDS).filter(isLacking);
  if (lacking.length) fail("too-old", lacking.join(", "));
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", function (event) {
    if (OUR_SCRIPTS.test(Object(event.reason).stack)) fail("incomplete", event.reason.message);
  });
})();
