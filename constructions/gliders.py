"""Finding the gliders in a pattern, and telling where they go."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lifelab import Pattern, library
from lifelab.quadtree import Box

Heading = tuple[int, int]


class Glider(NamedTuple):
    """A glider at one moment: the corner of its 3 x 3 box, and its phase from 0 to 3."""

    x: int
    y: int
    heading: Heading
    phase: int

    def pattern(self) -> Pattern:
        return _shape(self.heading, self.phase).translate(self.x, self.y)

    def flown(self, cells: int) -> "Glider":
        return self._replace(x=self.x + cells * self.heading[0], y=self.y + cells * self.heading[1])


def gliders(pattern: Pattern) -> list[Glider]:
    """Those that touch no other cell, from the top down."""
    cells, found = set(pattern), []
    for x, y in sorted({(x - dx, y) for x, y in cells for dx in range(3)}, key=lambda c: c[::-1]):
        around = frozenset(
            (i, j) for i in range(-1, 4) for j in range(-1, 4) if (x + i, y + j) in cells
        )
        if around in _shapes():
            found.append(Glider(x, y, *_shapes()[around]))
    return found


def without_gliders(pattern: Pattern) -> Pattern:
    return Pattern(set(pattern).difference(*(each.pattern() for each in gliders(pattern))))


def orientations(pattern: Pattern) -> Iterator[Pattern]:
    for turns in range(4):
        yield pattern.rotate(turns)
        yield pattern.rotate(turns).flip()


def box(pattern: Pattern) -> Box:
    assert pattern.bounds
    return pattern.bounds


def at_origin(pattern: Pattern) -> Pattern:
    return pattern.translate(-box(pattern).x, -box(pattern).y).replace(generation=0)


@cache
def _shape(heading: Heading, phase: int) -> Pattern:
    shape = at_origin(library.find("glider").pattern().advance(phase))
    shape = shape.flip("x") if heading[0] < 0 else shape
    return shape.flip("y") if heading[1] < 0 else shape


@cache
def _shapes() -> dict[frozenset[tuple[int, int]], tuple[Heading, int]]:
    kinds = [((dx, dy), phase) for dx in (1, -1) for dy in (1, -1) for phase in range(4)]
    return {frozenset(_shape(*kind)): kind for kind in kinds}
