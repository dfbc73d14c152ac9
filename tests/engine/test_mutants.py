"""A sample of tests/mutants.py, which checks them all when it is run by itself."""

from collections import Counter

import pytest

from mutants import RIGHT, Mutant, is_true, mutants, outcome


@pytest.mark.parametrize("name", RIGHT)
def test_the_solutions_are_right_before_they_are_changed(name):
    assert outcome(Mutant("none", "", RIGHT[name]))[0] == "still right"


@pytest.mark.slow
def test_no_slip_gets_a_false_name():
    outcomes = {mutant: outcome(mutant)[0] for mutant in list(mutants())[::9]}
    assert [mutant for mutant, kind in outcomes.items() if kind == "false"] == []
    assert Counter(outcomes.values())["true"] > len(outcomes) / 5


def test_the_judge_rejects_every_name_but_the_true_one():
    mutant = Mutant("operator", "", RIGHT["helper"].replace("n - m[r][c]", "n"))
    names = "counts-itself in-place no-diagonals negative-index skips-border assumes-square raises"
    assert [name for name in names.split() if is_true(name, mutant, [[1]])] == ["counts-itself"]
