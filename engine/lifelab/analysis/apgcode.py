"""The canonical apgcode: an object's name on Catagolue, the same in any phase and orientation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from lifelab.analysis.clusters import Cell, normalised
from lifelab.analysis.lab import Job
from lifelab.analysis.orbits import Orbit
from lifelab.rule import Rule

# Encoding takes time in proportion to area times period, and a larger code would be unusable.
LONGEST_SIDE = 256
MOST_AREA = 1 << 21

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_Matrix = tuple[int, int, int, int]
_ORIENTATIONS = [m for i, j in product((1, -1), repeat=2) for m in ((i, 0, 0, j), (0, i, j, 0))]


def is_codable(width: int, height: int, period: int) -> bool:
    return max(width, height) <= LONGEST_SIDE and width * height * period <= MOST_AREA


def apgcode(orbit: Orbit) -> Job[str]:
    """An object too large for a code is named by its kind alone, as in `ov_p1024`."""
    moves = any(orbit.displacement)
    prefix = "q" if moves else "p" if orbit.period > 1 else "s"
    number = orbit.phases[0].population if prefix == "s" else orbit.period
    if not is_codable(orbit.hull.width, orbit.hull.height, orbit.period):
        return f"ov_{prefix}{number}"
    rule, codes = orbit.rule, []
    for generation, phase in enumerate(orbit.phases, orbit.first_generation):
        if phase.population and rule.background(generation) == rule.background(0):
            cells = list(phase.cells())
            for a, b, c, d in _symmetries(rule):
                shape, _, _ = normalised((a * x + b * y, c * x + d * y, s) for x, y, s in cells)
                codes.append(_layers(list(shape)))
                yield
    return f"x{prefix}{number}_" + min(codes, key=lambda code: (len(code), code))


@lru_cache(maxsize=8)
def _symmetries(rule: Rule) -> list[_Matrix]:
    """The orientations in which an object still works: all 8, but for hexagonal and MAP rules."""
    if rule.counts and rule.suffix != "H":
        return _ORIENTATIONS
    around = [(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
    neighbourhoods = [[o for bit, o in enumerate(around) if (n >> bit) & 1] for n in range(256)]
    return [
        (a, b, c, d)
        for a, b, c, d in _ORIENTATIONS
        if all(
            rule.next_state(state, live)
            == rule.next_state(state, [(a * x + b * y, c * x + d * y) for x, y in live])
            for live, state in product(neighbourhoods, (0, 1))
        )
    ]


def _layers(cells: Sequence[Cell]) -> str:
    """One layer for each bit of the state, so a two-state rule has just one."""
    bits = max(state for _, _, state in cells).bit_length()
    layers = ([(x, y) for x, y, state in cells if (state >> bit) & 1] for bit in range(bits))
    return "_".join(map(_wechsler, layers))


def _wechsler(places: Sequence[tuple[int, int]]) -> str:
    strips: list[dict[int, int]] = [
        {} for _ in range(0, max(y for _, y in places or [(0, 0)]) + 1, _STRIP)
    ]
    for x, y in places:
        strip = strips[y // _STRIP]
        strip[x] = strip.get(x, 0) | (1 << (y % _STRIP))
    rows = ("".join(_DIGITS[s.get(x, 0)] for x in range(max(s, default=-1) + 1)) for s in strips)
    return re.sub("0{2,39}", _zeros, "z".join(rows)) or "0"


def _zeros(run: re.Match[str]) -> str:
    length = len(run[0])
    return "wx"[length - 2] if length < 4 else "y" + _DIGITS[length - 4]
