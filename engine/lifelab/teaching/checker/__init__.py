"""Checking a learner's next-state function against the reference."""

import inspect
import traceback
from typing import Any

from lifelab.errors import LifeError
from lifelab.teaching.checker import trials
from lifelab.teaching.checker.diagnosis import diagnose
from lifelab.teaching.checker.findings import Mistake
from lifelab.teaching.checker.verdict import Crash, Verdict

__all__ = ["Mistake", "Verdict", "check"]


def check(function: object) -> Verdict:
    """Try a next-state function for B3/S23, with all outside the matrix dead.

    It takes a list of rows of 0 and 1, and either returns a new matrix, or changes its argument and
    returns None. A class with a method `solve(self, matrix)` will do too, or an instance of one.
    """
    step = as_function(function)
    failure = trials.first_failure(step, trials.small_matrices())
    if failure is None:
        failure = trials.first_failure(step, trials.larger_matrices())
        if failure is None:
            return Verdict()
        failure = trials.shrink(step, failure)
    return Verdict(
        findings=tuple(diagnose(step, failure)),
        given=failure.given,
        expected=failure.expected,
        got=failure.got,
        returned=failure.returned,
        crash=None if failure.error is None else locate(failure.error, _file_of(function)),
        printed=failure.printed,
    )


def as_function(solution: Any) -> trials.Function:
    function: trials.Function = getattr(solution, "solve", solution)
    is_class: bool = inspect.isclass(solution)
    if is_class and function is not solution:
        return lambda matrix: solution().solve(matrix)  # a new instance for each matrix
    if inspect.isclass(function) or not callable(function):
        raise LifeError("Give a function of a matrix, or a class with solve(self, matrix).")
    return function


def locate(error: BaseException, file: str | None) -> Crash:
    """Find the learner's line: in `file`, or else in whichever file the checker called into."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in _OWN_FILES
    ]
    file = file or (frames[0].filename if frames else None)
    for frame in reversed(frames):
        if frame.filename == file:
            return Crash(error, frame.lineno, frame.line or "")
    return Crash(error, None, "")


def _file_of(solution: Any) -> str | None:
    code = getattr(inspect.unwrap(getattr(solution, "solve", solution)), "__code__", None)
    return code.co_filename if code else None


_OWN_FILES = {_file_of(check), _file_of(trials.attempt)}
