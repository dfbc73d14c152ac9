"""Runs a pattern until it has settled, or has proved to be a gun or a puffer.

The run advances in ever longer leaps, and between them the population is sampled. A periodic
population is only a cheap hint of when to look closer. A pattern has settled when a survey finds
nothing but bodies that can never meet, and a binary search then finds its lifespan.
"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from lifelab.analysis.growth import Engine, find_engine
from lifelab.analysis.lab import STOP, Job, Lab, Moment, advance
from lifelab.analysis.meetings import first_meeting, lap
from lifelab.analysis.orbits import Body
from lifelab.analysis.survey import holds_only, survey
from lifelab.errors import LimitError

_SHORTEST_READING = 24  # generations
_READING_SHARE = 32  # of the run so far, so that longer periods are seen as it goes on
_CLIMBING_SHARE = 4  # a puffer must show its period before its trail uses up the budget
_SHORTEST_SURVEY = 4  # the glider's period, which its population does not show
_BLIND_SURVEY, _LONGEST_BLIND_SURVEY = 128, 512
_SHORTEST_LEAP = 127
# Once this much work is spent, this many failed searches for an engine end the analysis.
_COSTLY_SEARCH, _MOST_MISSES = 1 << 28, 3
_PRIME, _BASE = 2**61 - 1, 1_000_003


class Ash(NamedTuple):
    """A settled pattern: from the moment `settled` on, it consists of exactly these bodies."""

    settled: Moment
    bodies: list[Body]

    @property
    def period(self) -> int:
        """The common period of the stationary bodies."""
        return lcm(*{b.orbit.period for b in self.bodies if not any(b.orbit.displacement)})


class _Trend(NamedTuple):
    """A population that changes by the same amount in every period."""

    period: int  # generations
    gain: int  # cells a period


def fate(lab: Lab, start: Moment) -> Job[Ash | Engine]:
    """The pattern's ash or its engine. Raises LimitError if the budget runs out first."""
    lab.admit(start.tree.population)
    history, now = [start], start
    longest = _SHORTEST_SURVEY  # the longest period to try; doubled if it may be too short
    rate, peak, misses = 0.0, 0, 0
    while lab.age < lab.budget.generations:
        last_rate, rate = rate, now.tree.population / max(lab.age, 1)
        share = _CLIMBING_SHARE if abs(rate - last_rate) < rate / 16 else _READING_SHARE
        reading = max(_SHORTEST_READING, lab.age // share)
        populations, now = yield from _read_populations(lab, now, reading)
        last_peak, peak = peak, max(populations)
        history.append(now)
        trend, now = yield from _leap(lab, now, populations)
        history.append(now)

        bodies = None
        if trend and trend.gain == 0:
            longest = max(longest, trend.period)
            bodies = yield from survey(lab, now, longest)
        elif trend and trend.gain > 0 and not (lab.rule.grid and lab.rule.grid.box):
            # Measure the growth in the phase that the pattern started in.
            now = yield from lab.after(now, (start.generation - now.generation) % trend.period)
            if engine := (yield from find_engine(lab, now, trend.period, longest)):
                return engine
            misses += lab.work > _COSTLY_SEARCH
            if misses == _MOST_MISSES:
                raise LimitError("the pattern grows steadily, but not as one gun or puffer does")
        elif reading >= _BLIND_SURVEY and abs(peak - last_peak) <= peak // 32:
            # Growth has stopped, but the oscillators' common period may be too long to detect.
            bodies = yield from survey(lab, now, min(reading, _LONGEST_BLIND_SURVEY))

        if bodies is None:
            if trend:
                longest = min(2 * longest, lab.age)
        elif (quiet := (yield from first_meeting(bodies, lab.rule.grid))) is not None:
            lab.pay_for(now, quiet, periodic=True)
            now = yield from lab.after(now, quiet)
        elif (yield from _survive_the_edges(lab, now, bodies)):
            settled = yield from first_with_only(lab, bodies, history)
            return Ash(settled, [body for body in bodies if body.orbit.is_alive])
    raise lab.exhausted()


def _leap(lab: Lab, now: Moment, populations: list[int]) -> Job[tuple[_Trend | None, Moment]]:
    """Extend the run by half, and return the populations' trend if it held over the leap."""
    period = _trend_period(populations)
    periods = 1 + max(_SHORTEST_LEAP, lab.age // 2) // (period or 1)
    lab.pay_for(now, leap := periods * (period or 1))
    now = yield from lab.after(now, leap)
    lab.age += leap
    if period is None:
        return None, now
    gain = populations[-1] - populations[-1 - period]
    has_held = now.tree.population == populations[-1] + periods * gain
    return _Trend(period, gain) if has_held else None, now


def _read_populations(lab: Lab, now: Moment, generations: int) -> Job[tuple[list[int], Moment]]:
    lab.pay_for(now, generations)
    lab.spend(generations * STOP)
    universe, populations = lab.load(now), [now.tree.population]
    for _ in range(generations):
        yield from advance(universe, 1)
        populations.append(universe.population)
        lab.admit(populations[-1])
    lab.age += generations
    return populations, Moment(universe.tree(), universe.generation)


def _trend_period(populations: Sequence[int]) -> int | None:
    """The least step over which each phase's population gains a constant amount.

    Phases may gain differently, since a gun has ever more ships, whose populations vary in step.
    The test is p[t] - 2 p[t + step] + p[t + 2 step] = 0 for all t, at once by a polynomial hash.
    """
    count, powers, sums = len(populations), [1], [0]
    for population in populations:
        sums.append((sums[-1] + population * powers[-1]) % _PRIME)
        powers.append(powers[-1] * _BASE % _PRIME)
    for step in range(1, count * 2 // 5 + 1):
        early, middle, late = (
            (sums[count - (2 - n) * step] - sums[n * step]) * powers[(2 - n) * step]
            for n in range(3)
        )
        if (early - 2 * middle + late) % _PRIME == 0:
            return step
    return None


def _survive_the_edges(lab: Lab, now: Moment, bodies: list[Body]) -> Job[bool]:
    """Whether no body hits another or a border. Ships wrap round, so only a run can tell."""
    left, leap = lap(bodies, lab.rule.grid), _SHORTEST_READING
    if left is None:
        return False
    while left > 0:
        lab.pay_for(now, leap)
        now = yield from lab.after(now, leap)
        if not (yield from holds_only(lab, now, bodies)):
            return False
        left -= leap
        leap = min(2 * leap, left)
    return True


def first_with_only(lab: Lab, bodies: list[Body], history: list[Moment]) -> Job[Moment]:
    """Binary search for the first generation that holds only the bodies, as `history[-1]` does."""
    if (yield from holds_only(lab, history[0], bodies)):
        return history[0]
    *earlier, settled = history
    while (yield from holds_only(lab, earlier[-1], bodies)):
        settled = earlier.pop()
    unsettled = earlier[-1]
    while (gap := settled.generation - unsettled.generation) > 1:
        middle = yield from lab.after(unsettled, 1 << ((gap - 1).bit_length() - 1))
        if (yield from holds_only(lab, middle, bodies)):
            settled = middle
        else:
            unsettled = middle
    return settled
