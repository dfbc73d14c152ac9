"""The part of a kernel that depends on a rule table, here for one of von Neumann's neighbourhood.

`lifelab.universe.tree` writes a module of this shape, and it is compiled in this one's place. The
decision tree itself is data, so tables of one shape share their compiled kernels.
"""

INPUTS = 1, 3, 5, 7, 4  # the cell that each level of the tree reads, of nine in reading order
TREE = 165888  # the address of its root
TREE_BYTES = 65536
