"""Working out how a function counts neighbours, from nothing but its answers.

A theory says which cells the function looks at, and whether it sees them before or after their own
update. The theory fits if the function's answer depends only on a cell's state and on the count
that the theory gives. What that dependence is, the function's rule, is then read off, so a wrong
rule cannot hide a wrong count. The theory is fitted in the middle of the matrix, and each edge is
then judged against it alone. That names all the ways of writing one mistake, and two at once.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations, product
from operator import and_, or_
from typing import NamedTuple

from lifelab.teaching.checker.trials import Matrix

Place = tuple[int, int]  # row, column
Table = dict[tuple[int, int], int]  # a cell's state and count -> its next state

ALL_EIGHT = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
ADJACENT = tuple((down, right) for down, right in ALL_EIGHT if not (down and right))
_MARGIN = 2  # cells at least this far from an edge feel nothing of it


class Sample(NamedTuple):
    given: Matrix
    got: Matrix


# What a cell at one place sees of a neighbour at another, from the neighbour's old and new states.
Sight = Callable[[Place, Place, int, int], int]


def old_state(cell: Place, neighbour: Place, old: int, new: int) -> int:
    return old


def _updates_in_place() -> Iterator[Sight]:
    sweeps: list[Callable[[int, int], tuple[int, ...]]] = [
        lambda row, column: (row, column),
        lambda row, column: (column, row),
        lambda row, column: (-row, -column),
        lambda row, column: (-column, -row),
        lambda row, column: (-row, column),
        lambda row, column: (row, -column),
        lambda row, column: (row,),  # a whole row at a time
    ]
    # Marks such as 2 for "dying", when misread, let only the deaths or only the births show.
    leaks: list[Callable[[int, int], int]] = [lambda old, new: new, and_, or_]
    for leak, sweep in product(leaks, sweeps):
        yield _sweeping(sweep, leak)


def _sweeping(
    turn: Callable[[int, int], tuple[int, ...]], leak: Callable[[int, int], int]
) -> Sight:
    def sight(cell: Place, neighbour: Place, old: int, new: int) -> int:
        updated = turn(*neighbour) < turn(*cell)
        return leak(old, new) if updated else old

    return sight


class Theory(NamedTuple):
    offsets: Sequence[Place]
    sight: Sight

    def evidence(
        self, sample: Sample, cell: Place, unseen: Callable[[Place], bool]
    ) -> tuple[int, int]:
        """The cell's state and its count, with the matrix wrapped round and some places unseen."""
        (given, got), count = sample, 0
        for down, right in self.offsets:
            place = cell[0] + down, cell[1] + right
            if not unseen(place):
                row, column = place[0] % len(given), place[1] % len(given)
                count += self.sight(cell, (row, column), given[row][column], got[row][column])
        return given[cell[0]][cell[1]], count


def fit(squares: Sequence[Sample]) -> tuple[Theory, Table] | None:
    """The simplest theory that accounts for the middle of every square, and its rule."""
    theories = [Theory(offsets, old_state) for offsets in _neighbourhoods()]
    theories += [
        Theory(offsets, sight) for offsets in (ALL_EIGHT, ADJACENT) for sight in _updates_in_place()
    ]
    for theory in theories:
        if table := _rule_under(theory, squares):
            return theory, table
    return None


def _neighbourhoods() -> Iterator[Sequence[Place]]:
    for size in range(8, 0, -1):
        yield from combinations(ALL_EIGHT, size)


def _rule_under(theory: Theory, squares: Sequence[Sample]) -> Table | None:
    table: Table = {}
    for sample in squares:
        for row, column in product(_middle(sample), repeat=2):
            answer = sample.got[row][column]
            evidence = theory.evidence(sample, (row, column), lambda place: False)
            if table.setdefault(evidence, answer) != answer:
                return None
    return table


def _middle(square: Sample) -> range:
    return range(_MARGIN, len(square.given) - _MARGIN)


class Side(NamedTuple):
    axis: int  # 0 for the first or last row, 1 for the first or last column
    last: bool

    def line(self, matrix: Matrix, depth: int = 0) -> int:
        """The index of the row or column that lies `depth` cells in from this side."""
        return (len(matrix), len(matrix[0]))[self.axis] - 1 - depth if self.last else depth

    def cells(self, matrix: Matrix) -> list[int]:
        line = self.line(matrix)
        return [row[line] for row in matrix] if self.axis else matrix[line]


SIDES = TOP, BOTTOM, LEFT, RIGHT = Side(0, False), Side(0, True), Side(1, False), Side(1, True)


class Edge(Enum):
    """How a function treats one side of the matrix."""

    RIGHT = auto()
    NOT_UPDATED = auto()  # left dead, or left as it was
    EMPTY_SLICE = auto()  # `matrix[-1:2]`: it finds no neighbours at all
    WRAPPED = auto()
    NOT_COUNTED = auto()  # its cells are nobody's neighbours
    UNKNOWN = auto()


def judge_edge(
    side: Side, theory: Theory, table: Table, squares: Sequence[Sample], thin: Sequence[Sample]
) -> Edge:
    size = len(squares[0].given)

    def holds(depth: int, unseen_depth: int | None) -> bool:
        """Whether the line at one depth follows the rule, if the line at another is unseen."""
        line = side.line(squares[0].given, depth)
        unseen = None if unseen_depth is None else side.line(squares[0].given, unseen_depth)
        for sample, along in product(squares, range(_MARGIN, size - _MARGIN)):
            row, column = (along, line) if side.axis else (line, along)
            answer = sample.got[row][column]
            evidence = theory.evidence(sample, (row, column), lambda at: at[side.axis] == unseen)
            if table.get(evidence, answer) != answer:
                return False
        return True

    def not_updated(sample: Sample) -> bool:
        cells = side.cells(sample.got)
        return not any(cells) or cells == side.cells(sample.given)

    if holds(depth=0, unseen_depth=-1):
        return Edge.RIGHT
    if all(map(not_updated, squares)):
        # A slice from -1 is empty only in a matrix of 3 or more, so thin ones tell the two apart.
        if side.last or all(map(not_updated, thin)):
            return Edge.NOT_UPDATED
        return Edge.EMPTY_SLICE
    if holds(depth=0, unseen_depth=None):
        return Edge.WRAPPED
    if not holds(depth=1, unseen_depth=None) and holds(depth=1, unseen_depth=0):
        return Edge.NOT_COUNTED
    return Edge.UNKNOWN
