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

Looking the squares up is nearly all the work, and each look-up waits for memory. So the recursion
takes a batch of nodes at a time, whose look-ups do not depend on one another and can overlap.

A leap stops when it runs out of fuel or memory. Its partial results stay cached in the nodes, so
the next call soon resumes where the last one stopped.
"""

from lifelab.kernels.block import BLOCK_FUEL, evolve_leaves
from lifelab.kernels.language import (
    export,
    i32,
    inline,
    load16,
    load32,
    load128,
    shuffle,
    store16,
    store32,
    store128,
)
from lifelab.kernels.leaves import CELL_BYTES, LEAF_LEVEL
from lifelab.kernels.store import (
    BATCH_BYTES,
    FUEL,
    FUTURE,
    KEY_BYTES,
    KEYS,
    LEAF_BATCH,
    LIMIT,
    NE,
    NEAR_FUTURE,
    NEAR_STEP,
    NW,
    ROOT,
    ROOT_LEVEL,
    SE,
    STACK,
    STACK_END,
    STACK_TOP,
    STEP,
    SW,
    TOP,
    UNKNOWN,
    Nodes,
    children,
    join,
    join_all,
    leaf,
    leaf_all,
)

BLOCK_LEVEL = LEAF_LEVEL + 1
LEAST_ROOT_LEVEL = 7  # four tiles

# In a grid of 4 x 4, and in one of 3 x 3, the top left corner of each 2 x 2.
NINE_CORNERS = 0, 1, 2, 4, 5, 6, 8, 9, 10
FOUR_CORNERS = 0, 1, 3, 4

LISTED = -2  # in the future of a node that is waiting on the stack
NODES_PER_FUEL = 6
FRAME_BYTES = 4 * (9 + 9)  # the most that one node puts on the stack

# How a leap ends.
DONE = 0
OUT_OF_FUEL = 1
OUT_OF_MEMORY = 2
TOO_WIDE = 3


@export
def leap(exponent: i32, parity: i32, fuel: i32, batch: i32, limit: i32, highest_level: i32) -> i32:
    """Advance the root by 2^exponent generations, about its centre.

    Only a step of one generation may start from an odd generation.
    """
    store32(STEP, (exponent << 1) | parity)
    store16(NEAR_STEP, load32(STEP))  # of the empty node
    store32(FUEL, fuel * NODES_PER_FUEL)
    store32(BATCH_BYTES, 4 * batch)
    store32(LIMIT, limit)
    if load32(TOP) > limit:
        return OUT_OF_MEMORY
    root, level = load32(ROOT), load32(ROOT_LEVEL)
    while level < exponent + 2 or not has_margin(root):
        root, level = padded(root), level + 1
    if level > highest_level:
        return TOO_WIDE
    store32(STACK, padded(root))
    if not compute(STACK, STACK + 4, level + 1):
        return OUT_OF_MEMORY if load32(TOP) > limit else OUT_OF_FUEL
    root = load32(load32(STACK) + future_field(level + 1))
    store32(STACK_TOP, STACK)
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
        evolve_leaves(nw, ne, sw, se, 0, 0, KEYS)
        return leaf(KEYS)
    return join(load32(nw + SE), load32(ne + SW), load32(sw + NE), load32(se + NW))


@inline
def is_full_step(level: i32) -> i32:
    return level - 2 <= (load32(STEP) >> 1)


@inline
def future_field(level: i32) -> i32:
    """Where a node caches its centre after the step, or after its full step if that is shorter."""
    return FUTURE if is_full_step(level) else NEAR_FUTURE


def compute(squares: i32, top: i32, level: i32) -> i32:
    """Cache the futures of the stack's last squares. Return False if the fuel or memory runs out.

    On the stack, squares are roots for the garbage collector. And this function, the only one here
    that recurses, needs little of the browser's own stack, which is small.
    """
    nodes, nine = top, list_unknown(squares, top, level)
    if level == BLOCK_LEVEL:
        return evolve_blocks(nodes, nine)
    while nodes < nine:
        # A batch takes a fraction of the stack that the levels below can spare.
        spare = STACK_END - nine - level * FRAME_BYTES
        size = min(min(nine - nodes, load32(BATCH_BYTES)), 4 + (spare >> 10 << 2))
        four = nine + 9 * size
        if not (
            may_go_on(nine)
            and nine_squares(nodes, size, nine, level)
            and (not is_full_step(level) or compute(nine, four, level - 1))
            and four_squares(nine, size, level)
            and compute(four, four + 4 * size, level - 1)
            and join_futures(nodes, size, four, level)
        ):
            unlist(nodes, nine, level)
            return False
        nodes += size
    return True


@inline
def has_room(top: i32) -> i32:
    """If there is none, the collector will keep the squares below `top`."""
    store32(STACK_TOP, top)
    return load32(TOP) <= load32(LIMIT)


@inline
def may_go_on(top: i32) -> i32:
    return has_room(top) and load32(FUEL) > 0


def list_unknown(squares: i32, top: i32, level: i32) -> i32:
    """Push each of the squares that has no cached future, once, and return the new top."""
    at, field = squares, future_field(level)
    while field == NEAR_FUTURE and at < top:
        node, at = load32(at), at + 4
        is_stale = load16(node + NEAR_STEP) != load32(STEP)
        store32(node + NEAR_FUTURE, load32(node + NEAR_FUTURE) | -is_stale)
        store16(node + NEAR_STEP, load32(STEP))
    at, end = squares, top
    while at < top:  # with no branch, as which futures are known cannot be predicted
        store32(end, load32(at))
        at, end = at + 4, end + ((load32(load32(at) + field) == UNKNOWN) << 2)
    while at < end:
        node, at = load32(at), at + 4
        store32(top, node)
        top += (load32(node + field) == UNKNOWN) << 2
        store32(node + field, LISTED)
    return top


def unlist(nodes: i32, end: i32, level: i32) -> None:
    while nodes < end:
        store32(load32(nodes) + future_field(level), UNKNOWN)
        nodes += 4


def evolve_blocks(nodes: i32, end: i32) -> i32:
    first = load32(STEP) & 1
    generations = 1 << min(BLOCK_LEVEL - 2, load32(STEP) >> 1)
    while nodes < end and may_go_on(end):
        at, size = 0, min(end - nodes, 4 * LEAF_BATCH)
        while at < size:
            nw, ne, sw, se = children(load32(nodes + at))
            evolve_leaves(nw, ne, sw, se, first, first + generations, KEYS + at * (CELL_BYTES // 4))
            at += 4
        leaf_all(end, end + size)
        set_futures(nodes, size, end, BLOCK_LEVEL)
        store32(FUEL, load32(FUEL) - (size >> 2) * BLOCK_FUEL)
        nodes += size
    unlist(nodes, end, BLOCK_LEVEL)
    return nodes == end


def nine_squares(nodes: i32, size: i32, nine: i32, level: i32) -> i32:
    if not is_full_step(level):
        return nine_centres(nodes, size, nine, level - 1)
    overlapping_squares(nodes, size, nine)
    return True


def overlapping_squares(nodes: i32, size: i32, nine: i32) -> None:
    """Push every node's four children, and then every node's five squares between them."""
    at, key = 0, KEYS
    while at < size:
        node = load32(nodes + at)
        store128(nine + 4 * at, load128(node))
        nw, ne, sw, se = [load128(child) for child in children(node)]
        north, south = shuffle(nw, ne, (1, 4, 3, 6)), shuffle(sw, se, (1, 4, 3, 6))
        west, east = shuffle(nw, sw, (2, 3, 4, 5)), shuffle(ne, se, (2, 3, 4, 5))
        five = north, west, shuffle(north, south, (2, 3, 4, 5)), east, south
        for square in range(5):
            store128(key + square * KEY_BYTES, five[square])
        at, key = at + 4, key + 5 * KEY_BYTES
    join_all(nine + 4 * size, nine + 9 * size)


def nine_centres(nodes: i32, size: i32, nine: i32, below: i32) -> i32:
    """Push the centres of every node's nine squares."""
    at, key = 0, KEYS
    while at < size and has_room(nine):
        nw, ne, sw, se = children(load32(nodes + at))
        (a, b, e, f), (c, d, g, h) = children(nw), children(ne)
        (i, j, m, n), (k, l, o, p) = children(sw), children(se)  # noqa: E741
        grid = a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p
        for square in range(9):
            w, x, y, z = [grid[NINE_CORNERS[square] + step] for step in (0, 1, 4, 5)]
            if below == BLOCK_LEVEL:
                store32(nine + 9 * at + 4 * square, centre(w, x, y, z, BLOCK_LEVEL))
            else:
                inner = load32(w + SE), load32(x + SW), load32(y + NE), load32(z + NW)
                store_nodes(key + square * KEY_BYTES, inner)
        at, key = at + 4, key + 9 * KEY_BYTES
    if at == size and below != BLOCK_LEVEL:
        join_all(nine, nine + 9 * size)
    return at == size


def four_squares(nine: i32, size: i32, level: i32) -> i32:
    """Push the four squares that each node's nine results make."""
    at, key, four = 0, KEYS, nine + 9 * size
    if not has_room(four):
        return False
    while at < size:
        if is_full_step(level):
            nw, ne, sw, se = children(nine + 4 * at)
            n, w, middle, e, s = [load32(nine + 4 * size + 5 * at + 4 * i) for i in range(5)]
            results = [load32(square + FUTURE) for square in (nw, n, ne, w, middle, e, sw, s, se)]
        else:
            results = [load32(nine + 9 * at + 4 * i) for i in range(9)]
        for square in range(4):
            quarters = [results[FOUR_CORNERS[square] + step] for step in (0, 1, 3, 4)]
            store_nodes(key + square * KEY_BYTES, quarters)
        at, key = at + 4, key + 4 * KEY_BYTES
    join_all(four, four + 4 * size)
    return True


def join_futures(nodes: i32, size: i32, four: i32, level: i32) -> i32:
    at, futures, field = 0, four + 4 * size, future_field(level - 1)
    if not has_room(futures):
        return False
    while at < 4 * size:
        store_nodes(KEYS + at, [load32(square + field) for square in children(four + at)])
        at += KEY_BYTES
    join_all(futures, futures + size)
    set_futures(nodes, size, futures, level)
    store32(FUEL, load32(FUEL) - (size >> 2))
    return True


@inline
def set_futures(nodes: i32, size: i32, futures: i32, level: i32) -> None:
    at, field = 0, future_field(level)
    while at < size:
        store32(load32(nodes + at) + field, load32(futures + at))
        at += 4


@inline
def store_nodes(address: i32, nodes: Nodes) -> None:
    for at in range(len(nodes)):
        store32(address + 4 * at, nodes[at])
