"""HashLife: the future of a square is computed once, and memoised in its node.

Nothing moves faster than a cell a generation, so a square of side 2^k determines its central half
2^(k-2) generations ahead. That future comes from two rounds of recursion, one level down:

     16 grandchildren      9 overlapping squares      4 overlapping squares
        a b c d               give their centres         give their centres
        e f g h      ->           1 2 3          ->           A B
        i j k l                   4 5 6                       C D
        m n o p                   7 8 9
                                half the time              the other half

For a shorter step, the first round takes the centres as they are.

A leap stops when it runs out of fuel or memory. Its partial results stay cached in the nodes, so
the next call soon resumes where the last one stopped.
"""

from lifelab.kernels.block import evolve_leaves
from lifelab.kernels.language import export, fill, i32, inline, load32, store32
from lifelab.kernels.leaves import LEAF_LEVEL
from lifelab.kernels.store import (
    FRAME_BYTES,
    FRAMES,
    FUEL,
    FUTURE,
    LIMIT,
    NE,
    NEAR_FUTURE,
    NEAR_STEP,
    NW,
    ROOT,
    ROOT_LEVEL,
    SE,
    STEP,
    SW,
    TOP,
    UNKNOWN,
    Nodes,
    children,
    join,
    join_all,
)

BLOCK_LEVEL = LEAF_LEVEL + 1
LEAST_ROOT_LEVEL = 7  # four tiles

# In a grid of 4 x 4, and in one of 3 x 3, the top left corner of each 2 x 2.
NINE_CORNERS = 0, 1, 2, 4, 5, 6, 8, 9, 10
FOUR_CORNERS = 0, 1, 3, 4

# How a leap ends.
DONE = 0
OUT_OF_FUEL = 1
OUT_OF_MEMORY = 2
TOO_WIDE = 3


@export
def leap(exponent: i32, parity: i32, fuel: i32, limit: i32, highest_level: i32) -> i32:
    """Advance the root by 2^exponent generations, about its centre.

    Only a step of one generation may start from an odd generation.
    """
    store32(STEP, (exponent << 1) | parity)
    store32(FUEL, fuel)
    store32(LIMIT, limit)
    if load32(TOP) > limit:
        return OUT_OF_MEMORY
    root, level = load32(ROOT), load32(ROOT_LEVEL)
    while level < exponent + 2 or not has_margin(root):
        root, level = padded(root), level + 1
    if level > highest_level:
        return TOO_WIDE
    root = padded(root)
    if cached_future(root, level + 1) == UNKNOWN and not compute(root, level + 1):
        return OUT_OF_MEMORY if load32(TOP) > limit else OUT_OF_FUEL
    root = cached_future(root, level + 1)
    fill(FRAMES, 0, (level + 2) * FRAME_BYTES)
    while level > LEAST_ROOT_LEVEL and has_margin(root):
        nw, ne, sw, se = children(root)
        root, level = centre(nw, ne, sw, se, level), level - 1
    store32(ROOT, root)
    store32(ROOT_LEVEL, level)
    return DONE


def has_margin(node: i32) -> i32:
    """Whether all of a node's cells are in its central half."""
    outer = 0
    for quarter in NW, NE, SW, SE:
        for sixteenth in NW, NE, SW, SE:
            if quarter + sixteenth != NW + SE:
                outer |= load32(load32(node + quarter) + sixteenth)
    return outer == 0


def padded(node: i32) -> i32:
    nw, ne, sw, se = children(node)
    return join(join(0, 0, 0, nw), join(0, 0, ne, 0), join(0, sw, 0, 0), join(se, 0, 0, 0))


def centre(nw: i32, ne: i32, sw: i32, se: i32, level: i32) -> i32:
    """The central half of a square of four nodes."""
    if level == BLOCK_LEVEL:
        return evolve_leaves(nw, ne, sw, se, 0, 0)
    return join(load32(nw + SE), load32(ne + SW), load32(sw + NE), load32(se + NW))


@inline
def is_full_step(level: i32) -> i32:
    return level - 2 <= (load32(STEP) >> 1)


@inline
def cached_future(node: i32, level: i32) -> i32:
    """A node's centre after the step, or after its full step if that is shorter; else UNKNOWN."""
    if is_full_step(level):
        future = load32(node + FUTURE)
    elif load32(node + NEAR_STEP) == load32(STEP) or node == 0:
        future = load32(node + NEAR_FUTURE)
    else:
        future = UNKNOWN
    return future


def compute(node: i32, level: i32) -> i32:
    """Compute and cache a node's future. Return False if the fuel or the memory runs out.

    Intermediate squares are kept in memory, in the level's own frame. There they are roots for the
    garbage collector, and this function, the only one here that recurses, needs little of the
    browser's small stack.
    """
    if load32(FUEL) <= 0 or load32(TOP) > load32(LIMIT):
        return False
    nine, below = FRAMES + level * FRAME_BYTES, level - 1
    four = nine + 4 * 9
    if level == BLOCK_LEVEL:
        future = block_future(node)
    else:
        if is_full_step(level):
            nine_squares(node, nine)
            if not compute_all(nine, four, below):
                return False
            four_squares_halfway(nine, four)
        else:
            four_squares_now(node, four, below)
        if not compute_all(four, nine + FRAME_BYTES, below):
            return False
        future = joined_futures(four, below)
    if is_full_step(level):
        store32(node + FUTURE, future)
    else:
        store32(node + NEAR_FUTURE, future)
        store32(node + NEAR_STEP, load32(STEP))
    store32(FUEL, load32(FUEL) - 1)
    return True


@inline
def compute_all(at: i32, end: i32, level: i32) -> i32:
    while at < end and (cached_future(load32(at), level) != UNKNOWN or compute(load32(at), level)):
        at += 4
    return at == end


def block_future(node: i32) -> i32:
    nw, ne, sw, se = children(node)
    start = load32(STEP) & 1
    generations = 1 << (BLOCK_LEVEL - 2) if is_full_step(BLOCK_LEVEL) else 1 << (load32(STEP) >> 1)
    return evolve_leaves(nw, ne, sw, se, start, start + generations)


def nine_squares(node: i32, nine: i32) -> None:
    nw, ne, sw, se = children(node)
    (_, b, e, f), (c, _, g, h) = children(nw), children(ne)
    (i, j, _, n), (k, l, o, _) = children(sw), children(se)  # noqa: E741
    north, west, middle, east, south = join_all(
        [(b, c, f, g), (e, f, i, j), (f, g, j, k), (g, h, k, l), (j, k, n, o)]
    )
    store_nodes(nine, (nw, north, ne, west, middle, east, sw, south, se))


def four_squares_halfway(nine: i32, four: i32) -> None:
    four_squares([load32(load32(nine + 4 * at) + FUTURE) for at in range(9)], four)


def four_squares_now(node: i32, four: i32, below: i32) -> None:
    nw, ne, sw, se = children(node)
    (a, b, e, f), (c, d, g, h) = children(nw), children(ne)
    (i, j, m, n), (k, l, o, p) = children(sw), children(se)  # noqa: E741
    grid = a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p
    four_squares(
        [centre(grid[at], grid[at + 1], grid[at + 4], grid[at + 5], below) for at in NINE_CORNERS],
        four,
    )


@inline
def four_squares(nine: Nodes, four: i32) -> None:
    squares = [(nine[at], nine[at + 1], nine[at + 3], nine[at + 4]) for at in FOUR_CORNERS]
    store_nodes(four, join_all(squares))


def joined_futures(four: i32, level: i32) -> i32:
    nw, ne, sw, se = [cached_future(square, level) for square in children(four)]
    return join(nw, ne, sw, se)


@inline
def store_nodes(address: i32, nodes: Nodes) -> None:
    for at in range(len(nodes)):
        store32(address + 4 * at, nodes[at])
