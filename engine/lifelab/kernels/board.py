"""A bounded board, at one bit a cell.

Each row is a whole number of 128-cell strips, and then a gap. The gaps, and a spare row above and
below, hold the halo: the ring of ghost cells one step off the board. Topologies differ only in how
the halo is filled before each generation. An unfilled halo is a dead border.
"""

from lifelab.kernels.cells import either, load_planes, store_planes
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.generations import next_planes, row_signals, shown
from lifelab.kernels.language import (
    Vectors,
    and_not,
    any_bit,
    bit_count,
    copy,
    export,
    fill,
    i32,
    i64,
    inline,
    load8,
    load32,
    load64,
    load128,
    narrow,
    splat,
    store8,
    store32,
    store64,
    v128,
    widen,
)
from lifelab.kernels.plot import PATCH_LEVEL, PATCH_SIDE, SHRINK, plot_patch

# What the universe writes at the start of the memory. A buffer's address is that of its first cell.
PADDING = 0  # the bits of a row's last strip that are off the board
HEIGHT = 16
ROW_BYTES = 20
PLANE_BYTES = 24
CURRENT = 28
NEXT = 32
SNAPSHOT = 36
HALO_END = 40
HALO = 8192  # runs of bits to copy: target, its step, source, its step, and how many
RUN_BYTES = 20

STRIP_BYTES = 16
BAND_ROWS = 64  # swept strip by strip, while they are in the cache
CHECK_EVERY = 32  # generations between comparisons with the snapshot

TILE_SIDE = 64
TILE_PLANE_BYTES = 512
PLACED_TILE_BYTES = 8 + PLANES * TILE_PLANE_BYTES  # its column, its row, and its planes


@export
def run(generations: i32, parity: i32) -> i32:
    """Advance, and return the generations done: fewer than asked if the snapshot recurs."""
    done, repeated = 0, 0
    while done < generations and not repeated:
        source, target = load32(CURRENT), load32(NEXT)
        for plane in range(PLANES):
            fill_halo(source + plane * load32(PLANE_BYTES))
        sweep(source, target, parity + done)
        store32(CURRENT, target)
        store32(NEXT, source)
        done += 1
        repeated = (done & (CHECK_EVERY - 1)) == 0 and matches_snapshot()
    # Counting and drawing read whole tiles, so they must not find the halo under the last row.
    for plane in range(PLANES):
        fill(load32(CURRENT) + plane * load32(PLANE_BYTES) + board_bytes(), 0, load32(ROW_BYTES))
    return done


@inline
def board_bytes() -> i32:
    return load32(HEIGHT) * load32(ROW_BYTES)


def sweep(source: i32, target: i32, generation: i32) -> None:
    row_bytes, end = load32(ROW_BYTES), board_bytes()
    last_strip = row_bytes - 2 * STRIP_BYTES
    top = 0
    while top < end:
        size = BAND_ROWS * row_bytes if top + BAND_ROWS * row_bytes < end else end - top
        at = top
        while at <= top + last_strip:
            padding = load128(PADDING) if at == top + last_strip else splat(0)
            sweep_strip(source + at, target + at, size, padding, generation)
            at += STRIP_BYTES
        top += size


def sweep_strip(source: i32, target: i32, size: i32, padding: v128, generation: i32) -> None:
    row_bytes, plane_bytes, end = load32(ROW_BYTES), load32(PLANE_BYTES), source + size
    above = strip_sums(source - row_bytes, plane_bytes, generation)
    row = strip_sums(source, plane_bytes, generation)
    while source < end:
        below = strip_sums(source + row_bytes, plane_bytes, generation)
        planes = next_planes(load_planes(source, plane_bytes), above, row, below, generation)
        store_planes(target, plane_bytes, [and_not(plane, padding) for plane in planes])
        above, row = row, below
        source, target = source + row_bytes, target + row_bytes


@inline
def strip_sums(address: i32, plane_bytes: i32, generation: i32) -> Vectors:
    """Shifts stop at a lane's end, so the bits that cross come from a load one byte away."""
    before, cells, after = [
        shown(load_planes(address + byte, plane_bytes), generation) for byte in (-1, 0, 1)
    ]
    west = [(cells[i] << 1) | (before[i] >> 7) for i in range(len(cells))]
    east = [(cells[i] >> 1) | (after[i] << 7) for i in range(len(cells))]
    return row_signals(west, cells, east)


def fill_halo(cells: i32) -> None:
    at = HALO
    while at < load32(HALO_END):
        target, target_step, source, source_step, count = [load32(at + 4 * i) for i in range(5)]
        while count > 0 and target_step == 1 and source_step == 1:
            length = count if count < 56 else 56
            copy_bits(cells, target, source, length)
            target, source, count = target + length, source + length, count - length
        while count > 0:
            copy_bit(cells, target, source)
            target, source, count = target + target_step, source + source_step, count - 1
        at += RUN_BYTES


@inline
def copy_bit(cells: i32, target: i32, source: i32) -> None:
    bit, address = (load8(cells + (source >> 3)) >> (source & 7)) & 1, cells + (target >> 3)
    store8(address, (load8(address) & ~(1 << (target & 7))) | (bit << (target & 7)))


@inline
def copy_bits(cells: i32, target: i32, source: i32, length: i32) -> None:
    mask, address = (i64(1) << widen(length)) - 1, cells + (target >> 3)
    bits, shift = (load64(cells + (source >> 3)) >> widen(source & 7)) & mask, widen(target & 7)
    store64(address, (load64(address) & ~(mask << shift)) | (bits << shift))


@export
def take_snapshot() -> None:
    for plane in range(PLANES):
        offset = plane * load32(PLANE_BYTES)
        copy(load32(SNAPSHOT) + offset, load32(CURRENT) + offset, board_bytes())


@export
def matches_snapshot() -> i32:
    at, plane_bytes = 0, load32(PLANE_BYTES)
    while at < board_bytes():
        now = load_planes(load32(CURRENT) + at, plane_bytes)
        then = load_planes(load32(SNAPSHOT) + at, plane_bytes)
        if any_bit(either([now[plane] ^ then[plane] for plane in range(PLANES)])):
            return 0
        at += STRIP_BYTES
    return 1


@export
def count() -> i32:
    row, plane_bytes, total = load32(CURRENT), load32(PLANE_BYTES), i64(0)
    while row < load32(CURRENT) + board_bytes():
        at, row = row, row + load32(ROW_BYTES)
        while at < row - STRIP_BYTES:
            live = i64(0)
            for plane in range(PLANES):
                live |= load64(at + plane * plane_bytes)
            total += bit_count(live)
            at += 8
    return narrow(total)


@export
def run_counting(every: i32, parity: i32, start: i32, end: i32) -> None:
    """Fill some memory with populations, a word for each so many generations."""
    while start < end:
        done = 0
        while done < every:
            done += run(every - done, parity + done)
        store32(start, count())
        start, parity = start + 4, parity + every


@export
def erase(start: i32, size: i32) -> None:
    fill(start, 0, size)


@inline
def tile_address(column: i32, row: i32) -> i32:
    return load32(CURRENT) + row * TILE_SIDE * load32(ROW_BYTES) + column * 8


def copy_tile_plane(target: i32, target_step: i32, source: i32, source_step: i32) -> i32:
    """Copy 64 rows, and return whether any cell in them is set."""
    y, live = 0, i64(0)
    while y < TILE_SIDE:
        word = load64(source + y * source_step)
        store64(target + y * target_step, word)
        y, live = y + 1, live | word
    return live != 0


@export
def put_tiles(at: i32, end: i32) -> None:
    while at < end:
        for plane in range(PLANES):
            target = tile_address(load32(at), load32(at + 4)) + plane * load32(PLANE_BYTES)
            copy_tile_plane(target, load32(ROW_BYTES), at + 8 + plane * TILE_PLANE_BYTES, 8)
        at += PLACED_TILE_BYTES


@export
def get_tiles(at: i32, row: i32, end_row: i32) -> i32:
    """Write out the non-empty tiles of some rows, and return the address after the last."""
    while row < end_row:
        column = 0
        while column * 8 < load32(ROW_BYTES) - STRIP_BYTES:
            store32(at, column)
            store32(at + 4, row)
            live = 0
            for plane in range(PLANES):
                source = tile_address(column, row) + plane * load32(PLANE_BYTES)
                target = at + 8 + plane * TILE_PLANE_BYTES
                live |= copy_tile_plane(target, 8, source, load32(ROW_BYTES))
            at, column = at + live * PLACED_TILE_BYTES, column + 1
        row += 1
    return at


@export
def plot_area(left: i32, top: i32, right: i32, bottom: i32, column: i32, row: i32) -> None:
    """Plot the patches that hold an area. The board's first cell is at (column, row) on the map."""
    row_bytes, shrink = load32(ROW_BYTES), load32(SHRINK) if load32(SHRINK) < 31 else 31
    y = (top >> PATCH_LEVEL) << PATCH_LEVEL
    while y < bottom:
        x = (left >> PATCH_LEVEL) << PATCH_LEVEL
        while x < right:
            cells = load32(CURRENT) + y * row_bytes + (x >> 3)
            plane_bytes = load32(PLANE_BYTES)
            plot_patch(cells, row_bytes, plane_bytes, column + (x >> shrink), row + (y >> shrink))
            x += PATCH_SIDE
        y += PATCH_SIDE
