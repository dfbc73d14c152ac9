"""Past a limit comes a refusal of one line, in little memory, and the docs state each limit."""

import base64
import gzip
import os
import re
import subprocess
import sys
import zlib

import pytest

from lifelab import formats, limits
from lifelab.errors import LimitError
from lifelab.formats import Document
from lifelab.quadtree import Quadtree
from lifelab.rule import LIFE
from oracles import ROOT

# The processor time is far above what a refusal needs: it ends a reader that has started the job.
CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from lifelab import errors, formats
data = sys.stdin.buffer.read()
try:
    formats.link.decode(data.decode()) if data.startswith(b"v1=") else formats.read(data)
except errors.LifeError as error:
    print(type(error).__name__, error)
"""

TOO_MUCH = {
    "gzip": (lambda: gzip.compress(b"o" * (1 << 20)) * 4096, "larger than 64 MiB"),
    "bytes": (lambda: b"o" * (limits.FILE_BYTES + 1), "larger than 64 MiB"),
    "lines": (lambda: b"\n" * limits.FILE_LINES + b"\no!", "lines"),
    "link": (lambda: b"v1=" + base64.urlsafe_b64encode(zlib.compress(bytes(1 << 25))), "4 MiB"),
    "run": (lambda: b"99999999999o!", "live cells"),
    "runs": (lambda: b"1000000o$" * 100_000, "live cells"),
    "run-of-tiles": (lambda: b"30000000o!", "tiles"),
    "mcell-run": (
        lambda: b"#MCell\n#GAME Generations\n#RULE /2/99\n#L 99999999999bA",
        "live cells",
    ),
    "digits": (lambda: b"9" * 1_000_000 + b"bo!", "digits"),
    "generation": (lambda: b"[M2]\n#G " + b"9" * 1_000_000, "digits"),
    "coordinates": (lambda: b"o" + b"9" * 700 + b"bo!", "2^1024"),
    "far-apart": (lambda: (b"o" + b"9" * 600 + b"b") * 10_000 + b"$!", "tiles"),
    "levels": (lambda: b"[M2]\n999999999999 0 0 0 0", "2^1024"),
    "board": (lambda: b"x = 1, y = 1, rule = B3/S23:T999999,999999\no!", "board"),
    "mcell-board": (lambda: b"#MCell\n#BOARD 99999999x9\n#L A", "board"),
    "wide-matrix": (lambda: b"0" * (limits.BOARD_SIDE + 1), "board"),
    "tall-matrix": (lambda: b"0\n" * (limits.BOARD_SIDE + 9), "board"),
    "nesting": (lambda: b"[" * 1_000_000 + b"0,1" + b"]" * 1_000_000, "nested"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_under_a_memory_cap(name):
    make, cause = TOO_MUCH[name]
    child = subprocess.run(
        [sys.executable, "-c", CAPPED_READER],
        input=make(),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(ROOT / "engine")},
        check=True,
    )
    (line,) = child.stdout.decode().splitlines()
    assert line.startswith("LimitError") and cause in line


def test_macrocell_nodes_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "MACROCELL_BYTES", 1 << 20)
    with pytest.raises(LimitError, match="more than 1 MiB"):
        formats.read("[M2]\n#R /2/256\n" + "1 0 0 0 255\n" * 1000)


@pytest.mark.parametrize("format", ["cells", "matrix"])
@pytest.mark.parametrize("far", [(limits.PICTURE_SIDE, 0), (5000, 5000), (2**100, 2**100)])
def test_a_picture_of_too_much_empty_space_is_refused(format, far):
    with pytest.raises(LimitError, match="use RLE or macrocell"):
        formats.write(Document(Quadtree.from_cells([(0, 0), far]), LIFE), format)


@pytest.mark.parametrize("format", ["rle", "life105", "life106"])
@pytest.mark.parametrize(("limit", "value"), [("LISTED_TILES", 30), ("FILE_BYTES", 99)])
def test_what_could_not_be_read_back_is_not_written(format, limit, value, monkeypatch):
    blocks = [(x + 128 * i, y) for i in range(20) for x in (0, 1) for y in (0, 1)]
    tree = Quadtree.from_cells(blocks).translate(-1, -1)  # 20 tiles, which become 80
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(LimitError, match="use macrocell"):
        formats.write(Document(tree, LIFE), format)


def test_the_docs_state_every_limit_and_no_other():
    table = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    units = {"": 1, " MiB": 1 << 20, " GiB": 1 << 30}
    stated = {
        name: int(number.replace(",", "")) * units[unit]
        for name, number, unit in re.findall(r"^\| `(\w+)` \| ([\d,]+)( [MG]iB)? \|", table, re.M)
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
