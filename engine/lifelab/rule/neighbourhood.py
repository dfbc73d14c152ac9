"""Neighbourhoods as numbers, and Hensel's letters for their shapes.

A neighbourhood is nine bits. From the highest to the lowest they are NW N NE, W C E, SW S SE.
"""

from collections.abc import Iterable
from functools import cache

Offset = tuple[int, int]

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
_ARRANGEMENTS = {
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


def number(live: Iterable[Offset]) -> int:
    return sum((CENTRE << 4) >> (3 * dy + dx + 4) for dx, dy in live)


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
def by_letter(count: int) -> dict[str, frozenset[int]]:
    """The neighbourhoods of each letter. Those of 5 to 7 are the negatives of 3 to 1."""
    negative = number(NEIGHBOURS[""]) if count > 4 else 0
    return {
        letter: frozenset(image ^ negative for image in _images(arrangement))
        for letter, arrangement in _ARRANGEMENTS.get(min(count, 8 - count), {}).items()
    }


def _images(neighbourhood: int) -> list[int]:
    live = live_offsets(neighbourhood)
    return [
        number((across * dx, down * dy) for dx, dy in cells)
        for cells in (live, [(dy, dx) for dx, dy in live])
        for across in (1, -1)
        for down in (1, -1)
    ]
