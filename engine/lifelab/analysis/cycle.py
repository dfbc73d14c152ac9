"""A quick look at whether a pattern repeats, for the pictures that have to keep up with it."""

from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Budget, Job, Lab, Moment, live_cells
from lifelab.analysis.orbits import Velocity
from lifelab.analysis.settling import fate
from lifelab.errors import LimitError
from lifelab.pattern import Pattern

STILL: Velocity = Fraction(0), Fraction(0)

_BUDGET = Budget(cells=60_000, work=1 << 30)


class Cycle(NamedTuple):
    """Seen from a point that moves at `velocity`, the pattern repeats."""

    period: int
    velocity: Velocity
    is_whole: bool  # False if only a part does, which things leave: a gun, a puffer or some ash


def cycle_of(pattern: Pattern) -> Job[Cycle | None]:
    """None for a pattern that has yet to settle, or that a small budget does not explain."""
    live = live_cells(pattern)
    with Lab(live.rule, _BUDGET) as lab:
        try:
            end = yield from fate(lab, Moment(live.tree, live.generation))
        except LimitError:
            return None
    if isinstance(end, Engine):
        dx, dy = end.displacement
        return Cycle(end.period, (Fraction(dx, end.period), Fraction(dy, end.period)), False)
    orbits = {body.orbit for body in end.bodies}
    velocities = {orbit.velocity for orbit in orbits}
    if end.settled.generation > live.generation or not orbits:
        return None
    if len(velocities) > 1:
        return Cycle(end.period, STILL, False) if STILL in velocities else None
    period, [(vx, vy)], grid = lcm(*(orbit.period for orbit in orbits)), velocities, live.rule.grid
    if not grid:
        return Cycle(period, (vx, vy), True)
    # Along a side that is finite, ships come round again.
    laps = [
        side // gcd(side, int(v * period))
        for v, side in ((vx, grid.width), (vy, grid.height))
        if side
    ]
    is_plain = not (vx or vy) or (grid.kind == "T" and not (grid.shift_x or grid.shift_y))
    velocity = vx * (not grid.width), vy * (not grid.height)
    return Cycle(period * lcm(*laps), velocity, True) if is_plain else None
