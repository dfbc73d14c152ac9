"""What the tests compare Lifelab with: the conformance data, and Golly."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CONFORMANCE_FILES = ROOT.parent / "shared" / "conformance"
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
GOLLY_RULES = GOLLY_PATTERNS.parent / "Rules"


def cases(name):
    """The cases of one file of tests/data."""
    lines = (ROOT / "tests" / "data" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def require(present, what):
    """Skip a test that needs something which is not ours to ship. In CI, fail it."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not on this machine")


def conformance_file(name):
    """The path of one of other people's files. A public CI has none, and says so to skip these."""
    path = CONFORMANCE_FILES / name
    if not path.exists() and os.environ.get("LIFELAB_NO_CONFORMANCE_FILES"):
        pytest.skip("the conformance files are not ours to publish")
    require(path.exists(), "the conformance data's folder of files")
    return path


def result(tree):
    """A quadtree's population, size and digest, as the conformance data gives them."""
    left, top, width, height = tree.bounds or (0, 0, 0, 0)
    lines = "".join(
        f"{x - left},{y - top}{f',{state}' if state > 1 else ''}\n" for x, y, state in tree.cells()
    )
    digest = hashlib.sha256(lines.encode()).hexdigest()[:16]
    return {"population": tree.population, "size": [width, height], "digest": digest}


def expected(case):
    return {key: case[key] for key in ("population", "size", "digest")}


def bgolly(*arguments):
    """Run Golly's command line, and give what it printed."""
    require(shutil.which("bgolly"), "bgolly (Debian's golly package)")
    command = ["bgolly", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
