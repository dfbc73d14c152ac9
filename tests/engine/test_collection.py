"""Other people's files: those of the conformance data, and every one in Golly's collection."""

import gzip
import re

import pytest

import lifelab
from lifelab import FormatError, RuleError
from oracles import (
    GOLLY_PATTERNS,
    GOLLY_RULES,
    bgolly,
    cases,
    conformance_file,
    expected,
    require,
    result,
)

GENERATIONS = 100
COLLECTION = sorted(path for path in GOLLY_PATTERNS.rglob("*.*") if path.suffix != ".lua")

# The test's own view of the rules, so that a wrong refusal cannot pass.
REFUSED = re.compile(r"(?i)JvN29|Nobili32|Hutton32")
LONG_RANGE = re.compile(r"R\d+,")


def assert_runs_as_listed(pattern, case):
    for later in case["results"]:
        tree = pattern.advance(later["generations"]).tree
        assert tree.population == later["population"]
        assert "digest" not in later or result(tree) == expected(later)


@pytest.mark.parametrize("case", cases("files"), ids=lambda case: case["file"])
def test_a_file_from_the_wild(case):
    pattern = lifelab.load(conformance_file(case["file"]))
    assert str(pattern.rule) == case["rule"]
    assert_runs_as_listed(pattern, case)


@pytest.mark.parametrize("case", cases("golly5"), ids=lambda case: case["file"])
def test_a_file_of_a_later_golly(case):
    require(GOLLY_RULES.exists(), "Golly's rules")
    path = conformance_file(f"golly5/{case['file']}")
    pattern = lifelab.load(path, markings=True, rules=[GOLLY_RULES])
    if case["rule"] and case["rule"] != str(pattern.rule):  # Long ranges have three notations.
        assert pattern.rule == lifelab.Rule.parse(case["rule"])
    assert_runs_as_listed(pattern, case)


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
    if path.suffix == ".zip":
        with pytest.raises(FormatError, match="zip archive"):
            lifelab.load(path)
        return
    rule = rule_named_in(path.read_bytes())
    if REFUSED.fullmatch(rule):
        with pytest.raises(RuleError, match=f"{rule}.*von Neumann"):
            lifelab.load(path, rules=[GOLLY_RULES])
        return

    ours = lifelab.load(path, markings=True, rules=[GOLLY_RULES]).advance(GENERATIONS)
    if LONG_RANGE.match(rule):
        algorithm = "Larger than Life"
    elif rule != "Life" and (GOLLY_RULES / f"{rule}.rule").exists():
        algorithm = "RuleLoader"
    elif ours.rule.states > 2:
        algorithm = "Generations"
    else:
        algorithm = "QuickLife" if ours.rule.has_background else "HashLife"
    is_hashed = algorithm not in ("Larger than Life", "QuickLife")
    output = tmp_path / ("golly.mc" if is_hashed else "golly.rle")
    options = "-a", algorithm, "-s", f"{GOLLY_RULES}/", "-m", ours.generation, "-o", output
    bgolly("-q", "-q", *options, path)
    theirs = lifelab.load(output, markings=True, rules=[GOLLY_RULES])
    assert theirs.rule == ours.rule
    if is_hashed:
        assert theirs.tree == ours.tree
    else:  # These write only RLE, with no position.
        assert result(theirs.tree) == result(ours.tree)
