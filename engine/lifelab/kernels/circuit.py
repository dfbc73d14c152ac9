"""The part of a kernel that depends on the rule, here for Life.

`lifelab.rule.circuit` writes a module of this shape for each rule, and it is compiled in this one's
place.
"""

from lifelab.kernels.language import Vectors, and_not, inline, v128

STATES = 2
PLANES = 1  # the bits in a state
HAS_BACKGROUND = False  # B0 on an endless grid: cells are held as they differ from empty space
BACKGROUND_STAYS = False  # whether that space is always alive, or only in odd generations
NEIGHBOURS = 0b111_101_111  # the cells that count, in reading order


@inline
def decide(wires: Vectors) -> v128:
    """Which cells are born or survive, from the adder's signals."""
    twos, crowded, ones, centre = wires[0], wires[1], wires[2], wires[9]
    return and_not(ones | centre, crowded) & twos
