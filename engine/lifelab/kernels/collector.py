"""A mark-compact garbage collector, which works in slices.

It uses the hash table's memory, so the table must be rebuilt afterwards. There it keeps a queue of
the nodes to visit, and a bitmap with a mark for each 32 bytes of the heap. The marked nodes slide
to the heap's start in order, so a node's new address follows from the number of marks before it.

Marking leaves the nodes as they are, and may be abandoned. Sliding may not, but the pattern can be
read in the middle of it, through `child`.
"""

from lifelab.kernels.language import (
    bit_count,
    copy,
    export,
    fill,
    i32,
    i64,
    inline,
    load8,
    load32,
    load64,
    narrow,
    store8,
    store32,
    trailing_zeros,
    widen,
)
from lifelab.kernels.store import (
    COLLECTOR,
    FUTURE,
    HEAP,
    LEAF_BYTES,
    NE,
    NEAR_FUTURE,
    NEAR_STEP,
    NODE_BYTES,
    NW,
    ROOT,
    SE,
    STACK,
    STACK_TOP,
    SW,
    TABLE,
    TOP,
    is_leaf,
)

# How much is kept, besides the pattern itself.
NOTHING = 0
UNFINISHED_WORK = 1  # without which an interrupted leap might never end
FUTURES = 2  # of every node that is kept

KEEP = COLLECTOR
MARKS = COLLECTOR + 4
QUEUE = COLLECTOR + 8
QUEUE_END = COLLECTOR + 12
UNMOVED = COLLECTOR + 16  # the first address that has not slid, or 0 between slides

# The bitmap is in groups: 64 marks, and the new address of the first.
DESTINATION = 8
GROUP_BYTES = 16
GROUP_SPAN = 64 * NODE_BYTES


@inline
def group_of(offset: i32) -> i32:
    return load32(MARKS) + (offset >> 11) * GROUP_BYTES


@export
def start_marking(keep: i32) -> None:
    store32(KEEP, keep)
    store32(MARKS, load32(TABLE))
    queue = group_of(load32(TOP) - HEAP) + GROUP_BYTES
    fill(load32(MARKS), 0, queue - load32(MARKS))
    at, end = STACK, mark_node(load32(ROOT), queue)
    while keep != NOTHING and at < load32(STACK_TOP):
        node = load32(at)
        for root in node, load32(node + FUTURE), load32(node + NEAR_FUTURE):
            end = mark_node(root, end)
        at += 4
    store32(QUEUE, queue)
    store32(QUEUE_END, end)


@inline
def mark_node(node: i32, end: i32) -> i32:
    """Mark a node and queue it, unless it is empty, unknown or marked. Return the queue's end."""
    is_node = node > 0
    offset = (node - HEAP) & -is_node
    byte, bit = group_of(offset) + ((offset >> 8) & 7), is_node << ((offset >> 5) & 7)
    is_new = (bit & ~load8(byte)) != 0
    store8(byte, load8(byte) | bit)
    store32(end, node)
    return end + (is_new << 2)


@export
def mark_some(size: i32) -> i32:
    """Visit so many bytes of nodes. Return True once all are marked."""
    at, end = load32(QUEUE), load32(QUEUE_END)
    while at < end and size > 0:
        node, at, size = load32(at), at + 4, size - NODE_BYTES
        if is_leaf(node):
            rest = node + NODE_BYTES
            while rest < node + LEAF_BYTES:
                mark_node(rest, end)
                rest += NODE_BYTES
        else:
            for field in NW, NE, SW, SE:
                end = mark_node(load32(node + field), end)
            if load32(KEEP) == FUTURES:
                for field in FUTURE, NEAR_FUTURE:
                    end = mark_node(load32(node + field), end)
    store32(QUEUE, at)
    store32(QUEUE_END, end)
    return at == end


@export
def assign_addresses() -> i32:
    """Return the bytes that are marked."""
    group, free = load32(MARKS), HEAP
    while group <= group_of(load32(TOP) - HEAP):
        store32(group + DESTINATION, free)
        group, free = group + GROUP_BYTES, free + narrow(bit_count(load64(group))) * NODE_BYTES
    return free - HEAP


@inline
def destination(offset: i32) -> i32:
    earlier = load64(group_of(offset)) & ((i64(1) << widen(offset >> 5)) - 1)
    return load32(group_of(offset) + DESTINATION) + narrow(bit_count(earlier)) * NODE_BYTES


@inline
def moved(node: i32) -> i32:
    """What a field must hold after the slide. A future that is not kept becomes UNKNOWN."""
    is_node = -(node > 0)
    offset = (node - HEAP) & is_node
    is_lost = (narrow(load64(group_of(offset)) >> widen(offset >> 5)) & 1) - 1
    return ((destination(offset) | is_lost) & is_node) | (node & ~is_node)


@export
def child(node: i32, quarter: i32) -> i32:
    """Where a node's child is now. Children are older than their parents, so they slide first."""
    address = load32(node + quarter)
    return moved(address) if address < load32(UNMOVED) and node >= load32(UNMOVED) else address


@export
def start_sliding() -> None:
    store32(STACK_TOP, STACK)
    store32(UNMOVED, HEAP)


@export
def slide_some(size: i32) -> i32:
    """Go on for so many bytes of the heap. Return True at its end."""
    node, top = load32(UNMOVED), load32(TOP)
    end = node + min(size, top - node)
    while node < end:
        offset = node - HEAP
        marks = load64(group_of(offset)) >> widen(offset >> 5)
        if marks:
            node = slide(node + narrow(trailing_zeros(marks)) * NODE_BYTES)
        else:
            node += GROUP_SPAN - (offset & (GROUP_SPAN - 1))
    if load32(ROOT) >= load32(UNMOVED) and load32(ROOT) < node:
        store32(ROOT, moved(load32(ROOT)))
    store32(UNMOVED, node if node < top else 0)
    if node >= top:
        store32(TOP, destination(top - HEAP))
    return node >= top


@inline
def slide(node: i32) -> i32:
    """Move a node, and return the address after its old place."""
    target = destination(node - HEAP)
    if is_leaf(node):
        copy(target, node, LEAF_BYTES)
        node += LEAF_BYTES
    else:
        for field in NW, NE, SW, SE, FUTURE, NEAR_FUTURE:
            store32(target + field, moved(load32(node + field)))
        for field in range(NEAR_STEP, NODE_BYTES, 4):
            store32(target + field, load32(node + field))
        node += NODE_BYTES
    return node
