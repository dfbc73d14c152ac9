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
from lifelab.kernels.plot import MAP, MAP_COLUMNS, SHRINK, mark, on_map
from lifelab.kernels.table import INPUTS, TREE

BIT_PLANE_BYTES = 512  # of a tile
BIT_ROW_BYTES = 8
EACH_BYTE = 0x0101010101010101


@inline
def next_state(rows: Sequence[i32], offsets: Sequence[int]) -> i32:
    """What becomes of the centre of 3 x 3 cells. Each row starts at an address plus a constant."""
    node = TREE
    for cell in INPUTS:
        node = load32(node + (load8(rows[cell // 3] + (offsets[cell // 3] + cell % 3)) << 2))
    return node


@inline
def nonempty(cells: i64) -> i64:
    """Of eight cells, 1 in the byte of each that is not empty."""
    return ((((cells & (127 * EACH_BYTE)) + 127 * EACH_BYTE) | cells) >> 7) & EACH_BYTE


@inline
def gathered(cells: i64) -> i64:
    """The lowest bits of eight bytes, side by side."""
    return ((cells & EACH_BYTE) * 0x0102040810204080) >> 56


def unpack(cells: i32, row_bytes: i32, bits: i32, side: i32) -> None:
    """Write out a square of a tile's cells. `bits` is its corner in the tile's first plane."""
    end = bits + side * BIT_ROW_BYTES
    while bits < end:
        x = 0
        while x < side:
            eight = i64(0)
            for plane in range(PLANES):
                copies = widen(load8(bits + (x >> 3) + plane * BIT_PLANE_BYTES)) * EACH_BYTE
                eight |= nonempty(copies & 0x8040201008040201) << plane
            store64(cells + x, eight)
            x += 8
        cells, bits = cells + row_bytes, bits + BIT_ROW_BYTES


def pack(cells: i32, row_bytes: i32, bits: i32, side: i32) -> i32:
    """The reverse of `unpack`. Return whether the square has any cells."""
    end, seen = bits + side * BIT_ROW_BYTES, i64(0)
    while bits < end:
        x = 0
        while x < side:
            eight = load64(cells + x)
            for plane in range(PLANES):
                store8(bits + (x >> 3) + plane * BIT_PLANE_BYTES, narrow(gathered(eight >> plane)))
            x, seen = x + 8, seen | eight
        cells, bits = cells + row_bytes, bits + BIT_ROW_BYTES
    return seen != 0


def plot_cells(cells: i32, x: i32, end: i32, column: i32, row: i32) -> None:
    """Plot from x to `end` of a row of cells, whose first is at (column, row) on the map."""
    shrink = load32(SHRINK) if load32(SHRINK) < 30 else 30
    while x < end:
        if not load64(cells + x):
            x += 7
        elif load8(cells + x) and shrink:
            mark(column + (x >> shrink), row)
            x |= (1 << shrink) - 1
        elif shrink == 0 and on_map(column + x, row, 1):
            store8(load32(MAP) + row * load32(MAP_COLUMNS) + column + x, load8(cells + x))
        x += 1
