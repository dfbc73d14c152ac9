"""The cells of the sectors as others want them: as the tiles of a tree, on a map, or as a hash."""

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
    copy,
    equal8,
    export,
    i32,
    i64,
    inline,
    load8,
    load16,
    load32,
    load128,
    narrow,
    select,
    shuffle,
    shuffle8,
    signs8,
    splat,
    store8,
    store16,
    store32,
    store128,
    trailing_zeros,
    v128,
    widen,
)
from lifelab.kernels.plot import MAP, MAP_COLUMNS, MAP_ROWS, SHRINK, rank
from lifelab.kernels.sums_boxes import FAR, has_area, hull, load_box, overlap, store_box
from lifelab.kernels.sums_lanes import EACH_BYTE, GROUP
from lifelab.kernels.sums_rule import SECTOR_LEVEL
from lifelab.kernels.sums_sectors import (
    BACK,
    BOX,
    CHANGED,
    CORNER_X,
    CORNER_Y,
    FIRST_SECTOR,
    FRONT,
    LIST_END,
    LIVE,
    NEXT_CHANGED,
    POPULATION,
    SECTOR_BYTES,
    SECTORS_END,
    SIDE,
    SPARE,
    enlist,
    measure,
    occupied,
    sector_at,
    spend,
)

TILE_SIDE = 64
TILE_PLANE_BYTES = 512
PLACED_TILE_BYTES = 8 + PLANES * TILE_PLANE_BYTES  # its corner, and its planes
PLACED_SECTOR_BYTES = 12  # its address, and its corner


@inline
def plane_bits(states: v128, plane: int) -> i32:
    return signs8(states << (7 - plane))


@inline
def group_states(bits: i32) -> v128:
    """A group from its 16 bits in each plane of a tile."""
    states, own_bit = splat(0), shuffle(splat(0x08040201), splat(0x80402010), (0, 4, 0, 4))
    for plane in range(PLANES):
        word = splat(load16(bits + plane * TILE_PLANE_BYTES))
        spread = shuffle8(word, word, [i // 8 for i in range(16)])
        states |= equal8(spread & own_bit, own_bit) & splat(EACH_BYTE << plane)
    return states


@inline
def group_in_tile(corner: i32, group: i32) -> i32:
    return corner + (group >> 2) * SIDE + (group & 3) * GROUP


@export
def put_tiles(at: i32, end: i32) -> None:
    """There must be room for their sectors. `measure_changed` has to follow."""
    while at < end:
        sector = sector_at(load32(at) & -SIDE, load32(at + 4) & -SIDE)
        x, y, front = load32(at) & (SIDE - 1), load32(at + 4) & (SIDE - 1), load32(sector + FRONT)
        back, group = load32(sector + BACK), 0
        while group < TILE_PLANE_BYTES // 2:
            store128(group_in_tile(front + y * SIDE + x, group), group_states(at + 8 + 2 * group))
            group += 1
        # The back's box takes in the cells that were, so that those who saw them are woken.
        store_box(back + BOX, hull(load_box(back + BOX), load_box(front + BOX)))
        store_box(front + BOX, hull(load_box(front + BOX), (x, y, x + TILE_SIDE, y + TILE_SIDE)))
        enlist(CHANGED, NEXT_CHANGED, sector)
        at += PLACED_TILE_BYTES


@export
def measure_changed() -> None:
    sector = load32(CHANGED)
    while sector != LIST_END:
        front = load32(sector + FRONT)
        others = load32(POPULATION) - load32(front + LIVE)
        measure(front, front)
        store32(POPULATION, others + load32(front + LIVE))
        sector = load32(sector + NEXT_CHANGED)


@export
def get_tiles(at: i32, sector: i32, end: i32) -> i32:
    """Write out the non-empty tiles of some sectors, and return the address after the last."""
    while sector < end:
        front = load32(sector + FRONT)
        left, top, right, bottom = load_box(front + BOX)
        y = top & -TILE_SIDE
        while y < bottom:
            x = left & -TILE_SIDE
            while x < right:
                store32(at, load32(sector + CORNER_X) + x)
                store32(at + 4, load32(sector + CORNER_Y) + y)
                at += PLACED_TILE_BYTES if pack_tile(at + 8, front + y * SIDE + x) else 0
                x += TILE_SIDE
            y += TILE_SIDE
        sector += SECTOR_BYTES
    return at


def pack_tile(planes: i32, corner: i32) -> i32:
    """Return 0 if it is empty."""
    group, found = 0, splat(0)
    while group < TILE_PLANE_BYTES // 2:
        states = load128(group_in_tile(corner, group))
        for plane in range(PLANES):
            store16(planes + 2 * group + plane * TILE_PLANE_BYTES, plane_bits(states, plane))
        group, found = group + 1, found | states
    return occupied(found)


@export
def list_sectors(at: i32) -> i32:
    """Write out the sectors in which something lives, and return the address after the last."""
    sector = load32(FIRST_SECTOR)
    while sector < load32(SECTORS_END):
        if load32(load32(sector + FRONT) + LIVE):
            store32(at, sector)
            store32(at + 4, load32(sector + CORNER_X))
            store32(at + 8, load32(sector + CORNER_Y))
            at += PLACED_SECTOR_BYTES
        sector += SECTOR_BYTES
    return at


@export
def plot_sectors(at: i32, end: i32) -> None:
    """Each one's corner is a column and a row of the map."""
    shrink = min(load32(SHRINK), SECTOR_LEVEL)
    while at < end:
        front, column, row = load32(load32(at) + FRONT), load32(at + 4), load32(at + 8)
        edges = -column, -row, load32(MAP_COLUMNS) - column, load32(MAP_ROWS) - row
        box = overlap(load_box(front + BOX), [edge << shrink for edge in edges])
        y = box[1] & -(1 << shrink)
        while has_area(box) and y < box[3]:
            start = load32(MAP) + (row + (y >> shrink)) * load32(MAP_COLUMNS) + column
            if shrink:
                plot_blocks(start, front + y * SIDE, box[0], box[2], shrink)
            else:
                copy(start + box[0], front + y * SIDE + box[0], box[2] - box[0])
            y += 1 << shrink
        at += PLACED_SECTOR_BYTES


def plot_blocks(start: i32, cells: i32, left: i32, right: i32, shrink: i32) -> None:
    """Plot one row of blocks. Each shows a living cell if it has one, and else a dying one."""
    x, block = left & -GROUP, (1 << min(1 << shrink, GROUP)) - 1
    while x < right:
        found, y = splat(0), 0
        while y < 1 << shrink:
            found, y = more_telling(found, load128(cells + y * SIDE + x)), y + 1
        store128(SPARE, found)
        bits = occupied(found)
        while bits:
            i = narrow(trailing_zeros(widen(bits)))
            state, pixel = load8(SPARE + i), start + ((x + i) >> shrink)
            if x + i >= left and x + i < right and rank(state) > rank(load8(pixel)):
                store8(pixel, state)
            bits &= ~(block << (i & -(1 << shrink))) if state == 1 else bits - 1
        x += GROUP


@inline
def more_telling(kept: v128, states: v128) -> v128:
    if PLANES == 1:
        return kept | states
    return select(states, kept, equal8(states, splat(EACH_BYTE)) | equal8(kept, splat(0)))


def fingerprint(width: i32, height: i32) -> i32:
    """A hash of the cells, which a move along an endless side does not change."""
    left, top, sector = FAR, FAR, load32(FIRST_SECTOR)
    while sector < load32(SECTORS_END):
        front = load32(sector + FRONT)
        if load32(front + LIVE):
            left = min(left, load32(sector + CORNER_X) + load32(front + BOX))
            top = min(top, load32(sector + CORNER_Y) + load32(front + BOX + 4))
        sector += SECTOR_BYTES
    total, sector = i64(0), load32(FIRST_SECTOR)
    while sector < load32(SECTORS_END):
        dx = load32(sector + CORNER_X) - (0 if width else left)
        dy = load32(sector + CORNER_Y) - (0 if height else top)
        total += buffer_hash(load32(sector + FRONT), dx, dy)
        sector += SECTOR_BYTES
    return narrow(total >> 32)


def buffer_hash(buffer: i32, dx: i32, dy: i32) -> i64:
    """A sum over the cells, so it does not matter which groups and sectors they fall in."""
    left, y, right, bottom = load_box(buffer + BOX)
    total = i64(0)
    while y < bottom:
        x = left & -GROUP
        while x < right:
            states, group = load128(buffer + y * SIDE + x), (x + dx) >> 4
            weights = [place_hash(group + i, y + dy) for i in range(2)]
            for plane in range(PLANES):
                bits = widen(plane_bits(states, plane) << (dx & 15))
                parts = [((bits >> (16 * i)) & 0xFFFF) * weights[i] for i in range(2)]
                total += (parts[0] + parts[1]) << (4 * plane)
            x += GROUP
        spend((right - left) >> 2)
        y += 1
    return total


@inline
def place_hash(x: i32, y: i32) -> i64:
    mixed = ((widen(x) << 32) + widen(y) + 1) * 0x9E3779B97F4A7C15
    return (mixed ^ (mixed >> 29)) * 0xBF58476D1CE4E5B9
