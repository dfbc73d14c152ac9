"""HashLife's store, which holds each distinct square of cells once (hash consing).

    | empty node | state | work space | stack | nodes and leaves, oldest first ->   | hash table |
    0                                         HEAP                       TOP        TABLE

A node is its address. Address 0 is empty space of any size: all its fields are zero, so its
children, its future and its population need no special case.
"""

from collections.abc import Sequence

from lifelab.kernels.cells import either
from lifelab.kernels.language import (
    any_bit,
    equal32,
    export,
    fill,
    i32,
    i64,
    inline,
    load32,
    load64,
    load128,
    narrow,
    signs32,
    splat,
    store32,
    store64,
    store128,
    trailing_zeros,
    v128,
    widen,
)
from lifelab.kernels.leaves import CELL_BYTES, RULE_BYTES

Nodes = Sequence[i32]

# The fields of a node.
NW = 0
NE = 4
SW = 8
SE = 12
FUTURE = 16  # its centre, a quarter of its side in generations later
NEAR_FUTURE = 20  # its centre, some shorter step later
NEAR_STEP = 24  # which step that is, in two bytes
SHOWN_STATE = 26  # a byte that stands for it when zoomed out, known along with the population
POPULATION = 28
NODE_BYTES = 32
UNKNOWN = -1  # in a field that has not been computed

# A leaf is a node with IS_LEAF for its first child, and then its cells.
IS_LEAF = 1
CELLS = NODE_BYTES
LEAF_BYTES = (CELLS + CELL_BYTES + NODE_BYTES - 1) & -NODE_BYTES

# The state.
TOP = 2048
TABLE = TOP + 4
TABLE_MASK = TOP + 8  # its bytes, less one
ROOT = TOP + 12
ROOT_LEVEL = TOP + 16
LIMIT = TOP + 20  # a leap stops when TOP passes this
FUEL = TOP + 24
STEP = TOP + 28
BATCH_BYTES = TOP + 32  # of the list of nodes that are computed together
STACK_TOP = TOP + 36
CLEARED = TOP + 40  # how far the table has been emptied, and then the heap entered in it
INDEXED = TOP + 44
PREFETCHED = TOP + 48  # never read, but without it a compiler would drop the loads
COLLECTOR = TOP + 52

BLOCK = 5120  # the base case's work space
KEY_BYTES = 16  # four children
LARGEST_BATCH = 128
LEAF_BATCH = 16
KEYS = 16384  # the squares, or the leaves' cells, that are to be looked up
STACK = KEYS + 9 * LARGEST_BATCH * KEY_BYTES  # the squares that a leap is working on
STACK_END = STACK + (128 << 10)
MOST_LEVELS = 1024
HEAP = STACK_END + RULE_BYTES
TABLE_SLACK = 64  # bytes that the collector may use past its end

# Addresses are multiples of 32, so a slot of the table has five bits spare for more of the hash.
# With them, nearly every wrong node is rejected without a cache miss.
TAG = NODE_BYTES - 1
BUCKET_BYTES = 16  # four slots, which are compared at once
GOLDEN = 0x9E3779B97F4A7C15
MIXER = 0xC2B2AE3D27D4EB4F
HASHED_BYTES = 128 if CELL_BYTES > 128 else CELL_BYTES  # in one turn of a loop


@inline
def children(node: i32) -> Nodes:
    return load32(node + NW), load32(node + NE), load32(node + SW), load32(node + SE)


@inline
def is_leaf(node: i32) -> i32:
    return load32(node + NW) == IS_LEAF


@inline
def size_of(node: i32) -> i32:
    return LEAF_BYTES if is_leaf(node) else NODE_BYTES


@inline
def pair(west: i32, east: i32) -> i64:
    return widen(west) | (widen(east) << 32)


@inline
def hash_children(north: i64, south: i64) -> i32:
    mixed = north * GOLDEN + south * MIXER
    return narrow(((mixed ^ (mixed >> 32)) * GOLDEN) >> 32)


@inline
def hash_cells(cells: i32) -> i32:
    total, at = i64(0), cells
    while at < cells + CELL_BYTES:
        total *= MIXER
        for word in range(HASHED_BYTES // 8):
            rows = load64(at + 8 * word)
            total += (rows ^ (rows >> 29)) * (GOLDEN * MIXER**word % 2**64)
        at += HASHED_BYTES
    return narrow(((total ^ (total >> 32)) * GOLDEN) >> 32)


@inline
def bucket_of(hashed: i32) -> i32:
    """The slot at which a search starts."""
    return load32(TABLE) + ((hashed >> 1) & load32(TABLE_MASK) & -BUCKET_BYTES)


@inline
def next_slot(slot: i32, step: int) -> i32:
    return load32(TABLE) + ((slot - load32(TABLE) + step) & load32(TABLE_MASK))


@inline
def first_match(bucket: i32, slots: v128, wanted: i32) -> i32:
    """The address of the first of a bucket's slots to have a value, or else of its last."""
    matches = signs32(equal32(slots, splat(wanted)))
    return bucket + (narrow(trailing_zeros(widen(matches | 8))) << 2)


@inline
def allocate(size: i32, slot: i32, tag: i32) -> i32:
    """Bump allocation. The caller has checked that there is room."""
    node = load32(TOP)
    store32(TOP, node + size)
    store32(slot, node | tag)
    store64(node + FUTURE, pair(UNKNOWN, UNKNOWN))
    store64(node + NEAR_STEP, pair(UNKNOWN, UNKNOWN))
    return node


def join(nw: i32, ne: i32, sw: i32, se: i32) -> i32:
    """The node with these four children."""
    north, south = pair(nw, ne), pair(sw, se)
    if (north | south) == 0:
        return 0
    hashed = hash_children(north, south)
    slot, tag = bucket_of(hashed), hashed & TAG
    while load32(slot):
        node = load32(slot) ^ tag
        if (node & TAG) == 0 and load64(node + NW) == north and load64(node + SW) == south:
            return node
        slot = next_slot(slot, 4)
    node = allocate(NODE_BYTES, slot, tag)
    store64(node + NW, north)
    store64(node + SW, south)
    return node


def join_all(nodes: i32, end: i32) -> None:
    """Fill an array with the nodes for the squares in KEYS."""
    at, key = nodes, KEYS
    while at < end:
        store32(at, hash_children(load64(key), load64(key + 8)))
        at, key = at + 4, key + KEY_BYTES
    guess_all(nodes, end)
    at, key = nodes, KEYS
    while at < end:
        if any_bit(load128(load32(at)) ^ load128(key)):
            nw, ne, sw, se = children(key)
            store32(at, join(nw, ne, sw, se))
        at, key = at + 4, key + KEY_BYTES


def leaf_all(leaves: i32, end: i32) -> None:
    """Fill an array with the leaves for the cells in KEYS."""
    at, cells = leaves, KEYS
    while at < end:
        store32(at, hash_cells(cells))
        at, cells = at + 4, cells + CELL_BYTES
    guess_all(leaves, end)
    at, cells = leaves, KEYS
    while at < end:
        if not has_these_cells(load32(at), cells):
            store32(at, leaf(cells))
        at, cells = at + 4, cells + CELL_BYTES


def guess_all(hashes: i32, end: i32) -> None:
    """Replace each hash by the node that its tag suggests, and bring that into the cache.

    Most of a look-up's time is two cache misses, one for the bucket and one for the node. Each has
    a loop of its own, short enough that the processor overlaps the misses of many look-ups.
    """
    table, mask = load32(TABLE), load32(TABLE_MASK) & -BUCKET_BYTES
    at, prefetched = hashes, 0
    while at < end:
        at, prefetched = at + 4, prefetched | load32(table + ((load32(at) >> 1) & mask))
    at = hashes
    while at < end:
        hashed = load32(at)
        bucket = table + ((hashed >> 1) & mask)
        slot = first_match(bucket, load128(bucket) & splat(TAG), hashed & TAG)
        store32(at, load32(slot) & ~TAG & -(hashed != 0))  # empty space hashes to 0
        at += 4
    at = hashes
    while at < end:
        at, prefetched = at + 4, prefetched | load32(load32(at))
    store32(PREFETCHED, prefetched)


def leaf(cells: i32) -> i32:
    """The leaf with these cells."""
    if same_cells(cells, CELLS):
        return 0
    hashed = hash_cells(cells)
    slot, tag = bucket_of(hashed), hashed & TAG
    while load32(slot):
        node = load32(slot) ^ tag
        if (node & TAG) == 0 and has_these_cells(node, cells):
            return node
        slot = next_slot(slot, 4)
    node = allocate(LEAF_BYTES, slot, tag)
    store32(node + NW, IS_LEAF)
    for at in range(0, CELL_BYTES, 16):
        store128(node + (CELLS + at), load128(cells + at))
    return node


@inline
def has_these_cells(node: i32, cells: i32) -> i32:
    return is_leaf(node) and same_cells(cells, node + CELLS)


@inline
def same_cells(first: i32, second: i32) -> i32:
    changes = [load128(first + at) ^ load128(second + at) for at in range(0, CELL_BYTES, 16)]
    return not any_bit(either(changes))


@export
def drop_index(table: i32, bits: i32) -> None:
    """Give up the hash table, for `index` to build again, perhaps at another address or size."""
    store32(TABLE, table)
    store32(TABLE_MASK, (4 << bits) - 1)
    store32(CLEARED, table)
    store32(INDEXED, HEAP)


@export
def index(size: i32) -> i32:
    """Go on building the hash table, for so many bytes. Return True once it is whole."""
    cleared, node = load32(CLEARED), load32(INDEXED)
    left = load32(TABLE) + load32(TABLE_MASK) + 1 - cleared
    fill(cleared, 0, min(left, size))
    store32(CLEARED, cleared + min(left, size))
    end = node + min(load32(TOP) - node, size - left)
    while node < end:
        node = index_some(node, min(node + 4096, end))
    store32(INDEXED, node)
    return left <= size and node == load32(TOP)


def index_some(node: i32, end: i32) -> i32:
    """Index one batch. A browser optimises a function only between calls, so calls are short."""
    last = KEYS
    while node < end:
        if is_leaf(node):
            hashed = hash_cells(node + CELLS)
        else:
            hashed = hash_children(load64(node + NW), load64(node + SW))
        store32(last, bucket_of(hashed))
        store32(last + 4, node | (hashed & TAG))
        node, last = node + size_of(node), last + 8
    at, prefetched = KEYS, 0
    while at < last:
        at, prefetched = at + 8, prefetched | load32(load32(at))
    store32(PREFETCHED, prefetched)
    at = KEYS
    while at < last:
        bucket = load32(at)
        while load32(bucket + (BUCKET_BYTES - 4)):
            bucket = next_slot(bucket, BUCKET_BYTES)
        store32(first_match(bucket, load128(bucket), 0), load32(at + 4))
        at += 8
    return node


@export
def reset() -> None:
    fill(0, 0, KEYS)
    store32(TOP, HEAP)
    store32(STACK_TOP, STACK)


@export
def heap_start() -> i32:
    return HEAP


@export
def leaf_size() -> i32:
    return LEAF_BYTES
