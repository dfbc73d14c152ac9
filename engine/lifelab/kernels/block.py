"""HashLife's base case: 64 x 64 cells, run directly for up to 16 generations.

The block is laid out as a tile is, with a row to 64 bits, and so two rows to a vector. Its invalid
border widens by one cell each generation, which leaves the central leaf exact.

The block is double-buffered, so each generation overwrites the one before last. Where those two are
equal, the next generation is already in its buffer too. So empty space, still lifes and blinkers
are skipped, and only the band of active rows is computed.
"""

from lifelab.kernels.cells import either, load_planes, store_planes
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.generations import next_planes, row_signals, shown
from lifelab.kernels.language import (
    Vectors,
    any_bit,
    bit_count,
    i32,
    i64,
    inline,
    load64,
    load128,
    shuffle,
    splat,
    store128,
)
from lifelab.kernels.leaves import LEAF_PLANE_BYTES
from lifelab.kernels.plot import empty_row, outranking, plot_patch, state_at
from lifelab.kernels.store import BLOCK, CELLS, KEYS, children, join, leaf

BLOCK_FUEL = 6  # in inner nodes
ROW = 8
TWO_ROWS = 16
BLOCK_BYTES = 64 * ROW
BLOCK_PLANE_BYTES = BLOCK_BYTES + 2 * TWO_ROWS  # with empty rows between the planes
CENTRE_TOP = 16 * ROW
CENTRE_BOTTOM = 48 * ROW

EVEN_BUFFER = BLOCK + TWO_ROWS
ODD_BUFFER = EVEN_BUFFER + PLANES * BLOCK_PLANE_BYTES
CHANGES = ODD_BUFFER + PLANES * BLOCK_PLANE_BYTES  # the cells that differ from two generations ago


def evolve_leaves(nw: i32, ne: i32, sw: i32, se: i32, first: i32, end: i32, cells: i32) -> None:
    """Write the cells at the centre of four leaves, advanced from one generation to another."""
    lay_out(EVEN_BUFFER, BLOCK_PLANE_BYTES, nw, ne)
    lay_out(EVEN_BUFFER + 32 * ROW, BLOCK_PLANE_BYTES, sw, se)
    if first == end:
        cut_cells(EVEN_BUFFER + CENTRE_TOP, BLOCK_PLANE_BYTES, 16, cells)
        return
    top, bottom = 0, BLOCK_BYTES
    while top < bottom and is_empty(top):
        top += TWO_ROWS
    while top < bottom and is_empty(bottom - TWO_ROWS):
        bottom -= TWO_ROWS
    for plane in range(PLANES):
        for at in range(0, BLOCK_BYTES, TWO_ROWS):
            store128(ODD_BUFFER + plane * BLOCK_PLANE_BYTES + at, splat(0))
    source, target, generation = EVEN_BUFFER, ODD_BUFFER, first
    while generation < end and top < bottom:
        # The band spreads, but only as far as can still reach the centre.
        reach = ((end - generation) * ROW) & -TWO_ROWS
        top = top - TWO_ROWS if top > CENTRE_TOP - reach else CENTRE_TOP - reach
        bottom = bottom + TWO_ROWS if bottom < CENTRE_BOTTOM + reach else CENTRE_BOTTOM + reach
        step_rows(source, target, top, bottom, generation)
        source, target, generation = target, source, generation + 1
        if generation > first + 1:
            margin = 16 - (end - generation)
            columns = (splat(-1) >> (2 * margin)) << margin
            while top < bottom and not any_bit(load128(top + CHANGES) & columns):
                top += TWO_ROWS
            while top < bottom and not any_bit(load128(bottom + (CHANGES - TWO_ROWS)) & columns):
                bottom -= TWO_ROWS
    last = ODD_BUFFER if (end - first) & 1 else EVEN_BUFFER
    cut_cells(last + CENTRE_TOP, BLOCK_PLANE_BYTES, 16, cells)


@inline
def is_empty(rows: i32) -> i32:
    return not any_bit(either(load_planes(EVEN_BUFFER + rows, BLOCK_PLANE_BYTES)))


@inline
def step_rows(source: i32, target: i32, at: i32, end: i32, generation: i32) -> None:
    rows = block_sums(source + at, generation)
    above = between(block_sums(source + at - TWO_ROWS, generation), rows)
    while at < end:
        following = block_sums(source + at + TWO_ROWS, generation)
        below = between(rows, following)
        now = load_planes(source + at, BLOCK_PLANE_BYTES)
        old = load_planes(target + at, BLOCK_PLANE_BYTES)
        new = next_planes(now, above, rows, below, generation)
        store128(at + CHANGES, either([old[plane] ^ new[plane] for plane in range(PLANES)]))
        store_planes(target + at, BLOCK_PLANE_BYTES, new)
        above, rows, at = below, following, at + TWO_ROWS


@inline
def block_sums(rows: i32, generation: i32) -> Vectors:
    cells = shown(load_planes(rows, BLOCK_PLANE_BYTES), generation)
    return row_signals([each << 1 for each in cells], cells, [each >> 1 for each in cells])


@inline
def between(upper: Vectors, lower: Vectors) -> Vectors:
    """Of four rows, the sums of the middle two."""
    return [shuffle(upper[i], lower[i], (2, 3, 4, 5)) for i in range(len(upper))]


def lay_out(rows: i32, plane_bytes: i32, west: i32, east: i32) -> None:
    """Write two leaves side by side, as 32 rows."""
    for _ in range(PLANES):
        for at in range(0, LEAF_PLANE_BYTES, 16):
            left, right = load128(west + (CELLS + at)), load128(east + (CELLS + at))
            store128(rows + 2 * at, shuffle(left, right, (0, 4, 1, 5)))
            store128(rows + (2 * at + TWO_ROWS), shuffle(left, right, (2, 6, 3, 7)))
        rows, west, east = rows + plane_bytes, west + LEAF_PLANE_BYTES, east + LEAF_PLANE_BYTES


def cut_cells(rows: i32, plane_bytes: i32, column: i32, cells: i32) -> None:
    """Write a leaf's cells, which start at a column of 32 rows."""
    for _ in range(PLANES):
        for at in range(0, LEAF_PLANE_BYTES, 16):
            upper, lower = load128(rows + 2 * at), load128(rows + (2 * at + TWO_ROWS))
            store128(cells + at, shuffle(upper >> column, lower >> column, (0, 2, 4, 6)))
        rows, cells = rows + plane_bytes, cells + LEAF_PLANE_BYTES


@inline
def put_quarter(tile: i32, quarter: int) -> i32:
    cut_cells(tile + (quarter >> 1) * 32 * ROW, BLOCK_BYTES, (quarter & 1) * 32, KEYS)
    return leaf(KEYS)


@inline
def put_tile(tile: i32) -> i32:
    nw, ne, sw, se = [put_quarter(tile, quarter) for quarter in range(4)]
    return join(nw, ne, sw, se)


@inline
def get_tile(tile: i32, node: i32) -> None:
    nw, ne, sw, se = children(node)
    lay_out(tile, BLOCK_BYTES, nw, ne)
    lay_out(tile + 32 * ROW, BLOCK_BYTES, sw, se)


@inline
def count_leaf(node: i32) -> i64:
    total = i64(0)
    for at in range(CELLS, CELLS + LEAF_PLANE_BYTES, 8):
        live = i64(0)
        for plane in range(PLANES):
            live |= load64(node + (at + plane * LEAF_PLANE_BYTES))
        total += bit_count(live)
    return total


@inline
def leaf_state(node: i32) -> i32:
    """The state of highest rank in a leaf."""
    state, cells, at = 1, empty_row(), node + CELLS
    if PLANES > 1:
        while at < node + CELLS + LEAF_PLANE_BYTES:
            cells = outranking(cells, [load64(at + p * LEAF_PLANE_BYTES) for p in range(PLANES)])
            at += 8
        for step in range(6):
            cells = outranking(cells, [plane >> (1 << step) for plane in cells])
        state = state_at(cells, 0)
    return state


@inline
def plot_leaf(node: i32, column: i32, row: i32) -> None:
    plot_patch(node + CELLS, 4, LEAF_PLANE_BYTES, column, row)
