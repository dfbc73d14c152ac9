"""The whole static site, as a value."""

import base64
import hashlib
import json
import re

from lifelab.site import loading, sources
from lifelab.site.licences import licences
from lifelab.site.markup import with_few_round_trips
from lifelab.site.node import build_step, packages
from lifelab.site.runtime import runtime
from lifelab.site.sources import HERE, PAGE, Files, read_tree
from lifelab.site.wheels import NUMPY, wheels


def assemble() -> Files:
    """Every file of the site, by its path."""
    files = {name: (PAGE / name).read_bytes() for name in ("index.html", "main.py")}
    files |= merge_catalogues(read_tree(PAGE / "static", "static/"))
    files |= loading.without_site_data(runtime(sources.engine(), files["main.py"]))
    files["vendor/interpreter.js"] = loading.interpreter(files)
    files |= loading.library_files()
    files = with_few_round_trips(files)
    drawn = build_step("icon", {"icon.svg": files["static/icon.svg"]})
    files["static/icon.png"] = (drawn / "icon.png").read_bytes()
    files["licences.txt"] = licences(packages())
    return with_service_worker(files | wheels())


def merge_catalogues(files: Files) -> Files:
    """`files`, with each language's directory of translations made into one file."""
    others: Files = {}
    catalogues: dict[str, dict[str, str]] = {}
    for name, content in files.items():
        if part := re.fullmatch(r"(static/locales/[\w-]+)/.+\.json", name):
            catalogues.setdefault(f"{part[1]}.json", {}).update(json.loads(content))
        else:
            others[name] = content
    return others | {
        name: json.dumps(catalogue, ensure_ascii=False).encode()
        for name, catalogue in catalogues.items()
    }


def with_service_worker(files: Files) -> Files:
    """`files`, and an sw.js that knows each of them by its hash, and so changes when any does."""
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in sorted(files.items())
        if name != "sw.js"
    }
    script = (HERE / "service-worker.js").read_bytes()
    header = f"const HASHES = {json.dumps(hashes, indent=1)};\n"
    header += f"const ON_DEMAND = {json.dumps([NUMPY])};\n\n"
    return files | {"sw.js": header.encode() + script}
