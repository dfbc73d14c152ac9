"""Predicts when bodies of different velocities may collide."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import floor, gcd, lcm
from typing import NamedTuple

from lifelab.analysis.clusters import interacting
from lifelab.analysis.lab import Job
from lifelab.analysis.orbits import Body
from lifelab.rule import Grid


class _Interval(NamedTuple):
    """An extent along one axis, and how far it moves in a common period."""

    start: int
    end: int
    speed: int


_Trajectory = list[_Interval]  # one for each endless axis


def first_meeting(bodies: Sequence[Body], grid: Grid | None) -> Job[int | None]:
    """For how many generations no two bodies can meet by moving along an endless axis.

    None means for ever. Otherwise two hulls are close by then, though the bodies may still miss.
    """
    axes = [axis for axis in (0, 1) if not grid or not (grid.width, grid.height)[axis]]
    period = lcm(*{body.orbit.period for body in bodies if any(body.orbit.displacement)})
    by_velocity: defaultdict[tuple[int, ...], list[_Trajectory]] = defaultdict(list)
    for body in bodies:
        trajectory = [_interval(body, axis, period) for axis in axes]
        by_velocity[tuple(interval.speed for interval in trajectory)].append(trajectory)
        yield

    times = []
    for group, others in combinations(sorted(by_velocity.values(), key=len), 2):
        all_others = _bounds(others)
        for trajectory in group:
            if _meeting(trajectory, all_others) is None:
                continue
            for other in others:
                if (time := _meeting(trajectory, other)) is not None:
                    times.append(time)
                yield
    return floor(min(times) * period) if times else None


def lap(bodies: Sequence[Body], grid: Grid | None) -> int | None:
    """The generations to run to prove that every body survives the board's edges.

    None if a body is heading for a dead border.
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
    # The unrolled board repeats at these distances, so the bodies are then back at their start.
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


def _interval(body: Body, axis: int, period: int) -> _Interval:
    hull = body.orbit.hull
    start = (body.x + hull.x, body.y + hull.y)[axis]
    speed = body.orbit.displacement[axis] * period // body.orbit.period
    length = (hull.width, hull.height)[axis] + interacting(body.orbit.rule)
    return _Interval(start, start + length, speed)


def _bounds(group: list[_Trajectory]) -> _Trajectory:
    return [
        _Interval(min(s.start for s in along), max(s.end for s in along), along[0].speed)
        for along in zip(*group, strict=True)
    ]


def _meeting(one: _Trajectory, other: _Trajectory) -> Fraction | None:
    """The first time, in periods from now, at which two trajectories overlap on every axis."""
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
