"""The sectors that one sector sees, up to a dead border or round a torus.

An area is measured from the corner of the sector that looks at it. A torus that is smaller than the
area shows the same sector there many times, and each time counts.
"""

from lifelab.kernels.language import i32, inline, load32, load128, splat, store128
from lifelab.kernels.sums_boxes import (
    Edges,
    has_area,
    hull,
    load_box,
    moved,
    no_box,
    overlap,
    store_box,
)
from lifelab.kernels.sums_lanes import GROUP
from lifelab.kernels.sums_rule import PITCH, WINDOW
from lifelab.kernels.sums_sectors import (
    BOX,
    CORNER_X,
    CORNER_Y,
    DUE,
    FRONT,
    FUEL,
    NEXT_DUE,
    SIDE,
    enlist,
    link_to,
    sector_at,
    spend,
)

# What the universe writes. A grid's first cell is at (0, 0), and an endless side has a size of 0.
GRID_WIDTH = 96
GRID_HEIGHT = 100
WRAPS = 104

FOUND = 112  # the box that `visit` finds

# What `visit` does with each sector.
WAKE = 0
FIND = 1
COPY = 2


@inline
def wake_all_in(viewer: i32, area: Edges) -> i32:
    """List an area's sectors as due. Return 0 if that needs more fuel or more memory."""
    return visit(WAKE, viewer, area[0], area[1], area[2], area[3])


@inline
def live_box_in(viewer: i32, area: Edges) -> Edges:
    """A box round all of an area's cells that are not dead."""
    store_box(FOUND, no_box())
    visit(FIND, viewer, area[0], area[1], area[2], area[3])
    return load_box(FOUND)


@inline
def copy_to_window(viewer: i32, area: Edges) -> None:
    visit(COPY, viewer, area[0], area[1], area[2], area[3])


def visit(task: i32, viewer: i32, left: i32, top: i32, right: i32, bottom: i32) -> i32:
    """The sector whose corner is at (x, y) is seen at (dx, dy) from the viewer's."""
    width, height = load32(GRID_WIDTH), load32(GRID_HEIGHT)
    first_x, first_dx, stop_dx = first_along(load32(viewer + CORNER_X), left, right, width)
    y, dy, stop_dy = first_along(load32(viewer + CORNER_Y), top, bottom, height)
    while dy < stop_dy:
        x, dx = first_x, first_dx
        while dx < stop_dx:
            sector = load32(link_to(x, y))
            if task == WAKE:
                if not sector and load32(FUEL) > 0:
                    sector = sector_at(x, y)
                if not sector:
                    return 0
                enlist(DUE, NEXT_DUE, sector)
            elif sector:
                front = load32(sector + FRONT)
                seen = overlap(moved(load_box(front + BOX), dx, dy), (left, top, right, bottom))
                if has_area(seen):
                    if task == FIND:
                        store_box(FOUND, hull(load_box(FOUND), seen))
                    else:
                        copy_box(front, moved(seen, -dx, -dy), dx - left, dy - top)
            x, dx = next_along(x, dx, width)
        y, dy = next_along(y, dy, height)
    return 1


@inline
def first_along(origin: i32, start: i32, stop: i32, size: i32) -> Edges:
    """Along one axis: the corner of a span's first sector, where it is seen, and the span's end."""
    if size and not load32(WRAPS):
        start, stop = max(start, -origin), min(stop, size - origin)
    place = origin + start
    while size and place < 0:
        place += size
    return place & -SIDE, start - (place & (SIDE - 1)), stop


@inline
def next_along(corner: i32, seen_at: i32, size: i32) -> Edges:
    """A grid's last sector may be narrower than the rest."""
    is_last = size and corner + SIDE >= size
    return 0 if is_last else corner + SIDE, seen_at + (size - corner if is_last else SIDE)


@inline
def on_grid(sector: i32) -> Edges:
    """The box of a sector's cells that are on the grid."""
    x, y = load32(sector + CORNER_X), load32(sector + CORNER_Y)
    width, height = load32(GRID_WIDTH), load32(GRID_HEIGHT)
    return 0, 0, min(width - x, SIDE) if width else SIDE, min(height - y, SIDE) if height else SIDE


@inline
def clear_window(box: Edges) -> None:
    left, y, right, bottom = box
    spend(((right - left) >> 3) * (bottom - y))
    while y < bottom:
        cell, end = y * PITCH + left, y * PITCH + right
        while cell < end:
            store128(cell + WINDOW, splat(0))
            cell += GROUP
        y += 1


@inline
def copy_box(buffer: i32, box: Edges, dx: i32, dy: i32) -> None:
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
