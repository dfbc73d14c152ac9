"""The `lifelab` command. An error is one line on standard error, and exit status 2.

Until `main` runs, Ctrl-C ends in a traceback. So this module imports next to nothing before then.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_REFUSED = 2
# What a shell reports of a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141

_interrupts: list[int] = []


def main(argv: "Sequence[str] | None" = None) -> int:
    try:
        if argv is None:
            _prepare_process()
        return _run(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(argv: "Sequence[str] | None") -> int:
    from lifelab.cli.terminal import discard, say

    try:
        return _dispatch(argv)
    except Exception as error:
        if _interrupts:  # ctypes, for one, turns a KeyboardInterrupt into an error of its own
            return _INTERRUPTED
        if argv is None:
            discard(1)
        if isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
            return _PIPE_CLOSED
        say(_describe(error))
        return _REFUSED


def _dispatch(argv: "Sequence[str] | None") -> int:
    from lifelab.cli.parser import make_parser

    try:
        options = vars(make_parser().parse_args(argv))
        return options.pop("command")(**options) or 0
    finally:
        if sys.stdout:
            sys.stdout.flush()


def _describe(error: Exception) -> str:
    from lifelab.errors import LifeError

    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, LifeError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if sys.flags.dev_mode:
        raise error
    return f"unexpected {type(error).__name__}: {error} (PYTHONDEVMODE=1 shows where)"


def _prepare_process() -> None:
    """Have Ctrl-C end the process quietly wherever it lands, and do without standard error."""
    import signal

    def interrupt(number: int, _: object) -> None:
        _interrupts.append(number)
        raise KeyboardInterrupt

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        if _interrupts:  # It landed in a finaliser, where Python would print it and carry on.
            os._exit(_INTERRUPTED)
        sys.__unraisablehook__(event)

    sys.unraisablehook = unraisable
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # not in a background job
        signal.signal(signal.SIGINT, interrupt)
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115, PTH123
