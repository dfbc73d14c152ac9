"""Searches a run of soups in this process."""

from collections import Counter
from contextlib import nullcontext
from typing import NamedTuple

from lifelab.analysis import quick
from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Budget, Lab, Moment, finish, live_cells
from lifelab.analysis.objects import commonest_first, counts, objects
from lifelab.analysis.settling import fate
from lifelab.errors import LimitError
from lifelab.kernels.ash import ASH_CELLS
from lifelab.pattern import Pattern
from lifelab.rule import Rule
from lifelab.soups.haul import Haul, Lifespan, SoupId, leading
from lifelab.soups.layouts import cells_of, checked_seed, checked_symmetry

# What one soup may cost. Work is counted, not timed, so a haul is the same on every machine.
QUICK_SLICES = 384  # a Life soup that lives for 50,000 generations takes about half as many
CAREFUL_BUDGET = Budget(cells=ASH_CELLS, work=1 << 30)


class Search(NamedTuple):
    """Which soups: number n is the soup of the seed followed by n."""

    rule: Rule
    symmetry: str
    seed: str

    @classmethod
    def checked(cls, rule: Rule | str, symmetry: str, seed: str) -> "Search":
        """Raises a LifeError that says why, if there can be no such search."""
        rule = Rule.parse(rule)
        Lab(rule).admit(population=0)
        return cls(rule, checked_symmetry(symmetry, rule), checked_seed(seed))


def search_batch(search: Search, numbers: range) -> Haul:
    (_, symmetry, seed), rule = search, live_cells(Pattern(rule=search.rule)).rule
    census, origins, given_up, lifespans = Counter[str](), dict[str, SoupId](), [], []
    with quick.QuickTest(rule) if quick.applies(rule) else nullcontext() as test:
        for number in numbers:
            soup = SoupId(number, seed)
            start = Moment(cells_of(str(soup), symmetry, rule), 0)
            try:
                settled = test and finish(test.settle(start, QUICK_SLICES))
                codes, least, most = settled or _carefully(rule, start)
            except LimitError:
                given_up.append(soup)
                continue
            census.update(codes)
            if len(census) > len(origins):
                origins = dict.fromkeys(codes, soup) | origins
            lifespans.append(Lifespan(soup, least, most))
    census = commonest_first(census)
    contenders = leading(lifespans)
    return Haul(search.rule, symmetry, len(numbers), census, origins, (*given_up,), contenders)


def batch_size(soups: int, seconds: float, wanted_seconds: float) -> int:
    """The next batch, given how long the last took. It grows gradually, as soups vary so much."""
    return max(1, min(4 * soups, int(soups * wanted_seconds / max(seconds, 1e-6))))


def _carefully(rule: Rule, start: Moment) -> quick.Settled:
    with Lab(rule, CAREFUL_BUDGET) as lab:
        end = finish(fate(lab, start))
        if isinstance(end, Engine):
            raise lab.exhausted()
        codes = list(counts(finish(objects(lab, end.bodies))).elements())
    return quick.Settled(codes, end.settled.generation, end.settled.generation)
