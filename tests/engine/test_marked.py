"""History, Super and Investigator: the kernels against the transitions in plain Python."""

import random

import pytest

from lifelab import Pattern, Rule, RuleError, reference
from lifelab.quadtree import Quadtree

FAMILIES = ["History", "Super", "Investigator"]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("base", ["Life", "B1258/S0346", "B2o3/S2m34H", "B012/S1V"])
def test_every_state_among_a_few_others(family, base):
    """Each patch of the board mixes only a few states, as births in Super need."""
    rule, chance, cells = Rule.parse(f"{base}{family}:T96,72"), random.Random(base), {}
    for left in range(-48, 48, 4):
        for top in range(-36, 36, 4):
            states = [0, 0, *chance.choices(range(rule.states), k=chance.randint(1, 4))]
            for x in range(left, left + 4):
                cells |= {(x, y): chance.choice(states) for y in range(top, top + 4)}
    after = Pattern([(*at, state) for at, state in cells.items()], rule).advance()
    expected = reference.step(cells, rule)
    assert after.tree == Quadtree.from_cells((*at, state) for at, state in expected.items())


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("lifehistory", "LifeHistory"),
        ("B3/S23History", "LifeHistory"),
        ("23/36 super", "B36/S23Super"),
        ("HighLifeHistory:T8", "B36/S23History:T8,8"),
        ("B2/S34HHistory", "B2/S34HHistory"),
        ("StateInvestigator", "LifeInvestigator"),
    ],
)
def test_spellings(text, spelling):
    assert str(Rule.parse(text)) == spelling


def test_the_families_are_different_rules():
    assert len({Rule.parse(f"Life{family}") for family in ["", *FAMILIES]}) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [("/2/3History", "two states"), ("BoscoSuper", "two states"), ("B03/S23History", "bounded")],
)
def test_a_base_that_cannot_be_marked(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)
