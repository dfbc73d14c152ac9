"""Cells of a byte each: their next state by a decision tree, and their way in and out of tiles.

A node of the tree is a word for each state: the address of a node or, at the last level, a state.
"""

from collections.abc import Sequence

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
    i32,
    i64,
    inline,
    load8,
    load32,
    load64,
    narrow,
    store8,
    store64,
    widen,
)
from lifelab.kernels.plot import SHRINK, plot_state
from lifelab.kernels.table import INPUTS, TREE

BIT_PLANE_BYTES = 512  # of a tile
EACH_BYTE = 0x0101010101010101


@inline
def next_states(rows: Sequence[i32], offsets: Sequence[int], count: int) -> Sequence[i32]:
    """What becomes of some cells side by side, whose walks share loads and overlap.

    Each of the three rows of their neighbourhood starts at an address plus a constant.
    """
    nodes = [TREE for _ in range(count)]
    for cell in INPUTS:
        states = [
            load8(rows[cell // 3] + (offsets[cell // 3] + cell % 3 + x)) for x in range(count)
        ]
        nodes = [load32(nodes[x] + (states[x] << 2)) for x in range(count)]
    return nodes


@inline
def nonempty(cells: i64) -> i64:
    """Of eight cells, 1 in the byte of each that is not empty."""
    return ((((cells & (127 * EACH_BYTE)) + 127 * EACH_BYTE) | cells) >> 7) & EACH_BYTE


@inline
def gathered(cells: i64) -> i64:
    """The lowest bits of eight bytes, side by side."""
    return ((cells & EACH_BYTE) * 0x0102040810204080) >> 56


def unpack(cells: i32, row_bytes: i32, tile: i32) -> None:
    """Write out a tile's cells."""
    at = 0
    while at < BIT_PLANE_BYTES:
        eight = i64(0)
        for plane in range(PLANES):
            copies = widen(load8(tile + at + plane * BIT_PLANE_BYTES)) * EACH_BYTE
            eight |= nonempty(copies & 0x8040201008040201) << plane
        store64(cells + (at >> 3) * row_bytes + (at & 7) * 8, eight)
        at += 1


def pack(cells: i32, row_bytes: i32, tile: i32) -> i32:
    """The reverse of `unpack`. Return whether the tile has any cells."""
    at, seen = 0, i64(0)
    while at < BIT_PLANE_BYTES:
        eight = load64(cells + (at >> 3) * row_bytes + (at & 7) * 8)
        for plane in range(PLANES):
            store8(tile + at + plane * BIT_PLANE_BYTES, narrow(gathered(eight >> plane)))
        at, seen = at + 1, seen | eight
    return seen != 0


def plot_cells(cells: i32, x: i32, end: i32, column: i32, row: i32) -> None:
    """Plot from x to `end` of a row of cells, whose first is at (column, row) on the map."""
    shrink = load32(SHRINK) if load32(SHRINK) < 30 else 30
    while x < end:
        if not load64(cells + x):
            x += 7
        elif load8(cells + x):  # of a block's cells in this row, the first will do
            plot_state(column + (x >> shrink), row, load8(cells + x))
            x |= (1 << shrink) - 1
        x += 1
