"""A neighbourhood as a square of weights. It may have a million, so they are handled as bytes."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, product
from math import isqrt
from typing import Any, NamedTuple

from lifelab.regex import regex
from lifelab.rule.lattice import Offset, Symmetry

# For the row dy of a named shape of radius r, the columns that it takes.
_SHAPES: dict[str, Callable[[int, int], list[range]]] = {
    "M": lambda r, dy: [_within(r)],
    "N": lambda r, dy: [_within(r - abs(dy))],
    "C": lambda r, dy: [_within(isqrt(r * r + r - dy * dy))],
    "2": lambda r, dy: [_within(isqrt(r * r - dy * dy))],
    "B": lambda r, dy: [_within(r)[(r + dy + 1) % 2 :: 2]],
    "D": lambda r, dy: [_within(r)[(r + dy) % 2 :: 2]],
    "+": lambda r, dy: [_within(0 if dy else r)],
    "X": lambda r, dy: [_only(dy), _only(-dy)],
    "*": lambda r, dy: _SHAPES["+"](r, dy) + _SHAPES["X"](r, dy),
    "#": lambda r, dy: [_within(r)] if abs(dy) == 1 else [_only(-1), _only(1)],
    "H": lambda r, dy: [range(max(-r, dy - r), min(r, dy + r) + 1)],
    "A": lambda r, dy: [*_SHAPES["+"](r, dy), _only(dy)],
    "3": lambda r, dy: [_only(max(dy, 0)) if dy else range(-r, 0)],
}
SHAPES = tuple(_SHAPES)
HEXAGONAL_SHAPES = "H", "A", "3"

_RUN = regex(r"(?s)\x01+|([^\0])\1*")


def _within(distance: int) -> range:
    return range(-distance, distance + 1)


def _only(column: int) -> range:
    return range(column, column + 1)


class Run(NamedTuple):
    """Neighbours of one weight in one row, from dx = `first` to `last`."""

    dy: int
    first: int
    last: int
    weight: int


@dataclass(frozen=True)
class Mask(Sequence[Offset]):
    """The neighbours as (dx, dy) in reading order, listed only when they are asked for."""

    square: bytes  # a signed weight for each cell of the least square that holds them; 0 at (0, 0)

    @classmethod
    def of(cls, square: bytes) -> "Mask":
        """From any square of weights, whose middle one is dropped."""
        side, middle = isqrt(len(square)), len(square) // 2
        square = square[:middle] + b"\0" + square[middle + 1 :]
        rows = [square[at : at + side] for at in range(0, len(square), side)]
        spare = min(
            side // 2 - 1,
            (len(square) - max(len(square.lstrip(b"\0")), len(square.rstrip(b"\0")))) // side,
            *(side - max(len(row.lstrip(b"\0")), len(row.rstrip(b"\0"))) for row in rows),
        )
        return cls(b"".join(row[spare : side - spare] for row in rows[spare : side - spare]))

    @classmethod
    def named(cls, shape: str, radius: int) -> "Mask":
        side = 2 * radius + 1
        square = bytearray(side * side)
        for dy in _within(radius):
            middle = len(square) // 2 + dy * side
            for dx in _SHAPES[shape](radius, dy):
                square[middle + dx.start : middle + dx.stop : dx.step] = b"\1" * len(dx)
        return cls.of(bytes(square))

    @property
    def side(self) -> int:
        return isqrt(len(self.square))

    @property
    def radius(self) -> int:
        return self.side // 2

    @cached_property
    def weights(self) -> Sequence[int]:
        """Those of the neighbours, in order."""
        return array("b", self.square.replace(b"\0", b""))

    @cached_property
    def is_weighted(self) -> bool:
        return self.square.count(1) < len(self)

    @cached_property
    def counts(self) -> range:
        """From the least that the live neighbours can weigh together to the most."""
        if not self.is_weighted:
            return range(len(self) + 1)
        positive = sum(self.square.translate(None, bytes(range(128, 256))))
        return range(sum(self.weights) - positive, positive + 1)

    @cached_property
    def stride(self) -> int:
        """2 if the rows have longer runs in every second cell, as a checkerboard's do. Else 1."""
        return 2 if self.edges(2) < self.edges(1) else 1

    def edges(self, stride: int) -> int:
        """How often the weight changes along the rows, between cells that are a stride apart."""
        side, gap = self.side, bytes(stride)
        rows = b"".join(self.square[at : at + side] + gap for at in range(0, side * side, side))
        weights = int.from_bytes(rows, "little")
        return len(rows) - (weights ^ (weights << 8 * stride)).to_bytes(len(rows)).count(0)

    def runs(self, stride: int = 1, middle: int = 0) -> Iterator[Run]:
        """The longest runs of every `stride`-th cell, were the middle cell of that weight."""
        side, radius, square = self.side, self.radius, bytearray(self.square)
        square[len(square) // 2] = middle % 256
        text = square.decode("latin-1")
        for row, phase in product(range(side), range(stride)):
            for run in _RUN.finditer(text[row * side + phase : (row + 1) * side : stride]):
                first, end = (phase - radius + stride * at for at in run.span())
                yield Run(row - radius, first, end - stride, (ord(run[0][0]) ^ 128) - 128)

    def is_kept_by(self, symmetry: Symmetry) -> bool:
        """Whether each row equals its image, which is a slice of the square in a wide margin."""
        side, radius, margin = self.side, self.radius, bytes(self.side)
        rows = [self.square[at : at + side] for at in range(0, len(self.square), side)]
        padded = margin.join([margin * 2 * side, *rows, margin * 2 * side])
        middle, step = len(padded) // 2, symmetry.a + 2 * side * symmetry.c
        for dy, row in enumerate(rows, -radius):
            x, y = symmetry(-radius, dy)
            start = middle + x + 2 * side * y
            if padded[start : start + side * step : step] != row:
                return False
        return True

    @cached_property
    def _offsets(self) -> tuple[Offset, ...]:
        span = _within(self.radius)
        return tuple((dx, dy) for dy, dx in compress(product(span, span), self.square))

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, index: Any) -> Any:
        return self._offsets[index]

    def __iter__(self) -> Iterator[Offset]:
        return iter(self._offsets)
