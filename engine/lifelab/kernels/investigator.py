"""One generation of 128 cells in an Investigator rule. `lifelab.rule.marked` says it in words."""

from lifelab.kernels.language import Vectors, and_not, i32, inline
from lifelab.kernels.marks import base_rule, in_state, in_states, next_to, with_state

# The flags.
FOR_BIRTH = 0
FOR_SURVIVAL = 1
KILLER = 2
CREATOR = 3
NOT_ALONE = 4  # counts only beside a cell in state 1
ORDINARY = 5


@inline
def shown(planes: Vectors, generation: i32) -> Vectors:
    counted = in_states(planes, (1, 2, 4, 6, 8, 10, 12, 15, 16))
    return (
        counted | in_states(planes, (17, 19)),
        counted | in_states(planes, (18, 20)),
        in_states(planes, (2, 3, 6, 7, 14, 16)),
        in_states(planes, (8, 9, 12, 13, 14)),
        in_states(planes, (15, 16)),
        in_state(planes, 1),
    )


@inline
def next_planes(
    planes: Vectors, above: Vectors, row: Vectors, below: Vectors, generation: i32
) -> Vectors:
    rows = above, row, below
    survives = and_not(base_rule(rows, FOR_SURVIVAL), next_to(rows, KILLER))
    barren = and_not(next_to(rows, NOT_ALONE), next_to(rows, ORDINARY))
    born = next_to(rows, CREATOR) | and_not(base_rule(rows, FOR_BIRTH), barren)
    new = with_state(planes, and_not(in_state(planes, 1), survives), 0)
    new = with_state(new, in_state(planes, 0) & born, 1)
    for swapped in (6, 7), (10, 11), (12, 13), (19, 20):
        new = with_state(new, in_state(planes, swapped[0]), swapped[1])
        new = with_state(new, in_state(planes, swapped[1]), swapped[0])
    return new
