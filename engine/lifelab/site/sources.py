"""Where the site's own files are, in a checkout and in an installed wheel."""

from pathlib import Path

from lifelab.analysis.quick import QuickTest
from lifelab.render import screen
from lifelab.rule import LIFE
from lifelab.universe.plane import Plane
from lifelab.wasm.compiler import compile_program

HERE = Path(__file__).parent
PACKAGE = HERE.parent

# A wheel carries the page inside this package. A checkout has it at the top.
PAGE = HERE / "page" if (HERE / "page").is_dir() else PACKAGE.parent.parent

_LEFT_OUT = (
    *("lifelab/site/", "lifelab/cli/", "lifelab/soups/pool.py", "lifelab/__main__.py"),
    "lifelab/library/extras/",  # which the page downloads on demand
)

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def read_tree(directory: Path, prefix: str) -> Files:
    """Every file under `directory`, but for hidden ones and Python's caches."""
    files = {}
    for path in sorted(directory.rglob("*")):
        relative = path.relative_to(directory)
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in relative.parts):
            files[prefix + relative.as_posix()] = path.read_bytes()
    return files


def engine() -> Files:
    """The package as the page needs it: no command line, and nothing of the site's making."""
    files = read_tree(PACKAGE, "lifelab/")
    programs = Plane.program(LIFE), screen.PROGRAM, QuickTest.program(LIFE)
    modules = {tuple(program): compile_program(program) for program in programs}
    files["lifelab/wasm/prebuilt.py"] = f"MODULES = {modules!r}".encode()
    return {name: content for name, content in files.items() if not name.startswith(_LEFT_OUT)}
