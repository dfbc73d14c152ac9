"""The mistakes that can be named, and what to tell a beginner about each."""

from collections.abc import Iterable, Sequence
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
    RETURNS_EARLY = "returns-early"
    COUNT_NOT_RESET = "count-not-reset"
    FIXED_SIZE = "fixed-size"
    TOO_SLOW = "too-slow"
    RAISES = "raises"
    WRONG_SHAPE = "wrong-shape"
    OTHER = "other"


class Finding(NamedTuple):
    mistake: Mistake
    title: Message
    advice: Message
    code: str = ""  # a line or two that shows the advice, and never the whole answer


_INSIDE = "if 0 <= r < rows and 0 <= c < cols:"
_WRAPPED = "matrix[r % rows][c % cols]"
_SIZES = "rows = len(matrix)\ncols = len(matrix[0])"
_NEW_MATRIX = "new = [[0] * cols for _ in range(rows)]"
_OFFSETS = "for dr in (-1, 0, 1):\n    for dc in (-1, 0, 1):"

COUNTS_ITSELF = Finding(
    Mistake.COUNTS_ITSELF,
    Message("It counts the cell itself"),
    Message(
        "A cell is not its own neighbour, but your live cells find too many. Skip the middle "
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
        "The cells on at least one edge are never counted as neighbours. See whether your test for "
        "being inside is off by one: index 0 is inside, and so is the last index."
    ),
    _INSIDE,
)
ASSUMES_SQUARE = Finding(
    Mistake.ASSUMES_SQUARE,
    Message("It assumes a square"),
    Message(
        "Your code copes with squares, but fails when the height and the width differ. Measure "
        "both, and use each for its own index."
    ),
    _SIZES,
)
SWAPPED_SIZES = Finding(
    Mistake.SWAPPED_AXES,
    Message("It swaps rows and columns"),
    Message(
        "Your code copes with squares, but fails on wide matrices and on tall ones. Look for the "
        "width in place of the height. The first index picks the row, and the second the column."
    ),
    _SIZES,
)
SWAPPED_INDICES = Finding(
    Mistake.SWAPPED_AXES,
    Message("It swaps rows and columns"),
    Message(
        "Your code is right when swapping rows and columns leaves the matrix the same, and not "
        "otherwise. Look for a row index in place of a column index: with x across and y down, a "
        "cell is matrix[y][x]."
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
        "An index went past the end of a list. See which index it is on the line shown. Mind the "
        "cells on the edge, and that a matrix may have any number of rows and columns."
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
WRONG_BOX = Finding(
    Mistake.WRONG_SHAPE,
    WRONG_SIZE.title,
    Message(
        "The result is neither the size of the given matrix, nor the right cells on the endless "
        "plane, cut down to the box of those that are alive."
    ),
)
NOT_PRINTED = Finding(
    Mistake.WRONG_SHAPE,
    Message("It does not print a matrix of the given size"),
    Message("Print the next state as 0 and 1, with each row on a line of its own."),
    "for row in new:\n    print(*row)",
)
NOT_A_STATE = Finding(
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
        "Your code returned None, and left the matrix as it was. Return the new matrix, or change "
        "the given one: after matrix = new, or print(new), the caller still has the old one."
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
        "On every matrix that was tried, the neighbours had no effect on the result. Print each "
        "cell's count to see whether it is right, and check that the lines which use it are "
        "reached."
    ),
    _OFFSETS,
)
WRONG_AT_EDGES = Finding(
    Mistake.OTHER,
    Message("It goes wrong at the edges"),
    Message(
        "On the squares that were tried, every wrong cell lay on an edge. Take one, count its "
        "neighbours by hand, and print what your code counts for it."
    ),
)
UNKNOWN = Finding(
    Mistake.OTHER,
    Message("It gives a wrong answer"),
    Message(
        "No usual mistake accounts for all its answers. Take a cell that differs, count its "
        "neighbours by hand, and print what your code counts for it."
    ),
)
RETURNS_EARLY = Finding(
    Mistake.RETURNS_EARLY,
    Message("It returns before the loops are done"),
    Message(
        "Only the first cells get their next state, and the rest are never reached. That happens "
        "when return, or break, is indented inside a loop. Line return up with the outer for."
    ),
    "for row in range(rows):\n    ...\nreturn new",
)
COUNT_RETURNS_EARLY = Finding(
    Mistake.OTHER,
    Message("It counts only the first three neighbours"),
    Message(
        "That happens when return, or break, is indented inside the loop over the neighbours, or "
        "when that loop's range is too short."
    ),
    "for dr in (-1, 0, 1):\n    ...\nreturn count",
)
OUTSIDE_LOOP = Finding(
    Mistake.OTHER,
    Message("A block seems to be outside its loop"),
    Message(
        "Only the last row or column gets its next state. That happens when lines are not "
        "indented far enough, so that they run once, after their loop has ended."
    ),
    "for row in range(rows):\n    for col in range(cols):\n        new[row][col] = ...",
)
APPENDS_OUTSIDE_LOOP = Finding(
    Mistake.WRONG_SHAPE,
    Message("A block seems to be outside its loop"),
    Message(
        "The result holds only the last row or column. That happens when append is not indented "
        "far enough, so that it runs once, after its loop has ended."
    ),
)
COUNT_OUTSIDE_LOOP = Finding(
    Mistake.OTHER,
    Message("It counts only the last three neighbours"),
    Message(
        "That happens when the lines that count are not indented inside both loops over the "
        "neighbours, or when the count is set to 0 inside one of them."
    ),
    _OFFSETS,
)
COUNT_NOT_RESET = Finding(
    Mistake.COUNT_NOT_RESET,
    Message("The count is not reset"),
    Message(
        "Each cell's count starts where the one before ended, so it only grows. Set it to 0 for "
        "every cell, inside both loops."
    ),
    "for col in range(cols):\n    count = 0",
)
COUNTS_THE_DEAD = Finding(
    Mistake.OTHER,
    Message("It counts dead neighbours too"),
    Message("Every neighbour adds 1 to your count, alive or not. Count only the live ones."),
    "count += matrix[r][c]",
)
STOPS_COUNTING = Finding(
    Mistake.OTHER,
    Message("It stops counting at the edge"),
    Message(
        "The first neighbour that lies outside ends the whole count, as break does, or one try "
        "round all eight. Skip that neighbour alone, and go on with the rest."
    ),
    _INSIDE,
)
DOES_NOT_WRAP = Finding(
    Mistake.OTHER,
    Message("It does not wrap round"),
    Message(
        "This exercise is on a torus, where cells on each edge see those on the opposite edge. On "
        "at least one edge, yours see only dead cells."
    ),
    _WRAPPED,
)
REMEMBERS = Finding(
    Mistake.OTHER,
    Message("The same matrix gives different results"),
    Message(
        "Look for something that is kept from one call to the next, such as a global variable or "
        "a list that is a default argument."
    ),
)
TOO_SLOW = Finding(
    Mistake.TOO_SLOW,
    Message("It does not finish"),
    Message("Your code ran too long, and was stopped. Look for a loop that never ends."),
)
EXITS = Finding(
    Mistake.RAISES,
    Message("It ends its process"),
    Message("The code exited or crashed before the check was done."),
)
NO_FILE = Finding(Mistake.OTHER, Message("The file cannot be read"), Message("It was not checked."))
NO_FUNCTION = Finding(
    Mistake.OTHER,
    Message("No function takes a matrix"),
    Message(
        "Write a function, such as next_state, that takes the matrix. Or write a class with such "
        "a method, or a program that reads the matrix from its input and prints the next."
    ),
)
UNREADABLE = Finding(
    Mistake.RAISES,
    Message("Python cannot read this code"),
    Message("Look at the brackets, colons and indentation, here and just above."),
)
STOPS_FIRST = Finding(
    Mistake.RAISES,
    Message("The code stops before the check can begin"),
    Message("The lines outside your functions run first, and this one fails."),
)


def on_a_torus(finding: Finding) -> Finding:
    return finding._replace(code=_WRAPPED) if finding.code == _INSIDE else finding


def missed_neighbours(offsets: Sequence[tuple[int, int]], mistake: Mistake) -> Finding:
    advice = Message(
        "Your code never counts the neighbours at these (row, column) offsets: {offsets}.",
        offsets=", ".join(map(str, offsets)),
    )
    if mistake is Mistake.NO_DIAGONALS:
        return Finding(mistake, Message("It forgets diagonals"), advice, _OFFSETS)
    return Finding(mistake, Message("It misses some neighbours"), advice, _OFFSETS)


def wrong_counts(
    right: Iterable[tuple[int, int]], found: Iterable[tuple[int, int]], mistake: Mistake
) -> Finding:
    """Each table has the states and counts that leave a cell alive."""
    births, survivals, your_births, your_survivals = (
        sorted(count for state, count in table if state == alive)
        for table in (right, found)
        for alive in (0, 1)
    )
    if not your_births and births:
        cause = Message("Look at your test for a birth, and check that dead cells reach it.")
    elif _lacks_a_limit(births, your_births) or _lacks_a_limit(survivals, your_survivals):
        cause = Message(
            "Once a count is high enough, so is every higher one. That happens when a comparison "
            "has no upper limit, or when it is indented inside the loop that counts, and so sees "
            "the count on its way up."
        )
    else:
        cause = Message("Look at your comparisons.")
    advice = Message(
        "A dead cell is to be born with {births} live neighbours, and a live one is to survive "
        "with {survivals}. With your code they are born with {your_births}, and survive with "
        "{your_survivals}. {cause}",
        cause=cause,
        births=births,
        survivals=survivals,
        your_births=your_births,
        your_survivals=your_survivals,
    )
    if mistake is Mistake.WRONG_COUNTS:
        return Finding(mistake, Message("A birth or survival count is wrong"), advice)
    return Finding(mistake, Message("The count seems too high or too low"), advice)


def _lacks_a_limit(right: list[int], found: list[int]) -> bool:
    return bool(right) and found != right and found == list(range(right[0], 9))


def fixed_size(rows: int, columns: int) -> Finding:
    advice = Message(
        "Your code copes with {rows} rows of {columns} cells, but not with a row and a column "
        "more, or fewer. Take the size from the matrix that is given, and not from a number or a "
        "variable outside the function.",
        rows=rows,
        columns=columns,
    )
    return Finding(Mistake.FIXED_SIZE, Message("It expects one size of matrix"), advice, _SIZES)
