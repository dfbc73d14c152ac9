"""The mistakes that can be named, and what to tell a beginner about each."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from lifelab.messages import Message


class Mistake(StrEnum):
    COUNTS_ITSELF = "counts-itself"
    IN_PLACE = "in-place"
    NEGATIVE_INDEX = "negative-index"
    WRAPS = "wraps"
    SKIPS_BORDER = "skips-border"
    NO_DIAGONALS = "no-diagonals"
    ASSUMES_SQUARE = "assumes-square"
    SWAPPED_AXES = "swapped-axes"
    ALIASED_ROWS = "aliased-rows"
    WRONG_COUNTS = "wrong-counts"
    RAISES = "raises"
    WRONG_SHAPE = "wrong-shape"
    OTHER = "other"


class Finding(NamedTuple):
    mistake: Mistake
    title: Message
    advice: Message
    code: str = ""  # a line or two that shows the advice, and never the whole answer


_INSIDE = "if 0 <= r < rows and 0 <= c < cols:"
_SIZES = "rows = len(matrix)\ncols = len(matrix[0])"
_NEW_MATRIX = "new = [[0] * cols for _ in range(rows)]"
_OFFSETS = "for dr in (-1, 0, 1):\n    for dc in (-1, 0, 1):"

COUNTS_ITSELF = Finding(
    Mistake.COUNTS_ITSELF,
    Message("It counts the cell itself"),
    Message(
        "A cell is not its own neighbour, but your live cells find one too many. Skip the middle "
        "of the 3 x 3 block, or take the cell off the total."
    ),
    "count = total - matrix[row][col]",
)
IN_PLACE = Finding(
    Mistake.IN_PLACE,
    Message("It updates in place"),
    Message(
        "All cells change at the same moment, but yours count neighbours that have already "
        "changed. Read only the old matrix and write only to a new one. Beware of matrix[:], "
        "list(matrix) and matrix.copy(): they still share the old rows."
    ),
    "new = [row[:] for row in matrix]",
)
NEGATIVE_INDEX = Finding(
    Mistake.NEGATIVE_INDEX,
    Message("It wraps through index -1"),
    Message(
        "In Python, index -1 means the last item and raises no IndexError, so your code reaches "
        "from the first row or column to the last. Check that an index is not below 0 before you "
        "use it."
    ),
    _INSIDE,
)
NEGATIVE_SLICE = Finding(
    Mistake.NEGATIVE_INDEX,
    Message("It slices from index -1"),
    Message(
        "In the first row or column your slice starts at -1, which in Python means the last "
        "item, so the slice misses the neighbours. Never start it below 0."
    ),
    "matrix[max(row - 1, 0):row + 2]",
)
WRAPS = Finding(
    Mistake.WRAPS,
    Message("It wraps all round"),
    Message(
        "Your cells on one edge see those on the opposite edge, as % makes them do. That is Life "
        "on a torus. Here all that lies outside the matrix is dead, so leave it out of the count."
    ),
    _INSIDE,
)
BORDER_NOT_UPDATED = Finding(
    Mistake.SKIPS_BORDER,
    Message("It skips the border"),
    Message(
        "Cells on the edge live and die too: they just have fewer neighbours. Loop over every "
        "row and every column, and skip only the neighbours that fall outside."
    ),
    "for row in range(rows):\n    for col in range(cols):",
)
BORDER_NOT_COUNTED = Finding(
    Mistake.SKIPS_BORDER,
    Message("It skips the border when it counts"),
    Message(
        "Cells on the edge are never counted as neighbours. Your test for being inside is off by "
        "one: index 0 is inside, and so is the last index."
    ),
    _INSIDE,
)
ASSUMES_SQUARE = Finding(
    Mistake.ASSUMES_SQUARE,
    Message("It assumes a square"),
    Message(
        "Your code is right on squares, but fails when the height and the width differ. Measure "
        "both, and use each for its own index."
    ),
    _SIZES,
)
SWAPPED_SIZES = Finding(
    Mistake.SWAPPED_AXES,
    Message("It swaps rows and columns"),
    Message(
        "Your code is right on squares, but somewhere it uses the width for the height and the "
        "height for the width. The first index picks the row, and the second the column."
    ),
    _SIZES,
)
SWAPPED_INDICES = Finding(
    Mistake.SWAPPED_AXES,
    Message("It swaps rows and columns"),
    Message(
        "Somewhere two indices are the wrong way round. The row always comes first, so with x "
        "across and y down a cell is matrix[y][x]."
    ),
    "matrix[row][col]",
)
ALIASED_ROWS = Finding(
    Mistake.ALIASED_ROWS,
    Message("Its rows are all the same list"),
    Message(
        "[[0] * cols] * rows makes one row and repeats it, so writing to one row writes to "
        "them all. Make a new list for each row."
    ),
    _NEW_MATRIX,
)
RAISES = Finding(
    Mistake.RAISES,
    Message("It raises an exception"),
    Message("Your code stopped before it had an answer. Follow it by hand on the given matrix."),
)
BAD_INDEX = Finding(
    Mistake.RAISES,
    Message("It reaches outside a list"),
    Message(
        "An index went past the end of a list. A cell on the edge has fewer than eight "
        "neighbours, and a matrix may have only one row or column. Check each index before you "
        "use it."
    ),
    _INSIDE,
)
NOT_A_MATRIX = Finding(
    Mistake.WRONG_SHAPE,
    Message("It does not return a matrix"),
    Message("Return a list of rows, where each row is a list of 0 and 1."),
    _NEW_MATRIX,
)
WRONG_SIZE = Finding(
    Mistake.WRONG_SHAPE,
    Message("Its result has the wrong size"),
    Message(
        "The result needs as many rows and columns as the given matrix. Check that every cell "
        "gets a value, that any padding is taken off, and that return comes after the loops."
    ),
)
NOT_0_OR_1 = Finding(
    Mistake.OTHER,
    Message("Its result holds more than 0 and 1"),
    Message(
        "Every cell must end as the number 0 or 1. If you mark cells with other values as you "
        "go, turn them back at the end."
    ),
)
NO_RETURN = Finding(
    Mistake.OTHER,
    Message("It returns nothing and changes nothing"),
    Message(
        "End your function by returning the new matrix. Writing matrix = new only moves a name, "
        "and the caller never sees it."
    ),
    "return new",
)
UNCHANGED = Finding(
    Mistake.OTHER,
    Message("It returns the matrix unchanged"),
    Message(
        "No cell is ever born and none dies. Count each cell's neighbours, store its next state "
        "in a new matrix, and return that one."
    ),
)
IGNORES_NEIGHBOURS = Finding(
    Mistake.OTHER,
    Message("The neighbours make no difference"),
    Message(
        "Your result does not depend on the neighbours. Count the live cells around each cell, "
        "and let that count decide. Print the counts to see whether they are right."
    ),
    _OFFSETS,
)
WRONG_AT_EDGES = Finding(
    Mistake.OTHER,
    Message("It goes wrong at the edges"),
    Message(
        "Cells on the edge get a wrong count. All that lies outside the matrix is dead, and no "
        "neighbour counts twice."
    ),
    _INSIDE,
)
UNKNOWN = Finding(
    Mistake.OTHER,
    Message("It gives a wrong answer"),
    Message(
        "This is none of the usual mistakes. Take a cell that differs, count its neighbours by "
        "hand, and print what your code counts for it."
    ),
)


def missed_neighbours(offsets: Sequence[tuple[int, int]], only_diagonals: bool) -> Finding:
    advice = Message(
        "A cell has eight neighbours: four at its sides and four at its corners. Your code never "
        "counts those at these (row, column) offsets: {offsets}.",
        offsets=", ".join(map(str, offsets)),
    )
    if only_diagonals:
        return Finding(Mistake.NO_DIAGONALS, Message("It forgets diagonals"), advice, _OFFSETS)
    return Finding(Mistake.OTHER, Message("It misses some neighbours"), advice, _OFFSETS)


def wrong_counts(births: Sequence[int], survivals: Sequence[int]) -> Finding:
    advice = Message(
        "In Life a dead cell is born with exactly 3 live neighbours, and a live cell survives "
        "with 2 or 3. In your code the counts for birth are {births}, and for survival "
        "{survivals}. Look at your comparisons.",
        births=list(births),
        survivals=list(survivals),
    )
    return Finding(Mistake.WRONG_COUNTS, Message("A birth or survival count is wrong"), advice)
