"""The process in which `lifelab check` tries one file or command.

It takes a Job as JSON on standard input. Each line of its output is the Result as it would be if
the process went no further, so the last one holds even if the learner's code ends the process.
"""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TypedDict, cast

from lifelab import limits
from lifelab.teaching.checker import Verdict, check_file, check_program, findings
from lifelab.teaching.checker.containment import OverrunError
from lifelab.teaching.checker.exercise import Exercise
from lifelab.teaching.checker.source import Source
from lifelab.teaching.classroom import Row, row_of

_RUN_SECONDS = 5  # for a command, on one matrix


class Job(TypedDict):
    file: str
    rule: str
    wrap: bool
    function: str | None
    command: list[str] | None
    folder: str  # an empty one, for whatever a Python file writes


class Result(TypedDict):
    row: Row
    report: str


def result_of(file: str, verdict: Verdict) -> Result:
    return Result(row=row_of(file, verdict), report=str(verdict))


def main() -> None:
    job: Job = json.load(sys.stdin)
    results = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def tell(verdict: Verdict) -> None:
        print(json.dumps(result_of(job["file"], verdict)), file=results, flush=True)

    exercise = Exercise.parse(job["rule"], job["wrap"])
    if command := job["command"]:
        tell(check_program(" ".join(command), partial(_run, command), exercise))
    else:
        path = Path(job["file"]).resolve()
        text = path.read_text("utf-8", errors="replace")
        _settle_in(job["folder"], path.parent)
        tell(
            check_file(
                Source(text),
                exercise,
                job["function"],
                lambda choice: tell(Verdict((findings.EXITS,), function=choice.candidate.name)),
            )
        )
    os._exit(0)  # without waiting for the learner's threads


def _settle_in(folder: str, neighbours: Path) -> None:
    os.chdir(folder)
    sys.path.append(str(neighbours))  # last, so that a classmate's copy.py is not the library's
    sys.dont_write_bytecode = True
    os.environ.update(MPLBACKEND="agg", SDL_VIDEODRIVER="dummy", OPENBLAS_NUM_THREADS="1")
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS may refuse it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits.SUBMISSION_BYTES,) * 2)


def _run(command: list[str], given: str) -> str:
    with TemporaryFile() as source, TemporaryFile() as errors:
        source.write(given.encode())
        source.seek(0)
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=errors
        ) as child:
            (timer := threading.Timer(_RUN_SECONDS, child.kill)).start()
            output = cast(IO[bytes], child.stdout).read(limits.PRINTED_BYTES)
            if len(output) == limits.PRINTED_BYTES:
                child.kill()
            status = child.wait()
            has_overrun = timer.finished.is_set() or len(output) == limits.PRINTED_BYTES
            timer.cancel()
        if has_overrun:
            raise OverrunError
        # C's `void main` exits with any status, so that alone is no failure.
        if status < 0 or (status and not output.strip()):
            errors.seek(0)
            complaint = " ".join(errors.read(300).decode(errors="replace").split())
            raise ChildProcessError(f"exit status {status}: {complaint}".removesuffix(": "))
    return output.decode(errors="replace")


if __name__ == "__main__":
    main()
