"""Node.js, and the pinned npm packages."""

import shutil
import subprocess
import sys
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.site.cache import cached
from lifelab.site.sources import HERE, PAGE, Files, read_tree


def packages(*, with_test_tools: bool = False) -> Path:
    """The `node_modules` directory of the pinned packages, which are installed on first use."""

    def install(directory: Path) -> None:
        dev = "--include=dev" if with_test_tools else "--omit=dev"
        npm = find("npm")
        print("Installing the page's runtime from npm (only this once)...", file=sys.stderr)
        run([npm, "ci", dev, "--ignore-scripts", "--no-audit", "--no-fund"], directory)

    manifest = {name: (PAGE / name).read_bytes() for name in ("package.json", "package-lock.json")}
    return cached("npm-test" if with_test_tools else "npm", manifest, install) / "node_modules"


def build_step(step: str, inputs: Files, *arguments: str | Path) -> Path:
    """The directory in which `steps/build.mjs` has done `step` to `inputs`."""
    modules = packages()
    # The scripts and the pins are inputs too, so that a change in either has the step done again.
    inputs = inputs | read_tree(HERE / "steps", "") | {"pins": modules.parent.name.encode()}

    def make(directory: Path) -> None:
        run([find("node"), "build.mjs", modules, step, *arguments], directory)

    return cached(step, inputs, make)


def find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise LifeError(
        "{program} is not on PATH: building the site needs Node.js 20 or later, with npm",
        program=program,
    )


def run(command: list[str | Path], directory: Path) -> None:
    done = subprocess.run(
        command, cwd=directory, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        reason = "; ".join(lines[:3]) or f"exit status {done.returncode}"
        raise LifeError("{program} failed: {reason}", program=Path(command[0]).stem, reason=reason)
