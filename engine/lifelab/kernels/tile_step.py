"""Running the tiled plane: only the tiles near a change from two generations ago.

Each generation overwrites the one before last. Where those two are equal, the next generation is
already in its buffer too, so empty space, still lifes and blinkers sleep.

Generations come in rounds, through which the same tiles are awake. The last one of a round notes
where the cells differ from two generations before. A difference spreads by a cell a generation, so
it wakes its own tile for the next round, and a neighbour if it is within a round of that edge.
An edit is one more difference.
"""

from lifelab.kernels.cells import either, load_planes, store_planes
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.generations import next_planes, row_signals, shown
from lifelab.kernels.language import (
    Vectors,
    and_not,
    bit_count,
    export,
    i32,
    i64,
    inline,
    load32,
    load64,
    load128,
    narrow,
    shuffle,
    splat,
    store32,
    store128,
    trailing_zeros,
    v128,
    widen,
)
from lifelab.kernels.tile_store import (
    AWAKE_END,
    CHANGED_END,
    CHANGED_TILES,
    COUNTED_IN,
    EMPTY_TILE,
    EVEN_CELLS,
    FIRST_TILE,
    NEIGHBOUR_TILES,
    NEXT_AWAKE,
    ODD_CELLS,
    POPULATIONS,
    PRESENT,
    ROUND,
    ROUND_AGE,
    TILE_COLUMN,
    TILE_FUEL,
    TILE_PLANE_BYTES,
    TILE_ROW,
    TILE_SCRATCH,
    TILE_SIDE,
    TILE_SIZE,
    TILES_END,
    TILES_FULL,
    TILES_LIMIT,
    TO_WAKE,
    WOKEN_IN,
    across,
    cells_of,
    down,
    find_tile,
    has_room,
    new_tile,
    present_parity,
    row_offset,
)

ROUND_GENERATIONS = 2
LAST_ROUND = 1 << 30
LAST_VECTOR = TILE_PLANE_BYTES - 16
DIFFERENCES = TILE_SCRATCH  # a plane


@export
def run_tiles(generations: i32, fuel: i32) -> i32:
    """Return how many generations are done before the fuel or the room runs out.

    A unit of fuel runs one tile for one generation. The next call resumes a generation part done.
    """
    done = 0
    while done < generations and fuel > 0 and start_generation():
        first = load32(TILES_LIMIT) + load32(NEXT_AWAKE)
        count = (load32(AWAKE_END) - first) >> 2
        count = count if count < fuel else fuel
        step_tiles(first, first + 4 * count)
        store32(NEXT_AWAKE, load32(NEXT_AWAKE) + 4 * count)
        fuel -= count if count else 1
        if first + 4 * count == load32(AWAKE_END):
            end_generation()
            done += 1
    store32(TILE_FUEL, fuel)
    return done


@export
def is_settled() -> i32:
    """Whether the whole plane is known to have a period of 1 or 2."""
    return load32(AWAKE_END) == load32(TILES_LIMIT) and load32(CHANGED_END) == load32(CHANGED_TILES)


@inline
def start_generation() -> i32:
    """Before a round, wake the tiles that the changes can reach. False if there is no room."""
    if load32(ROUND_AGE) == 0:
        first, end = load32(CHANGED_TILES), load32(CHANGED_END)
        while end > first and has_room(8):
            end -= 4
            tile = load32(end)
            wake_around(tile, load32(tile + TO_WAKE))
            store32(tile + TO_WAKE, 0)
        store32(CHANGED_END, end)
        store32(TILES_FULL, end > first or load32(ROUND) >= LAST_ROUND)
    return not load32(TILES_FULL)


@inline
def end_generation() -> None:
    store32(PRESENT, EVEN_CELLS + ODD_CELLS - load32(PRESENT))
    store32(NEXT_AWAKE, 0)
    store32(ROUND_AGE, load32(ROUND_AGE) + 1)
    if load32(ROUND_AGE) == ROUND_GENERATIONS:
        store32(ROUND_AGE, 0)
        store32(ROUND, load32(ROUND) + 1)
        store32(AWAKE_END, load32(TILES_LIMIT))


@inline
def wake_around(tile: i32, sides: i32) -> None:
    this_round, end = load32(ROUND), load32(AWAKE_END)
    while sides:
        side = narrow(trailing_zeros(widen(sides)))
        woken = load32(tile + 4 * side + NEIGHBOUR_TILES)
        if woken == EMPTY_TILE:
            column, row = load32(tile + TILE_COLUMN), load32(tile + TILE_ROW)
            woken = new_tile(column + across(side), row + down(side))
        # Whether it is awake already is too hard to predict for a branch.
        store32(end, woken)
        end += (load32(woken + WOKEN_IN) != this_round) << 2
        store32(woken + WOKEN_IN, this_round)
        sides &= sides - 1
    store32(AWAKE_END, end)


def step_tiles(listed: i32, end: i32) -> None:
    source, parity = load32(PRESENT), present_parity()
    ends_round = load32(ROUND_AGE) == ROUND_GENERATIONS - 1
    while listed < end:
        tile = load32(listed)
        step_tile(tile, source, parity)
        if ends_round:
            note_changes(tile, sides_reached())
        listed += 4


@inline
def step_tile(tile: i32, source: i32, parity: i32) -> None:
    nw, n, ne, w, centre, e, sw, s, se = [
        load32(tile + (NEIGHBOUR_TILES + 4 * side)) + source for side in range(9)
    ]
    target = tile + (EVEN_CELLS + ODD_CELLS - source)
    above = across_edge((nw, n, ne), (w, centre, e), True, parity)
    row = within_tile(w, centre, e, 0, parity)
    for at in range(0, TILE_PLANE_BYTES, 16):
        if at < LAST_VECTOR:
            below = within_tile(w, centre, e, at + 16, parity)
        else:
            below = across_edge((sw, s, se), (w, centre, e), False, parity)
        new = next_planes(load_planes(centre + at, TILE_PLANE_BYTES), above, row, below, parity)
        old = load_planes(target + at, TILE_PLANE_BYTES)
        store128(at + DIFFERENCES, either([old[plane] ^ new[plane] for plane in range(PLANES)]))
        store_planes(target + at, TILE_PLANE_BYTES, new)
        above, row = row, below


@inline
def within_tile(west: i32, centre: i32, east: i32, at: i32, parity: i32) -> Vectors:
    """The signals of the four rows in one vector."""
    three = [load_planes(cells + at, TILE_PLANE_BYTES) for cells in (west, centre, east)]
    return tile_signals(three[0], three[1], three[2], parity)


@inline
def across_edge(outer: Vectors, inner: Vectors, is_top: i32, parity: i32) -> Vectors:
    """The signals of the rows above the first vector's or below the last's, three tiles wide."""
    three = [
        straddling(outer[i], inner[i], True) if is_top else straddling(inner[i], outer[i], False)
        for i in range(3)
    ]
    return tile_signals(three[0], three[1], three[2], parity)


@inline
def straddling(upper: i32, lower: i32, from_last: i32) -> Vectors:
    """Of two tiles, the rows 31, 7, 15 and 23, or else the rows 8, 16, 24 and 0."""
    high = load_planes(upper + LAST_VECTOR * from_last, TILE_PLANE_BYTES)
    low = load_planes(lower + LAST_VECTOR * from_last, TILE_PLANE_BYTES)
    return [
        shuffle(high[p], low[p], (3, 4, 5, 6))
        if from_last
        else shuffle(high[p], low[p], (1, 2, 3, 4))
        for p in range(PLANES)
    ]


@inline
def tile_signals(west: Vectors, centre: Vectors, east: Vectors, parity: i32) -> Vectors:
    left, cells, right = [shown(planes, parity) for planes in (west, centre, east)]
    return row_signals(
        [shift_left32(cells[i], 1) | shift_right32(left[i], 31) for i in range(len(cells))],
        cells,
        [shift_right32(cells[i], 1) | shift_left32(right[i], 31) for i in range(len(cells))],
    )


@inline
def shift_left32(vector: v128, count: i32) -> v128:
    return (vector << count) & splat(-1 << count)


@inline
def shift_right32(vector: v128, count: i32) -> v128:
    return and_not(vector >> count, splat(-1 << (32 - count)))


@inline
def sides_reached() -> i32:
    """Which of the nine tiles the differences can reach in a round, a bit for each."""
    top, whole, bottom = 0, 0, 0
    for y in range(ROUND_GENERATIONS):
        top |= load32(DIFFERENCES + row_offset(y))
        bottom |= load32(DIFFERENCES + row_offset(TILE_SIDE - 1 - y))
    rows = either([load128(DIFFERENCES + at) for at in range(0, TILE_PLANE_BYTES, 16)])
    rows |= shuffle(rows, rows, (2, 3, 0, 1))
    store128(DIFFERENCES, rows | shuffle(rows, rows, (1, 0, 3, 2)))
    whole = load32(DIFFERENCES)
    return columns_reached(top) | (columns_reached(whole) << 3) | (columns_reached(bottom) << 6)


@inline
def columns_reached(row: i32) -> i32:
    west, east = row << (TILE_SIDE - ROUND_GENERATIONS), row >> (TILE_SIDE - ROUND_GENERATIONS)
    return (west != 0) | ((row != 0) << 1) | ((east != 0) << 2)


@inline
def note_changes(tile: i32, sides: i32) -> None:
    before, end = load32(tile + TO_WAKE), load32(CHANGED_END)
    store32(tile + TO_WAKE, before | sides)
    store32(end, tile)
    store32(CHANGED_END, end + (((before == 0) & (sides != 0)) << 2))


def set_tile(column: i32, row: i32, rows: i32, row_bytes: i32, plane_bytes: i32) -> i32:
    """Replace a tile's cells by 32 rows of each plane. False if there is no room."""
    if not has_room(9):
        return False
    tile = find_tile(column, row)
    if tile == EMPTY_TILE:
        tile = new_tile(column, row)
    y = 0
    while y < TILE_SIDE:
        cells, different = cells_of(tile) + row_offset(y), 0
        for plane in range(PLANES):
            new = load32(rows + y * row_bytes + plane * plane_bytes)
            different |= new ^ load32(cells + plane * TILE_PLANE_BYTES)
            store32(cells + plane * TILE_PLANE_BYTES, new)
        store32(DIFFERENCES + row_offset(y), different)
        y += 1
    # What is left of this round feels the edit, and its last generation may not show all of it.
    sides = sides_reached()
    wake_around(tile, sides)
    note_changes(tile, sides)
    store32(NEXT_AWAKE, 0)
    return True


def get_tile(tile: i32, rows: i32, row_bytes: i32, plane_bytes: i32) -> None:
    y = 0
    while y < TILE_SIDE:
        cells = cells_of(tile) + row_offset(y)
        for plane in range(PLANES):
            row = load32(cells + plane * TILE_PLANE_BYTES)
            store32(rows + y * row_bytes + plane * plane_bytes, row)
        y += 1


@export
def count_tiles() -> i32:
    """The population. Only the tiles that have been awake since the last count are recounted."""
    tile, end, total = load32(FIRST_TILE), load32(TILES_END), 0
    field = POPULATIONS + 4 * present_parity()
    since = load32(COUNTED_IN + 4 * present_parity())
    while tile < end:
        if load32(tile + WOKEN_IN) >= since:
            cells, count = cells_of(tile), i64(0)
            for at in range(0, TILE_PLANE_BYTES, 8):
                live = i64(0)
                for plane in range(PLANES):
                    live |= load64(cells + (at + plane * TILE_PLANE_BYTES))
                count += bit_count(live)
            store32(tile + field, narrow(count))
        total += load32(tile + field)
        tile += TILE_SIZE
    store32(COUNTED_IN + 4 * present_parity(), load32(ROUND))
    return total
