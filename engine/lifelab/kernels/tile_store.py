"""The tiled plane's memory: tiles of 32 x 32 cells, and the lists of those that have work to do.

A tile has a header, and a buffer for even generations and one for odd. A plane of a buffer has a
row to 32 bits, and so eight strips of four rows, each a vector.

    FIRST_TILE    TILES_END   TILES_LIMIT
    | tile | tile | ...       | awake tiles | changed tiles | hash table, by column and row |
"""

from lifelab.kernels.cells import either
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
    any_bit,
    copy,
    export,
    fill,
    i32,
    inline,
    load32,
    load128,
    splat,
    store32,
)

FIRST_TILE = 0
TILES_END = 4
TILES_LIMIT = 8  # and the start of the list of awake tiles
AWAKE_END = 12
CHANGED_TILES = 16
CHANGED_END = 20
TILE_TABLE = 24
TABLE_SHIFT = 28  # a hash shifted by this much is a slot
PRESENT = 32  # where this generation's buffer is in a tile
ROUND = 36  # the number of this round of generations, times ONE_ROUND
ROUND_AGE = 40  # how many of them are done
NEXT_AWAKE = 44  # how far this generation has got, in bytes of the list
TILES_FULL = 48
TILE_FUEL = 52
COUNTED_IN = 56  # for each buffer, the round of its last count
NEXT_TO_GET = 64  # the tile at which the copying out of leaves has stopped
EMPTY_TILE = 256  # stands for every tile that does not exist

TILE_LEVEL = 5
TILE_SIDE = 1 << TILE_LEVEL
TILE_PLANE_BYTES = 128
TILE_CELL_BYTES = PLANES * TILE_PLANE_BYTES

# The fields of a tile.
NEIGHBOUR_TILES = 0  # nine, in reading order, with the tile itself in the middle
TILE_COLUMN = 36
TILE_ROW = 40
SAME_SLOT = 44  # the next tile in its slot of the table
WOKEN_IN = 48  # the last ROUND in which it was awake, plus a bit for each strip that was
TO_WAKE = 52  # how far its changes can reach in the next round, or 0
POPULATIONS = 56  # of each buffer
EVEN_CELLS = 64
ODD_CELLS = EVEN_CELLS + TILE_CELL_BYTES
TILE_SIZE = ODD_CELLS + TILE_CELL_BYTES

ONE_ROUND = 1 << 8
INDEX_BYTES = 16  # what a tile needs of the two lists and the table


@inline
def row_offset(y: i32) -> i32:
    return 4 * y


@inline
def cells_of(tile: i32) -> i32:
    return tile + load32(PRESENT)


@inline
def present_parity() -> i32:
    return load32(PRESENT) != EVEN_CELLS


@inline
def has_room(tiles: i32) -> i32:
    """One place stays spare, as the lists are written one past their ends."""
    return load32(TILES_END) + tiles * TILE_SIZE < load32(TILES_LIMIT)


@inline
def has_cells(cells: i32) -> i32:
    live = splat(0)
    for plane in range(0, TILE_CELL_BYTES, TILE_PLANE_BYTES):
        live |= either([load128(cells + (plane + at)) for at in range(0, TILE_PLANE_BYTES, 16)])
    return any_bit(live)


@inline
def push(list_end: i32, tile: i32) -> None:
    store32(load32(list_end), tile)
    store32(list_end, load32(list_end) + 4)


@export
def clear_tiles(start: i32, capacity: i32, parity: i32) -> None:
    """Make an empty plane, in `capacity * (TILE_SIZE + INDEX_BYTES)` bytes from `start`."""
    fill(0, 0, EMPTY_TILE + TILE_SIZE)
    store32(FIRST_TILE, start)
    store32(TILES_END, start)
    store32(PRESENT, ODD_CELLS if parity else EVEN_CELLS)
    collect_tiles(capacity)


@export
def collect_tiles(capacity: i32) -> None:
    """Free the tiles that are empty and asleep, and index the rest in room for so many.

    The generation in hand starts again, and so does the numbering of rounds.
    """
    tile, end = load32(FIRST_TILE), load32(TILES_END)
    limit, shift = tile + capacity * TILE_SIZE, 31
    while (1 << (32 - shift)) < capacity:
        shift -= 1
    store32(TILES_END, tile)
    store32(TILES_LIMIT, limit)
    store32(AWAKE_END, limit)
    store32(CHANGED_TILES, limit + 4 * capacity)
    store32(CHANGED_END, limit + 4 * capacity)
    store32(TILE_TABLE, limit + 8 * capacity)
    store32(TABLE_SHIFT, shift)
    fill(limit + 8 * capacity, 0, 4 << (32 - shift))
    while tile < end:
        strips, kept = load32(tile + WOKEN_IN) - load32(ROUND), load32(TILES_END)
        awake = strips > 0
        changed = load32(tile + TO_WAKE)
        if awake or changed or has_cells(tile + EVEN_CELLS) or has_cells(tile + ODD_CELLS):
            copy(kept, tile, TILE_SIZE)
            index_last_tile()
            store32(kept + WOKEN_IN, ONE_ROUND + strips if awake else 0)
            if awake:
                push(AWAKE_END, kept)
            if changed:
                push(CHANGED_END, kept)
        tile += TILE_SIZE
    store32(ROUND, ONE_ROUND)
    for field in NEXT_AWAKE, TILES_FULL, COUNTED_IN, COUNTED_IN + 4:
        store32(field, 0)


@inline
def slot_of(column: i32, row: i32) -> i32:
    mixed, shift = column * 0x2545F491 + row * 0x61C88647, load32(TABLE_SHIFT)
    return load32(TILE_TABLE) + 4 * ((mixed >> shift) & ((1 << (32 - shift)) - 1))


def find_tile(column: i32, row: i32) -> i32:
    tile = load32(slot_of(column, row))
    while tile and (load32(tile + TILE_COLUMN) != column or load32(tile + TILE_ROW) != row):
        tile = load32(tile + SAME_SLOT)
    return tile if tile else EMPTY_TILE


def new_tile(column: i32, row: i32) -> i32:
    """An empty tile where there was none. The caller has checked that there is room."""
    tile = load32(TILES_END)
    fill(tile, 0, TILE_SIZE)
    store32(tile + TILE_COLUMN, column)
    store32(tile + TILE_ROW, row)
    index_last_tile()
    return tile


def index_last_tile() -> None:
    """Take the tile at the end into the plane: into the table, and among its neighbours."""
    tile = load32(TILES_END)
    store32(TILES_END, tile + TILE_SIZE)
    column, row = load32(tile + TILE_COLUMN), load32(tile + TILE_ROW)
    slot = slot_of(column, row)
    store32(tile + SAME_SLOT, load32(slot))
    store32(slot, tile)
    side = 0
    while side < 9:
        neighbour = find_tile(column + across(side), row + down(side))
        store32(tile + NEIGHBOUR_TILES + 4 * side, neighbour)
        if neighbour != EMPTY_TILE:
            store32(neighbour + NEIGHBOUR_TILES + 4 * (8 - side), tile)
        side += 1


@inline
def down(side: i32) -> i32:
    """How many rows down one of the nine is: -1, 0 or 1."""
    return (side > 5) - (side < 3)


@inline
def across(side: i32) -> i32:
    return side - 4 - 3 * down(side)
