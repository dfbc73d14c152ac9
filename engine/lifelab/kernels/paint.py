"""Turning a map of cells into pixels."""

from lifelab.kernels.language import copy, export, i32, load8, load32, store8, store32

# For each column and each row of pixels there is its place on the map, or else one of these.
# Where two of them cross, the lower is drawn.
LINE = -1
MAJOR_LINE = -2
OUTSIDE = -3

# The colours of those three come just before those of the map's 256 values.
PALETTE = 12
COLUMNS = PALETTE + 4 * 256

BRIGHTEST = 255
FADE = 12  # the brightness that a trail loses in each frame


@export
def paint(pixels: i32, width: i32, height: i32, cells: i32, map_columns: i32) -> None:
    at, row_bytes = COLUMNS + 4 * width, 4 * width
    first, end = at, at + 4 * height
    while at < end:
        row = load32(at)
        if at > first and row == load32(at - 4):
            copy(pixels, pixels - row_bytes, row_bytes)
        elif row < 0:
            paint_gap(pixels, row_bytes, row)
        else:
            paint_cells(pixels, row_bytes, cells + row * map_columns)
        at, pixels = at + 4, pixels + row_bytes


def paint_cells(pixels: i32, row_bytes: i32, cells: i32) -> None:
    at = 0
    while at < row_bytes:
        column = load32(at + COLUMNS)
        value = column if column < 0 else load8(cells + column)
        store32(pixels + at, load32(PALETTE + 4 * value))
        at += 4


def paint_gap(pixels: i32, row_bytes: i32, gap: i32) -> None:
    at = 0
    while at < row_bytes:
        column = load32(at + COLUMNS)
        value = column if column < gap else gap
        store32(pixels + at, load32(PALETTE + 4 * value))
        at += 4


@export
def age(shades: i32, cells: i32, size: i32, elapsed: i32) -> None:
    """A live cell's shade is the number of frames that it has been in."""
    end = cells + size
    while cells < end:
        shade = load8(shades)
        older = shade + ((elapsed & (shade < BRIGHTEST)) | (shade == 0))
        store8(shades, older & -(load8(cells) != 0))
        shades, cells = shades + 1, cells + 1


@export
def trails(shades: i32, cells: i32, size: i32, elapsed: i32) -> None:
    """A live cell is at its brightest, and one that has died fades away."""
    end = cells + size
    while cells < end:
        shade = load8(shades)
        faded = shade - (FADE if elapsed else BRIGHTEST & -(shade == BRIGHTEST))
        store8(shades, (faded & -(faded > 0)) | -(load8(cells) != 0))
        shades, cells = shades + 1, cells + 1
