"""Running a learner's function on one matrix, and finding the smallest that shows something."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import cast

from lifelab.teaching.checker.containment import OverrunError, streams
from lifelab.teaching.checker.exercise import Exercise, Frozen, Matrix, copy, frozen, places

Rows = list[list[object]]  # what a learner hands back may hold anything
Function = Callable[[Matrix], object]  # gives the next state, or changes the matrix and gives None

_PRINTED_CHARACTERS = 2000
_LONGEST_SIDE = 1000  # of a result, which may be an endless generator


@dataclass(frozen=True)
class Trial:
    """What a function made of one matrix. `got` is None unless it gave rows of something."""

    given: Matrix
    expected: Matrix
    states: int
    got: Rows | None = None
    returned: object = None
    error: BaseException | None = None
    printed: str = ""

    @property
    def passed(self) -> bool:
        return self.answer == self.expected

    @property
    def right_shape(self) -> bool:
        return self.got is not None and list(map(len, self.got)) == list(map(len, self.given))

    @cached_property
    def answer(self) -> Matrix | None:
        """The result, if it is a matrix of cells of the given one's shape."""
        if self.got is None or not self.right_shape:
            return None
        cells = (cell for row in self.got for cell in row)
        if not all(type(cell) is int and 0 <= cell < self.states for cell in cells):
            return None
        return cast(Matrix, self.got)


Test = Callable[[Trial], bool]


def attempt(function: Function, exercise: Exercise, given: Matrix) -> Trial:
    """Call the function on a copy, which is its result if it returns None."""
    expected, argument = exercise.next_state(given), copy(given)
    got = returned = error = None
    with streams() as output:
        try:
            returned = function(argument)
            got = rows_of(argument if returned is None else returned)
        except (Exception, SystemExit, OverrunError) as raised:
            error = raised
    printed = output.text[:_PRINTED_CHARACTERS]
    return Trial(given, expected, exercise.rule.states, got, returned, error, printed)


class Trials:
    """A function's trials, each run once. `brief` is for a function that is slow to call."""

    def __init__(self, function: Function, exercise: Exercise, brief: bool = False) -> None:
        self.function, self.exercise, self.brief = function, exercise, brief
        self._done: dict[Frozen, Trial] = {}

    def __len__(self) -> int:
        return len(self._done)

    def run(self, given: Matrix) -> Trial:
        if (key := frozen(given)) not in self._done:
            self._done[key] = attempt(self.function, self.exercise, given)
        return self._done[key]

    def soups(self, rows: int, columns: int, densities: Iterable[float]) -> list[Trial]:
        return list(map(self.run, self.exercise.soups(rows, columns, densities)))

    def first_failure(self) -> Trial | None:
        exercise = self.exercise
        many = chain(exercise.small_matrices(), exercise.larger_matrices())
        return self._first(exercise.few_matrices() if self.brief else many, lambda trial: True)

    def smallest_failure(self, test: Test) -> Trial | None:
        """Of the failures that meet a test: a small matrix, or else one so far, cut down."""
        if not self.brief and (small := self._first(self.exercise.small_matrices(), test)):
            return small
        so_far = sorted((trial.given for trial in self._done.values()), key=_size)
        failure = self._first(so_far, test)
        return failure and self._shrink(failure, test)

    def _first(self, matrices: Iterable[Matrix], test: Test) -> Trial | None:
        trials = map(self.run, filter(self.exercise.allows, matrices))
        return next((trial for trial in trials if not trial.passed and test(trial)), None)

    def _shrink(self, failure: Trial, test: Test) -> Trial:
        """Cut rows and columns off a matrix and clear its cells, for as long as it fails so."""
        while True:
            before = failure
            while cropped := self._first(_crops(failure.given), test):
                failure = cropped
            for row, column in places(failure.given):
                if failure.given[row][column]:
                    cleared = copy(failure.given)
                    cleared[row][column] = 0
                    failure = self._first([cleared], test) or failure
            if failure is before:
                return failure


def _size(matrix: Matrix) -> tuple[int, int]:
    return len(matrix) * len(matrix[0]), sum(map(sum, matrix))


def _crops(matrix: Matrix) -> Iterator[Matrix]:
    for keep in slice(1, None), slice(-1):
        if len(matrix) > 1:
            yield matrix[keep]
        if len(matrix[0]) > 1:
            yield [row[keep] for row in matrix]


def rows_of(result: object) -> Rows | None:
    """A copy as plain lists, with True, 1.0 and NumPy's numbers as ints."""
    rows = _items(result)
    if rows is None:
        return None
    copied = []
    for row in map(_items, rows):
        if row is None:
            return None
        copied.append([cell if type(cell) is int else _cell(cell) for cell in row])
        if any(type(cell) is list for cell in copied[-1]):  # such as an endless run of generations
            return None
    return copied


def _items(value: object) -> Iterator[object] | None:
    value = _without_numpy(value)
    if not isinstance(value, Iterable) or isinstance(value, str | Set | Mapping):
        return None
    return islice(value, _LONGEST_SIDE)


def _cell(value: object) -> object:
    value = _without_numpy(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return int(value == 1) if value in (0, 1) else value


def _without_numpy(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else value
