"""One generation of 128 cells, in a rule of two states or with dying ones.

The sweeps know a family only by `shown`, `row_signals` and `next_planes`. A marked family's module
has the same three functions, and is compiled in this one's place.
"""

from lifelab.kernels.adder import row_sums, signals
from lifelab.kernels.cells import either
from lifelab.kernels.circuit import BACKGROUND_STAYS, HAS_BACKGROUND, PLANES, STATES, decide
from lifelab.kernels.language import Vectors, and_not, i32, inline, splat, v128


@inline
def against_background(cells: v128, generation: i32) -> v128:
    """XOR with the background, which converts between stored and true states."""
    if HAS_BACKGROUND:
        cells ^= splat(-1 if BACKGROUND_STAYS else -(generation & 1))
    return cells


@inline
def shown(planes: Vectors, generation: i32) -> Vectors:
    """What cells show their neighbours: here, only whether they are in state 1."""
    cells = planes[0]
    for plane in range(1, PLANES):
        cells = and_not(cells, planes[plane])
    return [against_background(cells, generation)]


@inline
def row_signals(west: Vectors, centre: Vectors, east: Vectors) -> Vectors:
    """What a row passes to the cells above it, in it and below it, from what it shows."""
    return row_sums(west[0], centre[0], east[0])


@inline
def next_planes(
    planes: Vectors, above: Vectors, row: Vectors, below: Vectors, generation: i32
) -> Vectors:
    """The cells a generation on, given the `row_signals` of the three rows."""
    fires = decide(signals(above, row, below))
    if STATES == 2:
        return [against_background(fires, generation + 1)]
    # A cell steps up unless it is dead and stays so, or is alive and survives.
    dying = either([planes[plane] for plane in range(1, PLANES)])
    return counted_up(planes, dying | (planes[0] ^ fires))


@inline
def counted_up(planes: Vectors, steps: v128) -> Vectors:
    """Increment the states of the cells in `steps`. The last state wraps to 0."""
    last = steps
    for plane in range(PLANES):
        if ((STATES - 1) >> plane) & 1:
            last &= planes[plane]
    return [and_not(planes[p] ^ carry_into(p, planes, steps), last) for p in range(PLANES)]


@inline
def carry_into(plane: int, planes: Vectors, steps: v128) -> v128:
    carry = steps
    for lower in range(plane):
        carry &= planes[lower]
    return carry
