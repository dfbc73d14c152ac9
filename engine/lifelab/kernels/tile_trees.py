"""The tiled plane as others see it: a quadtree's leaves in and out, counts, and the map."""

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import export, fill, i32, inline, load32, store32
from lifelab.kernels.plot import SHRINK, on_map, plot_patch
from lifelab.kernels.tile_step import count_tiles, get_tile, run_tiles, set_tile
from lifelab.kernels.tile_store import (
    EMPTY_TILE,
    FIRST_TILE,
    NEXT_TO_GET,
    TILE_COLUMN,
    TILE_FUEL,
    TILE_LEVEL,
    TILE_PLANE_BYTES,
    TILE_ROW,
    TILE_SIDE,
    TILE_SIZE,
    TILES_END,
    cells_of,
    find_tile,
    has_cells,
)

# A record is a leaf's column and row, and then its planes of 64 x 64 cells: four tiles.
LEAF_ROW_BYTES = 8
LEAF_BYTES = 64 * LEAF_ROW_BYTES
LEAF_CELLS = 8
RECORD_BYTES = LEAF_CELLS + PLANES * LEAF_BYTES


@inline
def quarter_of(record: i32, quarter: i32) -> i32:
    return record + LEAF_CELLS + (quarter >> 1) * (TILE_SIDE * LEAF_ROW_BYTES) + (quarter & 1) * 4


@export
def put_leaves(record: i32, end: i32) -> i32:
    """Replace the cells under each record. Return the first that there is no room for, or `end`."""
    while record < end:
        quarter = 0
        while quarter < 4:
            column = 2 * load32(record) + (quarter & 1)
            row = 2 * load32(record + 4) + (quarter >> 1)
            if not set_tile(column, row, quarter_of(record, quarter), LEAF_ROW_BYTES, LEAF_BYTES):
                return record
            quarter += 1
        record += RECORD_BYTES
    return end


@export
def get_leaves(record: i32, end: i32, tile: i32) -> i32:
    """From this tile on, write a record of each leaf that has cells. Return where they end."""
    while tile < load32(TILES_END) and record < end:
        if has_cells(cells_of(tile)) and get_leaf(tile, record):
            record += RECORD_BYTES
        tile += TILE_SIZE
    store32(NEXT_TO_GET, tile)
    return record


def get_leaf(tile: i32, record: i32) -> i32:
    """Write the record of a tile's leaf, unless an earlier tile of that leaf has done so."""
    column, row = load32(tile + TILE_COLUMN) >> 1, load32(tile + TILE_ROW) >> 1
    store32(record, column)
    store32(record + 4, row)
    fill(record + LEAF_CELLS, 0, PLANES * LEAF_BYTES)
    quarter = 0
    while quarter < 4:
        part = find_tile(2 * column + (quarter & 1), 2 * row + (quarter >> 1))
        if part != EMPTY_TILE and has_cells(cells_of(part)):
            if part < tile:
                return False
            get_tile(part, quarter_of(record, quarter), LEAF_ROW_BYTES, LEAF_BYTES)
        quarter += 1
    return True


@export
def count_occupied_tiles() -> i32:
    tile, count = load32(FIRST_TILE), 0
    while tile < load32(TILES_END):
        count += has_cells(cells_of(tile))
        tile += TILE_SIZE
    return count


@export
def run_tiles_counting(every: i32, fuel: i32, counts: i32, end: i32) -> i32:
    """Fill an array with the population every so many generations. Return how many are done."""
    done = 0
    while counts < end and fuel > 0:
        step = run_tiles(every, fuel)
        done += step
        if step < every:
            return done
        store32(counts, count_tiles())
        counts += 4
        fuel = load32(TILE_FUEL) - ((load32(TILES_END) - load32(FIRST_TILE)) >> 12)
    return done


@export
def plot_tiles(left: i32, top: i32, column: i32, row: i32) -> None:
    """Plot every tile. The one at (left, top) starts a block, at (column, row) on the map."""
    tile, shrink = load32(FIRST_TILE), load32(SHRINK)
    while tile < load32(TILES_END):
        x, y = load32(tile + TILE_COLUMN) - left, load32(tile + TILE_ROW) - top
        if shrink >= TILE_LEVEL:
            scale = shrink - TILE_LEVEL if shrink < TILE_LEVEL + 31 else 31
            plot_tile(tile, column + (x >> scale), row + (y >> scale), 1)
        elif is_near(x) and is_near(y):
            side = TILE_SIDE >> shrink
            plot_tile(tile, column + x * side, row + y * side, side)
        tile += TILE_SIZE


@inline
def plot_tile(tile: i32, column: i32, row: i32, side: i32) -> None:
    if on_map(column, row, side) and has_cells(cells_of(tile)):
        plot_patch(cells_of(tile), 4, TILE_PLANE_BYTES, column, row)


@inline
def is_near(tiles: i32) -> i32:
    """Whether a distance can be put in cells without overflow. No map is as large as that."""
    return tiles >= 0 and tiles < (1 << 25)
