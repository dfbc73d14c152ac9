"""Decodes the runs of an RLE or MCell file into the planes of tiles.

Runs go in reading order, so only the band of 64 rows that they are in can still be drawn on. Its
planes are in a linked list, from left to right, which each row walks along once.

The kernel stops before any run that is out of the ordinary: one that is cut off, misspelt, or too
long for 32 bits or for the memory. `formats/runs.py` then reads that one, or names its fault.
"""

from lifelab.kernels.language import (
    export,
    fill,
    i32,
    inline,
    load8,
    load32,
    load64,
    store32,
    store64,
    widen,
)

FURTHEST = 1 << 30  # of a column or a row
LONGEST_COUNT = 100_000_000

PREFIXES = 10  # the letters that start a pair such as pA, which are next to each other in ASCII
LETTERS = 24
ZERO = 48  # in ASCII, like the next two
LETTER_A = 65
ROW_END = 36

# The memory. The caller fills in SYMBOLS and TEXT, and the kernel says where it stopped.
COLUMN = 0
ROW = 4
USED = 8  # bytes of planes
SYMBOLS = 16  # a 32-bit state, or -1, for each byte and then for each pair
BAND = 2048  # the head of the list, which is laid out like a plane
TEXT = 4096
TEXT_BYTES = 1 << 20
PLANES = TEXT + TEXT_BYTES

# A plane. Its key is 8 times its tile's column, plus the bit of the state that it holds.
KEY = 0
TILE_ROW = 4
NEXT = 8
WORDS = 16
PLANE_SIZE = WORDS + 512
MOST_PLANES = 8192
END = PLANES + MOST_PLANES * PLANE_SIZE


@inline
def last_before(plane: i32, key: i32) -> i32:
    following = load32(plane + NEXT)
    while following != 0 and load32(following + KEY) < key:
        plane = following
        following = load32(plane + NEXT)
    return plane


def plane_with(key: i32, tile_row: i32, cursor: i32) -> i32:
    """The band's plane of that key, which is added if it is new. `cursor` is one before it."""
    before = last_before(cursor, key)
    following = load32(before + NEXT)
    if following != 0 and load32(following + KEY) == key:
        return following
    plane = PLANES + load32(USED)
    store32(USED, load32(USED) + PLANE_SIZE)
    fill(plane, 0, PLANE_SIZE)
    store32(plane + KEY, key)
    store32(plane + TILE_ROW, tile_row)
    store32(plane + NEXT, following)
    store32(before + NEXT, plane)
    return plane


def draw_run(x: i32, y: i32, count: i32, state: i32, cursor: i32) -> i32:
    """Gives the cursor for the next run in the row."""
    while count > 0:
        width = count if count < 64 - (x & 63) else 64 - (x & 63)
        cells = (~widen(0) >> widen(64 - width)) << widen(x & 63)
        key = (x >> 6) << 3
        cursor = last_before(cursor, key)
        bits = state
        while bits != 0:
            if (bits & 1) != 0:
                word = plane_with(key, y >> 6, cursor) + WORDS + 8 * (y & 63)
                store64(word, load64(word) | cells)
            bits >>= 1
            key += 1
        x += width
        count -= width
    return cursor


@export
def decode_runs(length: i32, x: i32, y: i32, left: i32, first_prefix: i32) -> i32:
    """Draw runs from (x, y) on, with each new row starting at `left`. Gives the bytes read."""
    store32(USED, 0)
    store32(BAND + NEXT, 0)
    cursor = BAND
    at = TEXT
    last = TEXT + length - 1  # which may be half of a pair
    read = 0
    while True:
        store32(COLUMN, x)
        store32(ROW, y)
        read = at - TEXT
        count = 0
        while at < last and load8(at) >= ZERO and load8(at) <= ZERO + 9 and count < LONGEST_COUNT:
            count = 10 * count + load8(at) - ZERO
            at += 1
        if at == TEXT + read:
            count = 1
        if at >= last or count == 0 or x >= FURTHEST or y >= FURTHEST:
            return read
        symbol = load8(at)
        at += 1
        if symbol == ROW_END:
            if ((y + count) >> 6) != (y >> 6):
                store32(BAND + NEXT, 0)
            x = left
            y += count
            cursor = BAND
        else:
            prefix = symbol - first_prefix
            letter = load8(at) - LETTER_A
            if prefix >= 0 and prefix < PREFIXES and letter >= 0 and letter < LETTERS:
                symbol = 256 + LETTERS * prefix + letter
                at += 1
            state = load32(SYMBOLS + 4 * symbol)
            if state < 0:
                return read
            if state > 0:
                planes = 8 * ((count >> 6) + 2)
                if planes > MOST_PLANES or load32(USED) + planes * PLANE_SIZE > END - PLANES:
                    return read
                cursor = draw_run(x, y, count, state, cursor)
            x += count
    return read
