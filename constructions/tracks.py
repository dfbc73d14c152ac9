"""Tracks for a gun's gliders, laid with stable reflectors, for which timing does not matter."""

from functools import cache
from itertools import pairwise

from constructions.gliders import Glider, Heading, gliders, orientations, without_gliders
from lifelab import Pattern, library

_PASSAGE = 200  # generations in which a reflector's gliders are through it
_SOUTH_EAST, _NORTH_EAST = (1, 1), (1, -1)


class Track:
    """Grows from a gun. `glider` is somewhere on the lane that leaves its last reflector."""

    def __init__(self, gun: str, heading: Heading) -> None:
        guns = orientations(library.find(gun).pattern())
        shots = ((each, _leading(each.advance(_PASSAGE))) for each in guns)
        self.pattern, self.glider = next(shot for shot in shots if shot[1].heading == heading)

    def reach(self, x: int, y: int) -> None:
        """Move along the lane to where it is nearest to a cell."""
        dx, dy = self.glider.heading
        self.glider = self.glider.flown(((x - self.glider.x) * dx + (y - self.glider.y) * dy) // 2)

    def add(self, part: str, *headings: Heading) -> None:
        """Put one of the library's parts on the lane, turned to send gliders that way, if any."""
        x, y, heading, phase = self.glider
        cells, leaving = _fitted(part, heading, phase, headings)
        self.pattern |= cells.translate(x, y)
        for glider in leaving:
            self.glider = glider._replace(x=glider.x + x, y=glider.y + y)


@cache
def _fitted(
    part: str, heading: Heading, phase: int, headings: tuple[Heading, ...]
) -> tuple[Pattern, list[Glider]]:
    """A part's still lifes, placed to take such a glider at (0, 0), and the gliders that leave."""
    for turned in orientations(library.find(part).pattern()):
        for first in (_leading(turned.advance(age)) for age in range(4)):
            if (first.heading, first.phase) == (heading, phase):
                placed = turned.translate(-first.x, -first.y)
                leaving = gliders(placed.advance(_PASSAGE))
                if tuple(each.heading for each in leaving) == headings:
                    return without_gliders(placed), leaving
    raise ValueError(f"{part} cannot turn {heading} into {headings}")


def _leading(pattern: Pattern) -> Glider:
    return max(gliders(pattern), key=lambda each: each.x * each.heading[0])


def hilbert(order: int) -> list[tuple[int, int]]:
    """The points of Hilbert's curve, from (0, 0) to (2^order - 1, 0)."""
    if not order:
        return [(0, 0)]
    quarter, side = hilbert(order - 1), 1 << order - 1
    return [
        *((y, x) for x, y in quarter),
        *((x, y + side) for x, y in quarter),
        *((x + side, y + side) for x, y in quarter),
        *((2 * side - 1 - y, side - 1 - x) for x, y in quarter),
    ]


def snark_maze(order: int = 4, pitch: int = 30) -> Pattern:
    """Hilbert's curve, turned by 45° to lie along gliders' lanes, with a Snark at each bend."""
    points = [(pitch * (u + v), pitch * (u - v)) for u, v in hilbert(order)]
    headings = [((x2 - x) // pitch, (y2 - y) // pitch) for (x, y), (x2, y2) in pairwise(points)]
    track = Track("new-gun", headings[0])
    start, entry = track.glider, 8  # a Snark's glider starts that far from the bend
    for (x, y), (before, after) in zip(points[1:], pairwise(headings), strict=False):
        if before != after:
            track.reach(start.x + x - entry * before[0], start.y + y - entry * before[1])
            track.add("snark", after)
    track.reach(start.x + points[-1][0], start.y + points[-1][1])
    track.add("glider-eater")
    return track.pattern


def binary_counter(bits: int = 8, pitch: int = 26) -> Pattern:
    """A zigzag of semi-Snarks, each of which passes on every second glider."""
    track = Track("p60-glider-gun", _SOUTH_EAST)
    for bit in range(bits):
        before = track.glider
        track.add("semi-snark", _SOUTH_EAST if bit % 2 else _NORTH_EAST)
        track.reach(*before.flown(8)._replace(heading=track.glider.heading).flown(pitch - 8)[:2])
    return track.pattern
