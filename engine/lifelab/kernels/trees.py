"""Trees in the store: copying them in and out, counting them and plotting them."""

from lifelab.kernels.block import count_leaf, get_tile, leaf_state, plot_leaf, put_tile
from lifelab.kernels.circuit import PLANES
from lifelab.kernels.collector import child
from lifelab.kernels.language import (
    copy,
    export,
    i32,
    i64,
    load8,
    load32,
    narrow,
    store8,
    store32,
    widen,
)
from lifelab.kernels.leaves import LEAF_LEVEL
from lifelab.kernels.plot import SHRINK, higher_state, on_map, plot_state
from lifelab.kernels.store import (
    LEAF_BYTES,
    NE,
    NODE_BYTES,
    NW,
    POPULATION,
    SE,
    SHOWN_STATE,
    SW,
    UNKNOWN,
    children,
    is_leaf,
    join,
)

TILE_BYTES = PLANES * 512
TILE_LEAVES = 1 << (2 * (6 - LEAF_LEVEL))
BRANCH_BYTES = 16
TOO_MANY = -2  # a population that does not fit in its field
MOST = 2**31 - 1


@export
def tile_size() -> i32:
    """The most that a tile takes in the heap."""
    return TILE_LEAVES * LEAF_BYTES + TILE_LEAVES // 3 * NODE_BYTES


@export
def put_tiles(tiles: i32, nodes: i32, end: i32) -> None:
    """Fill an array with the nodes for an array of tiles. The next three are alike."""
    while nodes < end:
        store32(nodes, put_tile(tiles))
        tiles, nodes = tiles + TILE_BYTES, nodes + 4


@export
def get_tiles(tiles: i32, nodes: i32, end: i32) -> None:
    while nodes < end:
        get_tile(tiles, load32(nodes))
        tiles, nodes = tiles + TILE_BYTES, nodes + 4


@export
def put_branches(branches: i32, nodes: i32, end: i32) -> None:
    while nodes < end:
        nw, ne, sw, se = children(branches)
        store32(nodes, join(nw, ne, sw, se))
        branches, nodes = branches + BRANCH_BYTES, nodes + 4


@export
def get_branches(branches: i32, nodes: i32, end: i32) -> None:
    while nodes < end:
        copy(branches, load32(nodes), BRANCH_BYTES)
        branches, nodes = branches + BRANCH_BYTES, nodes + 4


@export
def count(node: i32) -> i32:
    """A node's population, or TOO_MANY. It is cached in the node and in every descendant."""
    if load32(node + POPULATION) == UNKNOWN:
        total, state = i64(0), 0
        if is_leaf(node):
            total, state = count_leaf(node), leaf_state(node)
        else:
            for quarter in NW, NE, SW, SE:
                below = child(node, quarter)
                total += widen(count(below))
                state = higher_state(state, load8(below + SHOWN_STATE))
        store8(node + SHOWN_STATE, state)
        store32(node + POPULATION, TOO_MANY if total > MOST else narrow(total))
    return load32(node + POPULATION)


@export
def plot_node(node: i32, level: i32, column: i32, row: i32) -> None:
    """Plot a node whose corner is at (column, row) on the map."""
    scale = level - load32(SHRINK)
    if node == 0:
        return
    if scale <= 0:
        count(node)
        plot_state(column, row, load8(node + SHOWN_STATE))
    elif on_map(column, row, 1 << scale):
        if level == LEAF_LEVEL:
            plot_leaf(node, column, row)
        else:
            nw, ne, sw, se = [child(node, quarter) for quarter in (NW, NE, SW, SE)]
            half = 1 << (scale - 1)
            plot_node(nw, level - 1, column, row)
            plot_node(ne, level - 1, column + half, row)
            plot_node(sw, level - 1, column, row + half)
            plot_node(se, level - 1, column + half, row + half)
