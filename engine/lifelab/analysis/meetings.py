"""When bodies that move differently may come to meet."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import floor, gcd, lcm
from typing import NamedTuple

from lifelab.analysis.clusters import INTERACTING
from lifelab.analysis.lab import Job
from lifelab.analysis.orbits import Body
from lifelab.rule import Grid


class _Stretch(NamedTuple):
    """Where something lies along one axis, and how far it moves in a common period."""

    start: int
    end: int
    speed: int


_Course = list[_Stretch]  # one for each endless axis


def first_meeting(bodies: Sequence[Body], grid: Grid | None) -> Job[int | None]:
    """For how many generations no two bodies can meet by moving along an endless axis.

    None is for ever. Otherwise two of their hulls come close by then, though they may yet miss.
    """
    axes = [axis for axis in (0, 1) if not grid or not (grid.width, grid.height)[axis]]
    period = lcm(*{body.orbit.period for body in bodies if any(body.orbit.displacement)})
    fleets: defaultdict[tuple[int, ...], list[_Course]] = defaultdict(list)
    for body in bodies:
        course = [_stretch(body, axis, period) for axis in axes]
        fleets[tuple(stretch.speed for stretch in course)].append(course)
        yield

    times = []
    for fleet, others in combinations(sorted(fleets.values(), key=len), 2):
        all_others = _around(others)
        for course in fleet:
            if _meeting(course, all_others) is None:
                continue
            for other in others:
                if (time := _meeting(course, other)) is not None:
                    times.append(time)
                yield
    return floor(min(times) * period) if times else None


def lap(bodies: Sequence[Body], grid: Grid | None) -> int | None:
    """How long the bodies must be watched to know that a board's edges bring none of them harm.

    None if one is heading for a dead border.
    """
    if grid is None:
        return 0
    orbits = {body.orbit for body in bodies}
    sides = grid.width, grid.height
    across = {tuple(v for v, side in zip(o.velocity, sides, strict=True) if side) for o in orbits}
    if not any(map(any, across)) or (grid.kind == "T" and len(across) == 1):
        return 0
    if grid.kind == "P":
        return None
    # The unrolled board repeats at these distances, and then all is as it was.
    if grid.kind == "T":
        repeats = (
            grid.width * (grid.height // gcd(grid.height, grid.shift_y) if grid.shift_y else 1),
            grid.height * (grid.width // gcd(grid.width, grid.shift_x) if grid.shift_x else 1),
        )
    else:
        repeats = 2 * grid.width, 2 * grid.height
    return lcm(
        *(
            orbit.period * repeat // gcd(repeat, shift)
            for orbit in orbits
            for repeat, shift in zip(repeats, orbit.displacement, strict=True)
            if repeat
        )
    )


def _stretch(body: Body, axis: int, period: int) -> _Stretch:
    hull = body.orbit.hull
    start = (body.x + hull.x, body.y + hull.y)[axis]
    speed = body.orbit.displacement[axis] * period // body.orbit.period
    return _Stretch(start, start + (hull.width, hull.height)[axis] + INTERACTING, speed)


def _around(fleet: list[_Course]) -> _Course:
    return [
        _Stretch(min(s.start for s in along), max(s.end for s in along), along[0].speed)
        for along in zip(*fleet, strict=True)
    ]


def _meeting(one: _Course, other: _Course) -> Fraction | None:
    """The first time, in periods from now, at which two courses overlap on every axis."""
    windows = []
    for a, b in zip(one, other, strict=True):
        slow, fast = (a, b) if a.speed <= b.speed else (b, a)
        gap, clearance = slow.start - fast.end, slow.end - fast.start
        gain = fast.speed - slow.speed
        if clearance < 0 or (gap > 0 and not gain):
            return None
        if gain:
            windows.append((Fraction(max(gap, 0), gain), Fraction(clearance, gain)))
    first, last = max(start for start, _ in windows), min(end for _, end in windows)
    return first if first <= last else None
