"""Counts for a group of 16 cells: one, two or four vectors, as a count takes so many bytes."""

from lifelab.kernels.language import (
    Vectors,
    add8,
    add16,
    add32,
    extend_high8,
    extend_high16,
    extend_low8,
    extend_low16,
    greater8,
    greater16,
    greater32,
    i32,
    inline,
    load128,
    mul16,
    mul32,
    pack16,
    pack32,
    shuffle8,
    splat,
    store128,
    sub8,
    sub16,
    sub32,
    v128,
)
from lifelab.kernels.sums_rule import LANE_BYTES, STRIDE

GROUP = 16
EACH_BYTE = 0x01010101


@inline
def add_lanes(a: v128, b: v128) -> v128:
    return add8(a, b) if LANE_BYTES == 1 else add16(a, b) if LANE_BYTES == 2 else add32(a, b)


@inline
def sub_lanes(a: v128, b: v128) -> v128:
    return sub8(a, b) if LANE_BYTES == 1 else sub16(a, b) if LANE_BYTES == 2 else sub32(a, b)


@inline
def mul_lanes(a: v128, b: v128) -> v128:
    """There is no product of bytes, so weighted counts take two or four."""
    return mul16(a, b) if LANE_BYTES == 2 else mul32(a, b)


@inline
def greater_lanes(a: v128, b: v128) -> v128:
    if LANE_BYTES == 1:
        return greater8(a, b)
    return greater16(a, b) if LANE_BYTES == 2 else greater32(a, b)


@inline
def load_counts(place: i32, table: int) -> Vectors:
    return [load128(place + (table + 16 * i)) for i in range(LANE_BYTES)]


@inline
def store_counts(place: i32, table: int, counts: Vectors) -> None:
    for i in range(LANE_BYTES):
        store128(place + (table + 16 * i), counts[i])


@inline
def first_bytes(count: i32) -> v128:
    """A mask of so many bytes."""
    return greater8(splat((count + 1) * EACH_BYTE), running_bytes(splat(EACH_BYTE), 1))


@inline
def bytes_as_counts(value: v128) -> Vectors:
    if LANE_BYTES == 1:
        return [value]
    low, high = extend_low8(value), extend_high8(value)
    if LANE_BYTES == 2:
        return [low, high]
    return [extend_low16(low), extend_high16(low), extend_low16(high), extend_high16(high)]


@inline
def counts_as_bytes(counts: Vectors) -> v128:
    if LANE_BYTES == 1:
        return counts[0]
    if LANE_BYTES == 2:
        return pack16(counts[0], counts[1])
    return pack16(pack32(counts[0], counts[1]), pack32(counts[2], counts[3]))


@inline
def running_bytes(value: v128, stride: int) -> v128:
    """Each byte plus those at whole strides before it, in steps that double."""
    for level in range(stride - 1, 4):
        moved = shuffle8(splat(0), value, [16 - (1 << level) + i for i in range(16)])
        value = add8(value, moved)
    return value


@inline
def last_stride(value: v128) -> v128:
    """The last lane, or the last two, over and over."""
    return shuffle8(
        value, value, [16 - STRIDE * LANE_BYTES + i % (STRIDE * LANE_BYTES) for i in range(16)]
    )
