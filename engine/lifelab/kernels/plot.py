"""Turning bits into a map with one byte for each cell or, zoomed out, each block of cells."""

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
    export,
    fill,
    i32,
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
def mark(column: i32, row: i32) -> None:
    if on_map(column, row, 1):
        store8(load32(MAP) + row * load32(MAP_COLUMNS) + column, 1)


def plot_patch(cells: i32, row_bytes: i32, plane_bytes: i32, column: i32, row: i32) -> None:
    """Plot 32 x 32 cells. A cell gives its state, and a block gives 1 if anything lives in it."""
    shrink = load32(SHRINK) if load32(SHRINK) < PATCH_LEVEL else PATCH_LEVEL
    plane = 0
    while plane < PLANES:
        y, live = 0, 0
        while y < PATCH_SIDE:
            live |= load32(cells + plane * plane_bytes + y * row_bytes)
            y += 1
            if (y & ((1 << shrink) - 1)) == 0:
                plot_row(
                    live, shrink, column, row + ((y - 1) >> shrink), 1 if shrink else 1 << plane
                )
                live = 0
        plane += 1


@inline
def plot_row(live: i32, shrink: i32, column: i32, row: i32, value: i32) -> None:
    if live and row >= 0 and row < load32(MAP_ROWS):
        columns = load32(MAP_COLUMNS)
        start, left = load32(MAP) + row * columns, widen(live)
        # Gather each block's cells in its first bit, so that one iteration of the loop plots it.
        for step in range(PATCH_LEVEL):
            if step < shrink:
                left = (left | (left >> (1 << step))) & (EVERY_BIT // (2 ** (2 << step) - 1))
        while left:
            at = column + (narrow(trailing_zeros(left)) >> shrink)
            if at >= 0 and at < columns:
                store8(start + at, load8(start + at) | value)
            left &= left - 1
