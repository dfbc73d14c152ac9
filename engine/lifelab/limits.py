"""The most that Lifelab takes on. Past a limit comes a LimitError."""

# The most memory that one running universe uses, unless it is opened with a ceiling of its own.
MEMORY_BYTES = 1 << 30

# Coordinates, and so the generations of anything that moves, stay under 2 to this power.
COORDINATE_BITS = 2048

# A bounded board: cells along one side, and cells in all.
BOARD_SIDE = 1 << 20
BOARD_CELLS = 1 << 30

# Tiles of 64 x 64 cells side by side, in a pattern whose cells are listed one by one.
ROW_TILES = 1 << 19
