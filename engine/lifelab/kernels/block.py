"""HashLife's base case: 64 x 64 cells, run directly for up to 16 generations.

The block is laid out as a tile is, with a row to 64 bits, and so two rows to a vector. Its border
goes wrong by one cell each generation, which leaves the central leaf exact.
"""

from lifelab.kernels.adder import row_sums
from lifelab.kernels.cells import alive, either, load_planes, next_planes, store_planes
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import Vectors, any_bit, i32, inline, load128, shuffle, store128
from lifelab.kernels.store import BLOCK, CELLS, LEAF_PLANE_BYTES, draft, leaf

ROW = 8
TWO_ROWS = 16
BLOCK_BYTES = 64 * ROW
BLOCK_PLANE_BYTES = BLOCK_BYTES + 2 * TWO_ROWS  # with empty rows between the planes
FIRST_ROW = BLOCK + TWO_ROWS
CENTRE_TOP = FIRST_ROW + 16 * ROW
CENTRE_BOTTOM = FIRST_ROW + 48 * ROW


def evolve_leaves(nw: i32, ne: i32, sw: i32, se: i32, generation: i32, end: i32) -> i32:
    """The leaf at the centre of four, advanced from one generation to another."""
    lay_out(FIRST_ROW, BLOCK_PLANE_BYTES, nw, ne)
    lay_out(FIRST_ROW + 32 * ROW, BLOCK_PLANE_BYTES, sw, se)
    top, bottom = FIRST_ROW, FIRST_ROW + BLOCK_BYTES
    while generation < end:
        while top < bottom and is_empty(top):
            top += TWO_ROWS
        if top >= bottom:
            return 0
        while is_empty(bottom - TWO_ROWS):
            bottom -= TWO_ROWS
        # Only rows that are next to a live one, and that can still reach the centre, matter.
        reach = (end - generation) * ROW & -TWO_ROWS
        top = top - TWO_ROWS if top > CENTRE_TOP - reach else CENTRE_TOP - reach
        bottom = bottom + TWO_ROWS if bottom < CENTRE_BOTTOM + reach else CENTRE_BOTTOM + reach
        step_rows(top, bottom, generation)
        generation += 1
    return cut_leaf(CENTRE_TOP, BLOCK_PLANE_BYTES, 16)


@inline
def is_empty(rows: i32) -> i32:
    return not any_bit(either(load_planes(rows, BLOCK_PLANE_BYTES)))


@inline
def step_rows(at: i32, end: i32, generation: i32) -> None:
    rows = block_sums(at, generation)
    above = between(block_sums(at - TWO_ROWS, generation), rows)
    while at < end:
        following = block_sums(at + TWO_ROWS, generation)
        below = between(rows, following)
        planes = next_planes(load_planes(at, BLOCK_PLANE_BYTES), above, rows, below, generation)
        store_planes(at, BLOCK_PLANE_BYTES, planes)
        above, rows, at = below, following, at + TWO_ROWS


@inline
def block_sums(rows: i32, generation: i32) -> Vectors:
    cells = alive(load_planes(rows, BLOCK_PLANE_BYTES), generation)
    return row_sums(cells << 1, cells, cells >> 1)


@inline
def between(upper: Vectors, lower: Vectors) -> Vectors:
    """Of four rows, the sums of the middle two."""
    return [shuffle(upper[i], lower[i], (2, 3, 4, 5)) for i in range(7)]


def lay_out(rows: i32, plane_bytes: i32, west: i32, east: i32) -> None:
    """Write two leaves side by side, as 32 rows."""
    for _ in range(PLANES):
        for at in range(0, LEAF_PLANE_BYTES, 16):
            left, right = load128(west + (CELLS + at)), load128(east + (CELLS + at))
            store128(rows + 2 * at, shuffle(left, right, (0, 4, 1, 5)))
            store128(rows + (2 * at + TWO_ROWS), shuffle(left, right, (2, 6, 3, 7)))
        rows, west, east = rows + plane_bytes, west + LEAF_PLANE_BYTES, east + LEAF_PLANE_BYTES


def cut_leaf(rows: i32, plane_bytes: i32, column: i32) -> i32:
    """The leaf that starts at a column of 32 rows."""
    cells = draft()
    for _ in range(PLANES):
        for at in range(0, LEAF_PLANE_BYTES, 16):
            upper, lower = load128(rows + 2 * at), load128(rows + (2 * at + TWO_ROWS))
            store128(cells + at, shuffle(upper >> column, lower >> column, (0, 2, 4, 6)))
        rows, cells = rows + plane_bytes, cells + LEAF_PLANE_BYTES
    return leaf()
