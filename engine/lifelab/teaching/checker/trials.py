"""Running a learner's function on one matrix, and the matrices that it is run on."""

import io
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import cast

from lifelab import reference

Matrix = list[list[int]]
Rows = list[list[object]]  # what a learner hands back may hold anything
Function = Callable[[Matrix], object]

_PRINTED_CHARACTERS = 2000
_LONGEST_SIDE = 1000  # of a result, which may be an endless generator


@dataclass(frozen=True)
class Trial:
    """What a function made of one matrix. `got` is None unless it gave rows of something."""

    given: Matrix
    expected: Matrix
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

    @property
    def answer(self) -> Matrix | None:
        """The result, if it is a matrix of 0 and 1 of the given one's shape."""
        if self.got is None or not self.right_shape:
            return None
        if not all(type(cell) is int and cell in (0, 1) for row in self.got for cell in row):
            return None
        return cast(Matrix, self.got)


def attempt(function: Function, given: Matrix) -> Trial:
    """Call the function on a copy, which is its result if it returns None."""
    expected, argument, output = next_state(given), [row[:] for row in given], _Output()
    try:
        with redirect_stdout(output):
            returned = function(argument)
            got = rows_of(argument if returned is None else returned)
    except (Exception, SystemExit) as error:
        return Trial(given, expected, error=error, printed=output.getvalue())
    return Trial(given, expected, got, returned, printed=output.getvalue())


def rows_of(result: object) -> Rows | None:
    """A copy as plain lists, with True, 1.0 and NumPy's numbers as ints."""
    rows = _items(result)
    if rows is None:
        return None
    copy = []
    for row in map(_items, rows):
        if row is None:
            return None
        copy.append([_cell(cell) for cell in row])
    return copy


def _items(value: object) -> list[object] | None:
    value = _without_numpy(value)
    if not isinstance(value, Iterable) or isinstance(value, str | Set | Mapping):
        return None
    return list(islice(value, _LONGEST_SIDE))


def _cell(value: object) -> object:
    value = _without_numpy(value)
    return int(value == 1) if value in (0, 1) else value


def _without_numpy(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else value


class _Output(io.StringIO):
    """Keeps the start of what one call prints: there are thousands of calls."""

    def write(self, text: str) -> int:
        super().write(text[: _PRINTED_CHARACTERS - self.tell()])
        return len(text)


def next_state(matrix: Matrix) -> Matrix:
    """The right answer, from the reference stepper."""
    return [list(row) for row in _next_state(tuple(map(tuple, matrix)))]


@lru_cache(maxsize=4096)
def _next_state(matrix: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
    live = {(x, y): 1 for y, row in enumerate(matrix) for x, cell in enumerate(row) if cell}
    # For one generation, a dead border is the same as the plane with the outside left off.
    after = reference.step(live)
    return tuple(
        tuple(after.get((x, y), 0) for x in range(len(row))) for y, row in enumerate(matrix)
    )


def small_matrices() -> Iterator[Matrix]:
    """Every matrix of up to 8 cells, and every 3 x 3: fewest cells first, then fewest alive."""
    shapes = [(rows, columns) for rows in range(1, 9) for columns in range(1, 8 // rows + 1)]
    shapes.append((3, 3))
    for area in range(1, 10):
        fitting = [columns for rows, columns in shapes if rows * columns == area]
        for cells in sorted(product((1, 0), repeat=area), key=sum):
            for columns in fitting:
                yield [list(cells[start : start + columns]) for start in range(0, area, columns)]


def larger_matrices() -> Iterator[Matrix]:
    """Soups of many shapes. The long ones pass 64, a machine word, and 256, where `is` fails."""
    for rows, columns in product(range(3, 9), repeat=2):
        yield from soups(rows, columns, densities=(0, 0.25, 0.5, 1))
    yield from soups(12, 12, densities=(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9))
    for shape in (1, 20), (20, 1), (26, 30), (3, 70), (70, 3), (2, 280), (280, 2):
        yield from soups(*shape, densities=(0.4,))


def soups(rows: int, columns: int, densities: Iterable[float]) -> Iterator[Matrix]:
    """Seeded, so that the same function always gets the same verdict."""
    chance = random.Random(rows * 1000 + columns).random
    for density in densities:
        yield [[int(chance() < density) for _ in range(columns)] for _ in range(rows)]


def shrink(function: Function, failure: Trial) -> Trial:
    """Cut rows and columns off a failing matrix and clear its cells, for as long as it fails."""
    while True:
        before = failure
        while cropped := first_failure(function, _crops(failure.given)):
            failure = cropped
        for row, column in product(range(len(failure.given)), range(len(failure.given[0]))):
            if failure.given[row][column]:
                cleared = [cells[:] for cells in failure.given]
                cleared[row][column] = 0
                failure = first_failure(function, [cleared]) or failure
        if failure is before:
            return failure


def first_failure(function: Function, matrices: Iterable[Matrix]) -> Trial | None:
    trials = (attempt(function, matrix) for matrix in matrices)
    return next((trial for trial in trials if not trial.passed), None)


def _crops(matrix: Matrix) -> Iterator[Matrix]:
    for keep in slice(1, None), slice(-1):
        if len(matrix) > 1:
            yield matrix[keep]
        if len(matrix[0]) > 1:
            yield [row[keep] for row in matrix]
