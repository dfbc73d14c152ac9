"""What "Check my code" asks of the worker: check a learner's source, time it, and step with it."""

import inspect
import linecache
import reprlib
import time
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from lifelab.errors import LifeError
from lifelab.messages import Message, pack
from lifelab.quadtree import Quadtree
from lifelab.rule import LIFE, Grid
from lifelab.teaching.checker import as_function, check, locate
from lifelab.teaching.checker.trials import Matrix, Rows, rows_of, soups
from lifelab.teaching.checker.verdict import Crash
from lifelab.universe import open_universe

Report = dict[str, Any]

[RACE_SOUP] = soups(64, 64, densities=[0.35])
RACE_GENERATIONS = 500  # the soup does not repeat so soon, so the engine can skip none of them
_RACE_SECONDS = 0.25
_FILE = "your_code.py"
_USUAL_NAMES = ("Solution", "next_state", "next_generation", "solve", "step")


def check_source(source: str) -> Any:
    """A report on the next-state function that the source defines."""
    try:
        name, solution = _solution_in(source)
    except (Exception, SystemExit) as error:
        return pack(_failure_to_load(error))
    verdict = check(solution)
    if verdict.passed:
        return {"passed": True, "name": name}
    crash = verdict.crash and locate(verdict.crash.error, _FILE)
    return pack(
        {
            "findings": [finding._asdict() for finding in verdict.findings],
            "given": _texts(verdict.given),
            "expected": _texts(verdict.expected),
            "got": _texts(verdict.got),
            "difference": verdict.difference,
            "crash": crash and _described(crash),
            "printed": verdict.printed,
        }
    )


def race(source: str) -> Report:
    """Generations a second on the same board of soup: the learner's, and the engine's."""
    function = as_function(_solution_in(source)[1])
    half = len(RACE_SOUP) // 2
    rows = [(-half, y, bytes(row)) for y, row in enumerate(RACE_SOUP, -half)]
    tree = Quadtree.from_spans(rows)

    def engine() -> None:
        universe.load(tree)
        universe.advance(RACE_GENERATIONS)

    learner = _calls_a_second(lambda: function([row[:] for row in RACE_SOUP]))
    with open_universe(LIFE.with_grid(Grid("P", 2 * half, 2 * half))) as universe:
        return {"learner": learner, "engine": RACE_GENERATIONS * _calls_a_second(engine)}


def _calls_a_second(action: Callable[[], object]) -> float:
    calls, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < _RACE_SECONDS:
        action()
        calls += 1
    return calls / elapsed


def step(source: str, matrix: Matrix) -> Any:
    """One generation by the learner's function."""
    shape = list(map(len, matrix))
    try:
        returned = as_function(_solution_in(source)[1])(matrix)
        rows = rows_of(matrix if returned is None else returned) or []
    except (Exception, SystemExit) as error:
        return pack({"error": locate(error, _FILE).summary})
    if list(map(len, rows)) != shape or any(cell not in (0, 1) for row in rows for cell in row):
        return pack({"error": Message("the result is not a 0/1 matrix of the board's size")})
    return {"matrix": rows}


@lru_cache(maxsize=1)
def _solution_in(source: str) -> tuple[str, object]:
    """Run the source, and pick out its next-state function."""
    linecache.cache[_FILE] = len(source), None, source.splitlines(keepends=True), _FILE
    names: dict[str, Any] = {"__name__": "your_code"}
    exec(compile(source, _FILE, "exec"), names)
    own = {
        name: value
        for name, value in names.items()
        if getattr(value, "__module__", None) == "your_code" and _takes_a_matrix(value)
    }
    # A function that another one calls is a helper.
    called = {used for name, value in own.items() for used in _names_in(value) if used != name}
    candidates = [name for name in _USUAL_NAMES if name in own][:1] or list(own.keys() - called)
    if len(candidates) != 1:
        raise LifeError(
            "Name your function next_state and give it one argument, the matrix. "
            "Or write class Solution with a method solve(self, matrix)."
        )
    return candidates[0], own[candidates[0]]


def _takes_a_matrix(value: Any) -> bool:
    if inspect.isclass(value):
        return hasattr(value, "solve")
    try:
        inspect.signature(value).bind([[0]])
    except (TypeError, ValueError):
        return False
    return True


def _names_in(function: Any) -> set[str]:
    code = function if isinstance(function, CodeType) else getattr(function, "__code__", None)
    if code is None:
        return set()
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(_names_in, inner))


def _failure_to_load(error: BaseException) -> Report:
    crash: Crash | None = locate(error, _FILE)
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        crash = Crash(error, error.lineno, (error.text or "").strip())
        title = Message("Python cannot read this code")
        advice = Message("Look at the brackets, colons and indentation, here and just above.")
    elif isinstance(error, LifeError) and crash and crash.line is None:
        crash, title, advice = None, Message("Which function is to be checked?"), error.message
    elif isinstance(error, ModuleNotFoundError):
        title = Message("That module is not here")
        advice = Message(
            "The page has Python's standard library, but no packages such as NumPy. To use them, "
            "call lifelab.check on your own computer."
        )
    else:
        title = Message("The code stops before the check can begin")
        advice = Message("The lines outside your function run first. The check does not need them.")
    return {"findings": [{"title": title, "advice": advice}], "crash": crash and _described(crash)}


def _described(crash: Crash) -> Report:
    return {"summary": crash.summary, "line": crash.line, "source": crash.source}


def _texts(matrix: Matrix | Rows | None) -> list[list[str]] | None:
    return None if matrix is None else [list(map(reprlib.repr, row)) for row in matrix]
