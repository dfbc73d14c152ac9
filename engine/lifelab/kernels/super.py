"""One generation of 128 cells in a Super rule. `lifelab.rule.marked` says it in words."""

from collections.abc import Sequence

from lifelab.kernels.cells import either
from lifelab.kernels.language import Vectors, and_not, i32, inline, v128
from lifelab.kernels.marks import base_rule, in_state, in_states, next_to, with_state

# The flags. A live state of 9 or more is a colour, and shows the four upper bits of its number
# both as they are and inverted. A bit that is seen both ways tells of two colours.
LIVE = 0
BOUNDARY = 1
PLAIN_PARENT = 2  # 1 or 5
PARENT_3 = 3
PARENT_7 = 4
TRAIL_PARENT = 5  # 9 or 11
LABEL_14 = 6
LABEL_18 = 7
LABEL_20 = 8
LABEL_22 = 9
COLOUR_ONES = 10
COLOUR_ZEROS = 14


@inline
def shown(planes: Vectors, generation: i32) -> Vectors:
    live, twos, fours, eights, sixteens = planes
    colour = live & (eights | sixteens)
    return (
        live,
        in_state(planes, 6),
        in_states(planes, (1, 5)),
        in_state(planes, 3),
        in_state(planes, 7),
        in_states(planes, (9, 11)),
        in_state(planes, 14),
        in_state(planes, 18),
        in_state(planes, 20),
        in_state(planes, 22),
        colour & twos,
        colour & fours,
        colour & eights,
        colour & sixteens,
        and_not(colour, twos),
        and_not(colour, fours),
        and_not(colour, eights),
        and_not(colour, sixteens),
    )


@inline
def next_planes(
    planes: Vectors, above: Vectors, row: Vectors, below: Vectors, generation: i32
) -> Vectors:
    rows, (live, _, fours, eights, sixteens) = (above, row, below), planes
    fires, by_boundary = base_rule(rows, LIVE), next_to(rows, BOUNDARY)
    no_trail = and_not(sixteens | (eights & fours), in_state(planes, 12))  # 13 and up
    dies = and_not(live, and_not(fires, by_boundary))
    born = and_not(fires, live | in_state(planes, 6))

    new = with_state(with_labels(planes, rows), dies, 0)
    for change in (1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12):
        new = with_state(new, dies & in_state(planes, change[0]), change[1])
    heirs = inherited(rows, born)
    new = [and_not(new[plane], born) | heirs[plane] for plane in range(len(planes))]
    for change in (4, 3), (8, 7):
        new = with_state(new, born & in_state(planes, change[0]), change[1])
    return with_state(new, by_boundary & (no_trail | in_states(planes, (7, 8))), 0)


@inline
def with_labels(planes: Vectors, rows: Sequence[Vectors]) -> Vectors:
    """The planes after the changes of the cells that stay dead."""
    touched, by_18 = next_to(rows, LIVE) | next_to(rows, LABEL_14), next_to(rows, LABEL_18)
    new = with_state(planes, in_state(planes, 14), 0)
    new = with_state(new, in_state(planes, 16) & touched, 14)
    new = with_state(new, in_state(planes, 24) & (touched | by_18), 18)
    new = with_state(new, in_state(planes, 18) & next_to(rows, LABEL_22), 22)
    new = with_state(new, in_state(planes, 20) & by_18, 18)
    return with_state(new, in_state(planes, 22) & next_to(rows, LABEL_20), 20)


@inline
def inherited(rows: Sequence[Vectors], born: v128) -> Vectors:
    """The states of some newborn cells, from their parents'. All other cells are 0."""
    ones = [next_to(rows, COLOUR_ONES + bit) for bit in range(4)]
    mixed = either([ones[bit] & next_to(rows, COLOUR_ZEROS + bit) for bit in range(4)])
    coloured, plain = ones[2] | ones[3], next_to(rows, PLAIN_PARENT)
    by_3, by_7, by_trail = [next_to(rows, flag) for flag in (PARENT_3, PARENT_7, TRAIL_PARENT)]
    rivals = plain | mixed | (by_trail & by_3) | and_not(by_7, by_trail)
    heirs = and_not(born & coloured, rivals)
    thirteens = and_not(born & (coloured | by_7), heirs | plain | by_3 | by_trail)
    planes = born, heirs & ones[0], heirs & ones[1], heirs & ones[2], heirs & ones[3]
    return with_state(planes, thirteens, 13)
