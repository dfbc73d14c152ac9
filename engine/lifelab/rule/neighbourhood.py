"""Neighbourhoods as numbers, and the letters for their shapes.

A neighbourhood is nine bits. From the highest to the lowest they are NW N NE, W C E, SW S SE.
"""

from collections.abc import Iterable
from functools import cache

from lifelab.rule.lattice import HEXAGONAL, SQUARE, Offset

COUNT = 512
CENTRE = 1 << 4
BLOCK: tuple[Offset, ...] = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))

# The neighbours that count, by a rule's suffix: Moore, von Neumann and hexagonal.
NEIGHBOURS: dict[str, tuple[Offset, ...]] = {
    "": tuple(offset for offset in BLOCK if any(offset)),
    "V": tuple((dx, dy) for dx, dy in BLOCK if abs(dx) + abs(dy) == 1),
    "H": tuple((dx, dy) for dx, dy in BLOCK if dx + dy != 0),
}

# One arrangement for each letter, a row to three bits. Turning and reflecting it gives the others.
_HENSEL = {
    1: {"c": 0b001_000_000, "e": 0b010_000_000},
    2: {
        "a": 0b011_000_000,
        "c": 0b001_000_001,
        "e": 0b010_001_000,
        "i": 0b010_000_010,
        "k": 0b010_000_001,
        "n": 0b001_000_100,
    },
    3: {
        "a": 0b011_001_000,
        "c": 0b001_000_101,
        "e": 0b010_001_010,
        "i": 0b111_000_000,
        "j": 0b011_100_000,
        "k": 0b010_001_100,
        "n": 0b011_000_001,
        "q": 0b011_000_100,
        "r": 0b011_000_010,
        "y": 0b010_000_101,
    },
    4: {
        "a": 0b011_001_001,
        "c": 0b101_000_101,
        "e": 0b010_101_010,
        "i": 0b011_000_011,
        "j": 0b011_100_010,
        "k": 0b011_100_001,
        "n": 0b111_000_001,
        "q": 0b011_001_100,
        "r": 0b011_001_010,
        "t": 0b111_000_010,
        "w": 0b011_100_100,
        "y": 0b011_000_101,
        "z": 0b011_000_110,
    },
}
# Round a hexagon, neighbours are adjacent (ortho), one apart (meta) or evenly spaced (para).
_HEXAGONAL = {
    2: {"o": 0b110_000_000, "m": 0b100_001_000, "p": 0b100_000_001},
    3: {"o": 0b110_001_000, "m": 0b110_000_001, "p": 0b100_001_010},
}
_LETTERS = {"": _HENSEL, "H": _HEXAGONAL, "V": {}}


def number(live: Iterable[Offset]) -> int:
    return sum((CENTRE << 4) >> (3 * dy + dx + 4) for dx, dy in live)


BITS = {suffix: [number([at]) for at in offsets] for suffix, offsets in NEIGHBOURS.items()}


def live_offsets(neighbourhood: int) -> list[Offset]:
    return [offset for offset in BLOCK if neighbourhood & number([offset])]


@cache
def with_count(count: int, suffix: str) -> frozenset[int]:
    """The neighbourhoods that have a dead centre and that many live neighbours."""
    counted = number(NEIGHBOURS[suffix])
    return frozenset(
        n for n in range(COUNT) if not n & CENTRE and (n & counted).bit_count() == count
    )


@cache
def by_letter(count: int, suffix: str) -> dict[str, frozenset[int]]:
    """The neighbourhoods of each letter. Past half the neighbours, they are the negatives."""
    counted, total = number(NEIGHBOURS[suffix]), len(NEIGHBOURS[suffix])
    negative = counted if 2 * count > total else 0
    symmetries = (HEXAGONAL if suffix == "H" else SQUARE).symmetries

    def alike(arrangement: int) -> frozenset[int]:
        live = live_offsets(arrangement)
        images = {number(symmetry(*at) for at in live) ^ negative for symmetry in symmetries}
        return frozenset(n for n in with_count(count, suffix) if (n & counted) in images)

    letters = _LETTERS[suffix].get(min(count, total - count), {})
    return {letter: alike(arrangement) for letter, arrangement in letters.items()}
