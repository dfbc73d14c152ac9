"""Follows a pattern until its fate is certain.

The run goes on in ever longer leaps, and after each the population is read for a while. That is
only a hint of when to look closer, as it costs little. A pattern has settled when a survey finds
nothing but bodies that can never meet, and its lifespan is then found by bisection.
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
# Steady growth is given up on when, after this much work, so many more searches find no engine.
_DEAR_SEARCH, _MOST_MISSES = 1 << 28, 3
_PRIME, _BASE = 2**61 - 1, 1_000_003


class Ash(NamedTuple):
    """What a pattern has come to: from the moment `settled` on, these bodies and no more."""

    settled: Moment
    bodies: list[Body]

    @property
    def period(self) -> int:
        """That of the bodies that stay where they are."""
        return lcm(*{b.orbit.period for b in self.bodies if not any(b.orbit.displacement)})


class _Trend(NamedTuple):
    beat: int  # generations
    gain: int  # cells a beat


def fate(lab: Lab, start: Moment) -> Job[Ash | Engine]:
    """Raises LimitError if the budget runs out first."""
    lab.admit(start.tree.population)
    history, now = [start], start
    longest = _SHORTEST_SURVEY  # it doubles whenever it may have been too short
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
            longest = max(longest, trend.beat)
            bodies = yield from survey(lab, now, longest)
        elif trend and trend.gain > 0 and not (lab.rule.grid and lab.rule.grid.box):
            # Its growth is to be that of the phase that it started in.
            now = yield from lab.after(now, (start.generation - now.generation) % trend.beat)
            if engine := (yield from find_engine(lab, now, trend.beat, longest)):
                return engine
            misses += lab.work > _DEAR_SEARCH
            if misses == _MOST_MISSES:
                raise LimitError("the pattern grows steadily, but not as one gun or puffer does")
        elif reading >= _BLIND_SURVEY and abs(peak - last_peak) <= peak // 32:
            # It has stopped growing, and a collection of oscillators has too long a beat to read.
            bodies = yield from survey(lab, now, min(reading, _LONGEST_BLIND_SURVEY))

        if bodies is None:
            if trend:
                longest = min(2 * longest, lab.age)
        elif (quiet := (yield from first_meeting(bodies, lab.rule.grid))) is not None:
            lab.pay_for(now, quiet, periodic=True)
            now = yield from lab.after(now, quiet)
        elif (yield from _survive_the_edges(lab, now, bodies)):
            return Ash((yield from _first_with_only(lab, bodies, history)), bodies)
    raise lab.exhausted()


def _leap(lab: Lab, now: Moment, populations: list[int]) -> Job[tuple[_Trend | None, Moment]]:
    """Go on by half as far again, and give the populations' trend if it has held over the leap."""
    beat = _beat(populations)
    beats = 1 + max(_SHORTEST_LEAP, lab.age // 2) // (beat or 1)
    lab.pay_for(now, leap := beats * (beat or 1))
    now = yield from lab.after(now, leap)
    lab.age += leap
    if beat is None:
        return None, now
    gain = populations[-1] - populations[-1 - beat]
    has_held = now.tree.population == populations[-1] + beats * gain
    return _Trend(beat, gain) if has_held else None, now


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


def _beat(populations: Sequence[int]) -> int | None:
    """The least step at which every phase's population gains the same from one step to the next.

    Phases may gain differently: a gun's ships swell and shrink together, more of them each time.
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
    """Ships on a board come round again, and the only way to know that they miss is to run it."""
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


def _first_with_only(lab: Lab, bodies: list[Body], history: list[Moment]) -> Job[Moment]:
    """The first generation that holds only the bodies, which the last of the history does."""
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
