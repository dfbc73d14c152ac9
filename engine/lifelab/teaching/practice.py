"""What "Check my code" asks of the worker: check a learner's source, time it, and step with it.

Each call may name the exercise's `rule` and `wrap`, and the `function` that the learner picked.
"""

import reprlib
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from lifelab.errors import LifeError
from lifelab.messages import Message, pack
from lifelab.pattern import Pattern
from lifelab.teaching.checker import check_file, choose_in
from lifelab.teaching.checker.containment import streams
from lifelab.teaching.checker.crashes import Crash, locate
from lifelab.teaching.checker.exercise import Exercise, Matrix, copy
from lifelab.teaching.checker.findings import NO_FUNCTION
from lifelab.teaching.checker.source import FILE, Source
from lifelab.teaching.checker.trials import Function, Rows, rows_of
from lifelab.teaching.classroom import row_of
from lifelab.universe import open_universe

Report = dict[str, Any]

[RACE_SOUP] = Exercise().soups(64, 64, densities=[0.35])
RACE_GENERATIONS = 500  # the soup does not repeat so soon, so the engine can skip none of them
_RACE_SECONDS = 0.25


def check_source(
    source: str, rule: str = "B3/S23", wrap: bool = False, function: str | None = None
) -> Any:
    """A report on the next-state function that the source defines."""
    loaded = Source(source)
    verdict = check_file(loaded, Exercise.parse(rule, wrap), function)
    return pack(
        {
            "passed": verdict.passed,
            "name": verdict.function,
            "call": verdict.call,
            "candidates": [candidate.name for candidate in loaded.candidates],
            "trials": verdict.trials,
            "findings": [finding._asdict() for finding in verdict.findings],
            "given": _texts(verdict.given),
            "expected": _texts(verdict.expected),
            "got": _texts(verdict.got),
            "difference": verdict.difference,
            "crash": verdict.crash and _described(verdict.crash),
            "printed": verdict.printed,
        }
    )


def check_submission(file: str, source: str, rule: str = "B3/S23", wrap: bool = False) -> Any:
    """A row of a class's table."""
    return pack(row_of(file, check_file(Source(source), Exercise.parse(rule, wrap))))


def race(
    source: str, rule: str = "B3/S23", wrap: bool = False, function: str | None = None
) -> Report:
    """Generations a second on the same board of soup: the learner's, and the engine's."""
    learners = _function_in(source, Exercise.parse(rule, wrap), function)
    board = Pattern.from_array(RACE_SOUP, rule, wrap)

    def engine() -> None:
        universe.load(board.tree)
        universe.advance(RACE_GENERATIONS)

    with streams():
        learner = _calls_a_second(lambda: rows_of(learners(copy(RACE_SOUP))))
    with open_universe(board.rule) as universe:
        return {"learner": learner, "engine": RACE_GENERATIONS * _calls_a_second(engine)}


def _calls_a_second(action: Callable[[], object]) -> float:
    calls, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < _RACE_SECONDS:
        action()
        calls += 1
    return calls / elapsed


def step(
    source: str,
    matrix: Matrix,
    rule: str = "B3/S23",
    wrap: bool = False,
    function: str | None = None,
) -> Any:
    """One generation by the learner's function."""
    exercise, shape = Exercise.parse(rule, wrap), list(map(len, matrix))
    try:
        with streams():
            returned = _function_in(source, exercise, function)(matrix)
            rows = rows_of(matrix if returned is None else returned) or []
    except (Exception, SystemExit) as error:
        return pack({"error": locate(error, FILE).summary})
    states = range(exercise.rule.states)
    if list(map(len, rows)) != shape or any(cell not in states for row in rows for cell in row):
        return pack({"error": Message("the result is not a 0/1 matrix of the board's size")})
    return {"matrix": rows}


@lru_cache(maxsize=1)
def _function_in(source: str, exercise: Exercise, name: str | None) -> Function:
    choice = choose_in(Source(source), exercise, name)
    if choice is None:
        raise LifeError(NO_FUNCTION.title.template)
    return choice.convention.function


def _described(crash: Crash) -> Report:
    return {"summary": crash.summary, "line": crash.line, "source": crash.source}


def _texts(matrix: Matrix | Rows | None) -> list[list[str]] | None:
    return None if matrix is None else [list(map(reprlib.repr, row)) for row in matrix]
