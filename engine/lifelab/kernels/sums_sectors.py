"""Cells at a byte each, in square sectors that exist only where something lives or is near.

A sector has two buffers: the front holds this generation, and the next is written to the back. A
buffer knows a box outside which it is empty.
"""

from lifelab.kernels.language import (
    add16,
    any_bit,
    equal8,
    export,
    extend_high8,
    extend_low8,
    fill,
    i32,
    inline,
    leading_zeros,
    load32,
    load64,
    load128,
    narrow,
    signs8,
    splat,
    store32,
    store128,
    sub8,
    trailing_zeros,
    v128,
    widen,
)
from lifelab.kernels.sums_boxes import hull, load_box, no_box, store_box
from lifelab.kernels.sums_lanes import EACH_BYTE, GROUP
from lifelab.kernels.sums_rule import SECTOR_LEVEL

SIDE = 1 << SECTOR_LEVEL
BAND_ROWS = 64 if SIDE <= 256 else 8  # counted column by column, while they are in the cache

# The directory, at the start of the memory.
FIRST_SECTOR = 0
SECTORS_END = 4
SECTORS_LIMIT = 8  # the universe moves it on, when asked by IS_FULL
IS_FULL = 12
FREE_SECTOR = 16
SECTOR_COUNT = 20
POPULATION = 24
CHANGED = 28  # the list of sectors that changed in the last generation, or by an edit
DUE = 32  # the list of sectors that may change in this one
FUEL = 36  # in steps of one vector
UNTOUCHED = 40  # the memory from there on is still 0, and is cheaper left so until it is needed
SPARE = 48  # room for one vector
DIRECTORY_BYTES = 64
BUCKETS = 8192  # a hash table of sectors, by their corners
BUCKET_BITS = 12
BUCKETS_END = BUCKETS + (4 << BUCKET_BITS)

# A buffer's fields lie before its first cell, which is its address.
BOX = -32
LIVE = -16
BUFFER_BYTES = 32 + SIDE * SIDE

# A sector's fields. In the two lists, a link of 0 means that the sector is not listed.
CORNER_X = 0
CORNER_Y = 4
FRONT = 8
BACK = 12
NEXT_IN_BUCKET = 16  # or among the free sectors
NEXT_CHANGED = 20
NEXT_DUE = 24
SECTOR_BYTES = 32 + 2 * BUFFER_BYTES
LIST_END = 1


@inline
def spend(fuel: i32) -> None:
    store32(FUEL, load32(FUEL) - fuel)


@inline
def occupied(states: v128) -> i32:
    """A bit for each cell of a group that is not dead."""
    return signs8(equal8(states, splat(0))) ^ 0xFFFF


@export
def clear_sectors(first: i32) -> None:
    fill(0, 0, DIRECTORY_BYTES)
    fill(BUCKETS, 0, BUCKETS_END - BUCKETS)
    for field in FIRST_SECTOR, SECTORS_END, SECTORS_LIMIT:
        store32(field, first)
    store32(CHANGED, LIST_END)
    store32(DUE, LIST_END)


def link_to(x: i32, y: i32) -> i32:
    """The address of the word that points to the sector with this corner, or else holds 0."""
    mixed = (x >> SECTOR_LEVEL) * 0x2545F491 + (y >> SECTOR_LEVEL) * 0x61C88647
    link = BUCKETS + 4 * ((mixed >> (32 - BUCKET_BITS)) & ((1 << BUCKET_BITS) - 1))
    sector = load32(link)
    while sector and (load32(sector + CORNER_X) != x or load32(sector + CORNER_Y) != y):
        link = sector + NEXT_IN_BUCKET
        sector = load32(link)
    return link


def sector_at(x: i32, y: i32) -> i32:
    """The sector with this corner, which is made if need be. 0 if there is no room for it."""
    link, sector = link_to(x, y), load32(FREE_SECTOR)
    if load32(link):
        return load32(link)
    if sector:
        store32(FREE_SECTOR, load32(sector + NEXT_IN_BUCKET))
    elif load32(SECTORS_LIMIT) - load32(SECTORS_END) >= SECTOR_BYTES:
        sector = load32(SECTORS_END)
        store32(SECTORS_END, sector + SECTOR_BYTES)
        if sector < load32(UNTOUCHED):
            fill(sector, 0, SECTOR_BYTES)
            spend(SECTOR_BYTES // GROUP)
        for i in range(2):
            store32(sector + FRONT + 4 * i, sector + 32 + i * BUFFER_BYTES - BOX)
            store_box(sector + 32 + i * BUFFER_BYTES, no_box())
    else:
        store32(IS_FULL, 1)
        return 0
    store32(sector + CORNER_X, x)
    store32(sector + CORNER_Y, y)
    store32(sector + NEXT_IN_BUCKET, 0)
    store32(link, sector)
    store32(SECTOR_COUNT, load32(SECTOR_COUNT) + 1)
    return sector


def free_sector(sector: i32) -> None:
    """Both of its buffers must be empty, so that it can be used again as it is."""
    link = link_to(load32(sector + CORNER_X), load32(sector + CORNER_Y))
    store32(link, load32(sector + NEXT_IN_BUCKET))
    store32(sector + NEXT_IN_BUCKET, load32(FREE_SECTOR))
    store32(FREE_SECTOR, sector)
    store32(SECTOR_COUNT, load32(SECTOR_COUNT) - 1)


@inline
def enlist(head: i32, link: i32, sector: i32) -> None:
    if not load32(sector + link):
        store32(sector + link, load32(head))
        store32(head, sector)


@inline
def unlist(head: i32, link: i32) -> i32:
    """Take the first sector off a list."""
    sector = load32(head)
    store32(head, load32(sector + link))
    store32(sector + link, 0)
    return sector


def measure(buffer: i32, other: i32) -> i32:
    """Count a buffer's cells and tighten its box. Return whether another differs within the box."""
    left, y, right, end = load_box(buffer + BOX)
    box, live, different = no_box(), 0, splat(0)
    while y < end:
        x, stop = left & -GROUP, min(y + BAND_ROWS, end)
        while x < right:
            at, dead = y * SIDE + x, splat(0)
            while at < stop * SIDE:
                states = load128(buffer + at)
                different |= states ^ load128(other + at)
                dead, at = sub8(dead, equal8(states, splat(0))), at + SIDE
            in_columns = sub8(splat((stop - y) * EACH_BYTE), dead)
            columns = widen(occupied(in_columns))
            if columns:
                first, last = narrow(trailing_zeros(columns)), 64 - narrow(leading_zeros(columns))
                box = hull(box, (x + first, y, x + last, stop))
                live += sum_of_bytes(in_columns)
            x += GROUP
        y = stop
    left, y, right, end = box
    while y < end and is_empty(buffer + y * SIDE, left, right):
        y += 1
    while y < end and is_empty(buffer + (end - 1) * SIDE, left, right):
        end -= 1
    store_box(buffer + BOX, (left, y, right, end))
    store32(buffer + LIVE, live)
    return any_bit(different)


@inline
def is_empty(row: i32, left: i32, right: i32) -> i32:
    found, left = splat(0), left & -GROUP
    while left < right:
        found, left = found | load128(row + left), left + GROUP
    return not any_bit(found)


@inline
def sum_of_bytes(value: v128) -> i32:
    """Each is under 128."""
    store128(SPARE, add16(extend_low8(value), extend_high8(value)))
    return narrow(((load64(SPARE) + load64(SPARE + 8)) * 0x0001000100010001) >> 48)
