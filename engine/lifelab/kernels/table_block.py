"""Stands in for `block`: HashLife's base case for a decision tree.

A block is four leaves of 4 x 4 cells, run for up to two generations.
"""

from lifelab.kernels.language import (
    bit_count,
    fill,
    i32,
    i64,
    inline,
    load8,
    load32,
    load64,
    load128,
    shuffle,
    store8,
    store32,
    store128,
)
from lifelab.kernels.plot import SHRINK, higher_state
from lifelab.kernels.store import BLOCK, CELLS, KEYS, children, join, leaf
from lifelab.kernels.table_cells import next_states, nonempty, pack, plot_cells, unpack
from lifelab.kernels.table_leaves import CELL_BYTES, LEAF_SIDE

BLOCK_FUEL = 2  # in inner nodes
ROW = 2 * LEAF_SIDE
HALFWAY = BLOCK + ROW * ROW  # the block a generation on
TILE_ROW = 64


def evolve_leaves(nw: i32, ne: i32, sw: i32, se: i32, first: i32, end: i32, cells: i32) -> None:
    """Write the cells at the centre of four leaves, advanced from one generation to another."""
    lay_out(BLOCK, nw, ne)
    lay_out(BLOCK + LEAF_SIDE * ROW, sw, se)
    if first == end:
        cut_cells(BLOCK + 2 * ROW + 2, ROW, cells)
        return
    corner = BLOCK + ROW + 1
    if end - first == 2:
        step_square(BLOCK, HALFWAY, ROW, LEAF_SIDE + 2)
        corner = HALFWAY
    step_square(corner, cells, LEAF_SIDE, LEAF_SIDE)


@inline
def lay_out(rows: i32, west: i32, east: i32) -> None:
    """Write two leaves side by side."""
    left, right = load128(west + CELLS), load128(east + CELLS)
    store128(rows, shuffle(left, right, (0, 4, 1, 5)))
    store128(rows + 2 * ROW, shuffle(left, right, (2, 6, 3, 7)))


@inline
def step_square(corner: i32, target: i32, row_bytes: int, side: int) -> None:
    """Write the next states of a square whose neighbourhood has this corner."""
    end = corner + side * ROW
    while corner < end:
        states = next_states((corner, corner, corner), (0, ROW, 2 * ROW), side)
        for x in range(side):
            store8(target + x, states[x])
        corner, target = corner + ROW, target + row_bytes


@inline
def cut_cells(rows: i32, row_bytes: int, cells: i32) -> None:
    for y in range(LEAF_SIDE):
        store32(cells + y * LEAF_SIDE, load32(rows + y * row_bytes))


@inline
def quarter_of(cells: i32, half: i32, quarter: int) -> i32:
    return cells + half * ((quarter >> 1) * TILE_ROW + (quarter & 1))


def put_square(cells: i32, side: i32) -> i32:
    """The node for a square of an unpacked tile."""
    if side == LEAF_SIDE:
        cut_cells(cells, TILE_ROW, KEYS)
        return leaf(KEYS)
    half = side >> 1
    nw, ne, sw, se = [put_square(quarter_of(cells, half, at), half) for at in range(4)]
    return join(nw, ne, sw, se)


def get_square(cells: i32, side: i32, node: i32) -> None:
    if side == LEAF_SIDE:
        for y in range(LEAF_SIDE):
            store32(cells + y * TILE_ROW, load32(node + (CELLS + y * LEAF_SIDE)))
    elif node:
        half, quarters = side >> 1, children(node)
        for at in range(4):
            get_square(quarter_of(cells, half, at), half, quarters[at])


@inline
def put_tile(tile: i32) -> i32:
    unpack(BLOCK, TILE_ROW, tile)
    return put_square(BLOCK, TILE_ROW)


@inline
def get_tile(tile: i32, node: i32) -> None:
    fill(BLOCK, 0, TILE_ROW * TILE_ROW)
    get_square(BLOCK, TILE_ROW, node)
    pack(BLOCK, TILE_ROW, tile)


@inline
def count_leaf(node: i32) -> i64:
    upper, lower = load64(node + CELLS), load64(node + (CELLS + 8))
    return bit_count(nonempty(upper)) + bit_count(nonempty(lower))


@inline
def leaf_state(node: i32) -> i32:
    state, at = 0, node + CELLS
    while at < node + CELLS + CELL_BYTES:
        state, at = higher_state(state, load8(at)), at + 1
    return state


@inline
def plot_leaf(node: i32, column: i32, row: i32) -> None:
    for y in range(LEAF_SIDE):
        plot_cells(node + CELLS + y * LEAF_SIDE, 0, LEAF_SIDE, column, row + (y >> load32(SHRINK)))
