"""Runs a tiled plane until it is nothing but clusters that recur and can never meet.

The population is sampled once a stride. When it has been periodic for a while, the envelope is
traced over one such period and tested. The population only says when to look, and proves nothing.
"""

from lifelab.kernels.envelope import (
    BETWEEN,
    CLUSTER_SIZE,
    CLUSTERS,
    CLUSTERS_END,
    ENVELOPE_END,
    FAR,
    FIRST_STATE,
    LAST_STATE,
    LEAST_CORNER,
    MOST_CORNER,
    MOVED,
    PLACE_X,
    PLACE_Y,
    add_generation,
    clear_envelope,
    find_clusters,
    moves,
    prepare_envelope,
)
from lifelab.kernels.language import export, fill, i32, inline, load32, store32, widen
from lifelab.kernels.tile_step import count_tiles, run_tiles
from lifelab.kernels.tile_store import (
    FIRST_TILE,
    INDEX_BYTES,
    TILE_FUEL,
    TILE_SIZE,
    TILES_END,
    TILES_FULL,
    clear_tiles,
    collect_tiles,
)
from lifelab.kernels.tile_trees import put_leaves

STRIDE = 12  # generations: a multiple of the commonest periods
MOST_STRIDES = 64  # in a period
ASH_TILES = 4096
ASH_CELLS = 1 << 15
SLICE_FUEL = 1 << 15  # a unit is one tile for one generation, so this is a millisecond or two

# The input comes through memory, as on CPython each argument of a call costs 25 microseconds.
INPUT_SIZE = ENVELOPE_END
INPUT_PARITY = INPUT_SIZE + 4
INPUT_RECORDS = INPUT_SIZE + 8
INPUT_BYTES = 1 << 20
TILE_REGION = INPUT_SIZE + 64 + INPUT_BYTES

# What `settle` returns.
RUNNING = 0
SETTLED = 1
OVERGROWN = 2

# Ages and periods are in strides.
AGE = 5120
PEAK_AGE = 5124  # when the population last set a record
PERIOD = 5128  # of the look in hand, or else of the last one if the next should try a longer
QUIET = 5132  # for how long the population had had that period when the look began
PEAK = 5136
LOOK_ENDS = 5140
LOOKS = 5144
NEXT_LOOK = 5148
ASH_FUEL = 5152
SAMPLES = 5248  # a ring of populations
STREAKS = SAMPLES + 4 * MOST_STRIDES  # for each period, how many samples in a row have fitted it
ASH_STATE_END = STREAKS + 4 * (MOST_STRIDES + 1)


@export
def ash_bytes() -> i32:
    """How much memory is needed."""
    return TILE_REGION + ASH_TILES * (TILE_SIZE + INDEX_BYTES)


@export
def prepare_ash() -> None:
    prepare_envelope()


@export
def start_settling() -> i32:
    """Begin with the input's leaves. False if there is no room for them."""
    end = INPUT_RECORDS + load32(INPUT_SIZE)
    fill(AGE, 0, ASH_STATE_END - AGE)
    fill(SAMPLES, 255, 4 * MOST_STRIDES)
    clear_tiles(TILE_REGION, ASH_TILES, load32(INPUT_PARITY))
    return put_leaves(INPUT_RECORDS, end) == end


@export
def settle() -> i32:
    """Run whole strides until a slice of fuel is spent."""
    store32(ASH_FUEL, SLICE_FUEL)
    while load32(ASH_FUEL) > 0:
        is_looking = load32(AGE) < load32(LOOK_ENDS)
        if not (trace_stride() if is_looking else advance_tiles(STRIDE)) or not take_sample():
            return OVERGROWN
        if load32(AGE) == load32(LOOK_ENDS):
            if is_ash(1) or is_ash(2):
                return SETTLED
            # Backing off keeps the looks few while a ship is on its way to a distant collision.
            store32(LOOKS, load32(LOOKS) + 1)
            store32(NEXT_LOOK, load32(AGE) + load32(LOOKS))
        elif not is_looking and load32(AGE) >= load32(NEXT_LOOK):
            consider_looking()
    return RUNNING


@inline
def tiles_in_use() -> i32:
    """Roughly, as there is no division."""
    return (load32(TILES_END) - load32(FIRST_TILE)) >> 8


@inline
def spend(fuel: i32) -> None:
    store32(ASH_FUEL, load32(ASH_FUEL) - fuel)


def advance_tiles(generations: i32) -> i32:
    """False if the tiles that are in use take up most of the room."""
    while generations:
        generations -= run_tiles(generations, FAR)
        spend(FAR - load32(TILE_FUEL))
        if load32(TILES_FULL):
            collect_tiles(ASH_TILES)
            if load32(TILES_END) - load32(FIRST_TILE) > ASH_TILES * 3 // 4 * TILE_SIZE:
                return False
    return True


@inline
def trace_stride() -> i32:
    left, has_room_left = STRIDE, 1
    while left and has_room_left:
        left -= 1
        is_last = not left and load32(AGE) + 1 == load32(LOOK_ENDS)
        has_room_left = advance_tiles(1) and add_generation(LAST_STATE if is_last else BETWEEN)
        spend(2 * tiles_in_use())
    return has_room_left


@inline
def take_sample() -> i32:
    """False if there are too many cells."""
    population, age, period = count_tiles(), load32(AGE) + 1, 1
    while period <= MOST_STRIDES:
        fits = load32(sample_at(age - period)) == population
        store32(streak_of(period), (load32(streak_of(period)) + 1) & -fits)
        period += 1
    store32(sample_at(age), population)
    store32(AGE, age)
    if population > load32(PEAK):
        store32(PEAK, population)
        store32(PEAK_AGE, age)
    spend(tiles_in_use() >> 4)
    return population <= ASH_CELLS


@inline
def sample_at(age: i32) -> i32:
    return SAMPLES + 4 * (age & (MOST_STRIDES - 1))


@inline
def streak_of(period: i32) -> i32:
    return STREAKS + 4 * period


@inline
def consider_looking() -> None:
    """Take the least period that fits or, if that has failed, the next: populations hide some."""
    period = load32(PERIOD) + 1 if load32(streak_of(load32(PERIOD))) else 1
    while period <= MOST_STRIDES and load32(streak_of(period)) <= period:
        period += 1
    store32(PERIOD, period if period <= MOST_STRIDES else 0)
    if period <= MOST_STRIDES:
        store32(QUIET, load32(streak_of(period)) + period)
        store32(LOOK_ENDS, load32(AGE) + period)
        clear_envelope()
        add_generation(FIRST_STATE)


@export
def is_ash(distance: i32) -> i32:
    """Whether the clusters of the last look, joined within that distance, recur and stay apart."""
    if not find_clusters(distance, load32(PERIOD)):
        return False
    ship = CLUSTERS
    while ship < load32(CLUSTERS_END):
        other = CLUSTERS if moves(ship) else load32(CLUSTERS_END)
        while other < load32(CLUSTERS_END):
            if may_meet(ship, other):
                return False
            other += CLUSTER_SIZE
        ship += CLUSTER_SIZE
    return True


def may_meet(one: i32, other: i32) -> i32:
    """Whether the boxes of two clusters with different velocities are ever within two cells.

    Each axis has a window of time in which they are. Times are fractions, so they are compared by
    cross-multiplication.
    """
    x_gap, x_clearance, x_gain = approach(one + PLACE_X, other + PLACE_X)
    y_gap, y_clearance, y_gain = approach(one + PLACE_Y, other + PLACE_Y)
    if x_clearance < 0 or y_clearance < 0 or not (x_gain or y_gain):
        return False
    x_is_late = widen(x_gap) * widen(y_gain) > widen(y_clearance) * widen(x_gain)
    y_is_late = widen(y_gap) * widen(x_gain) > widen(x_clearance) * widen(y_gain)
    return not (x_is_late or y_is_late)


@inline
def approach(one: i32, other: i32) -> tuple[i32, i32, i32]:
    """On one axis, what the faster must gain to reach the slower and to pass it, and its gain."""
    fast = one if load32(one + MOVED) > load32(other + MOVED) else other
    slow = one + other - fast
    gap = load32(slow + LEAST_CORNER) - load32(fast + MOST_CORNER) - 2
    clearance = load32(slow + MOST_CORNER) - load32(fast + LEAST_CORNER) + 2
    return gap if gap > 0 else 0, clearance, load32(fast + MOVED) - load32(slow + MOVED)
