"""Counts the objects that a pattern leaves."""

from collections import Counter
from contextlib import suppress

from lifelab.analysis import quick
from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Lab, Moment, finish, live_cells
from lifelab.analysis.objects import commonest_first, counts, objects
from lifelab.analysis.outcome import QUICK_SLICES
from lifelab.analysis.settling import fate
from lifelab.errors import LifeError, LimitError
from lifelab.pattern import Pattern, checked


def census(pattern: Pattern) -> Counter[str]:
    """How many of each object, by apgcode, there are once the pattern has settled.

    Raises LifeError for a gun or a puffer, and LimitError if it does not settle within the budget.
    """
    pattern = live_cells(checked(pattern))
    start = Moment(pattern.tree, pattern.generation)
    if quick.applies(pattern.rule):
        with suppress(LimitError), quick.QuickTest(pattern.rule) as test:
            if settled := finish(test.settle(start, QUICK_SLICES)):
                return commonest_first(Counter(settled.codes))
    with Lab(pattern.rule) as lab:
        end = finish(fate(lab, start))
        if isinstance(end, Engine):
            raise LifeError("a gun or a puffer never settles, so it has no census")
        return counts(finish(objects(lab, end.bodies)))
