"""Writes zips of bytecode. It runs in Pyodide under Node, in the directory of a build step."""

import ast
import codecs
import importlib
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# The interpreter imports these itself, with no import statement to give them away.
IMPLICIT = {"_pylong", "encodings.ascii", "encodings.latin_1", "encodings.unicode_escape"}

# The standard library imports these in its self-tests, its command lines and its networking. Each
# would bring a crowd with it, so they are shipped only if the page itself imports them.
NOT_FOLLOWED = {
    *("_pyrepl", "argparse", "cProfile", "ctypes", "doctest", "email", "getopt", "http"),
    *("multiprocessing", "pdb", "platform", "profile", "pydoc", "sysconfig", "tarfile"),
    *("unittest", "urllib", "webbrowser", "xml"),
}


def stdlib() -> None:
    """Two standard libraries, in which all that the page imports is bytecode.

    `page.zip` adds, as source, only what those modules may import later. `whole.zip` has the rest.
    """
    wanted = json.loads(Path("wanted.json").read_bytes())
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stock:
        files = {name: stock.read(name) for name in stock.namelist() if not name.endswith("/")}
    files["sitecustomize.py"] = Path("sitecustomize.py").read_bytes()
    paths = {module_name(path): path for path in files if path.endswith(".py")}

    for name in wanted["modules"]:
        with suppress(ImportError):  # Some names are functions, or exist only in the browser.
            importlib.import_module(name)
    for name in wanted["codecs"]:
        codecs.lookup(name)
    loaded = {name for name in paths if name in sys.modules} | {"sitecustomize"}

    reachable, pending = set(), [*loaded, *IMPLICIT]
    while pending:
        name = pending.pop()
        if name in paths and name not in reachable:
            reachable.add(name)
            later = imports(ast.parse(files[paths[name]]), paths[name])
            pending += [other for other in later if other.partition(".")[0] not in NOT_FOLLOWED]
            pending.append(name.rpartition(".")[0])

    # Docstrings would only slow the page's download. The console keeps them, for `help`.
    bare = {paths[name] + "c": bytecode(files, paths[name], optimize=2) for name in loaded}
    write_zip("page.zip", bare | {paths[name]: files[paths[name]] for name in reachable - loaded})
    compiled = {paths[name] + "c": bytecode(files, paths[name]) for name in loaded}
    rest = {path: content for path, content in files.items() if path + "c" not in compiled}
    write_zip("whole.zip", compiled | rest)


def engine() -> None:
    """The package as bytecode, with its data, and with the source that it reads as it runs."""
    files = {str(p): p.read_bytes() for p in Path("lifelab").rglob("*") if p.is_file()}
    # Nobody asks the editor for `help`, so its docstrings would only slow the start.
    compiled = {
        path + "c": bytecode(files, path, optimize=2 if path.startswith("lifelab/editor/") else 0)
        for path in files
        if path.endswith(".py")
    }
    kept = {
        path: content
        for path, content in files.items()
        if not path.endswith(".py") or path.startswith("lifelab/kernels/")
    }
    write_zip("engine.zip", compiled | kept)


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports(tree: ast.AST, path: str) -> Iterator[str]:
    """The full name of everything that a file imports, at its top or inside a function."""
    package = path.rpartition("/")[0].replace("/", ".")
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def bytecode(files: dict[str, bytes], path: str, optimize: int = 0) -> bytes:
    """A .pyc file of the kind that Python loads without looking at its source (PEP 552)."""
    code = compile(files[path], path, "exec", dont_inherit=True, optimize=optimize)
    unchecked = (1).to_bytes(4, "little")
    header = importlib.util.MAGIC_NUMBER + unchecked + importlib.util.source_hash(files[path])
    return header + marshal.dumps(code)


def write_zip(name: str, files: dict[str, bytes]) -> None:
    """Sorted and undated, so that the same files give the same bytes."""
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, compresslevel=9)
