"""What the kernels of History, Super and Investigator share: sets of states, as bit planes.

Cells show their neighbours several flags, such as "is alive" and "is a boundary". A flag is read
either through the base rule's circuit, or as whether any neighbour has it.
"""

from collections.abc import Sequence

from lifelab.kernels.adder import row_sums, signals
from lifelab.kernels.cells import either
from lifelab.kernels.circuit import NEIGHBOURS, PLANES, decide
from lifelab.kernels.language import Vectors, and_not, inline, splat, v128


@inline
def in_state(planes: Vectors, state: int) -> v128:
    cells = splat(-1)
    for plane in range(PLANES):
        cells = cells & planes[plane] if (state >> plane) & 1 else and_not(cells, planes[plane])
    return cells


@inline
def in_states(planes: Vectors, states: Sequence[int]) -> v128:
    return either([in_state(planes, state) for state in states])


@inline
def with_state(planes: Vectors, cells: v128, state: int) -> Vectors:
    """The planes, with some cells put in a state."""
    return [
        planes[plane] | cells if (state >> plane) & 1 else and_not(planes[plane], cells)
        for plane in range(PLANES)
    ]


@inline
def row_signals(west: Vectors, centre: Vectors, east: Vectors) -> Vectors:
    """Each flag three times: to the west of these cells, at them, and to their east."""
    return [(west, centre, east)[at % 3][at // 3] for at in range(3 * len(centre))]


@inline
def base_rule(rows: Sequence[Vectors], flag: int) -> v128:
    """Which cells are born or survive, if those with a flag are the live ones."""
    sums = [row_sums(row[3 * flag], row[3 * flag + 1], row[3 * flag + 2]) for row in rows]
    return decide(signals(sums[0], sums[1], sums[2]))


@inline
def next_to(rows: Sequence[Vectors], flag: int) -> v128:
    """Which cells have a neighbour with a flag."""
    cells = splat(0)
    for at in range(9):
        if (NEIGHBOURS >> (8 - at)) & 1:
            cells |= rows[at // 3][3 * flag + at % 3]
    return cells
