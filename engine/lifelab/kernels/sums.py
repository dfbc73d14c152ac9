"""A generation of Larger than Life, in stages that can each stop when the fuel is spent.

    WAKING       list as due every sector that can see one that changed
    then, for each due sector:
      GATHERING  find the box that may change, and copy all that it sees into the window
      SUMMING    make the window's running sums
      DECIDING   write the box's next states to the sector's back buffer

Only when all are done do the buffers swap, so the front ones always hold a whole generation. The
cells lie in `sums_sectors`, `sums_grid` finds a sector's neighbours, and `sums_count` has the rule.
"""

from lifelab.kernels.language import export, i32, inline, load32, store32
from lifelab.kernels.sums_boxes import (
    Edges,
    grown,
    has_area,
    hull,
    load_box,
    moved,
    no_box,
    overlap,
    store_box,
)
from lifelab.kernels.sums_cells import fingerprint
from lifelab.kernels.sums_count import decide, sum_row
from lifelab.kernels.sums_grid import (
    GRID_HEIGHT,
    GRID_WIDTH,
    clear_window,
    copy_to_window,
    live_box_in,
    on_grid,
    wake_all_in,
)
from lifelab.kernels.sums_lanes import GROUP
from lifelab.kernels.sums_rule import LANE_BYTES, LINE_SUMS, PITCH, RADIUS, STRIDE
from lifelab.kernels.sums_sectors import (
    BACK,
    BOX,
    CHANGED,
    DUE,
    FRONT,
    FUEL,
    LIST_END,
    LIVE,
    NEXT_CHANGED,
    NEXT_DUE,
    POPULATION,
    SIDE,
    enlist,
    free_sector,
    measure,
    spend,
    unlist,
)

# What the universe writes, in this order.
REACH = 128  # how far outside the box of some cells they can cause a birth
GROUP_FUEL = 132  # the cost of deciding one group
MOST_COLUMNS = 136  # of the box that is decided at one go
MOST_ROWS = 140
ALTERNATES = 144  # whether the rule differs in even and odd generations, as with B0
FILLS_GRID = 148  # whether a cell can be born with none in sight

# Where the work has got to.
STAGE = 160
SECTOR = 164
ROW = 168
COLUMN = 172
WORK = 176  # the box that is being decided, in the sector
SEEN = 192  # the box of the window that has cells in it; the rest is stale, and is never read

# The generation to which later ones are compared, and the outcome.
SNAPSHOT_POPULATION = 208
SNAPSHOT_FINGERPRINT = 212
REPEATS = 216

WAKING = 0
GATHERING = 1
SUMMING = 2
DECIDING = 3

STEPS_PER_FUEL = 512  # a step is the work on one vector
STAGE_STEPS = 32


@export
def run(generations: i32, parity: i32, fuel: i32) -> i32:
    """Return the generations done. It stops early at one that hashes as the snapshot does."""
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
                store32(REPEATS, hash_now(parity) == load32(SNAPSHOT_FINGERPRINT))
        elif stage == GATHERING:
            gather(sector)
        elif stage == SUMMING:
            sum_rows()
        else:
            decide_some(sector, parity)
        spend(STAGE_STEPS)
    return done


@inline
def hash_now(parity: i32) -> i32:
    return fingerprint(load32(GRID_WIDTH), load32(GRID_HEIGHT)) + (parity & load32(ALTERNATES))


@export
def take_snapshot(parity: i32) -> None:
    store32(SNAPSHOT_POPULATION, load32(POPULATION))
    store32(SNAPSHOT_FINGERPRINT, hash_now(parity))


@inline
def begin(stage: i32) -> None:
    store32(STAGE, stage)
    store32(ROW, 0)
    store32(COLUMN, 0)


def wake_next() -> None:
    """List as due all that can see the next sector that changed."""
    sector = load32(CHANGED)
    if sector == LIST_END:
        store32(SECTOR, load32(DUE))
        begin(GATHERING)
        return
    changed = hull(load_box(load32(sector + FRONT) + BOX), load_box(load32(sector + BACK) + BOX))
    enlist(DUE, NEXT_DUE, sector)
    if not has_area(changed) or wake_all_in(sector, grown(changed, RADIUS)):
        unlist(CHANGED, NEXT_CHANGED)
    else:
        store32(FUEL, 0)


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
    live = live_box_in(sector, grown(whole, RADIUS))
    work = overlap(grown(live, load32(REACH)), whole)
    if load32(FILLS_GRID):
        work = whole
    elif not has_area(work):
        work = no_box()
    work = overlap(hull(work, load_box(back + BOX)), whole)  # to overwrite the back's old cells
    if not has_area(work):
        finish(sector)
        return
    for box in WORK, back + BOX:
        store_box(box, in_groups(work))
    window = window_box()
    seen = overlap(live, window)
    store_box(SEEN, (0, 0, 0, 0))
    if has_area(seen):
        store_box(SEEN, in_groups(moved(seen, -window[0], -window[1])))
    clear_window(load_box(SEEN))
    copy_to_window(sector, window)
    begin(SUMMING)


def sum_rows() -> None:
    """Sum the next rows of the window."""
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
    """Note whether a sector changed, and go on to the next."""
    front, back = load32(sector + FRONT), load32(sector + BACK)
    if measure(back, front) or (load32(ALTERNATES) and load32(back + LIVE)):
        enlist(CHANGED, NEXT_CHANGED, sector)
    store32(SECTOR, load32(sector + NEXT_DUE))
    begin(GATHERING)


def swap_buffers() -> None:
    """End the generation, and free the sectors that stayed empty."""
    while load32(DUE) != LIST_END:
        sector = unlist(DUE, NEXT_DUE)
        old, new = load32(sector + FRONT), load32(sector + BACK)
        store32(sector + FRONT, new)
        store32(sector + BACK, old)
        store32(POPULATION, load32(POPULATION) + load32(new + LIVE) - load32(old + LIVE))
        if not load32(new + LIVE) and not load32(sector + NEXT_CHANGED):
            free_sector(sector)
    begin(WAKING)
