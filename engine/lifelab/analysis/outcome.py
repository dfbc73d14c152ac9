"""What becomes of a pattern: by the quick test if that can tell, or else by the careful search."""

from contextlib import suppress

from lifelab.analysis import quick
from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Job, Lab, Moment
from lifelab.analysis.settling import Ash, fate, first_with_only
from lifelab.errors import LimitError

# Enough for nearly every soup, and little beside the careful search that a gun needs after it.
QUICK_SLICES = 16


def outcome(lab: Lab, start: Moment) -> Job[Ash | Engine]:
    """The pattern's ash or its engine. Raises LimitError if the budget runs out first."""
    if quick.applies(lab.rule):
        with suppress(LimitError), quick.QuickTest(lab.rule) as test:
            settled = yield from test.settle(start, QUICK_SLICES)
            if settled and settled.latest - start.generation <= lab.budget.generations:
                return (yield from _ash(lab, start, test, settled))
    return (yield from fate(lab, start))


def _ash(lab: Lab, start: Moment, test: quick.QuickTest, settled: quick.Settled) -> Job[Ash]:
    """Narrow the quick test's bounds to the exact generation."""
    bodies, history = (yield from test.bodies(lab, start, settled)), [start]
    for generation in settled.earliest, settled.latest:
        history.append((yield from lab.after(history[-1], generation - history[-1].generation)))
    return Ash((yield from first_with_only(lab, bodies, history)), bodies)
