"""The most that Lifelab takes on. Past a limit comes a LimitError."""

# The most memory that one running universe uses, unless it is opened with a ceiling of its own.
MEMORY_BYTES = 1 << 30

# Coordinates, and so the generations of anything that moves, stay under 2 to this power.
# HashLife recurses once for each bit, on a browser's small stack.
COORDINATE_BITS = 1024

# A bounded board: cells along one side, and cells in all.
BOARD_SIDE = 1 << 20
BOARD_CELLS = 1 << 30

# Larger than Life: the range, and how often a custom mask's weight changes along its rows. Each
# change is a lookup for every cell, and is planned in Python.
RULE_RANGE = 500
MASK_EDGES = 1 << 16

# Tiles of 64 x 64 cells side by side, in a pattern whose cells are listed one by one.
ROW_TILES = 1 << 19

# A pattern file, both before and after gunzip.
FILE_BYTES = 64 << 20
FILE_LINES = 1 << 22

# One number in a file. Python itself refuses to convert more than 4,300 digits.
NUMBER_DIGITS = 4000

# A file that lists its cells (any but macrocell): live cells, and so the length of a run of them;
# and the tiles of 64 x 64 that they touch, which are what costs memory.
LISTED_CELLS = 1 << 25
LISTED_TILES = 1 << 18

# The tiles, and the nodes smaller than a tile, that a macrocell file defines.
MACROCELL_BYTES = 512 << 20

# Brackets round the values of a matrix, such as those of `np.array([[0, 1]])`.
MATRIX_NESTING = 8

# A plaintext or matrix file that is written: it spells dead cells too, and Golly reads only
# 20,000 characters of a line.
PICTURE_SIDE = 1 << 14
PICTURE_CELLS = 1 << 24

# A `.rule` file, with its icons.
RULE_CHARACTERS = 1 << 23
RULE_LINES = 1 << 17

# A table's rows, each counted for every value of its bound variables and every turn or reflection.
TABLE_CASES = 1 << 18

# The work of compiling one table: how often a case is carried from a node to a child.
TABLE_STEPS = 1 << 23

# The nodes of a tree, times its states.
TREE_ENTRIES = 1 << 22

# The calls that `Rule.from_function` makes: one for each state of a cell and of its neighbours.
FUNCTION_CASES = 1 << 21

# A link, which browsers stop opening at about a million characters, and its decompressed content.
LINK_CHARACTERS = 500_000
LINK_BYTES = 4 << 20

# A LifeViewer script, which is read again at each change to a label. A longer one is not obeyed.
SCRIPT_CHARACTERS = 200_000

# The labels that are shown, each of which is an element of the page, and the text of a new one.
LABELS = 500
LABEL_CHARACTERS = 300

# Live cells copied as RLE. A browser takes them only straight after the key press.
CLIPBOARD_CELLS = 1_000_000

# The tray of recent clips: how many it keeps, and the longest that it takes.
CLIPS = 12
CLIP_CHARACTERS = 1_000_000

# Building: a straight line; a side of the square that a flood fill searches; the live cells among
# which an object is picked, or that are stepped back; and the period that is looked for in those.
LINE_CELLS = 100_000
FLOOD_SIDE = 4096
OBJECT_CELLS = 20_000
REWIND_PERIOD = 1024

# The longest list that `Pattern.populations` makes.
POPULATIONS = 10_000_000

# A PNG's longer side, in pixels. In a larger pattern a pixel stands for a block of cells.
PNG_SIDE = 4096

# A learner's code, on one small matrix or in one statement outside its functions: the lines that it
# runs and the time that it sleeps before it is taken never to end. And the output that is kept.
PROBE_LINES = 1_000_000
PROBE_SLEEP_SECONDS = 60
PRINTED_BYTES = 1 << 20

# One file of a class: its time, and the address space of its process under `lifelab check`.
SUBMISSION_SECONDS = 30
SUBMISSION_BYTES = 4 << 30

# An animated GIF: its frames, and the pixels along its longer side. A larger view is scaled down.
GIF_FRAMES = 600
GIF_SIDE = 800

# The generations that one SVG strip shows.
STRIP_PICTURES = 100
