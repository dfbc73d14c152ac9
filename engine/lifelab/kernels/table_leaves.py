"""Stands in for `leaves`. A tree walk costs far more a cell than a circuit, so leaves are small."""

from lifelab.kernels.table import TREE_BYTES

LEAF_LEVEL = 2
LEAF_SIDE = 1 << LEAF_LEVEL
CELL_BYTES = LEAF_SIDE * LEAF_SIDE
RULE_BYTES = TREE_BYTES
