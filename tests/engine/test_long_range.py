"""The universe of Larger than Life is held to the reference stepper."""

import random

import pytest

from lifelab import Rule, reference
from lifelab.quadtree import Box, Quadtree
from lifelab.rule.long_range.mask import SHAPES
from lifelab.universe import universe_for

BOSCO = Rule.parse("Bosco's Rule")
GRIDS = ["", "P9,7", "T3,2", "T1,5", "P131,4", "T5,133", "T137,3", "T0,4", "P5,0", "T17,16"]


def random_rule(shape, radius, grid, rng, states=None):
    cells = (2 * radius + 1) ** 2
    lengths = {"@": cells // 4, "W": cells * rng.choice([1, 2])}
    shape += "".join(rng.choices("0111237c9f", k=lengths.get(shape, 0)))
    most = Rule.parse(f"R{radius},C0,S,B,N{shape}").transition.mask.counts[-1]
    states = states or rng.choice([2, 2, 2, 3, 256])

    def counts(least):
        ends = sorted(rng.randint(least, max(least, most * 2 // 3)) for _ in range(4))
        return ",".join([f"{ends[0]}-{ends[1]}", f"{ends[2]}-{ends[3]}"][: rng.randint(1, 2)])

    births = rng.choice(["0,", "", "", ""]) * (states == 2) + counts(1)
    survivals = counts(0) + rng.choice([f",{most}", ""])
    return Rule.parse(f"R{radius},C{states},S{survivals},B{births},N{shape}:{grid}")


def soup(rule, rng, side=9):
    area = Box(rng.randint(-70, 70), rng.randint(-70, 70), side, side)
    x, y, width, height = rule.grid.across(area) if rule.grid else area
    states = [0, 0, 0, 1, 1, 1, rule.states - 1, rng.randrange(rule.states)]
    spans = ((x, y + row, bytes(rng.choices(states, k=width))) for row in range(height))
    return Quadtree.from_spans(spans)


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells()}


def assert_follows_the_reference(rule, tree, steps, generation=0, **options):
    cells = listed(tree)
    with universe_for(rule)(rule, **options) as universe:
        universe.load(tree, generation)
        for step in steps:
            assert universe.advance(step) == step
            for _ in range(step):
                cells, generation = reference.step(cells, rule, generation), generation + 1
            assert listed(universe.tree()) == cells, rule
            assert universe.population == len(cells)


@pytest.mark.parametrize("shape", [*SHAPES, "@", "W"])
def test_every_shape_on_every_grid(shape):
    rng = random.Random(shape)
    for grid in GRIDS:
        rule = random_rule(shape, rng.choice([2, 3, 4]), grid, rng)
        options = rng.choice([{}, {"fuel": 1}])
        assert_follows_the_reference(rule, soup(rule, rng), [1, 2], rng.randrange(2), **options)
