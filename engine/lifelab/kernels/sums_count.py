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
    EACH_BYTE,
    GROUP,
    add_lanes,
    bytes_as_counts,
    counts_as_bytes,
    first_bytes,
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
    LANE_BYTES,
    LINE_SUMS,
    MORE_TERMS,
    PITCH,
    ROW_SUMS,
    STATES,
    STRIDE,
    TERMS,
    WINDOW,
)
from lifelab.kernels.sums_sectors import SIDE

# In even generations and in odd, the addresses at which the ranges of counts for birth start, those
# for survival start, and they end. Neither list is empty.
RANGES = 64
RANGE_BYTES = 8  # its first count and its length less 1, both offset to compare as if unsigned
TERM_BYTES = 12


@inline
def sum_row(row: i32, first: i32, stop: i32, width: i32) -> None:
    """Bring the tables down to one more row. The window is read only from `first` to `stop`."""
    start, ones, carried = row * PITCH, splat(EACH_BYTE), splat(0)
    cell = sum_empty(start, start + first, carried)
    while cell < start + stop:
        states = load128(cell + WINDOW)
        live = states if STATES == 2 else equal8(states, ones) & ones
        within = bytes_as_counts(running_bytes(live, STRIDE))
        store_sums(cell * LANE_BYTES, [add_lanes(each, carried) for each in within])
        cell, carried = cell + GROUP, add_lanes(carried, last_stride(within[-1]))
    sum_empty(cell, start + width, carried)


@inline
def sum_empty(cell: i32, end: i32, carried: v128) -> i32:
    while cell < end:
        store_sums(cell * LANE_BYTES, [carried for _ in range(LANE_BYTES)])
        cell += GROUP
    return cell


@inline
def store_sums(place: i32, sums: Vectors) -> None:
    if ROW_SUMS:
        store_counts(place, ROW_SUMS, sums)
    for table in LINE_SUMS:
        before = load_counts(place, table[0] - table[1])
        store_counts(place, table[0], [add_lanes(before[i], sums[i]) for i in range(LANE_BYTES)])


def decide(source: i32, target: i32, width: i32, height: i32, cell: i32, parity: i32) -> None:
    """Write the next states of a box, whose corner sees the window from that cell on."""
    births, survivals, ranges_end = [load32(RANGES + 12 * parity + 4 * i) for i in range(3)]
    birth, survival = load_range(births), load_range(survivals)
    has_more, last = ranges_end - births > 2 * RANGE_BYTES, (width - 1) & -GROUP
    in_box = first_bytes(width - last)  # the cells past it had no window to be decided from
    while height:
        x = 0
        while x < width:
            counts = count_group((cell + x) * LANE_BYTES)
            no_birth, no_survival = outside(counts, birth), outside(counts, survival)
            if has_more:
                no_birth &= outside_all(counts, births + RANGE_BYTES, survivals)
                no_survival &= outside_all(counts, survivals + RANGE_BYTES, ranges_end)
            store128(target + x, next_states(load128(source + x), no_birth, no_survival))
            x += GROUP
        store128(target + last, load128(target + last) & in_box)
        source, target, cell, height = source + SIDE, target + SIDE, cell + PITCH, height - 1


@inline
def count_group(place: i32) -> Vectors:
    counts = bytes_as_counts(splat(0))
    for term in TERMS:
        counts = add_term(counts, load_counts(place, term[0]), load_counts(place, term[1]), term[2])
    if MORE_TERMS[0] < MORE_TERMS[1]:
        at = MORE_TERMS[0]
        while at < MORE_TERMS[1]:
            plus, minus = [load_counts(place + load32(at + 4 * i), 0) for i in range(2)]
            counts, at = add_term(counts, plus, minus, load32(at + 8)), at + TERM_BYTES
    return counts


@inline
def add_term(counts: Vectors, plus: Vectors, minus: Vectors, weight: i32) -> Vectors:
    parts = [sub_lanes(plus[i], minus[i]) for i in range(LANE_BYTES)]
    weighed = [mul_lanes(part, splat(weight)) for part in parts] if IS_WEIGHTED else parts
    return [add_lanes(counts[i], weighed[i]) for i in range(LANE_BYTES)]


@inline
def load_range(at: i32) -> Vectors:
    return splat(load32(at)), splat(load32(at + 4))


@inline
def outside(counts: Vectors, span: Vectors) -> v128:
    """A byte of ones for each count that is not in a range."""
    return counts_as_bytes([greater_lanes(sub_lanes(each, span[0]), span[1]) for each in counts])


@inline
def outside_all(counts: Vectors, at: i32, end: i32) -> v128:
    missed = splat(-1)
    while at < end:
        missed, at = missed & outside(counts, load_range(at)), at + RANGE_BYTES
    return missed


@inline
def next_states(states: v128, no_birth: v128, no_survival: v128) -> v128:
    ones = splat(EACH_BYTE)
    is_dead = equal8(states, splat(0))
    if STATES == 2:
        return and_not(ones, select(no_birth, no_survival, is_dead))
    lives = and_not(is_dead, no_birth) | and_not(equal8(states, ones), no_survival)
    is_gone = is_dead | equal8(states, splat((STATES - 1) * EACH_BYTE))
    return select(ones, and_not(add8(states, ones), is_gone), lives)
