"""HashLife: the future of a square is worked out once, and remembered in its node.

Nothing moves faster than a cell a generation, so a square of side 2^k settles its central half
2^(k-2) generations ahead. That comes from two rounds of the same question, one level down:

     16 grandchildren      9 overlapping squares      4 overlapping squares
        a b c d               give their centres         give their centres
        e f g h      ->           1 2 3          ->           A B
        i j k l                   4 5 6                       C D
        m n o p                   7 8 9
                                half the time              the other half

For a shorter step, the first round takes the centres as they are.

A leap stops when its fuel or the store's room runs out. What it had worked out stays in the nodes,
so calling it again soon comes back to the same place.
"""

from lifelab.kernels.block import evolve_leaves
from lifelab.kernels.language import export, i32, inline, load32, store32
from lifelab.kernels.store import (
    FUEL,
    FUTURE,
    HELD,
    HELD_END,
    LEAF_LEVEL,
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
LEAST_ROOT_LEVEL = BLOCK_LEVEL + 1

# In a grid of 4 x 4, and in one of 3 x 3, the top left corner of each 2 x 2.
NINE_CORNERS = 0, 1, 2, 4, 5, 6, 8, 9, 10
FOUR_CORNERS = 0, 1, 3, 4

# How a leap ends.
DONE = 0
OUT_OF_FUEL = 1
OUT_OF_ROOM = 2
TOO_WIDE = 3


@export
def leap(exponent: i32, parity: i32, fuel: i32, limit: i32, highest_level: i32) -> i32:
    """Advance the root by 2^exponent generations, about its centre. Only a single generation may
    start from an odd one."""
    store32(STEP, exponent << 1 | parity)
    store32(FUEL, fuel)
    store32(LIMIT, limit)
    store32(HELD_END, HELD)
    if load32(TOP) > limit:
        return OUT_OF_ROOM
    root, level = load32(ROOT), load32(ROOT_LEVEL)
    while level < exponent + 2 or not has_margin(root):
        root, level = padded(root), level + 1
    if level > highest_level:
        return TOO_WIDE
    root = future(padded(root), level + 1)
    if root == UNKNOWN:
        return OUT_OF_ROOM if load32(TOP) > limit else OUT_OF_FUEL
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
    return level - 2 <= load32(STEP) >> 1


@inline
def future(node: i32, level: i32) -> i32:
    """A node's centre after the step or, if that is less, as far ahead as the node settles."""
    if is_full_step(level):
        known = load32(node + FUTURE)
    elif load32(node + NEAR_STEP) == load32(STEP) or node == 0:
        known = load32(node + NEAR_FUTURE)
    else:
        known = UNKNOWN
    return work_out(node, level) if known == UNKNOWN else known


def work_out(node: i32, level: i32) -> i32:
    if load32(FUEL) <= 0 or load32(TOP) > load32(LIMIT):
        return UNKNOWN
    if level == BLOCK_LEVEL:
        nw, ne, sw, se = children(node)
        start = load32(STEP) & 1
        generations = 16 if is_full_step(level) else 1 << (load32(STEP) >> 1)
        found = evolve_leaves(nw, ne, sw, se, start, start + generations)
    elif is_full_step(level):
        found = full_step(node, level - 1)
    else:
        found = short_step(node, level - 1)
    if found == UNKNOWN:
        return UNKNOWN
    if is_full_step(level):
        store32(node + FUTURE, found)
    else:
        store32(node + NEAR_FUTURE, found)
        store32(node + NEAR_STEP, load32(STEP))
    store32(FUEL, load32(FUEL) - 1)
    return found


def full_step(node: i32, below: i32) -> i32:
    nw, ne, sw, se = children(node)
    (_, b, e, f), (c, _, g, h) = children(nw), children(ne)
    (i, j, _, n), (k, l, o, _) = children(sw), children(se)  # noqa: E741
    north, west, middle, east, south = join_all(
        [(b, c, f, g), (e, f, i, j), (f, g, j, k), (g, h, k, l), (j, k, n, o)]
    )
    squares = nw, north, ne, west, middle, east, sw, south, se
    halfway = [future(square, below) for square in squares]
    found = second_round(halfway, below) if all_known(halfway) else UNKNOWN
    if found == UNKNOWN:
        hold(squares)
    return found


def short_step(node: i32, below: i32) -> i32:
    nw, ne, sw, se = children(node)
    (a, b, e, f), (c, d, g, h) = children(nw), children(ne)
    (i, j, m, n), (k, l, o, p) = children(sw), children(se)  # noqa: E741
    grid = a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p
    centres = [
        centre(grid[at], grid[at + 1], grid[at + 4], grid[at + 5], below) for at in NINE_CORNERS
    ]
    return second_round(centres, below)


@inline
def second_round(nine: Nodes, below: i32) -> i32:
    squares = join_all([(nine[i], nine[i + 1], nine[i + 3], nine[i + 4]) for i in FOUR_CORNERS])
    four = [future(square, below) for square in squares]
    if all_known(four):
        found = join(four[0], four[1], four[2], four[3])
    else:
        hold(squares)
        found = UNKNOWN
    return found


@inline
def all_known(nodes: Nodes) -> i32:
    union = 0
    for node in nodes:
        union |= node
    return union >= 0


@inline
def hold(nodes: Nodes) -> None:
    """Keep unfinished work through a collection. Without this, resuming might never end."""
    end = load32(HELD_END)
    for node in nodes:
        store32(end, node)
        end += 4
    store32(HELD_END, end)
