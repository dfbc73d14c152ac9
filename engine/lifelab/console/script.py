"""Runs what is typed in the Python tab."""

import ast
import io
import linecache
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from traceback import TracebackException
from types import ModuleType
from typing import TypedDict

import lifelab
from lifelab.console.calls import Post

FILENAME = "<your code>"

# `show` waits its turn, so that a loop of them plays as an animation instead of flooding the page.
SECONDS_PER_SHOW = 1 / 30

TRACEBACK_CHARACTERS = 10_000


class Failure(TypedDict):
    traceback: str
    line: int | None


def run(source: str, board: str, post: Post, selection: Sequence[int] = ()) -> Failure | None:
    """Run `source` from a fresh start. `board`, and each pattern posted as "show", is macrocell.

    `selection` is the selected box, if there is one.
    """
    next_show = 0.0

    def show(pattern: object) -> None:
        """Put a Pattern on the board, or a matrix as a board of its size."""
        nonlocal next_show
        if isinstance(pattern, str | bytes | set | dict) or not isinstance(pattern, Iterable):
            raise TypeError(
                f"show() takes a Pattern or a matrix, not {type(pattern).__name__}:"
                " make one with Pattern(cells) or lifelab.parse(text)"
            )
        if not isinstance(pattern, lifelab.Pattern):
            pattern = lifelab.Pattern.from_array(pattern)
        text = pattern.to_text("macrocell")
        time.sleep(max(0, next_show - time.monotonic()))
        next_show = time.monotonic() + SECONDS_PER_SHOW
        post("show", text)

    pattern = lifelab.parse(board, markings=True)
    names = {
        "lifelab": lifelab,
        "Pattern": lifelab.Pattern,
        "board": pattern,
        "selection": pattern.crop(*selection) if selection else None,
        "show": show,
    }
    try:
        execute(source, names)
    except SystemExit as stop:
        if stop.code:
            return describe(stop)
    except BaseException as error:
        return describe(error)
    return None


def execute(source: str, names: dict[str, object]) -> None:
    """Run a main module. A last line that is an expression is printed, as in a notebook."""
    # With no modification time, so that `linecache` never looks for the file.
    linecache.cache[FILENAME] = (len(source), None, io.StringIO(source).readlines(), FILENAME)
    module = ast.parse(source, FILENAME)
    last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
    if module.body and isinstance(statement := module.body[-1], ast.Expr):
        last.body = statement.value
        module.body.pop()
    with main_module() as namespace:
        namespace.update(names)
        exec(compile(module, FILENAME, "exec"), namespace)
        value = eval(compile(last, FILENAME, "eval"), namespace)
    if value is not None:
        print(value)


@contextmanager
def main_module() -> Iterator[dict[str, object]]:
    """A new `__main__`, which is where doctest, unittest and pickle look for a script's names."""
    before, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield vars(sys.modules["__main__"])
    finally:
        sys.modules["__main__"] = before


def describe(error: BaseException) -> Failure:
    """The traceback with the user's own lines alone, and the innermost of those."""
    report = TracebackException.from_exception(error)
    keep_own_frames(report)
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        line = error.lineno
    else:
        line = report.stack[-1].lineno if report.stack else None
    text = "".join(report.format())
    if len(text) > TRACEBACK_CHARACTERS:
        half = TRACEBACK_CHARACTERS // 2
        text = f"{text[:half]}\n...\n{text[-half:]}"
    return {"traceback": text, "line": line}


def keep_own_frames(report: TracebackException) -> None:
    report.stack[:] = [frame for frame in report.stack if frame.filename == FILENAME]
    for other in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if other:
            keep_own_frames(other)
