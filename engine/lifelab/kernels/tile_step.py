"""Running the tiled plane: only the tiles near a change from two generations ago.

Each generation overwrites the one before last. Where those two are equal, the next generation is
already in its buffer too, so empty space, still lifes and blinkers sleep.

Generations come in rounds of two, through which the same strips of the same tiles are awake. The
second notes where the cells differ from two generations before. A difference spreads by a cell a
generation, so it wakes the strips within two cells of it for the next round. An edit is one more
difference. A tile's *reach* says which strips those are, in 13 bits:

    bits 0 to 9      the last strip to the north, its own eight, and the first to the south
    bits 10 to 12    in the tiles to the west, in its own column, and to the east
"""

from collections.abc import Sequence

from lifelab.kernels.cells import either, load_planes, store_planes
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.generations import next_planes, row_signals, shown
from lifelab.kernels.language import (
    Vectors,
    any_bit,
    bit_count,
    equal32,
    export,
    i32,
    i64,
    inline,
    leading_zeros,
    load32,
    load64,
    narrow,
    shift_left32,
    shift_right32,
    shuffle,
    signs32,
    splat,
    store32,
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
    ONE_ROUND,
    POPULATIONS,
    PRESENT,
    ROUND,
    ROUND_AGE,
    TILE_COLUMN,
    TILE_FUEL,
    TILE_PLANE_BYTES,
    TILE_ROW,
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
STRIP_BYTES = 16
REACH_COLUMNS = 10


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
        store32(ROUND, load32(ROUND) + ONE_ROUND)
        store32(AWAKE_END, load32(TILES_LIMIT))


@inline
def wake_around(tile: i32, reach: i32) -> None:
    this_round, end = load32(ROUND), load32(AWAKE_END)
    sides = (reach >> REACH_COLUMNS) * ((reach & 1) | (1 << 3) | ((reach >> 3) & (1 << 6)))
    strips = (reach & ((1 << REACH_COLUMNS) - 1)) << 7  # a byte for each row of tiles
    while sides:
        side = narrow(trailing_zeros(widen(sides)))
        woken = load32(tile + 4 * side + NEIGHBOUR_TILES)
        if woken == EMPTY_TILE:
            column, row = load32(tile + TILE_COLUMN), load32(tile + TILE_ROW)
            woken = new_tile(column + across(side), row + down(side))
        # Whether it is awake already is too hard to predict for a branch.
        before = load32(woken + WOKEN_IN)
        was_asleep = before < this_round
        added = (strips >> (8 * down(side) + 8)) & (ONE_ROUND - 1)
        store32(woken + WOKEN_IN, (before & (was_asleep - 1)) | this_round | added)
        store32(end, woken)
        end += was_asleep << 2
        sides &= sides - 1
    store32(AWAKE_END, end)


def step_tiles(listed: i32, end: i32) -> None:
    source, parity = load32(PRESENT), present_parity()
    for ends_round in False, True:  # compiled once for each, which saves a branch at every strip
        if ends_round == (load32(ROUND_AGE) == ROUND_GENERATIONS - 1):
            while listed < end:
                step_tile(load32(listed), source, parity, ends_round)
                listed += 4


@inline
def step_tile(tile: i32, source: i32, parity: i32, ends_round: i32) -> None:
    """Run from the first awake strip to the last. Each one's signals serve its neighbours too."""
    strips = widen(load32(tile + WOKEN_IN) & (ONE_ROUND - 1))
    at = narrow(trailing_zeros(strips)) * STRIP_BYTES
    end = (64 - narrow(leading_zeros(strips))) * STRIP_BYTES
    target = tile + (EVEN_CELLS + ODD_CELLS - source)
    changed_rows, columns, three = 0, splat(0), three_tiles(tile, source, 0)
    upper = strip_signals(three_tiles(tile, source, -(at == 0)), at - STRIP_BYTES, parity)
    rows = strip_signals(three, at, parity)
    above = one_row_up(upper, rows)
    while at < end:
        if at == TILE_PLANE_BYTES - STRIP_BYTES:
            three = three_tiles(tile, source, 1)
        lower = strip_signals(three, at + STRIP_BYTES, parity)
        below = [shuffle(rows[i], lower[i], (1, 2, 3, 4)) for i in range(len(rows))]
        now = load_planes(tile + source + at, TILE_PLANE_BYTES)
        new = next_planes(now, above, rows, below, parity)
        if ends_round:
            different = differences(target + at, new)
            changed_rows |= rows_with_cells(different) << (at >> 2)
            columns |= different
        store_planes(target + at, TILE_PLANE_BYTES, new)
        above, rows, at = one_row_up(rows, lower), lower, at + STRIP_BYTES
    if ends_round:
        note_changes(tile, reach_of(changed_rows, columns))


@inline
def three_tiles(tile: i32, source: i32, rows_down: i32) -> Sequence[i32]:
    """A row of a tile's neighbours, each as the address that the tile's own offsets count from."""
    first, start = tile + 12 * rows_down, source - TILE_PLANE_BYTES * rows_down
    return [load32(first + (NEIGHBOUR_TILES + 4 * side)) + start for side in range(3, 6)]


@inline
def strip_signals(three: Sequence[i32], at: i32, parity: i32) -> Vectors:
    west, cells, east = [shown(load_planes(each + at, TILE_PLANE_BYTES), parity) for each in three]
    return row_signals(
        [shift_left32(cells[i], 1) | shift_right32(west[i], 31) for i in range(len(cells))],
        cells,
        [shift_right32(cells[i], 1) | shift_left32(east[i], 31) for i in range(len(cells))],
    )


@inline
def one_row_up(upper: Vectors, lower: Vectors) -> Vectors:
    """The signals of the four rows that start just above the lower of two strips."""
    return [shuffle(upper[i], lower[i], (3, 4, 5, 6)) for i in range(len(upper))]


@inline
def differences(strip: i32, new: Vectors) -> v128:
    old = load_planes(strip, TILE_PLANE_BYTES)
    return either([old[plane] ^ new[plane] for plane in range(PLANES)])


@inline
def rows_with_cells(strip: v128) -> i32:
    return signs32(equal32(strip, splat(0))) ^ 15


@inline
def reach_of(rows: i32, columns: v128) -> i32:
    """Of the differences in these rows, a bit for each, and in the columns of these four rows."""
    near = widen(rows) << 4  # with room for a strip to the north
    near |= (near << 2) | (near >> 2)  # two rows up and down: no strip fits in the gaps
    near |= near >> 1
    near = (near | (near >> 2)) & 0x11_1111_1111  # the lowest bit of each strip
    # Those ten bits are gathered into pairs, into fours, and together.
    near = (near | (near >> 3)) & 0x03_0303_0303
    near = (near | (near >> 6)) & 0x03_000F_000F
    strips = narrow(near | (near >> 12) | (near >> 24)) & ((1 << REACH_COLUMNS) - 1)
    west = any_bit(shift_left32(columns, TILE_SIDE - ROUND_GENERATIONS))
    east = any_bit(shift_right32(columns, TILE_SIDE - ROUND_GENERATIONS))
    return strips | ((west | ((rows != 0) << 1) | (east << 2)) << REACH_COLUMNS)


@inline
def note_changes(tile: i32, reach: i32) -> None:
    before, end = load32(tile + TO_WAKE), load32(CHANGED_END)
    store32(tile + TO_WAKE, before | reach)
    store32(end, tile)
    store32(CHANGED_END, end + (((before == 0) & (reach != 0)) << 2))


def set_tile(column: i32, row: i32, rows: i32, row_bytes: i32, plane_bytes: i32) -> i32:
    """Replace a tile's cells by 32 rows of each plane. False if there is no room."""
    if not has_room(9):
        return False
    tile = find_tile(column, row)
    if tile == EMPTY_TILE:
        tile = new_tile(column, row)
    y, changed_rows, columns = 0, 0, 0
    while y < TILE_SIDE:
        cells, different = cells_of(tile) + row_offset(y), 0
        for plane in range(PLANES):
            new = load32(rows + y * row_bytes + plane * plane_bytes)
            different |= new ^ load32(cells + plane * TILE_PLANE_BYTES)
            store32(cells + plane * TILE_PLANE_BYTES, new)
        changed_rows |= (different != 0) << y
        columns |= different
        y += 1
    # What is left of this round feels the edit, and its last generation may not show all of it.
    reach = reach_of(changed_rows, splat(columns))
    wake_around(tile, reach)
    note_changes(tile, reach)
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
