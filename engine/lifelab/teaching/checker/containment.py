"""Keeping a learner's code from the real terminal, and from running for ever. It is no sandbox."""

import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from lifelab import limits


class OverrunError(BaseException):
    """The code does not finish. It is no Exception, so that `except Exception` lets it through."""


class Output(io.BytesIO):
    """Keeps the start of what is printed."""

    def write(self, data: Any) -> int:
        super().write(data[: limits.PRINTED_BYTES - self.tell()])
        return len(data)

    def close(self) -> None:
        """What was printed is read afterwards."""

    @property
    def text(self) -> str:
        return self.getvalue().decode(errors="replace")


@contextmanager
def streams(given: str = "") -> Iterator[Output]:
    """Standard input is the given text, standard output is kept, and standard error is dropped."""
    before, output = (sys.stdin, sys.stdout, sys.stderr), Output()
    sys.stdin, sys.stdout, sys.stderr = (
        io.TextIOWrapper(stream, "utf-8", "replace", write_through=True)
        for stream in (io.BytesIO(given.encode()), output, Output())
    )
    try:
        yield output
    finally:
        sys.stdin, sys.stdout, sys.stderr = before


@contextmanager
def instead_of_sleep(action: Callable[[float], object]) -> Iterator[None]:
    """In this thread, `time.sleep` does that and takes no time."""
    before, thread = time.sleep, threading.get_ident()

    def sleep(seconds: float, /) -> None:
        (action if threading.get_ident() == thread else before)(seconds)

    time.sleep = sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        time.sleep = before


@contextmanager
def watchdog(file: str | None) -> Iterator[set[int]]:
    """Raise OverrunError in code from `file` that runs too long, and gather the lines that run.

    Lines are counted, so that a busy machine gives the same verdict. Sleep counts as lines too,
    and takes no time: that ends an animation at once.
    """
    reached: set[int] = set()
    lines_left = limits.PROBE_LINES

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines_left
        if frame.f_code.co_filename != file:
            return None
        reached.add(frame.f_lineno)
        lines_left -= 1
        if lines_left < 0:
            raise OverrunError
        return trace

    def count_as_lines(seconds: float) -> None:
        nonlocal lines_left
        lines_left -= int(seconds * limits.PROBE_LINES / limits.PROBE_SLEEP_SECONDS)

    real_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        with instead_of_sleep(count_as_lines):
            yield reached
    finally:
        sys.settrace(real_trace)
