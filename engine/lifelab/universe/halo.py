"""Where each cell of a board's halo comes from."""

from collections.abc import Iterator
from typing import NamedTuple

from lifelab.quadtree import Box
from lifelab.rule import Grid


class Run(NamedTuple):
    """Evenly spaced bits to copy, numbered from the board's first cell."""

    target: int
    target_step: int
    source: int
    source_step: int
    length: int


def runs(grid: Grid, box: Box, row_bits: int) -> Iterator[Run]:
    """The halo of the part of a grid that is in memory. Cells that no run covers stay dead."""

    def bit(x: int, y: int) -> int:
        return (y - box.y) * row_bits + x - box.x

    def side(x: int, y: int, dx: int, dy: int, length: int) -> Iterator[Run]:
        span = length - 1
        first, last = grid.seen_at(x, y), grid.seen_at(x + span * dx, y + span * dy)
        if not (first and last and box.contains(*first)):
            return
        second = grid.seen_at(x + dx, y + dy) if span else first
        step = bit(*second) - bit(*first) if second else 0
        if bit(*last) == bit(*first) + span * step:
            yield Run(bit(x, y), dy * row_bits + dx, bit(*first), step, length)
        else:  # a shifted edge wraps round somewhere along here
            half = length // 2
            yield from side(x, y, dx, dy, half)
            yield from side(x + half * dx, y + half * dy, dx, dy, length - half)

    for y in box.y - 1, box.bottom:
        yield from side(box.x, y, 1, 0, box.width)
    for x in box.x - 1, box.right:
        yield from side(x, box.y, 0, 1, box.height)
        for y in box.y - 1, box.bottom:
            yield from side(x, y, 0, 0, 1)
