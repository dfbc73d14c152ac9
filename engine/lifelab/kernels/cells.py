"""One generation of 128 cells, whose states are held as bit planes."""

from lifelab.kernels.adder import signals
from lifelab.kernels.circuit import BACKGROUND_STAYS, HAS_BACKGROUND, PLANES, STATES, decide
from lifelab.kernels.language import Vectors, and_not, i32, inline, load128, splat, store128, v128


@inline
def load_planes(address: i32, plane_bytes: i32) -> Vectors:
    return [load128(address + plane * plane_bytes) for plane in range(PLANES)]


@inline
def store_planes(address: i32, plane_bytes: i32, planes: Vectors) -> None:
    for plane in range(PLANES):
        store128(address + plane * plane_bytes, planes[plane])


@inline
def either(vectors: Vectors) -> v128:
    union = vectors[0]
    for at in range(1, len(vectors)):
        union |= vectors[at]
    return union


@inline
def against_background(cells: v128, generation: i32) -> v128:
    """XOR with the background, which converts between stored and true states."""
    if HAS_BACKGROUND:
        cells ^= splat(-1 if BACKGROUND_STAYS else -(generation & 1))
    return cells


@inline
def alive(planes: Vectors, generation: i32) -> v128:
    """The cells in state 1, which alone count as neighbours."""
    cells = planes[0]
    for plane in range(1, PLANES):
        cells = and_not(cells, planes[plane])
    return against_background(cells, generation)


@inline
def next_planes(
    planes: Vectors, above: Vectors, row: Vectors, below: Vectors, generation: i32
) -> Vectors:
    """The cells a generation on, given the `row_sums` of the three rows."""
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
