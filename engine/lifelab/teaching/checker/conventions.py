"""The ways in which a function may want a matrix, each adapted to the plainest one."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from lifelab.teaching.checker import findings
from lifelab.teaching.checker.exercise import Exercise, Matrix, blank, places, shape, transposed
from lifelab.teaching.checker.findings import Finding
from lifelab.teaching.checker.trials import Function, rows_of

# What may come with the board. `new` is a blank board to write to, and 1 a number of generations.
_ARGUMENTS = [
    ("board",),
    ("board", "1"),
    ("board", "new"),
    ("board", "rows"),
    ("board", "rows", "cols"),
    ("board", "cols", "rows"),
    ("rows", "cols", "board"),
    ("cols", "rows", "board"),
    ("board", "rows", "cols", "1"),
    ("rows", "cols", "board", "new"),
    ("board", "new", "rows", "cols"),
]
_FOR_A_BOX = {findings.WRONG_SIZE: findings.WRONG_BOX}


class Form(NamedTuple):
    """A way to hold a board. `read` turns a result back into rows, given the matrix."""

    name: str
    make: Callable[[Matrix], Any]
    read: Callable[[Any, Matrix], object] = lambda result, given: result


class Convention(NamedTuple):
    call: str  # for the report, such as "advance(matrix, 1)"
    function: Function
    form: Form
    reworded: Mapping[Finding, Finding]  # in place of those that are untrue of such a call


def _array(dtype: type, matrix: Matrix) -> Any:
    return import_module("numpy").array(matrix, dtype)


def _live_cells(matrix: Matrix) -> set[tuple[int, int]]:
    return {(x, y) for y, x in places(matrix) if matrix[y][x]}


def _from_live_cells(result: Any, given: Matrix) -> object:
    """Cells outside the matrix are left off: for one generation, the plane is a dead border."""
    if not isinstance(result, Iterable) or isinstance(result, str):
        return result
    cells = [cell for cell in result if not isinstance(result, Mapping) or result[cell]]
    if not all(isinstance(cell, tuple) and len(cell) == 2 for cell in cells):
        return repr(result)
    live = set(cells)
    return [[int((x, y) in live) for x in range(len(row))] for y, row in enumerate(given)]


LISTS = Form("matrix", lambda matrix: matrix)
ARRAY = Form("array", partial(_array, int))
BOOL_ARRAY = Form("bool_array", partial(_array, bool))
CELLS = Form("live_cells", _live_cells, _from_live_cells)
CELL_LIST = Form("list_of_cells", lambda matrix: sorted(_live_cells(matrix)), _from_live_cells)


def forms() -> list[Form]:
    return [LISTS, *([ARRAY, BOOL_ARRAY] if find_spec("numpy") else []), CELLS, CELL_LIST]


def takes(function: Callable[..., object], count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # it has no signature, as some compiled functions have not
        return count == 1
    return True


def arities(function: Callable[..., object], leading: int = 0) -> list[int]:
    """The numbers of arguments that it might be given, after some such as `self`."""
    counts = sorted(set(map(len, _ARGUMENTS)))
    return [count for count in counts if takes(function, leading + count)]


def conventions(
    spelling: str, target: Callable[..., object], counts: list[int], exercise: Exercise
) -> Iterator[list[Convention]]:
    """For each form of board, the ways to call a target. `spelling` has {} for its arguments."""
    for form in forms():
        yield [
            Convention(
                spelling.format(", ".join(names).replace("board", form.name)),
                partial(_call, target, names, form, exercise),
                form,
                _FOR_A_BOX if _may_give_a_box(names, form, exercise) else {},
            )
            for names in _ARGUMENTS
            if len(names) in counts and (len(names) == counts[0] or names[-1] == "1")
        ]


def _call(
    target: Callable[..., object],
    names: tuple[str, ...],
    form: Form,
    exercise: Exercise,
    matrix: Matrix,
) -> object:
    given, (rows, cols) = [row.copy() for row in matrix], shape(matrix)
    values = {"board": form.make(matrix), "rows": rows, "cols": cols, "1": 1}
    if "new" in names:
        values["new"] = form.make(blank(matrix))
    result = target(*map(values.__getitem__, names))
    written = values.get("new", values["board"])
    # One that writes its answer may also return the population, or whether anything changed.
    is_a_remark = isinstance(result, int) and rows_of(written) == exercise.next_state(given)
    if result is None or is_a_remark:
        if written is matrix:
            return None
        result = written
    if _may_give_a_box(names, form, exercise) and (got := rows_of(result)) is not None:
        on_the_plane = _trimmed(exercise.next_state(_padded(given)))
        return exercise.next_state(given) if (got or [[]]) == on_the_plane else got
    return form.read(result, given)


def _may_give_a_box(names: tuple[str, ...], form: Form, exercise: Exercise) -> bool:
    """The usual exercise with a number of generations asks for the live cells' box on the plane."""
    return "1" in names and form.read is not _from_live_cells and not exercise.wrap


def _padded(matrix: Matrix) -> Matrix:
    empty = [0] * (len(matrix[0]) + 2)
    return [empty, *([0, *row, 0] for row in matrix), empty]


def _trimmed(matrix: Matrix) -> Matrix:
    """The box of the live cells."""
    for _ in range(2):
        live = [y for y, row in enumerate(matrix) if any(row)]
        if not live:
            return [[]]
        matrix = transposed(matrix[live[0] : live[-1] + 1])
    return matrix
