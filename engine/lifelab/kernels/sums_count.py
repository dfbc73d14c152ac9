"""The next generation of one box of cells, from running sums.

The box and all that it sees are copied into a window. Let P be the running sums of live cells along
each row. A run of neighbours in one row then takes two lookups: P at its end, less P before its
start. The ends of a shape's runs mostly lie in straight lines, so P is summed in turn down the
columns or the diagonals, and a whole line of ends takes two lookups too.

    - # # # # +          .                 A square of any size is two lines of ends,
    - # # # # +        - +                 and a diamond is four.
    - # # # # +      - # # +
    - # # # # +    - # # # # +             The count is a list of terms, each
    - # # # # +      - # # +               a weight times the difference of two lookups.

Sums wrap round, and start from whatever the memory held. Both cancel in the differences.
"""

from lifelab.kernels.language import (
    Vectors,
    add8,
    and_not,
    equal8,
    i32,
    inline,
    load32,
    load128,
    select,
    splat,
    store128,
    v128,
)
from lifelab.kernels.sums_lanes import (
    GROUP,
    add_lanes,
    bytes_as_counts,
    counts_as_bytes,
    greater_lanes,
    last_stride,
    load_counts,
    mul_lanes,
    running_bytes,
    store_counts,
    sub_lanes,
)
from lifelab.kernels.sums_rule import (
    IS_WEIGHTED,
    KEEPS_ROW_SUMS,
    LANE_BYTES,
    SLOPES,
    STATES,
)

# What the universe writes, after the directory. The window and the tables are of one shape.
WINDOW = 64
PITCH = 68  # cells from one row to the next
TABLES = 72  # P, and then its sums along each of the slopes
TABLE_BYTES = 76
TERMS = 80
TERMS_END = 84
RANGES = 88  # in even generations and in odd: where births start, survivals start, and they end

TERM_BYTES = 12  # two addresses in the tables, as seen from the box's first cell, and a weight
RANGE_BYTES = 8  # its first count and its length less 1, both offset to compare as if unsigned

EACH_BYTE = 0x01010101


def sum_row(row: i32, width: i32) -> None:
    """Bring the tables down to one more row of the window."""
    pitch, table_bytes, ones = load32(PITCH), load32(TABLE_BYTES), splat(EACH_BYTE)
    cells = load32(WINDOW) + row * pitch
    at, end, carried = load32(TABLES) + row * pitch * LANE_BYTES, cells + width, splat(0)
    steps = [(slope[1] * pitch + slope[0]) * LANE_BYTES for slope in SLOPES]
    while cells < end:
        live = load128(cells) if STATES == 2 else equal8(load128(cells), ones) & ones
        within = bytes_as_counts(running_bytes(live))
        sums = [add_lanes(each, carried) for each in within]
        carried = add_lanes(carried, last_stride(within[-1]))
        if KEEPS_ROW_SUMS:
            store_counts(at, sums)
        for slope in range(len(SLOPES)):
            table = at + (slope + KEEPS_ROW_SUMS) * table_bytes
            before = load_counts(table - steps[slope])
            store_counts(table, [add_lanes(before[i], sums[i]) for i in range(LANE_BYTES)])
        cells, at = cells + GROUP, at + GROUP * LANE_BYTES


def decide_groups(source: i32, target: i32, width: i32, place: i32, parity: i32) -> None:
    """Write the next states of some groups in a row. `place` is how far the first is in a table."""
    terms, terms_end, end = load32(TERMS), load32(TERMS_END), source + width
    births, survivals, ranges_end = [load32(RANGES + 12 * parity + 4 * i) for i in range(3)]
    while source < end:
        counts = count_group(place, terms, terms_end)
        no_birth = outside(counts, births, survivals)
        no_survival = outside(counts, survivals, ranges_end)
        store128(target, next_states(load128(source), no_birth, no_survival))
        source, target, place = source + GROUP, target + GROUP, place + GROUP * LANE_BYTES


@inline
def count_group(place: i32, term: i32, end: i32) -> Vectors:
    counts = [splat(0) for _ in range(LANE_BYTES)]
    while term < end:
        plus, minus = load_counts(place + load32(term)), load_counts(place + load32(term + 4))
        parts = [sub_lanes(plus[i], minus[i]) for i in range(LANE_BYTES)]
        if IS_WEIGHTED:
            weight = splat(load32(term + 8))
            parts = [mul_lanes(part, weight) for part in parts]
        counts = [add_lanes(counts[i], parts[i]) for i in range(LANE_BYTES)]
        term += TERM_BYTES
    return counts


@inline
def outside(counts: Vectors, at: i32, end: i32) -> v128:
    """A byte of ones for each count that is in none of some ranges."""
    missed = [splat(-1) for _ in range(LANE_BYTES)]
    while at < end:
        first, most = splat(load32(at)), splat(load32(at + 4))
        missed = [
            missed[i] & greater_lanes(sub_lanes(counts[i], first), most) for i in range(LANE_BYTES)
        ]
        at += RANGE_BYTES
    return counts_as_bytes(missed)


@inline
def next_states(states: v128, no_birth: v128, no_survival: v128) -> v128:
    ones = splat(EACH_BYTE)
    is_dead = equal8(states, splat(0))
    if STATES == 2:
        return and_not(ones, select(no_birth, no_survival, is_dead))
    lives = and_not(is_dead, no_birth) | and_not(equal8(states, ones), no_survival)
    is_gone = is_dead | equal8(states, splat((STATES - 1) * EACH_BYTE))
    return select(ones, and_not(add8(states, ones), is_gone), lives)
