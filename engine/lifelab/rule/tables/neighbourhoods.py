"""The neighbourhoods that a table may have, and the symmetries that it may declare in each."""

from collections.abc import Mapping
from typing import NamedTuple

from lifelab.rule.lattice import HEXAGONAL, SQUARE, Lattice, Offset

CENTRE = (0, 0)
N, NE, E, SE = (0, -1), (1, -1), (1, 0), (1, 1)
S, SW, W, NW = (0, 1), (-1, 1), (-1, 0), (-1, -1)

PERMUTE = "permute"

Arrangement = tuple[int, ...]  # an order in which to read the neighbours


class Neighbourhood(NamedTuple):
    """`name` is Golly's, and `ring` has the neighbours in the order of a table's columns."""

    name: str
    ring: tuple[Offset, ...]
    symmetries: Mapping[str, tuple[int, bool]]  # how many turns each has, and whether it reflects
    lattice: Lattice = SQUARE

    def arrangements(self, symmetry: str) -> list[Arrangement]:
        """The orders in which a row is tried. Those of `permute` are too many to list."""
        turns, reflects = self.symmetries[symmetry]
        size = len(self.ring)
        return [
            tuple((start + direction * place) % size for place in range(size))
            for direction in ((1, -1) if reflects else (1,))
            for start in range(0, size, size // turns)
        ]


_ALWAYS = {"none": (1, False), PERMUTE: (1, False)}
_SQUARE = _ALWAYS | {
    "reflect_horizontal": (1, True),
    "rotate4": (4, False),
    "rotate4reflect": (4, True),
}

VON_NEUMANN = Neighbourhood("vonNeumann", (N, E, S, W), _SQUARE)
MOORE = Neighbourhood(
    "Moore",
    (N, NE, E, SE, S, SW, W, NW),
    _SQUARE | {"rotate8": (8, False), "rotate8reflect": (8, True)},
)
HEXAGONS = Neighbourhood(
    "hexagonal",
    (N, E, SE, S, W, NW),
    _ALWAYS | {f"rotate{n}": (n, False) for n in (2, 3, 6)} | {"rotate6reflect": (6, True)},
    HEXAGONAL,
)
ONE_DIMENSIONAL = Neighbourhood("oneDimensional", (W, E), _ALWAYS | {"reflect": (2, False)})

_BY_KEY = {each.name.lower(): each for each in (VON_NEUMANN, MOORE, HEXAGONS, ONE_DIMENSIONAL)} | {
    "neumann": VON_NEUMANN,
    "vn": VON_NEUMANN,
    "hex": HEXAGONS,
    "1d": ONE_DIMENSIONAL,
}


def named(name: str) -> Neighbourhood | None:
    """The neighbourhood of that name, whatever its case, spaces and punctuation."""
    return _BY_KEY.get("".join(filter(str.isalnum, name.lower())))
