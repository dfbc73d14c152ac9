"""Boxes of cells, as (left, top, right, bottom). The last two are just outside."""

from collections.abc import Sequence

from lifelab.kernels.language import i32, inline, load32, store32

Edges = Sequence[i32]

FAR = 2**31 - 2**20  # past any cell, with room to grow a box without overflow


@inline
def no_box() -> Edges:
    """Inside out, so that its hull with another is the other."""
    return FAR, FAR, -FAR, -FAR


@inline
def load_box(address: i32) -> Edges:
    return [load32(address + 4 * i) for i in range(4)]


@inline
def store_box(address: i32, box: Edges) -> None:
    for i in range(4):
        store32(address + 4 * i, box[i])


@inline
def hull(a: Edges, b: Edges) -> Edges:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


@inline
def overlap(a: Edges, b: Edges) -> Edges:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@inline
def moved(box: Edges, dx: i32, dy: i32) -> Edges:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


@inline
def grown(box: Edges, margin: i32) -> Edges:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


@inline
def has_area(box: Edges) -> i32:
    return box[0] < box[2] and box[1] < box[3]
