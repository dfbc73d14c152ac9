"""The whole static site, as a value."""

import base64
import hashlib
import json

from lifelab.site import sources
from lifelab.site.cache import digest
from lifelab.site.licences import licences
from lifelab.site.node import packages
from lifelab.site.runtime import runtime
from lifelab.site.sources import HERE, PAGE, Files, read_tree


def assemble() -> Files:
    """Every file of the site, by its path."""
    files = {name: (PAGE / name).read_bytes() for name in ("index.html", "main.py")}
    files |= read_tree(PAGE / "static", "static/")
    files |= runtime(sources.engine(), files["main.py"])
    files["licences.txt"] = licences(packages())
    return with_service_worker(files)


def with_service_worker(files: Files) -> Files:
    """`files`, and an sw.js that knows each of them by its hash, and so changes when any does."""
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in sorted(files.items())
        if name != "sw.js"
    }
    script = (HERE / "service-worker.js").read_bytes()
    listing = json.dumps(hashes, indent=1).encode()
    version = digest({"script": script, "listing": listing}).encode()
    header = b'const VERSION = "%s";\nconst HASHES = %s;\n\n' % (version, listing)
    return files | {"sw.js": header + script}
