"""Counts the objects that a pattern leaves."""

from collections import Counter

from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Lab, Moment, finish, live_cells
from lifelab.analysis.objects import counts, objects
from lifelab.analysis.settling import fate
from lifelab.errors import LifeError
from lifelab.pattern import Pattern, checked


def census(pattern: Pattern) -> Counter[str]:
    """How many of each object, by apgcode, there are once the pattern has settled.

    Raises LifeError for a gun or a puffer, and LimitError if it does not settle within the budget.
    """
    pattern = live_cells(checked(pattern))
    with Lab(pattern.rule) as lab:
        end = finish(fate(lab, Moment(pattern.tree, pattern.generation)))
        if isinstance(end, Engine):
            raise LifeError("a gun or a puffer never settles, so it has no census")
        return counts(finish(objects(lab, end.bodies)))
