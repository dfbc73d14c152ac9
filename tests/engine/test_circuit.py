"""A rule's circuit, run on truth tables, gives the rule's own table."""

import random

import pytest

from lifelab import Rule
from lifelab.kernels.language import and_not
from lifelab.rule import circuit, neighbourhood


def hensel_rule(seed):
    """Each letter is there by a chance that depends on the seed."""
    rng = random.Random(seed)
    chance = rng.uniform(0.1, 0.9)

    def half():
        for count in range(1, 8):
            letters = [each for each in neighbourhood.by_letter(count, "") if rng.random() < chance]
            yield f"{count}{''.join(letters)}" if letters else ""

    return Rule.parse(f"B{''.join(half())}/S{''.join(half())}")


@pytest.mark.parametrize("seed", range(20))
def test_a_hensel_rule_of_many_letters_has_a_right_and_small_circuit(seed):
    rule = hensel_rule(seed)
    source, names = circuit.source(rule), {"inline": lambda f: f, "and_not": and_not}
    names["splat"] = lambda bits: bits & circuit._ALWAYS
    exec(source, names)
    assert names["decide"](circuit._SIGNALS) == rule.table
    assert source.count("\n    gate") < 110
