"""NumPy for Pyodide, which the page downloads only when a user's code imports it."""

import sys
from pathlib import Path

from lifelab.site.cache import cached
from lifelab.site.node import run
from lifelab.site.sources import Files

NUMPY = "vendor/numpy.whl"

_PIN = (
    "numpy==2.6.0rc1 --hash=sha256:e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
# Those of the pinned Pyodide.
_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def wheels() -> Files:
    def download(directory: Path) -> None:
        print("Downloading NumPy for the page with pip (only this once)...", file=sys.stderr)
        options = ("--require-hashes", "--no-deps", "--only-binary=:all:", "--quiet", *_TARGET)
        run([sys.executable, "-m", "pip", "download", *options, "-r", "pins.txt"], directory)

    [wheel] = cached("wheels", {"pins.txt": _PIN.encode()}, download).glob("*.whl")
    return {NUMPY: wheel.read_bytes()}
