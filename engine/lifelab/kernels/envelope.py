"""The envelope of a tiled plane over some generations, and the clusters that it falls into.

The envelope is every place that is alive at some time. A cluster of it recurs if its last
generation is its first, perhaps moved. Each cluster's shape is written out as a key for a cache:

    width, strides if it moves, then a byte a place: 0 outside, or 1 + the first state; SHAPE_END
"""

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import (
    fill,
    i32,
    inline,
    load32,
    narrow,
    store8,
    store32,
    trailing_zeros,
    widen,
)
from lifelab.kernels.tile_store import (
    FIRST_TILE,
    TILE_COLUMN,
    TILE_PLANE_BYTES,
    TILE_ROW,
    TILE_SIDE,
    TILE_SIZE,
    TILES_END,
    cells_of,
    has_cells,
    row_offset,
)

PLACES_END = 4608
CLUSTERS_END = 4612
SHAPES_END = 4616

# The fields of a place.
PLACE_X = 0
PLACE_Y = 4
FIRST_STATE = 8
LAST_STATE = 12
PLACE_CLUSTER = 16
NEXT_PLACE = 20  # in its slot of the hash table
NEXT_MEMBER = 24  # of its cluster
PLACE_SIZE = 28
BETWEEN = NEXT_MEMBER  # where the states of the other generations go, as it is not yet in use

# The fields of a cluster. Each is a pair, x and y.
LEAST_CORNER = 0
MOST_CORNER = 8
MOVED = 16
CLUSTER_SIZE = 24

SHAPE_END = 255
MOST_PLACES = 1 << 17
PLACE_SLOTS = 1 << 15
FAR = 1 << 30

PLACE_TABLE = 8192
PLACES = PLACE_TABLE + 4 * PLACE_SLOTS
CLUSTERS = PLACES + PLACE_SIZE * MOST_PLACES
SHAPES = CLUSTERS + CLUSTER_SIZE * MOST_PLACES
ENVELOPE_END = SHAPES + (1 << 20)


@inline
def prepare_envelope() -> None:
    fill(PLACE_TABLE, 0, 4 * PLACE_SLOTS)
    store32(PLACES_END, PLACES)


def clear_envelope() -> None:
    place = PLACES
    while place < load32(PLACES_END):
        store32(place_slot(load32(place + PLACE_X), load32(place + PLACE_Y)), 0)
        place += PLACE_SIZE
    store32(PLACES_END, PLACES)


@inline
def place_slot(x: i32, y: i32) -> i32:
    return PLACE_TABLE + 4 * ((x + 181 * y) & (PLACE_SLOTS - 1))


@inline
def find_place(x: i32, y: i32) -> i32:
    place = load32(place_slot(x, y))
    while place and (load32(place + PLACE_X) != x or load32(place + PLACE_Y) != y):
        place = load32(place + NEXT_PLACE)
    return place


def add_generation(field: i32) -> i32:
    """Note the state of each live cell in that field of its place. False if there is no room."""
    tile = load32(FIRST_TILE)
    while tile < load32(TILES_END):
        if load32(PLACES_END) + TILE_SIDE * TILE_SIDE * PLACE_SIZE > CLUSTERS:
            return False
        left, top = load32(tile + TILE_COLUMN) * TILE_SIDE, load32(tile + TILE_ROW) * TILE_SIDE
        y = 0 if has_cells(cells_of(tile)) else TILE_SIDE
        while y < TILE_SIDE:
            add_row(cells_of(tile) + row_offset(y), left, top + y, field)
            y += 1
        tile += TILE_SIZE
    return True


@inline
def add_row(row: i32, left: i32, y: i32, field: i32) -> None:
    planes, live = [load32(row + plane * TILE_PLANE_BYTES) for plane in range(PLANES)], 0
    for bits in planes:
        live |= bits
    while live:
        column, state = narrow(trailing_zeros(widen(live))), 0
        for plane in range(PLANES):
            state |= ((planes[plane] >> column) & 1) << plane
        place = find_place(left + column, y)
        store32((place if place else new_place(left + column, y)) + field, state)
        live &= live - 1


def new_place(x: i32, y: i32) -> i32:
    place = load32(PLACES_END)
    store32(PLACES_END, place + PLACE_SIZE)
    store32(place + PLACE_X, x)
    store32(place + PLACE_Y, y)
    store32(place + FIRST_STATE, 0)
    store32(place + LAST_STATE, 0)
    store32(place + NEXT_PLACE, load32(place_slot(x, y)))
    store32(place_slot(x, y), place)
    return place


def find_clusters(distance: i32, strides: i32) -> i32:
    """Join the places within that distance. False unless each cluster recurs and has a shape."""
    place = PLACES
    while place < load32(PLACES_END):
        store32(place + PLACE_CLUSTER, 0)
        place += PLACE_SIZE
    place, cluster = PLACES, CLUSTERS
    store32(SHAPES_END, SHAPES)
    while place < load32(PLACES_END):
        if not load32(place + PLACE_CLUSTER):
            gather(place, cluster, distance)
            if not recurs(place, cluster) or not write_shape(place, cluster, strides):
                return False
            cluster += CLUSTER_SIZE
        place += PLACE_SIZE
    store32(CLUSTERS_END, cluster)
    return True


def gather(first: i32, cluster: i32, distance: i32) -> None:
    """Breadth-first search, in which the list of members is also the queue."""
    store32(first + PLACE_CLUSTER, cluster)
    store32(first + NEXT_MEMBER, 0)
    place, last = first, first
    while place:
        dy = -distance
        while dy <= distance:
            dx = -distance
            while dx <= distance:
                near = find_place(load32(place + PLACE_X) + dx, load32(place + PLACE_Y) + dy)
                if near and not load32(near + PLACE_CLUSTER):
                    store32(near + PLACE_CLUSTER, cluster)
                    store32(near + NEXT_MEMBER, 0)
                    store32(last + NEXT_MEMBER, near)
                    last = near
                dx += 1
            dy += 1
        place = load32(place + NEXT_MEMBER)


def recurs(first: i32, cluster: i32) -> i32:
    """Fill in a cluster's fields, and say whether its last generation is its first, moved."""
    for axis in PLACE_X, PLACE_Y:
        store32(cluster + LEAST_CORNER + axis, least(first, axis, 1, PLACE_CLUSTER))
        store32(cluster + MOST_CORNER + axis, -least(first, axis, -1, PLACE_CLUSTER))
        moved = least(first, axis, 1, LAST_STATE) - least(first, axis, 1, FIRST_STATE)
        store32(cluster + MOVED + axis, moved)
    place, surplus = first, 0
    while place:
        state = load32(place + FIRST_STATE)
        if state:
            x = load32(place + PLACE_X) + load32(cluster + MOVED + PLACE_X)
            twin = find_place(x, load32(place + PLACE_Y) + load32(cluster + MOVED + PLACE_Y))
            if not twin or load32(twin + PLACE_CLUSTER) != cluster:
                return False
            if load32(twin + LAST_STATE) != state:
                return False
        surplus += (load32(place + LAST_STATE) != 0) - (state != 0)
        place = load32(place + NEXT_MEMBER)
    return surplus == 0


def least(place: i32, axis: i32, sign: i32, field: i32) -> i32:
    """The least signed coordinate of the members in which that field is not 0."""
    found = FAR
    while place:
        if load32(place + field) and sign * load32(place + axis) < found:
            found = sign * load32(place + axis)
        place = load32(place + NEXT_MEMBER)
    return found


def write_shape(place: i32, cluster: i32, strides: i32) -> i32:
    left, top = load32(cluster + LEAST_CORNER + PLACE_X), load32(cluster + LEAST_CORNER + PLACE_Y)
    width = load32(cluster + MOST_CORNER + PLACE_X) + 1 - left
    height = load32(cluster + MOST_CORNER + PLACE_Y) + 1 - top
    shape = load32(SHAPES_END)
    end = shape + 2 + width * height
    if width >= SHAPE_END or end >= ENVELOPE_END:
        return False
    store8(shape, width)
    store8(shape + 1, strides if moves(cluster) else 0)
    fill(shape + 2, 0, width * height)
    while place:
        at = (load32(place + PLACE_Y) - top) * width + load32(place + PLACE_X) - left
        store8(shape + 2 + at, 1 + load32(place + FIRST_STATE))
        place = load32(place + NEXT_MEMBER)
    store8(end, SHAPE_END)
    store32(SHAPES_END, end + 1)
    return True


@inline
def moves(cluster: i32) -> i32:
    return load32(cluster + MOVED + PLACE_X) | load32(cluster + MOVED + PLACE_Y)
