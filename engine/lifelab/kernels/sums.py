"""A generation of Larger than Life, in stages that can each stop when the fuel is spent.

First the sectors near those that changed are listed as due. Then each of them in turn is gathered,
summed and decided, into its back buffer. Only when all are done do the buffers swap, so the front
ones always hold a whole generation.
"""

from lifelab.kernels.language import (
    export,
    i32,
    inline,
    load32,
    load128,
    splat,
    store32,
    store128,
)
from lifelab.kernels.sums_cells import fingerprint
from lifelab.kernels.sums_count import (
    PITCH,
    WINDOW,
    decide_groups,
    sum_row,
)
from lifelab.kernels.sums_lanes import GROUP
from lifelab.kernels.sums_rule import LANE_BYTES, SLOPES, STRIDE
from lifelab.kernels.sums_sectors import (
    BACK,
    BOX,
    CHANGED,
    CORNER_X,
    CORNER_Y,
    DUE,
    FRONT,
    FUEL,
    LIST_END,
    LIVE,
    NEXT_CHANGED,
    NEXT_DUE,
    POPULATION,
    SIDE,
    Edges,
    enlist,
    free_sector,
    grown,
    has_area,
    hull,
    link_to,
    load_box,
    measure,
    moved,
    no_box,
    overlap,
    sector_at,
    spend,
    store_box,
    unlist,
)

# What the universe writes. A grid's first cell is at (0, 0), and an endless side has a size of 0.
SIZES = 128  # the width and the height
WRAPS = 136
RADIUS = 140
REACH = 144  # how far outside the box of some cells they can cause a birth
GROUP_FUEL = 148  # the cost of deciding one group
ALTERNATES = 152  # whether the rule differs in even and odd generations, as with B0
FILLS_GRID = 156  # whether a cell can be born with none in sight
EDGE = 224  # a group of full bytes and one of empty ones, to cut masks from

# Where the work has got to.
STAGE = 160
SECTOR = 164
ROW = 168
COLUMN = 172
WORK = 176  # the box that is being decided, in the sector
SEEN = 192  # the box of the live cells that the sector sees

# The generation to which later ones are compared, and the outcome.
SNAPSHOT_POPULATION = 208
SNAPSHOT_FINGERPRINT = 212
REPEATS = 216

WAKING = 0
GATHERING = 1
SUMMING = 2
DECIDING = 3
LOOKING = 4

STEPS_PER_FUEL = 512


@export
def run(generations: i32, parity: i32, fuel: i32) -> i32:
    """Return the generations done, which stop early if the snapshot recurs."""
    store32(FUEL, fuel * STEPS_PER_FUEL)
    store32(REPEATS, 0)
    done = 0
    while done < generations and load32(FUEL) > 0 and not load32(REPEATS):
        stage, sector = load32(STAGE), load32(SECTOR)
        if stage == WAKING:
            wake_next()
        elif sector == LIST_END:
            swap_buffers()
            done, parity = done + 1, parity ^ 1
            if load32(POPULATION) == load32(SNAPSHOT_POPULATION):
                store32(REPEATS, print_now(parity) == load32(SNAPSHOT_FINGERPRINT))
        elif stage == GATHERING:
            gather(sector)
        elif stage == SUMMING:
            sum_rows()
        else:
            decide_rows(sector, parity)
        spend(32)
    return done


@inline
def print_now(parity: i32) -> i32:
    return fingerprint(load32(SIZES), load32(SIZES + 4)) + (parity & load32(ALTERNATES))


@export
def take_snapshot(parity: i32) -> None:
    store32(SNAPSHOT_POPULATION, load32(POPULATION))
    store32(SNAPSHOT_FINGERPRINT, print_now(parity))


@inline
def begin(stage: i32) -> None:
    store32(STAGE, stage)
    store32(ROW, 0)
    store32(COLUMN, 0)


@inline
def corner_of(sector: i32) -> Edges:
    return load32(sector + CORNER_X), load32(sector + CORNER_Y)


@inline
def first_along(start: i32, stop: i32, size: i32) -> Edges:
    """Along one axis: the corner of a span's first sector, where it is seen, and the span's end."""
    if size and not load32(WRAPS):
        start, stop = max(start, 0), min(stop, size)
    place = start
    while size and place < 0:
        place += size
    corner = place & -SIDE
    return corner, start - place + corner, stop


@inline
def next_along(corner: i32, seen_at: i32, size: i32) -> Edges:
    is_last = size and corner + SIDE >= size
    return 0 if is_last else corner + SIDE, seen_at + (size - corner if is_last else SIDE)


@inline
def visit(stage: int, viewer: i32, area: Edges) -> i32:
    """Do a stage's work on each sector in an area of another, as often as a torus shows it there.

    Return 0 if it has to be done again, with more fuel or more memory.
    """
    origin_x, origin_y = corner_of(viewer)
    left, top, right, bottom = moved(area, origin_x, origin_y)
    width, height, is_done = load32(SIZES), load32(SIZES + 4), 1
    first_x, first_seen_x, right = first_along(left, right, width)
    y, seen_y, bottom = first_along(top, bottom, height)
    while seen_y < bottom:
        x, seen_x = first_x, first_seen_x
        while seen_x < right and is_done:
            sector = load32(link_to(x, y))
            if stage == WAKING:
                sector = sector_at(x, y) if load32(FUEL) > 0 else sector
                is_done = sector != 0
                if is_done:
                    enlist(DUE, NEXT_DUE, sector)
            elif sector:
                dx, dy, front = seen_x - origin_x, seen_y - origin_y, load32(sector + FRONT)
                seen = overlap(moved(load_box(front + BOX), dx, dy), area)
                if has_area(seen):
                    if stage == LOOKING:
                        store_box(SEEN, hull(load_box(SEEN), seen))
                    else:
                        copy_in(front, moved(seen, -dx, -dy), dx - area[0], dy - area[1])
            x, seen_x = next_along(x, seen_x, width)
        y, seen_y = next_along(y, seen_y, height)
    return is_done


@inline
def copy_in(buffer: i32, box: Edges, dx: i32, dy: i32) -> None:
    """Whole groups are merged in, as those at the edge of a torus end in cells that are dead."""
    y, left, pitch = box[1], box[0] & -GROUP, load32(PITCH)
    while y < box[3]:
        x, source, target = left, buffer + y * SIDE, load32(WINDOW) + (y + dy) * pitch + dx
        while x < box[2]:
            store128(target + x, load128(target + x) | load128(source + x))
            x += GROUP
        y += 1


def wake_next() -> None:
    """List as due all that can see the next sector that changed."""
    sector = load32(CHANGED)
    if sector == LIST_END:
        store32(SECTOR, load32(DUE))
        begin(GATHERING)
        return
    changed = hull(load_box(load32(sector + FRONT) + BOX), load_box(load32(sector + BACK) + BOX))
    enlist(DUE, NEXT_DUE, sector)
    if not has_area(changed) or visit(WAKING, sector, grown(changed, load32(RADIUS))):
        unlist(CHANGED, NEXT_CHANGED)
    else:
        store32(FUEL, 0)


@inline
def on_grid(sector: i32) -> Edges:
    """The box of a sector's cells that are on the grid."""
    x, y = corner_of(sector)
    width, height = load32(SIZES), load32(SIZES + 4)
    return 0, 0, min(width - x, SIDE) if width else SIDE, min(height - y, SIDE) if height else SIDE


@inline
def window_box() -> Edges:
    """What the work sees, and before it the column at which the running sums start."""
    left, top, right, bottom = grown(load_box(WORK), load32(RADIUS))
    return left - STRIDE, top, right, bottom


def gather(sector: i32) -> None:
    """Find the box of a sector that needs work, and copy all that it sees into the window."""
    whole, back = on_grid(sector), load32(sector + BACK)
    store_box(SEEN, no_box())
    visit(LOOKING, sector, grown(whole, load32(RADIUS)))
    work = overlap(grown(load_box(SEEN), load32(REACH)), whole)
    if load32(FILLS_GRID):
        work = whole
    elif not has_area(work):
        work = no_box()
    work = overlap(hull(work, load_box(back + BOX)), whole)  # to overwrite the back's old cells
    if not has_area(work):
        finish(sector)
        return
    work = work[0] & -GROUP, work[1], work[2], work[3]
    store_box(WORK, work)
    store_box(back + BOX, work)
    window = window_box()
    clear_window(window[2] - window[0], window[3] - window[1])
    visit(GATHERING, sector, window)
    begin(SUMMING)


@inline
def clear_window(width: i32, height: i32) -> None:
    row, pitch = load32(WINDOW), load32(PITCH)
    end = row + height * pitch
    while row < end:
        at = row
        while at < row + width:
            store128(at, splat(0))
            at += GROUP
        row += pitch
    spend((width >> 3) * height)


def sum_rows() -> None:
    left, top, right, bottom = window_box()
    row, cost = load32(ROW), (((right - left) >> 4) + 1) * (1 + LANE_BYTES * (1 + len(SLOPES)))
    while row < bottom - top and load32(FUEL) > 0:
        sum_row(row, right - left)
        spend(cost)
        row += 1
    store32(ROW, row)
    if row == bottom - top:
        begin(DECIDING)


def decide_rows(sector: i32, parity: i32) -> None:
    left, top, right, bottom = load_box(WORK)
    front, back, cost = load32(sector + FRONT), load32(sector + BACK), load32(GROUP_FUEL)
    row, column = load32(ROW), load32(COLUMN)
    most = GROUP if cost > 1 << 12 else SIDE  # a row may be too much to do at once
    while top + row < bottom and load32(FUEL) > 0:
        cell, width = (top + row) * SIDE + left + column, min(right - left - column, most)
        place = (row * load32(PITCH) + column) * LANE_BYTES
        decide_groups(front + cell, back + cell, width, place, parity)
        spend(((width >> 4) + 1) * cost)
        column += width
        if left + column == right:
            clear_after(back + (top + row) * SIDE, right)
            row, column = row + 1, 0
    store32(ROW, row)
    store32(COLUMN, column)
    if top + row == bottom:
        finish(sector)


@inline
def clear_after(row: i32, end: i32) -> None:
    """The cells of the last group that are past the box had no window to be decided from."""
    last = (end - 1) & -GROUP
    store128(row + last, load128(row + last) & load128(EDGE + GROUP - (end - last)))


def finish(sector: i32) -> None:
    front, back = load32(sector + FRONT), load32(sector + BACK)
    if measure(back, front) or (load32(ALTERNATES) and load32(back + LIVE)):
        enlist(CHANGED, NEXT_CHANGED, sector)
    store32(SECTOR, load32(sector + NEXT_DUE))
    begin(GATHERING)


def swap_buffers() -> None:
    while load32(DUE) != LIST_END:
        sector = unlist(DUE, NEXT_DUE)
        old, new = load32(sector + FRONT), load32(sector + BACK)
        store32(sector + FRONT, new)
        store32(sector + BACK, old)
        store32(POPULATION, load32(POPULATION) + load32(new + LIVE) - load32(old + LIVE))
        if not load32(new + LIVE) and not load32(sector + NEXT_CHANGED):
            free_sector(sector)
    begin(WAKING)
