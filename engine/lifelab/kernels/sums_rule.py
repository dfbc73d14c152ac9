"""What the kernels of running sums are told of a rule when they are compiled.

These are the values for Bosco's rule. `universe.sums_plan` works out those that stand in for them.
"""

STATES = 2
RADIUS = 5
SECTOR_LEVEL = 7
LANE_BYTES = 1  # of a count
STRIDE = 1  # a row's running sums take every cell, or on a checkerboard every second one
IS_WEIGHTED = False

# The window and the tables are all of one shape.
PITCH = 176  # cells from one row to the next
WINDOW = 25114
ROW_SUMS = 0  # the address of their table, or 0 if no term looks there
LINE_SUMS = ((49920, 176),)  # each table's address, and the bytes between entries in a line

# A term is two addresses in the tables, as seen from the first cell, and a weight in every lane.
TERMS = ((49744, 51680, 0x01010101), (51691, 49755, 0x01010101))
MORE_TERMS = (74736, 74736)  # where the rest start and end in the memory, if there are many
