"""One generation of 128 cells in a History rule. `lifelab.rule.marked` says it in words."""

from lifelab.kernels.language import Vectors, and_not, i32, inline
from lifelab.kernels.marks import base_rule, next_to

# The flags.
LIVE = 0
BOUNDARY = 1


@inline
def shown(planes: Vectors, generation: i32) -> Vectors:
    return planes[0], planes[1] & planes[2]


@inline
def next_planes(
    planes: Vectors, above: Vectors, row: Vectors, below: Vectors, generation: i32
) -> Vectors:
    rows, (odd, twos, fours) = (above, row, below), planes
    boundary = twos & fours
    lives = and_not(base_rule(rows, LIVE), boundary | (odd & next_to(rows, BOUNDARY)))
    marked = and_not(fours, twos) | (odd & twos)  # 3, 4 and 5
    start = lives & odd & fours  # 5, which only survives
    history = and_not(odd | twos, lives | marked)  # 2, and 6
    return (
        lives,
        history | and_not(lives & marked, start),
        boundary | start | and_not(marked, lives),
    )
