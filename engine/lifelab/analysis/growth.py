"""Recognises guns and puffers by their structure.

Lay a generation over the one a period later, shifted as its engine has moved. The engine matches
itself, and so does its trail, since each thing in it has taken the place of the one before:

    now       .  o o o E          All that differs is at the old end of the trail, and must be
    later     . o o o o E         objects that repeat by themselves. At any other shift, the
    matched       o o o E         differences include the engine, which does not.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import gcd
from typing import NamedTuple

from lifelab.analysis.clusters import (
    TOUCHING,
    Cell,
    Place,
    clusters,
    folding,
    listed,
    normalised,
)
from lifelab.analysis.lab import LISTING, Job, Lab, Moment, advance
from lifelab.analysis.meetings import first_meeting, lap
from lifelab.analysis.objects import Objects, counts, objects
from lifelab.analysis.orbits import Body, Velocity
from lifelab.analysis.survey import placed, survey
from lifelab.quadtree import Quadtree

_MULTIPLES = 4  # an engine that flips or turns repeats its population sooner than its cells
_SHIFTS = 4
_MOST_STRIDES = 64


class Engine(NamedTuple):
    """The repeating part of a gun or a puffer. Each period it emits `growth` cells, as `output`."""

    period: int
    displacement: Place
    growth: int
    output: Objects


class _Change(NamedTuple):
    """The difference between two overlaid generations."""

    tail: list[Body]  # the bodies that only the later generation has
    output: Objects  # those, less the equal objects that only the earlier generation has


class _Islands(NamedTuple):
    """The positions of each island (a shape of touching cells) in one generation."""

    places: dict[frozenset[Cell], list[Place]]
    moment: Moment


def find_engine(lab: Lab, now: Moment, trend_period: int, longest: int) -> Job[Engine | None]:
    """The engine of a pattern whose population gains a constant every `trend_period`."""
    before = after = yield from _islands(lab, now, 0)
    for period in range(trend_period, trend_period * _MULTIPLES + 1, trend_period):
        after = yield from _islands(lab, after.moment, trend_period)
        for shift in _likely_shifts(before, after, period * lab.rule.transition.radius):
            if change := (yield from _change(lab, before, after, shift, longest)):
                growth = after.moment.tree.population - now.tree.population
                engine = Engine(period, shift, growth, change.output)
                if not (yield from _lasts(lab, after.moment, engine, change.tail)):
                    return None
                return (yield from _with_least_period(lab, before, engine, longest))
    return None


def _islands(lab: Lab, moment: Moment, later: int) -> Job[_Islands]:
    lab.pay_for(moment, later)
    lab.spend(moment.tree.population * LISTING)
    moment = yield from lab.after(moment, later)
    states, fold = (yield from listed(moment.tree)), folding(lab.rule.grid)
    places = defaultdict(list)
    for island in (yield from clusters(states, TOUCHING, fold)):
        shape, x, y = normalised((x, y, states[at]) for x, y in island if (at := fold(x, y)))
        places[shape].append((x, y))
        yield
    return _Islands(dict(places), moment)


def _likely_shifts(before: _Islands, after: _Islands, furthest: int) -> list[Place]:
    """Displacements up to light speed, ranked by the cells of distinct shapes that share them."""
    votes: Counter[Place] = Counter()
    for shape, places in before.places.items():
        for end in (0, -1) if shape in after.places else ():
            (x, y), (new_x, new_y) = places[end], after.places[shape][end]
            if max(abs(new_x - x), abs(new_y - y)) <= furthest:
                votes[new_x - x, new_y - y] += len(shape)
    return [shift for shift, _ in votes.most_common(_SHIFTS)]


def _change(
    lab: Lab, before: _Islands, after: _Islands, shift: Place, longest: int
) -> Job[_Change | None]:
    """The difference, or None unless it consists only of added objects."""
    tail = yield from _unmatched(lab, after, before, (-shift[0], -shift[1]), longest)
    if (
        not tail
        or (old_tail := (yield from _unmatched(lab, before, after, shift, longest))) is None
    ):
        return None
    gained, lost = (yield from objects(lab, tail)), counts((yield from objects(lab, old_tail)))
    if not lost < counts(gained):
        return None
    surplus = (counts(gained) - lost).most_common()
    return _Change(tail, {code: gained[code][:count] for code, count in surplus})


def _unmatched(
    lab: Lab, these: _Islands, those: _Islands, shift: Place, longest: int
) -> Job[list[Body] | None]:
    """The islands that, once shifted, are not among `those`, if they are bodies that never meet."""
    cells, fold, generation = [], folding(lab.rule.grid), these.moment.generation
    if lab.rule.background(generation) != lab.rule.background(those.moment.generation):
        return None
    for shape, places in these.places.items():
        matches = {(x - shift[0], y - shift[1]) for x, y in those.places.get(shape, ())}
        for left, top in set(places) - matches:
            cells += [(*at, state) for x, y, state in shape if (at := fold(left + x, top + y))]
            yield
        if 2 * len(cells) > these.moment.tree.population:  # in time a trail is most of the pattern
            return None
    bodies = yield from survey(lab, Moment(Quadtree.from_cells(cells), generation), longest)
    if bodies is None or lap(bodies, lab.rule.grid) != 0:
        return None
    return bodies if (yield from first_meeting(bodies, lab.rule.grid)) is None else None


def _lasts(lab: Lab, now: Moment, engine: Engine, tail: list[Body]) -> Job[bool]:
    """Whether the growth stays exact, and the old end of the trail stays as it is.

    The check runs for twice the time that the slowest part takes to cross the pattern.
    """
    assert now.tree.bounds
    dx, dy = engine.displacement
    velocities = {body.orbit.velocity for body in tail}
    velocities.add((Fraction(dx, engine.period), Fraction(dy, engine.period)))
    if len(velocities) < 2:
        return False
    crossing = max(now.tree.bounds.width, now.tree.bounds.height) / _least_speed_gap([*velocities])
    # A stride is no longer than the run so far, in case the pattern turns chaotic.
    periods = 1 + lab.age // engine.period
    strides = 1 + 2 * crossing // (periods * engine.period)
    if strides > _MOST_STRIDES:
        return False
    universe = lab.load(now)
    for stride in range(1, strides + 1):
        lab.pay_for(now, stride * periods * engine.period, periodic=True)
        yield from advance(universe, periods * engine.period)
        if universe.population != now.tree.population + stride * periods * engine.growth:
            return False
    trail = yield from placed(lab, tail, universe.generation)
    tree = universe.tree()
    for place, state in trail.items():
        if tree[place] != state:
            return False
        yield
    return True


def _least_speed_gap(velocities: Sequence[Velocity]) -> Fraction:
    return min(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(velocities, 2))


def _with_least_period(lab: Lab, before: _Islands, engine: Engine, longest: int) -> Job[Engine]:
    """Reduce the period: an oscillator in the debris lengthens only the population's period."""
    period, (dx, dy), growth, output = engine
    common = gcd(period, dx, dy, growth, *counts(output).values())
    for n in (n for n in range(common, 1, -1) if common % n == 0):
        after, shift = (yield from _islands(lab, before.moment, period // n)), (dx // n, dy // n)
        share = {code: count // n for code, count in counts(output).items()}
        change = yield from _change(lab, before, after, shift, longest)
        if change and counts(change.output) == share:
            return Engine(period // n, shift, growth // n, change.output)
    return engine
