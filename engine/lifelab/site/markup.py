"""index.html as it is served, which waits for as few round trips as it can."""

import posixpath
import re
from collections.abc import Iterator

from lifelab.site.sources import Files

STYLESHEET = "static/css/page.css"

_PREVIEW, _ENGINE = "static/js/loading/index.js", "static/js/engine.js"
_STYLESHEET = re.compile(r'\s*<link rel="stylesheet" href="(static/css/[^"]+)">')
_IMPORT = re.compile(r'^(?:import|export) (?:[^;"]* from )?"(\.[^"]+)";', re.MULTILINE)
_PRELOADS = '<link rel="modulepreload" href="vendor/pyscript/core.js">'


def with_few_round_trips(files: Files) -> Files:
    """`files`, with the page's stylesheets made into one, and its first modules preloaded."""
    html = files["index.html"].decode()
    sheets = _STYLESHEET.findall(html)
    # The still picture comes first, then what starts the long download. The rest can wait.
    pyscript = sorted(name for name in files if name.startswith("vendor/pyscript/"))
    modules = dict.fromkeys([*_imported(files, _PREVIEW), *_imported(files, _ENGINE), *pyscript])
    links = [f'<link rel="stylesheet" href="{STYLESHEET}">']
    links += [f'<link rel="modulepreload" href="{name}">' for name in modules]
    links.append('<link rel="preload" href="main.py" as="fetch" crossorigin>')
    html = _STYLESHEET.sub("", html).replace(_PRELOADS, "\n    ".join(links))
    return {name: content for name, content in files.items() if name not in sheets} | {
        "index.html": html.encode(),
        STYLESHEET: b"\n".join(files[name] for name in sheets),
    }


def _imported(files: Files, entry: str) -> Iterator[str]:
    """A module, and all that its import statements lead to."""
    found = [entry]
    for name in found:
        yield name
        for relative in _IMPORT.findall(files[name].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if path in files and path not in found:
                found.append(path)
