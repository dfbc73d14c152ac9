"""What the build adds so that the page starts anywhere, and has something to show meanwhile."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterable
from io import BytesIO

from lifelab import formats, library
from lifelab.errors import LifeError
from lifelab.library.lookup import EXTRAS_ARCHIVE
from lifelab.site.sources import HERE, PACKAGE, Files, read_tree

# All that the engine's worker needs, but for a few kilobytes.
DOWNLOADS = (
    "vendor/pyodide/pyodide.asm.mjs",
    "vendor/pyodide/pyodide.asm.wasm",
    "vendor/pyodide/python_stdlib.zip",
    "engine.zip",
)

# What PyScript opens as it starts, with no catch, and in how many places: it has one copy of its
# code for the page and one for workers. Lifelab uses none of these. In turn, they are an IndexedDB
# for `pyscript.fs`, another that caches packages, and a channel for `sync` by a service worker.
_SITE_DATA = {
    rb'("@pyscript\.fs",[\w$]+="[^"]*",[\w$]+=)new [\w$]+\([\w$]+\)': 1,
    rb"([\w$]+=)new [\w$]+\(`\$\{[\w$]+\}@\$\{[\w$]+\}`\)": 2,
    rb'([\w$]+=)new BroadcastChannel\("[\w-]+"\)': 2,
}
_STAND_IN = rb"\1Object.assign(new Map,{sync(){},close(){}})"


def without_site_data(files: Files) -> Files:
    """`files`, with a PyScript that starts where site data is blocked."""
    [name] = (name for name in files if name.startswith("vendor/pyscript/core-"))
    script = files[name]
    for opening, expected in _SITE_DATA.items():
        script, found = re.subn(opening, _STAND_IN, script)
        if found != expected:
            raise LifeError("the patch in {path} does not fit this PyScript", path=__file__)
    return files | {name: script}


def interpreter(files: Files) -> bytes:
    """interpreter.js, knowing the size of each download."""
    sizes = {name: {"size": len(files[name]), "sent": _sent(files[name])} for name in DOWNLOADS}
    lock = json.loads(files["vendor/pyodide/pyodide-lock.json"]) | {"packages": {}}
    header = f"const DOWNLOADS = {json.dumps({'sizes': sizes, 'lock': lock}, indent=1)};\n\n"
    return header.encode() + (HERE / "interpreter.js").read_bytes()


def _sent(content: bytes) -> int:
    """Near enough to what a host's gzip makes of it, for weighing one file against another."""
    return len(zlib.compress(content, level=1))


def library_files() -> Files:
    """What pictures the opening gun and `#pattern=` links, and what engine.zip leaves out."""
    extras = BytesIO()
    with zipfile.ZipFile(extras, "w") as archive:
        for name, content in read_tree(PACKAGE / "library" / "extras", "").items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return {
        "static/opening.json": library_index([library.find("gosper-glider-gun")]),
        "static/library.json": library_index(library.entries()),
        EXTRAS_ARCHIVE: extras.getvalue(),
    }


def library_index(entries: Iterable[library.Entry]) -> bytes:
    """A pattern with a script gets no still picture, and so needs no cells."""

    def describe(entry: library.Entry) -> dict[str, str]:
        pattern = entry.pattern()
        fields = {"name": entry.name, "rule": str(pattern.rule)}
        if entry.script:
            return fields
        lines = formats.write(pattern.to_document(), "rle").splitlines()
        runs = "".join(line for line in lines if not line.startswith(("#", "x = ")))
        return fields | {"runs": runs}

    index = {entry.id: describe(entry) for entry in entries}
    return json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()
