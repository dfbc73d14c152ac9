"""The size of HashLife's leaves, which suits the base case. These are bit planes, for a circuit."""

from lifelab.kernels.circuit import PLANES

LEAF_LEVEL = 5
LEAF_PLANE_BYTES = 128  # 32 rows of 32 bits
CELL_BYTES = PLANES * LEAF_PLANE_BYTES
RULE_BYTES = 0  # kept clear before the heap, for a rule that is data
