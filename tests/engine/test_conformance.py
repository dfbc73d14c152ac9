"""Evolution, against results that Golly and an independent program agree on."""

import pytest

import lifelab
import oracles
from lifelab import reference
from lifelab.quadtree import Quadtree

RULES = [case for case in oracles.cases("rules") if case["family"] != "ltl"]


def by_id(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["id"] for case in cases])


@by_id(RULES)
def test_rules_and_edges(case):
    after = lifelab.parse(case["rle"]).advance(case["generations"])
    assert oracles.result(after.tree) == oracles.expected(case)
    if "origin" in case:
        assert list(after.bounds[:2]) == case["origin"]


@by_id([case for case in RULES if case["generations"] <= 21])
def test_the_reference_stepper_is_right_too(case):
    pattern = lifelab.parse(case["rle"])
    cells = {cell: pattern[cell] for cell in pattern.cells()}
    for _ in range(case["generations"]):
        cells = reference.step(cells, pattern.rule)
    tree = Quadtree.from_cells((*cell, state) for cell, state in cells.items())
    assert oracles.result(tree) == oracles.expected(case)


@by_id([case for case in oracles.cases("rules") if case not in RULES])
def test_larger_than_life_is_refused_by_name(case):
    with pytest.raises(lifelab.LifeError, match="Larger than Life"):
        lifelab.parse(case["rle"])


@by_id(oracles.cases("far"))
def test_far_jumps(case):
    after = lifelab.parse(case["rle"]).advance(case["generations"])
    assert (after.generation, after.population) == (case["generations"], case["population"])
