"""The site's files that come from npm, or through it: Pyodide, PyScript, bytecode and bundles."""

import ast
import codecs
import json
import re
import sys
from contextlib import suppress

from lifelab.site.node import build_step, packages
from lifelab.site.sources import HERE, Files, read_tree
from lifelab.site.steps.precompile import imports

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")

# PyScript's core, and the plugins that it loads at boot even when they are switched off.
PYSCRIPT_FILES = re.compile(
    r"core\.js|(core|deprecations-manager|donkey|error|py-editor|py-game|py-terminal)-[\w-]+\.js"
)


def runtime(engine: Files, main: bytes) -> Files:
    """The vendor directory and engine.zip, for a page that runs `main` on `engine`."""
    modules = packages()
    pyscript = modules / "@pyscript/core"
    python = engine | {"main.py": main} | read_tree(pyscript / "src/stdlib/pyscript", "pyscript/")
    stdlib = build_step("stdlib", {"wanted.json": json.dumps(stdlib_needs(python)).encode()})
    compiled = build_step("engine", engine, stdlib / "page.zip")
    bundled = build_step("bundles", read_tree(HERE / "bundles", "entries/"))
    paths = {
        "engine.zip": compiled / "engine.zip",
        "vendor/pyodide/python_stdlib.zip": stdlib / "page.zip",
        "vendor/pyodide/python_stdlib_whole.zip": stdlib / "whole.zip",
        **{f"vendor/pyodide/{name}": modules / "pyodide" / name for name in PYODIDE_FILES},
        **{f"vendor/{path.name}": path for path in (bundled / "bundles").iterdir()},
        **{
            f"vendor/pyscript/{path.name}": path
            for path in (pyscript / "dist").iterdir()
            if PYSCRIPT_FILES.fullmatch(path.name)
        },
    }
    return {name: path.read_bytes() for name, path in paths.items()}


def stdlib_needs(files: Files) -> dict[str, list[str]]:
    """The standard modules that `files` import anywhere, and the codecs that they name."""
    modules: set[str] = set()
    codec_names = set()
    for path, source in files.items():
        if not path.endswith(".py"):
            continue
        tree = ast.parse(source, path)
        modules.update(imports(tree, path))
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                with suppress(LookupError, ValueError):
                    codec_names.add(codecs.lookup(node.value).name)
    standard = {*sys.stdlib_module_names, "pyodide"}
    return {
        "modules": sorted(name for name in modules if name.partition(".")[0] in standard),
        "codecs": sorted(codec_names),
    }
