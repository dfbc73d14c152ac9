"""Stands in for `block`: HashLife's base case for a decision tree.

Four leaves are laid out as one block, and double-buffered, so each generation overwrites the one
before last. A cell whose neighbourhood is as it was two generations ago already has its next state
there. So a bitmap records which cells changed, and the tree is walked only next to those, and only
in the light cone of the central leaf.
"""

from lifelab.kernels.language import (
    bit_count,
    copy,
    export,
    i32,
    i64,
    inline,
    load8,
    load32,
    load64,
    narrow,
    store8,
    store64,
    trailing_zeros,
    widen,
)
from lifelab.kernels.plot import SHRINK
from lifelab.kernels.store import BLOCK, CELLS, children, draft, join, leaf
from lifelab.kernels.table import SEES_CORNERS
from lifelab.kernels.table_cells import (
    BIT_ROW_BYTES,
    gathered,
    next_state,
    nonempty,
    pack,
    plot_cells,
    unpack,
)
from lifelab.kernels.table_leaves import CELL_BYTES, LEAF_SIDE

SIDE = 2 * LEAF_SIDE
AREA = SIDE * SIDE
CENTRE = (SIDE + 1) * LEAF_SIDE // 2
BITMAP_BYTES = AREA // 8

EVEN_CELLS = BLOCK
ODD_CELLS = EVEN_CELLS + AREA
CHANGED = ODD_CELLS + AREA + 8  # a bitmap, between two empty words
ACTIVE = CHANGED + BITMAP_BYTES + 8
CONES = ACTIVE + BITMAP_BYTES  # bitmaps of the cells within 0, 1, 2... steps of the central leaf


@export
def draw_cones() -> None:
    for y in range(LEAF_SIDE):
        first = CENTRE + y * SIDE
        at = CONES + (first >> 6 << 3)
        store64(at, load64(at) | (i64(2**LEAF_SIDE - 1) << widen(first & 63)))
    cone = CONES
    while cone < CONES + (LEAF_SIDE // 2 - 1) * BITMAP_BYTES:
        copy(CHANGED, cone, BITMAP_BYTES)
        spread()
        cone += BITMAP_BYTES
        copy(cone, ACTIVE, BITMAP_BYTES)


def evolve_leaves(nw: i32, ne: i32, sw: i32, se: i32, first: i32, end: i32) -> i32:
    """The leaf at the centre of four, advanced from one generation to another."""
    lay_out(0, nw, ne)
    lay_out(AREA // 2, sw, se)
    source, target, left = EVEN_CELLS, ODD_CELLS, end - first
    if left:
        find_cells()
    while left > 0:
        left -= 1
        spread()
        step_cells(source, target, CONES + left * BITMAP_BYTES)
        source, target = target, source
    cells = draft()
    for y in range(LEAF_SIDE):
        for x in range(0, LEAF_SIDE, 8):
            store64(cells + (y * LEAF_SIDE + x), load64(source + (CENTRE + y * SIDE + x)))
    return leaf()


def lay_out(rows: i32, west: i32, east: i32) -> None:
    """Write two leaves side by side, in both buffers."""
    for y in range(LEAF_SIDE):
        for x in range(0, SIDE, 8):
            cells = load64((west, east)[x // LEAF_SIDE] + (CELLS + y * LEAF_SIDE + x % LEAF_SIDE))
            store64(rows + (EVEN_CELLS + y * SIDE + x), cells)
            store64(rows + (ODD_CELLS + y * SIDE + x), cells)


def find_cells() -> None:
    """Empty space is stable, so at first it is the other cells that count as changed."""
    at = 0
    while at < BITMAP_BYTES:
        for byte in range(8):
            cells = load64(8 * at + (EVEN_CELLS + 8 * byte))
            store8(at + (CHANGED + byte), narrow(gathered(nonempty(cells))))
        at += 8


def spread() -> None:
    """Make active the cells that changed, and their neighbours."""
    for at in range(0, BITMAP_BYTES, 8):
        cells = load64(CHANGED + at)
        column = cells | load64(CHANGED + at - SIDE // 8) | load64(CHANGED + at + SIDE // 8)
        wide = column if SEES_CORNERS else cells
        store64(ACTIVE + at, column | (wide << 1) | (wide >> 1))


def step_cells(source: i32, target: i32, cone: i32) -> None:
    at = 0
    while at < BITMAP_BYTES:
        active, changed = load64(at + ACTIVE) & load64(cone + at), i64(0)
        while active:
            bit = trailing_zeros(active)
            cell = narrow(bit)
            corner = source + cell - (SIDE + 1)
            state = next_state((corner, corner, corner), (0, SIDE, 2 * SIDE))
            changed |= widen(state != load8(target + cell)) << bit
            store8(target + cell, state)
            active &= active - 1
        store64(at + CHANGED, changed)
        at, source, target = at + 8, source + 64, target + 64


@inline
def quarter_bits(bits: i32, half: i32, quarter: int) -> i32:
    return bits + (quarter >> 1) * half * BIT_ROW_BYTES + (quarter & 1) * (half >> 3)


def put_square(bits: i32, side: i32) -> i32:
    """The node for a square of a tile's cells."""
    if side == LEAF_SIDE:
        unpack(draft(), LEAF_SIDE, bits, LEAF_SIDE)
        return leaf()
    half = side >> 1
    nw, ne, sw, se = [put_square(quarter_bits(bits, half, at), half) for at in range(4)]
    return join(nw, ne, sw, se)


def get_square(bits: i32, side: i32, node: i32) -> None:
    if side == LEAF_SIDE:
        pack(node + CELLS, LEAF_SIDE, bits, LEAF_SIDE)
        return
    half, quarters = side >> 1, children(node)
    for at in range(4):
        get_square(quarter_bits(bits, half, at), half, quarters[at])


@inline
def put_tile(tile: i32) -> i32:
    return put_square(tile, 64)


@inline
def get_tile(tile: i32, node: i32) -> None:
    get_square(tile, 64, node)


@inline
def count_leaf(node: i32) -> i64:
    total = i64(0)
    for at in range(CELLS, CELLS + CELL_BYTES, 8):
        total += bit_count(nonempty(load64(node + at)))
    return total


def plot_leaf(node: i32, column: i32, row: i32) -> None:
    y = 0
    while y < LEAF_SIDE:
        plot_cells(node + CELLS + y * LEAF_SIDE, 0, LEAF_SIDE, column, row + (y >> load32(SHRINK)))
        y += 1
