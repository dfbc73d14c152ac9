r"""Turning a map of cells into hexagons.

A row of pixels runs between the centres of two rows of cells. Across the width of an upper cell, it
can meet only that cell and the two below it, and it meets them in the same way at every cell:

      |  upper  |
    ---\-------/---   So each row of pixels works out one cell's width of choices, the stencil,
        \     /       and repeats it. Where the edges are upright, it copies the row above.
    left \   / right
"""

from lifelab.kernels.language import (
    copy,
    export,
    i32,
    i64,
    inline,
    load8,
    load32,
    load64,
    narrow,
    store32,
    widen,
)
from lifelab.kernels.paint import COLUMNS, LINE, OUTSIDE, PALETTE

POINT = 32  # bits after the point, in a place on the map
ONE = 1 << POINT

# Where the first pixel's centre is, along row 0 and down the rows, and the step to the next.
FIRST_ACROSS = COLUMNS
STEP_ACROSS = COLUMNS + 8
FIRST_DOWN = COLUMNS + 16
STEP_DOWN = COLUMNS + 24
# The part of the map that is on the board.
BOARD_LEFT = COLUMNS + 32
BOARD_TOP = COLUMNS + 36
BOARD_RIGHT = COLUMNS + 40
BOARD_BOTTOM = COLUMNS + 44
# In whole pixels: the widths of a cell and a line, and how far into its column row 0 begins.
CELL_WIDTH = COLUMNS + 48
LINE_WIDTH = COLUMNS + 52
FIRST_COLUMN = COLUMNS + 56
FIRST_PHASE = COLUMNS + 60
# The values of the three cells that a stencil chooses from.
UPPER = COLUMNS + 64
LOWER_LEFT = UPPER + 4
LOWER_RIGHT = UPPER + 8
SCRATCH_BYTES = 16
STENCIL = UPPER + SCRATCH_BYTES  # for each pixel: one of those addresses, and its share of line

PIXEL = 256  # the unit of distances and of shares
CHANNELS = 0x00FF00FF


@export
def paint_bricks(pixels: i32, width: i32, height: i32, cells: i32, map_columns: i32) -> None:
    """Cells too small to have a shape are rectangles, in offset rows."""
    row_bytes, down, last = 4 * width, load64(FIRST_DOWN), -1
    end = pixels + row_bytes * height
    while pixels < end:
        row = narrow(down >> POINT)
        if row == last:
            copy(pixels, pixels - row_bytes, row_bytes)
        else:
            across = load64(FIRST_ACROSS) + (widen(row) << (POINT - 1))
            paint_brick_row(pixels, pixels + row_bytes, cells + row * map_columns, row, across)
        pixels, down, last = pixels + row_bytes, down + load64(STEP_DOWN), row


def paint_brick_row(pixels: i32, end: i32, cells: i32, row: i32, across: i64) -> None:
    step, left, right = load64(STEP_ACROSS), load32(BOARD_LEFT), end_of_board(row)
    while pixels < end:
        value = value_at(cells, narrow(across >> POINT), left, right)
        store32(pixels, load32(PALETTE + 4 * value))
        pixels, across = pixels + 4, across + step


@export
def paint_hexagons(pixels: i32, width: i32, height: i32, cells: i32, map_columns: i32) -> None:
    row_bytes, size, last = 4 * width, load32(CELL_WIDTH), -1
    end, down = pixels + row_bytes * height, load64(FIRST_DOWN) - ONE // 2
    apart = size * (3 * PIXEL // 4)
    upright = size * (PIXEL // 4) - line_reach()
    while pixels < end:
        row = narrow(down >> POINT)
        below = narrow(((down & (ONE - 1)) * widen(apart)) >> POINT)
        only_row = row if below <= upright else (row + 1 if apart - below <= upright else -1)
        if only_row >= 0 and only_row == last:
            copy(pixels, pixels - row_bytes, row_bytes)
        else:
            cut_stencil(below, apart - below)
            paint_hexagon_row(pixels, pixels + row_bytes, cells, map_columns, row)
        pixels, down, last = pixels + row_bytes, down + load64(STEP_DOWN), only_row


def cut_stencil(below: i32, above: i32) -> None:
    """The pixels lie `below` the upper centres and `above` the lower, measured to a sloping edge.

    A line of odd width is moved half a pixel, so that it is crisp where it is upright.
    """
    half = load32(CELL_WIDTH) * (PIXEL // 2)
    at, x = STENCIL, (0 if load32(LINE_WIDTH) & 1 else PIXEL // 2) - half
    while x < half:
        aside = larger(x, -x)
        upper, lower = distance(aside, below), distance(half - aside, above)
        store32(at, UPPER if upper <= lower else (LOWER_LEFT if x < 0 else LOWER_RIGHT))
        share = line_reach() - half + (upper if upper <= lower else lower)
        store32(at + 4, larger(share if share < PIXEL else PIXEL, 0) if line_reach() else 0)
        at, x = at + 8, x + PIXEL


def paint_hexagon_row(pixels: i32, end: i32, cells: i32, map_columns: i32, row: i32) -> None:
    size, upper = load32(CELL_WIDTH), cells + row * map_columns
    left, right, lower_right = load32(BOARD_LEFT), end_of_board(row), end_of_board(row + 1)
    column = load32(FIRST_COLUMN) + (row >> 1)
    at = STENCIL + 8 * (load32(FIRST_PHASE) + (row & 1) * (size >> 1))
    stencil_end = STENCIL + 8 * size
    while pixels < end:
        store32(UPPER, value_at(upper, column, left, right))
        store32(LOWER_LEFT, value_at(upper + map_columns, column, left, lower_right))
        store32(LOWER_RIGHT, value_at(upper + map_columns, column + 1, left, lower_right))
        while at < stencil_end and pixels < end:
            value, share = load32(load32(at)), load32(at + 4)
            colour = load32(PALETTE + 4 * value)
            if share and value != OUTSIDE:
                colour = blend(colour, load32(PALETTE + 4 * LINE), share)
            store32(pixels, colour)
            pixels, at = pixels + 4, at + 8
        column, at = column + 1, at - 8 * size


@inline
def line_reach() -> i32:
    """How near to an edge a pixel's centre must be to get some of the line."""
    return (load32(LINE_WIDTH) + 1) * (PIXEL // 2) if load32(LINE_WIDTH) else 0


@inline
def distance(aside: i32, sloping: i32) -> i32:
    """From a hexagon's centre, in a measure by which all of its edges are half its width away."""
    return larger(aside, (aside >> 1) + sloping)


@inline
def end_of_board(row: i32) -> i32:
    return load32(BOARD_RIGHT) if row >= load32(BOARD_TOP) and row < load32(BOARD_BOTTOM) else 0


@inline
def value_at(cells: i32, column: i32, left: i32, right: i32) -> i32:
    return load8(cells + column) if column >= left and column < right else OUTSIDE


@inline
def larger(first: i32, second: i32) -> i32:
    return first if first > second else second


@inline
def blend(colour: i32, line: i32, share: i32) -> i32:
    """Two channels at a time."""
    even = (colour & CHANNELS) * (PIXEL - share) + (line & CHANNELS) * share
    odd = ((colour >> 8) & CHANNELS) * (PIXEL - share) + ((line >> 8) & CHANNELS) * share
    return ((even >> 8) & CHANNELS) | (((odd >> 8) & CHANNELS) << 8)
