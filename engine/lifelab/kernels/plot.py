"""Turning bits into a map with one byte for each cell or, zoomed out, each block of cells."""

from collections.abc import Sequence

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
    export,
    fill,
    i32,
    i64,
    inline,
    load8,
    load32,
    narrow,
    store8,
    store32,
    trailing_zeros,
    widen,
)

# The first 4 KiB of the memory belong to the universe. These say where the map is, and its shape.
MAP = 4096
MAP_COLUMNS = MAP + 4
MAP_ROWS = MAP + 8
SHRINK = MAP + 12  # a byte of the map stands for 2^shrink x 2^shrink cells

PATCH_LEVEL = 5
PATCH_SIDE = 1 << PATCH_LEVEL
EVERY_BIT = 2**PATCH_SIDE - 1


@export
def clear_map(address: i32, columns: i32, rows: i32, shrink: i32) -> None:
    store32(MAP, address)
    store32(MAP_COLUMNS, columns)
    store32(MAP_ROWS, rows)
    store32(SHRINK, shrink)
    fill(address, 0, columns * rows)


@inline
def on_map(column: i32, row: i32, side: i32) -> i32:
    """Whether any of a square of bytes is on the map."""
    return (
        column + side > 0
        and row + side > 0
        and column < load32(MAP_COLUMNS)
        and row < load32(MAP_ROWS)
    )


@inline
def plot_state(column: i32, row: i32, state: i32) -> None:
    if on_map(column, row, 1):
        address = load32(MAP) + row * load32(MAP_COLUMNS) + column
        store8(address, higher_state(load8(address), state))


def plot_patch(cells: i32, row_bytes: i32, plane_bytes: i32, column: i32, row: i32) -> None:
    """Plot 32 x 32 cells. A block gives the state of highest `rank` among its cells."""
    shrink = load32(SHRINK) if load32(SHRINK) < PATCH_LEVEL else PATCH_LEVEL
    y, band = 0, empty_row()
    while y < PATCH_SIDE:
        band = outranking(band, [widen(load32(cells + p * plane_bytes)) for p in range(PLANES)])
        y, cells = y + 1, cells + row_bytes
        if (y & ((1 << shrink) - 1)) == 0:
            plot_row(band, shrink, column, row + ((y - 1) >> shrink))
            band = empty_row()


@inline
def empty_row() -> Sequence[i64]:
    return [i64(0) for _ in range(PLANES)]


@inline
def rank(state: i32) -> i32:
    """State 1 is seen first, then the odd states, which in History are the living."""
    return (state != 0) + (state & 1) + (state == 1)


@inline
def higher_state(first: i32, second: i32) -> i32:
    return first | second if PLANES == 1 else second if rank(second) > rank(first) else first


@inline
def state_at(planes: Sequence[i64], bit: i64) -> i32:
    state = 0
    for plane in range(PLANES):
        state |= (narrow(planes[plane] >> bit) & 1) << plane
    return state


@inline
def outranking(first: Sequence[i64], second: Sequence[i64]) -> Sequence[i64]:
    """For each cell of two rows of bit planes, the state of higher `rank`."""
    if PLANES == 1:
        return [first[0] | second[0]]
    is_one = second[0] & ~in_any_plane(second, 1)
    wins = ~in_any_plane(first, 0) | (second[0] & ~first[0]) | is_one
    return [(second[p] & wins) | (first[p] & ~wins) for p in range(PLANES)]


@inline
def in_any_plane(planes: Sequence[i64], lowest: int) -> i64:
    cells = planes[lowest]
    for plane in range(lowest + 1, PLANES):
        cells |= planes[plane]
    return cells


@inline
def plot_row(planes: Sequence[i64], shrink: i32, column: i32, row: i32) -> None:
    if in_any_plane(planes, 0) and row >= 0 and row < load32(MAP_ROWS):
        columns, blocks = load32(MAP_COLUMNS), planes
        start = load32(MAP) + row * columns
        # Gather each block's cells in its first bit, so that one iteration of the loop plots it.
        for step in range(PATCH_LEVEL):
            if step < shrink:
                blocks = outranking(blocks, [plane >> (1 << step) for plane in blocks])
                blocks = [plane & (EVERY_BIT // (2 ** (2 << step) - 1)) for plane in blocks]
        left = in_any_plane(blocks, 0)
        while left:
            bit = trailing_zeros(left)
            at = column + (narrow(bit) >> shrink)
            if at >= 0 and at < columns:
                plot_block(start + at, blocks, bit)
            left &= left - 1


@inline
def plot_block(address: i32, planes: Sequence[i64], bit: i64) -> None:
    if PLANES == 1:
        store8(address, 1)
    else:
        store8(address, higher_state(load8(address), state_at(planes, bit)))
