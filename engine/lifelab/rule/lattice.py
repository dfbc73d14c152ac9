"""The square and the hexagonal lattice, and their turns and reflections.

Hexagons have the coordinates of squares, as in Golly: each row is drawn half a cell to the left of
the one above it, so a cell touches all but the north-east and south-west of its eight neighbours.
"""

from typing import NamedTuple

Offset = tuple[int, int]


class Symmetry(NamedTuple):
    """A turn or a reflection about the origin: (x, y) goes to (ax + by, cx + dy)."""

    a: int
    b: int
    c: int
    d: int

    def __call__(self, x: int, y: int) -> Offset:
        return self.a * x + self.b * y, self.c * x + self.d * y

    def then(self, second: "Symmetry") -> "Symmetry":
        (a, c), (b, d) = second(self.a, self.c), second(self.b, self.d)
        return Symmetry(a, b, c, d)


IDENTITY = Symmetry(1, 0, 0, 1)


class Lattice(NamedTuple):
    """`turn` is the least clockwise turn. `mirror` swaps left and right, as the cells are drawn."""

    name: str
    turn: Symmetry
    mirror: Symmetry

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The turns, clockwise from the identity, and then each of them mirrored."""
        turns = [IDENTITY]
        while (turned := turns[-1].then(self.turn)) != IDENTITY:
            turns.append(turned)
        return (*turns, *(turn.then(self.mirror) for turn in turns))


SQUARE = Lattice("square", Symmetry(0, -1, 1, 0), Symmetry(-1, 0, 0, 1))
HEXAGONAL = Lattice("hexagonal", Symmetry(1, -1, 1, 0), Symmetry(-1, 1, 0, 1))
