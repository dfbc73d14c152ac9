"""The canonical apgcode: an object's name on Catagolue, the same in any phase and orientation."""

import re
from collections.abc import Sequence

from lifelab.analysis.clusters import Cell
from lifelab.analysis.lab import Job
from lifelab.analysis.orbits import Orbit
from lifelab.formats.apgcode import DIGITS, STRIP_HEIGHT, layer_values
from lifelab.quadtree import Quadtree
from lifelab.rule import Transition
from lifelab.rule.lattice import SQUARE, Symmetry

CODED_AREA = 40_000  # Catagolue's limit on a phase, with a border of one cell
MOST_AREA = 1 << 22  # in all phases, of several objects that are run together for a code

_FEW_CELLS = 100  # are spelt in every orientation without a pause
_CHARACTERS = bytes.maketrans(bytes(range(len(DIGITS))), DIGITS)
_ZEROS = re.compile(b"0{2,39}")


def is_codable(width: int, height: int, period: int) -> bool:
    return _fits(width, height) and width * height * period <= MOST_AREA


def apgcode(orbit: Orbit) -> Job[str]:
    """An object with no phase small enough for a code is named by its kind, as in `ov_p1024`."""
    prefix = "q" if any(orbit.displacement) else "p" if orbit.period > 1 else "s"
    number = orbit.phases[0].population if prefix == "s" else orbit.period
    rule, codes = orbit.rule, []
    for generation, phase in enumerate(orbit.phases, orbit.first_generation):
        yield
        if not phase.bounds or rule.background(generation) != rule.background(0):
            continue
        if _may_fit(phase, rule.transition):
            codes += yield from _spellings(list(phase.cells()), rule.transition)
            codes = sorted(codes, key=lambda code: (len(code), code))[:1]
    return f"x{prefix}{number}_{codes[0]}" if codes else f"ov_{prefix}{number}"


def _fits(width: int, height: int) -> bool:
    return (width + 2) * (height + 2) <= CODED_AREA


def _may_fit(phase: Quadtree, transition: Transition) -> bool:
    """Whether the cells are worth listing: a turn of hexagons can lay a long diagonal flat."""
    _, _, width, height = phase.bounds or (0, 0, 0, 0)
    if transition.lattice is SQUARE:
        return _fits(width, height)
    return _fits(max(width, height), 1) and phase.population <= CODED_AREA


def _spellings(cells: Sequence[Cell], transition: Transition) -> Job[list[str]]:
    """A phase in each orientation that the rule has, or in none if it is too large in all."""
    values = layer_values(transition)
    depth = max(values[state] for _, _, state in cells).bit_length()
    layers = [
        [i for i, (_, _, state) in enumerate(cells) if (values[state] >> bit) & 1]
        for bit in range(depth)
    ]
    fits, spellings = False, []
    for symmetry in transition.symmetries:
        xs, ys = _oriented(cells, symmetry)
        fits = fits or _fits(max(xs) + 1, max(ys) + 1)
        spellings.append("_".join(_wechsler(xs, ys, layer) for layer in layers))
        if len(cells) > _FEW_CELLS:
            yield
    return spellings if fits else []


def _oriented(cells: Sequence[Cell], symmetry: Symmetry) -> tuple[list[int], list[int]]:
    """The cells' columns and rows after a symmetry, counted from the corner of their box."""
    a, b, c, d = symmetry
    xs, ys = [a * x + b * y for x, y, _ in cells], [c * x + d * y for x, y, _ in cells]
    left, top = min(xs), min(ys)
    return [x - left for x in xs], [y - top for y in ys]


def _wechsler(xs: Sequence[int], ys: Sequence[int], layer: Sequence[int]) -> str:
    """The cells of those indices, in strips of five rows with a digit for each column."""
    strips = [bytearray() for _ in range(max(ys) // STRIP_HEIGHT + 1)]
    for i in layer:
        x, (number, row) = xs[i], divmod(ys[i], STRIP_HEIGHT)
        strip = strips[number]
        if x >= len(strip):
            strip += bytes(x + 1 - len(strip))
        strip[x] |= 1 << row
    digits = b"z".join(strips).rstrip(b"z").translate(_CHARACTERS)
    return _ZEROS.sub(_zeros, digits).decode() or "0"


def _zeros(run: re.Match[bytes]) -> bytes:
    length = len(run[0])
    return b"%c" % b"wx"[length - 2] if length < 4 else b"y%c" % DIGITS[length - 4]
