"""Other people's files: those of the conformance data, and every one in Golly's collection."""

import gzip
import re

import pytest

from lifelab import formats
from lifelab.errors import FormatError, LifeError, RuleError
from lifelab.universe import open_universe
from oracles import GOLLY_PATTERNS, bgolly, cases, conformance_file, expected, require, result

GENERATIONS = 100
COLLECTION = sorted(path for path in GOLLY_PATTERNS.rglob("*.*") if path.suffix != ".lua")

# The test's own view of which rules Lifelab runs, so that a wrong refusal cannot pass.
RUNNABLE = re.compile(r"(?i)(?:[BS]?(?:\d[-a-z]*)*[/_]?){1,2}(?:/\d+)?[HV]?|MAP\S+|LifeHistory")


def advanced(document, generations):
    with open_universe(document.rule) as universe:
        universe.load(document.tree, document.generation)
        assert universe.advance(generations) == generations
        return universe.tree()


@pytest.mark.parametrize("case", cases("files"), ids=lambda case: case["file"])
def test_a_file_from_the_wild(case):
    path = conformance_file(case["file"])
    if case["family"] == "ltl":
        with pytest.raises(RuleError, match="Larger than Life"):
            formats.read(path.read_bytes())
        return
    document = formats.read(path.read_bytes())
    assert str(document.rule) == case["rule"]
    for later in case["results"]:
        assert result(advanced(document, later["generations"])) == expected(later)


def test_the_collection_is_there():
    require(COLLECTION, "Golly's pattern collection")
    assert len(COLLECTION) > 300


def rule_named_in(data):
    text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("latin-1")
    for line in (r"#GOLLY\s+(\S+)", r"x ?=.*rule ?= ?(\S+)", r"#R(?:ULE)? +(\S+)\s*$"):
        if found := re.search(f"^{line}", text.replace("\r", "\n"), re.MULTILINE):
            return found[1].partition(":")[0]
    return "B3/S23"


@pytest.mark.parametrize("path", COLLECTION, ids=lambda path: path.name)
def test_a_file_of_gollys_agrees_with_golly_or_is_refused_by_name(path, tmp_path):
    data = path.read_bytes()
    if path.suffix == ".zip":
        with pytest.raises(FormatError, match="zip archive"):
            formats.read(data)
        return
    rule = rule_named_in(data)
    if not RUNNABLE.fullmatch(rule):
        with pytest.raises(LifeError, match=re.escape(rule)):
            formats.read(data)
        return

    document = formats.read(data)
    ours, last = advanced(document, GENERATIONS), document.generation + GENERATIONS
    algorithm, output = "HashLife", tmp_path / "golly.mc"
    if rule == "LifeHistory":
        algorithm = "RuleLoader"
    elif document.rule.states > 2:
        algorithm = "Generations"
    elif document.rule.has_background:
        # Only QuickLife runs B0, and it writes only RLE, with no position.
        algorithm, output = "QuickLife", tmp_path / "golly.rle"
        ours = ours.translate(-ours.bounds.x, -ours.bounds.y)
    rules = f"{GOLLY_PATTERNS.parent / 'Rules'}/"
    bgolly("-q", "-q", "-a", algorithm, "-s", rules, "-m", last, "-o", output, path)
    theirs = formats.read(output.read_bytes())
    assert (theirs.rule, theirs.tree) == (document.rule, ours)
