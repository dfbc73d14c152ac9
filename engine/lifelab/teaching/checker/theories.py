"""Working out how a function counts neighbours, from nothing but its answers.

A theory is a stepper with mistakes built in: which cells it counts, whether it sees them before or
after their own update, what it does at each edge, and which counts let a cell live. It is fitted in
the middle of some large soups, and then edge by edge. That names all the ways of writing one
mistake, and two at once. A fit is only a proposal: the diagnosis tests it on every trial.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import combinations, permutations, product
from operator import and_, or_
from typing import NamedTuple

from lifelab.teaching.checker.exercise import Exercise, Matrix, Place, copy, places

Table = frozenset[tuple[int, int]]  # the states and counts that leave a cell alive

_MARGIN = 2  # cells at least this far from an edge feel nothing of it


class Sample(NamedTuple):
    given: Matrix
    got: Matrix


class Edge(Enum):
    """How a function treats one side of the matrix."""

    DEAD = auto()
    WRAPPED = auto()
    CLEARED = auto()  # its cells are left dead
    KEPT = auto()  # its cells are left as they were
    NOT_COUNTED = auto()  # its cells are nobody's neighbours
    NOT_IN_BLOCK = auto()  # the same, in a sum of 3 x 3 cells from which the middle is then taken
    STOPS = auto()  # the count ends at the first neighbour beyond it


TOP, BOTTOM, LEFT, RIGHT = range(4)


class InPlace(NamedTuple):
    """The order in which cells are updated, and what is then seen of one, from its two states."""

    turn: Callable[[int, int], tuple[int, ...]]
    leak: Callable[[int, int], int]


_TURNS: list[Callable[[int, int], tuple[int, ...]]] = [
    lambda row, column: (row, column),
    lambda row, column: (column, row),
    lambda row, column: (-row, -column),
    lambda row, column: (-column, -row),
    lambda row, column: (-row, column),
    lambda row, column: (row, -column),
    lambda row, column: (row,),  # a whole row at a time
]
# Marks such as 2 for "dying", when misread, let only the deaths or only the births show.
_LEAKS: list[Callable[[int, int], int]] = [lambda old, new: new, and_, or_]


@dataclass(frozen=True)
class Theory:
    table: Table
    offsets: tuple[Place, ...]
    edges: tuple[Edge, ...]  # by side
    own: int = 0  # the times that a cell counts itself
    in_place: InPlace | None = None

    @classmethod
    def of(cls, exercise: Exercise) -> "Theory | None":
        """The one with no mistake, if the rule is a matter of counting."""
        rule = exercise.rule
        if rule.counts is None or rule.states > 2:
            return None
        table = frozenset((state, n) for state, counts in enumerate(rule.counts) for n in counts)
        offsets = tuple((dy, dx) for dx, dy in rule.neighbours)
        return cls(table, offsets, (Edge.WRAPPED if exercise.wrap else Edge.DEAD,) * 4)

    def __call__(self, given: Matrix) -> Matrix:
        new, order = copy(given), places(given)
        if in_place := self.in_place:
            order.sort(key=lambda place: in_place.turn(*place))
        for row, column in order:
            new[row][column] = self.next_state(Sample(given, new), row, column)
        return new

    def next_state(self, sample: Sample, row: int, column: int) -> int:
        given, state = sample.given, sample.given[row][column]
        at = row == 0, row == len(given) - 1, column == 0, column == len(given[0]) - 1
        edges = [edge for edge, is_at in zip(self.edges, at, strict=True) if is_at]
        if Edge.CLEARED in edges or Edge.KEPT in edges:
            return state if Edge.KEPT in edges else 0
        count = self.count(sample, row, column) - state * (Edge.NOT_IN_BLOCK in edges)
        return int((state, count) in self.table)

    def count(self, sample: Sample, row: int, column: int) -> int:
        (given, new), in_place = sample, self.in_place
        rows, columns = _seen(len(given), *self.edges[:2]), _seen(len(given[0]), *self.edges[2:])
        count = self.own * given[row][column]
        for down, right in self.offsets:
            y, x = rows[row + down], columns[column + right]
            if y is Edge.STOPS or x is Edge.STOPS:
                break
            if isinstance(y, int) and isinstance(x, int):
                is_updated = in_place and in_place.turn(y, x) < in_place.turn(row, column)
                count += (
                    in_place.leak(given[y][x], new[y][x])
                    if in_place and is_updated
                    else given[y][x]
                )
        return count

    def agrees(self, samples: Iterable[Sample], cells: Sequence[Place]) -> bool:
        return all(
            self.next_state(sample, row, column) == sample.got[row][column]
            for sample in samples
            for row, column in cells
        )


@cache
def _seen(size: int, first: Edge, last: Edge) -> dict[int, int | Edge]:
    """For each index from -1 to `size`, the one that is counted, or the edge that hides it."""
    seen: dict[int, int | Edge] = {index: index for index in range(size)}
    for edge, inside, outside in (first, 0, -1), (last, size - 1, size):
        seen[outside] = outside % size if edge is Edge.WRAPPED else edge
        if edge in (Edge.NOT_COUNTED, Edge.NOT_IN_BLOCK):
            seen[inside] = edge
    return seen


def fits(right: Theory, samples: Sequence[Sample]) -> Iterator[Theory]:
    """Theories that account for the middle of some soups of one shape, the simplest first."""
    rows, columns = (range(_MARGIN, size - _MARGIN) for size in _shape(samples))
    middle = list(product(rows, columns))
    for theory in _variations(right, samples, middle):
        if theory.agrees(samples, middle):
            yield from _with_edges(theory, samples)


def _shape(samples: Sequence[Sample]) -> tuple[int, int]:
    return len(samples[0].given), len(samples[0].given[0])


def _variations(right: Theory, samples: Sequence[Sample], middle: list[Place]) -> Iterator[Theory]:
    every = right.offsets
    yield from (replace(right, own=own) for own in (0, 1, 2))
    # Another table goes only with the right count: it could make up for too many wrong ones.
    seen = {
        (sample.given[y][x], right.count(sample, y, x)): sample.got[y][x]
        for sample in samples
        for y, x in middle
    }
    alive = {evidence for evidence, lives in seen.items() if lives}
    yield replace(right, table=(right.table - seen.keys()) | alive)
    adjacent = tuple(offset for offset in every if not all(offset))
    for offsets, own, leak, turn in product((every, adjacent), (0, 1), _LEAKS, _TURNS):
        yield replace(right, offsets=offsets, own=own, in_place=InPlace(turn, leak))
    for size, own in product(range(len(every) - 1, 1, -1), (0, 1)):
        yield from (replace(right, offsets=some, own=own) for some in combinations(every, size))
    for missed, twice in permutations(every, 2):
        yield replace(right, offsets=tuple(twice if at == missed else at for at in every))


def _with_edges(theory: Theory, samples: Sequence[Sample]) -> Iterator[Theory]:
    """Each side is judged alone, on the two lines along it, away from the corners."""
    height, width = _shape(samples)
    rows, columns = range(_MARGIN, height - _MARGIN), range(_MARGIN, width - _MARGIN)
    bands = (
        product((0, 1), columns),
        product((height - 1, height - 2), columns),
        product(rows, (0, 1)),
        product(rows, (width - 1, width - 2)),
    )
    # Stopping early could make up for a wrong offset.
    is_whole = len(set(theory.offsets)) == 8
    kinds = [edge for edge in Edge if edge is not Edge.STOPS or is_whole]
    edges = []
    for side, band in enumerate(map(list, bands)):
        # The right edge comes first, so that it is kept wherever it makes no difference.
        tried = (replace(theory, edges=(edge,) * 4) for edge in (theory.edges[side], *kinds))
        edges += [next((each for each in tried if each.agrees(samples, band)), theory).edges[side]]
    yield replace(theory, edges=tuple(edges))
