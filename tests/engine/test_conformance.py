"""Evolution, against results that Golly and an independent program agree on."""

import pytest

import lifelab
import oracles
from lifelab import reference
from lifelab.quadtree import Quadtree

RULES = oracles.cases("rules") + oracles.cases("families")


def by_id(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["id"] for case in cases])


def is_long_range(case):
    """The reference takes a step of Python for each neighbour."""
    return case["family"] in ("ltl", "long-range")


def start(case):
    return lifelab.parse(case["rle"] + case.get("rule_file", ""), markings=True)


@by_id(RULES)
def test_rules_and_edges(case):
    after = start(case).advance(case["generations"])
    assert oracles.result(after.tree) == oracles.expected(case)
    if "origin" in case:
        assert list(after.bounds[:2]) == case["origin"]


@by_id([case for case in RULES if case["generations"] <= 21 and not is_long_range(case)])
def test_the_reference_stepper_is_right_too(case):
    pattern = start(case)
    cells = {cell: pattern[cell] for cell in pattern.cells()}
    for _ in range(case["generations"]):
        cells = reference.step(cells, pattern.rule)
    tree = Quadtree.from_cells((*cell, state) for cell, state in cells.items())
    assert oracles.result(tree) == oracles.expected(case)


@by_id(oracles.cases("far"))
def test_far_jumps(case):
    after = lifelab.parse(case["rle"]).advance(case["generations"])
    assert (after.generation, after.population) == (case["generations"], case["population"])
