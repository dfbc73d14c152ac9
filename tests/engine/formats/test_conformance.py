"""The conformance data: spellings as people paste them, and files from the wild."""

import gzip

import pytest

from lifelab import formats
from lifelab.errors import FormatError, LifeError
from oracles import cases

SPELLINGS = cases("spellings")

# What each message must say, beside the case's own quote.
CAUSES = {
    "bad-empty": "empty",
    "bad-prose": "no known pattern format",
    "bad-html": "no known pattern format",
    "bad-rule-digit": "rule",
    "bad-rule-letter": "B2z/S23",
    "bad-rule-unknown": "unknown rule",
    "bad-grid": "not a grid",
    "bad-rle-character": "line 2: '?'",
    "bad-rle-state": "line 2: 'C'",
    "bad-rle-cut": "ends in the middle of a run",
    "bad-life106": "line 3:",
    "bad-mc-reference": "line 4: node 7",
    "bad-matrix-ragged": "row 2",
    "bad-apg-growth": "cannot be decoded",
}


def named(selection):
    return pytest.mark.parametrize("case", selection, ids=lambda case: case["id"])


@named([case for case in SPELLINGS if "cells" in case])
@pytest.mark.parametrize("pack", [str, str.encode, lambda text: gzip.compress(text.encode())])
def test_a_spelling_gives_its_cells_and_rule(case, pack):
    document = formats.read(pack(case["text"]))
    left, top, _, _ = document.tree.bounds or (0, 0, 0, 0)
    cells = [[x - left, y - top, state] for x, y, state in document.tree.cells()]
    assert cells == [[*cell, 1][:3] for cell in case["cells"]]
    rule = document.rule.with_grid(None) if document.format == "matrix" else document.rule
    assert str(rule) == case["rule"]


@named([case for case in SPELLINGS if "error" in case])
def test_a_broken_spelling_is_refused_with_its_cause(case):
    with pytest.raises(LifeError) as refusal:
        formats.read(case["text"])
    assert CAUSES[case["id"]] in str(refusal.value)
    assert case.get("quote", "") in str(refusal.value)
    if CAUSES[case["id"]].startswith("line"):
        assert isinstance(refusal.value, FormatError)
        assert refusal.value.line == int(CAUSES[case["id"]][5])
