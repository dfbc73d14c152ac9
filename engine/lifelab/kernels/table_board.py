"""Stands in for `board`: a bounded board at a byte a cell, run by a decision tree.

Each row is a number of 16-cell strips and then a gap, which holds the halo as it does in `board`.
There are two buffers, so each generation overwrites the one before last. A strip whose surroundings
are as they were two generations ago already has its next cells there. So only the strips next to a
change are queued, and a generation costs what its changes cost, whatever the size of the board.

Each buffer has its own queue, and a strip's byte of flags has a bit for each that it is in.
"""

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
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
    store128,
)
from lifelab.kernels.plot import SHRINK
from lifelab.kernels.table_cells import (
    BIT_PLANE_BYTES,
    next_states,
    nonempty,
    pack,
    plot_cells,
    unpack,
)

# What the universe writes at the start of the memory. A buffer's address is that of its first cell.
PADDING = 0  # the bytes of a row's last strip that are off the board
HEIGHT = 16
ROW_BYTES = 20
WIDTH = 24
CURRENT = 28
NEXT = 32
SNAPSHOT = 36
HALO_END = 40
FLAGS = 44
QUEUE = 48  # the strips to run in the current buffer
NEXT_QUEUE = 52
STRIPS_PER_CALL = 56
HALO = 8192  # runs of cells to copy: target, its step, source, its step, and how many
RUN_BYTES = 20

# What the kernel keeps.
QUEUE_END = 60
QUEUE_FLAG = 64
IS_TRACKED = 68  # whether the queue and the other buffer follow from the current cells
EDGE_CHANGED = 72
SNAPSHOT_OF = 76  # the buffer that the snapshot was taken of
DIFFERENCES = 80  # how many of that buffer's strips differ from the snapshot
CHANGE = 96  # the bits of a strip that have just changed

STRIP_BYTES = 16
QUEUED = 3  # the flags of the two queues
ON_EDGE = 4
ENDS_ROW = 8
OFF_BOARD = 16 | QUEUED  # so that it is never added to a queue

TILE_SIDE = 64
PLACED_TILE_BYTES = 8 + PLANES * BIT_PLANE_BYTES  # its column, its row, and its planes


@export
def run(generations: i32, parity: i32) -> i32:
    """Advance, and return the generations done: fewer if the fuel ends or the snapshot recurs."""
    if not load32(IS_TRACKED):
        track()
    done, strips = 0, load32(STRIPS_PER_CALL)
    while done < generations and strips > 0:
        if load32(EDGE_CHANGED):
            strips -= fill_halo() >> 4
        strips -= 1 + ((load32(QUEUE_END) - load32(QUEUE)) >> 2)
        sweep()
        done += 1
        if matches_snapshot():
            return done
    return done


@inline
def board_bytes() -> i32:
    return load32(HEIGHT) * load32(ROW_BYTES)


def track() -> None:
    """After an edit, queue every strip, and take the generation before to be a copy of this one."""
    strip, end = 0, load32(QUEUE)
    while strip < board_bytes() >> 4:
        flags = load32(FLAGS) + strip
        if load8(flags) != OFF_BOARD:
            store8(flags, load8(flags) & ~QUEUED)
            end = enqueue(strip, end, 1)
        strip += 1
    store32(QUEUE_END, end)
    store32(QUEUE_FLAG, 1)
    fill_halo()
    margin = load32(ROW_BYTES) + 1
    copy(load32(NEXT) - margin, load32(CURRENT) - margin, board_bytes() + 2 * margin)
    store32(IS_TRACKED, True)


@export
def untrack() -> None:
    store32(IS_TRACKED, False)
    store32(SNAPSHOT_OF, 0)


@inline
def enqueue(strip: i32, end: i32, flag: i32) -> i32:
    """Add a strip to a queue unless it is in it, without a branch. Return the queue's end."""
    flags = load8(load32(FLAGS) + strip)
    store8(load32(FLAGS) + strip, flags | flag)
    store32(end, strip)
    return end + (((flags & flag) == 0) << 2)


@inline
def enqueue_column(strip: i32, end: i32, flag: i32) -> i32:
    row = load32(ROW_BYTES) >> 4
    return enqueue(strip + row, enqueue(strip, enqueue(strip - row, end, flag), flag), flag)


def sweep() -> None:
    source, target, at = load32(CURRENT), load32(NEXT), load32(QUEUE)
    end, flag = load32(NEXT_QUEUE), load32(QUEUE_FLAG) ^ QUEUED
    while at < load32(QUEUE_END):
        end = step_strip(load32(at), end, flag)
        at += 4
    queue = load32(QUEUE)
    store32(QUEUE, load32(NEXT_QUEUE))
    store32(NEXT_QUEUE, queue)
    store32(QUEUE_END, end)
    store32(QUEUE_FLAG, flag)
    store32(CURRENT, target)
    store32(NEXT, source)


def step_strip(strip: i32, end: i32, flag: i32) -> i32:
    """Run a strip. If it changes, add it and its neighbours to the next queue."""
    row_bytes, offset = load32(ROW_BYTES), strip * STRIP_BYTES
    north_west, target = load32(CURRENT) + offset - row_bytes - 1, load32(NEXT) + offset
    rows = north_west, north_west + row_bytes, north_west + 2 * row_bytes
    flags, old = load8(load32(FLAGS) + strip), load128(target)
    store8(load32(FLAGS) + strip, flags & ~(flag ^ QUEUED))
    for left in range(0, STRIP_BYTES, 4):
        states = next_states(rows, (left, left, left), 4)
        for x in range(4):
            store8(target + (left + x), states[x])
    padding = load128(PADDING) if flags & ENDS_ROW else splat(0)
    change = and_not(load128(target) ^ old, padding)
    store128(target, old ^ change)
    if not any_bit(change):
        return end
    if load32(NEXT) == load32(SNAPSHOT_OF):
        before = and_not(old ^ load128(load32(SNAPSHOT) + offset), padding)
        store32(DIFFERENCES, load32(DIFFERENCES) + any_bit(before ^ change) - any_bit(before))
    store32(EDGE_CHANGED, load32(EDGE_CHANGED) | (flags & ON_EDGE))
    store128(CHANGE, change)
    if load8(CHANGE):
        end = enqueue_column(strip - 1, end, flag)
    end = enqueue_column(strip, end, flag)
    if load8(CHANGE + STRIP_BYTES - 1):
        end = enqueue_column(strip + 1, end, flag)
    return end


def fill_halo() -> i32:
    """Copy the halo, queue the strips next to its changes, and return how many cells it has."""
    cells, end, flag = load32(CURRENT), load32(QUEUE_END), load32(QUEUE_FLAG)
    at, total = HALO, 0
    while at < load32(HALO_END):
        target, target_step, source, source_step, count = [load32(at + 4 * i) for i in range(5)]
        at, total = at + RUN_BYTES, total + count
        while count > 0:
            if load8(cells + target) != load8(cells + source):
                store8(cells + target, load8(cells + source))
                for x in -1, 1:
                    end = enqueue_column((target + x) >> 4, end, flag)
            target, source, count = target + target_step, source + source_step, count - 1
    store32(QUEUE_END, end)
    store32(EDGE_CHANGED, False)
    return total


@export
def take_snapshot() -> None:
    copy(load32(SNAPSHOT), load32(CURRENT), board_bytes())
    store32(SNAPSHOT_OF, load32(CURRENT))
    store32(DIFFERENCES, 0)


@export
def matches_snapshot() -> i32:
    """Only in every other generation, so an odd period is found as its double."""
    return load32(CURRENT) == load32(SNAPSHOT_OF) and load32(DIFFERENCES) == 0


@export
def count() -> i32:
    row, total, whole = load32(CURRENT), i64(0), (load32(WIDTH) - 1) & -STRIP_BYTES
    while row < load32(CURRENT) + board_bytes():
        at = row
        while at < row + whole:
            total += bit_count(nonempty(load64(at)) | (nonempty(load64(at + 8)) << 1))
            at += STRIP_BYTES
        for half in 0, 8:
            total += bit_count(nonempty(load64(at + half) & ~load64(PADDING + half)))
        row += load32(ROW_BYTES)
    return narrow(total)


@export
def run_counting(every: i32, parity: i32, start: i32, end: i32) -> None:
    """Fill some memory with populations, a word for each so many generations."""
    while start < end:
        done = 0
        while done < every:
            done += run(every - done, parity)
        store32(start, count())
        start += 4


@export
def erase(start: i32, size: i32) -> None:
    fill(start, 0, size)


@inline
def tile_address(column: i32, row: i32) -> i32:
    return load32(CURRENT) + (row * load32(ROW_BYTES) + column) * TILE_SIDE


@export
def put_tiles(at: i32, end: i32) -> None:
    while at < end:
        unpack(tile_address(load32(at), load32(at + 4)), load32(ROW_BYTES), at + 8)
        at += PLACED_TILE_BYTES


@export
def get_tiles(at: i32, row: i32, end_row: i32) -> i32:
    """Write out the non-empty tiles of some rows, and return the address after the last."""
    while row < end_row:
        column = 0
        while column * TILE_SIDE < load32(WIDTH):
            store32(at, column)
            store32(at + 4, row)
            live = pack(tile_address(column, row), load32(ROW_BYTES), at + 8)
            at, column = at + live * PLACED_TILE_BYTES, column + 1
        row += 1
    return at


@export
def plot_area(left: i32, top: i32, right: i32, bottom: i32, column: i32, row: i32) -> None:
    """Plot an area. The board's first cell is at (column, row) on the map."""
    shrink = load32(SHRINK) if load32(SHRINK) < 31 else 31
    while top < bottom:
        cells = load32(CURRENT) + top * load32(ROW_BYTES)
        plot_cells(cells, left, right, column, row + (top >> shrink))
        top += 1
