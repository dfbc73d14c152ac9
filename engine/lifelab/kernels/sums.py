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
from lifelab.kernels.sums_count import decide, sum_row
from lifelab.kernels.sums_lanes import GROUP
from lifelab.kernels.sums_rule import LANE_BYTES, LINE_SUMS, PITCH, RADIUS, STRIDE, WINDOW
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
REACH = 140  # how far outside the box of some cells they can cause a birth
GROUP_FUEL = 144  # the cost of deciding one group
MOST_COLUMNS = 148  # of the box that is decided at one go
MOST_ROWS = 152
ALTERNATES = 156  # whether the rule differs in even and odd generations, as with B0
FILLS_GRID = 160  # whether a cell can be born with none in sight

# Where the work has got to.
STAGE = 224
SECTOR = 228
ROW = 232
COLUMN = 236
WORK = 176  # the box that is being decided, in the sector
SEEN = 192  # the box of the live cells in sight: in the sector, and once gathered in the window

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
            decide_some(sector, parity)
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
    left, y, right, bottom = box
    left &= -GROUP
    source, cell = buffer + y * SIDE + left, (y + dy) * PITCH + left + dx + WINDOW
    while y < bottom:
        x = 0
        while x < right - left:
            store128(cell + x, load128(cell + x) | load128(source + x))
            x += GROUP
        y, source, cell = y + 1, source + SIDE, cell + PITCH


def wake_next() -> None:
    """List as due all that can see the next sector that changed."""
    sector = load32(CHANGED)
    if sector == LIST_END:
        store32(SECTOR, load32(DUE))
        begin(GATHERING)
        return
    changed = hull(load_box(load32(sector + FRONT) + BOX), load_box(load32(sector + BACK) + BOX))
    enlist(DUE, NEXT_DUE, sector)
    if not has_area(changed) or visit(WAKING, sector, grown(changed, RADIUS)):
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
def in_groups(box: Edges) -> Edges:
    """Widened to start where a group does."""
    return box[0] & -GROUP, box[1], box[2], box[3]


@inline
def window_box() -> Edges:
    """What the work sees, and before it the column at which the running sums start."""
    left, top, right, bottom = grown(load_box(WORK), RADIUS)
    return left - STRIDE, top, right, bottom


def gather(sector: i32) -> None:
    """Find the box of a sector that needs work, and copy all that it sees into the window."""
    whole, back = on_grid(sector), load32(sector + BACK)
    store_box(SEEN, no_box())
    visit(LOOKING, sector, grown(whole, RADIUS))
    work = overlap(grown(load_box(SEEN), load32(REACH)), whole)
    if load32(FILLS_GRID):
        work = whole
    elif not has_area(work):
        work = no_box()
    work = overlap(hull(work, load_box(back + BOX)), whole)  # to overwrite the back's old cells
    if not has_area(work):
        finish(sector)
        return
    work = in_groups(work)
    store_box(WORK, work)
    store_box(back + BOX, work)
    window = window_box()
    seen = overlap(load_box(SEEN), window)
    store_box(SEEN, (0, 0, 0, 0))
    if has_area(seen):
        store_box(SEEN, in_groups(moved(seen, -window[0], -window[1])))
    clear_window()
    visit(GATHERING, sector, window)
    begin(SUMMING)


@inline
def clear_window() -> None:
    left, y, right, bottom = load_box(SEEN)
    spend(((right - left) >> 3) * (bottom - y))
    while y < bottom:
        cell, end = y * PITCH + left, y * PITCH + ((right + GROUP - 1) & -GROUP)
        while cell < end:
            store128(cell + WINDOW, splat(0))
            cell += GROUP
        y += 1


def sum_rows() -> None:
    left, top, right, bottom = window_box()
    row, fuel, seen = load32(ROW), load32(FUEL), load_box(SEEN)
    while row < bottom - top and fuel > 0:
        is_seen = row >= seen[1] and row < seen[3]
        sum_row(row, seen[0], seen[2] if is_seen else 0, right - left)
        row, fuel = row + 1, fuel - ((right - left) >> 4) * LANE_BYTES * (1 + len(LINE_SUMS))
    store32(ROW, row)
    store32(FUEL, fuel)
    if row == bottom - top:
        begin(DECIDING)


def decide_some(sector: i32, parity: i32) -> None:
    """Decide the next rows of the work or, if a row takes too long, the next part of one."""
    left, top, right, bottom = load_box(WORK)
    x, y, cost = left + load32(COLUMN), top + load32(ROW), load32(GROUP_FUEL)
    width, height = min(right - x, load32(MOST_COLUMNS)), min(bottom - y, load32(MOST_ROWS))
    front, back = [load32(sector + buffer) + y * SIDE + x for buffer in (FRONT, BACK)]
    decide(front, back, width, height, (y - top) * PITCH + x - left, parity)
    spend(((width + GROUP - 1) >> 4) * height * cost)
    if x + width < right:
        store32(COLUMN, x + width - left)
    elif y + height < bottom:
        store32(COLUMN, 0)
        store32(ROW, y + height - top)
    else:
        finish(sector)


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
