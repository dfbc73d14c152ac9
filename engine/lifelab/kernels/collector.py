"""A mark-compact garbage collector: mark the reachable nodes, and slide them to the heap's start.

A node's POPULATION field, which can always be recomputed, holds first its mark and then its
forwarding address. The hash table must be rebuilt afterwards.
"""

from lifelab.kernels.language import copy, export, fill, i32, inline, load32, store32
from lifelab.kernels.store import (
    FRAMES,
    FRAMES_END,
    FUTURE,
    HEAP,
    NE,
    NEAR_FUTURE,
    NW,
    POPULATION,
    ROOT,
    SE,
    SW,
    TOP,
    UNKNOWN,
    is_leaf,
    size_of,
)

MARKED = -3

# How much is kept, besides the pattern itself.
NOTHING = 0
UNFINISHED_WORK = 1  # without which an interrupted leap might never end
FUTURES = 2  # of every node that is kept


@export
def collect(keep: i32) -> None:
    if keep == NOTHING:
        fill(FRAMES, 0, FRAMES_END - FRAMES)
    mark_node(load32(ROOT), keep)
    at = FRAMES
    while at < FRAMES_END:
        mark_node(load32(at), keep)
        mark_node(load32(load32(at) + FUTURE), keep)
        mark_node(load32(load32(at) + NEAR_FUTURE), keep)
        at += 4
    top = assign_addresses()
    redirect_all()
    slide()
    store32(TOP, top)


def mark_node(node: i32, keep: i32) -> None:
    if node <= 0 or load32(node + POPULATION) == MARKED:
        return
    store32(node + POPULATION, MARKED)
    if not is_leaf(node):
        for child in NW, NE, SW, SE:
            mark_node(load32(node + child), keep)
        if keep == FUTURES:
            mark_node(load32(node + FUTURE), keep)
            mark_node(load32(node + NEAR_FUTURE), keep)


def assign_addresses() -> i32:
    node, free = HEAP, HEAP
    while node < load32(TOP):
        if load32(node + POPULATION) == MARKED:
            store32(node + POPULATION, free)
            free += size_of(node)
        else:
            store32(node + POPULATION, UNKNOWN)
        node += size_of(node)
    return free


def redirect_all() -> None:
    redirect(ROOT)
    at = FRAMES
    while at < FRAMES_END:
        redirect(at)
        at += 4
    node = HEAP
    while node < load32(TOP):
        if load32(node + POPULATION) != UNKNOWN and not is_leaf(node):
            for field in NW, NE, SW, SE, FUTURE, NEAR_FUTURE:
                redirect(node + field)
        node += size_of(node)


@inline
def redirect(field: i32) -> None:
    """Point a field at a node's new address. A future that was not kept becomes UNKNOWN."""
    if load32(field) != UNKNOWN:
        store32(field, load32(load32(field) + POPULATION))


def slide() -> None:
    node = HEAP
    while node < load32(TOP):
        target, size = load32(node + POPULATION), size_of(node)
        if target != UNKNOWN:
            copy(target, node, size)
            store32(target + POPULATION, UNKNOWN)
        node += size
