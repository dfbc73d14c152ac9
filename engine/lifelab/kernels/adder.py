"""A bit-sliced adder, which counts the neighbours of 128 cells at once.

Each bit of a vector is one cell, so a number is spread over several vectors (its ones, its twos,
and so on), and is added up as hardware would do it, with AND, OR and XOR:

    above   w c e  ->  0 to 3   ones, twos  \\      the three ones     ->  ones, and a carry
    row     w . e  ->  0 to 2   ones, twos   >
    below   w c e  ->  0 to 3   ones, twos  /      three twos + carry ->  twos, fours, eights

A row's sums are computed once, and serve the cells above it, in it and below it. The WebAssembly
engine eliminates the signals that a rule does not read as dead code.
"""

from lifelab.kernels.language import Vectors, inline, v128


@inline
def add_two(a: v128, b: v128) -> Vectors:
    """The ones and the twos of a + b."""
    return a ^ b, a & b


@inline
def add_three(a: v128, b: v128, c: v128) -> Vectors:
    """The ones and the twos of a + b + c."""
    ones, twos = add_two(a, b)
    return ones ^ c, twos | (ones & c)


@inline
def row_sums(west: v128, centre: v128, east: v128) -> Vectors:
    """Three cells in a row, the sum of the outer two, and the sum of all three."""
    outer_ones, outer_twos = add_two(west, east)
    ones, twos = outer_ones ^ centre, outer_twos | (outer_ones & centre)
    return west, centre, east, outer_ones, outer_twos, ones, twos


@inline
def signals(above: Vectors, row: Vectors, below: Vectors) -> Vectors:
    """All that a rule's circuit may read: five bits about the count, and the nine cells."""
    nw, n, ne, _, _, above_ones, above_twos = above
    w, centre, e, beside_ones, beside_twos, _, _ = row
    sw, s, se, _, _, below_ones, below_twos = below
    ones, carry = add_three(above_ones, below_ones, beside_ones)
    far_twos, far_fours = add_two(above_twos, below_twos)
    near_twos, near_fours = add_two(beside_twos, carry)
    twos, spill = add_two(far_twos, near_twos)
    fours, eights = far_fours ^ near_fours ^ spill, far_fours & near_fours
    # Where `twos` is set this equals `fours`, and it is two gates cheaper.
    crowded = far_fours | near_fours
    return twos, crowded, ones, fours, eights, nw, n, ne, w, centre, e, sw, s, se
