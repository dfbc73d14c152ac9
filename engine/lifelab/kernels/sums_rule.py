"""What the kernels of running sums need to know of a rule when they are compiled.

These are the values of Bosco's rule. `universe.sums_plan` writes those that stand in for them.
"""

STATES = 2
LANE_BYTES = 1  # of a count
SECTOR_LEVEL = 7
STRIDE = 1  # a row's running sums take every cell, or on a checkerboard every second one
SLOPES = ((0, 1),)  # the steps (dx, dy) along which the row sums are summed in turn
KEEPS_ROW_SUMS = False
IS_WEIGHTED = False
