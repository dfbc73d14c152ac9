"""`lifelab check`: try many learners' files, each in a process of its own. It is no sandbox."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic

from lifelab.cli import files, submission
from lifelab.cli.submission import Job, Result, result_of
from lifelab.cli.terminal import printable
from lifelab.errors import LifeError
from lifelab.teaching import classroom
from lifelab.teaching.checker import Verdict, findings
from lifelab.teaching.checker.crashes import Crash
from lifelab.teaching.checker.exercise import Exercise

_SOME_FAILED = 1
_POLL_SECONDS = 0.1


def check(
    names: list[str],
    rule: str,
    wrap: bool,
    function: str | None,
    run: str | None,
    timeout: float,
    output: str,
) -> int:
    Exercise.parse(rule, wrap)  # refuses a rule once, and not in every row
    files.check_writable(files.STANDARD_STREAM)
    jobs = [
        Job(file=name, rule=rule, wrap=wrap, function=function, command=command, folder="")
        for name, command in _submissions(names, run)
    ]
    stop = threading.Event()
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            results = list(pool.map(lambda job: _result(job, timeout, stop), jobs))
        finally:
            stop.set()
    rows = [result["row"] for result in results]
    if output == "json":
        files.save(json.dumps(rows, indent=2) + "\n")
    elif output == "csv":
        files.save(classroom.as_csv(rows))
    else:
        files.save("".join(printable(line).rstrip() + "\n" for line in _table(results)))
    return 0 if all(row["passed"] for row in rows) else _SOME_FAILED


def _submissions(names: list[str], run: str | None) -> list[tuple[str, list[str] | None]]:
    """Each file, with the command that runs it."""
    if not names and run is None:
        raise LifeError("give some files to check, or a command with --run")
    if names and not any(Path(name).exists() for name in names):
        Path(names[0]).stat()  # says that it is missing
    if run is None:
        return [(file, None) for name in names for file in _python_files(name)]
    try:
        words = shlex.split(run, posix=os.name == "posix")
    except ValueError as error:
        raise LifeError("--run: {reason}", reason=str(error)) from None
    if not words or ("{}" not in words[0] and not shutil.which(words[0])):
        raise LifeError("--run: {command!r} is not a program that can be run", command=run)
    if not names:
        return [(run, words)]
    words += [] if "{}" in run else ["{}"]
    # With ./ before it, a name is neither an option nor a program on the PATH.
    paths = (os.path.join(os.curdir, name) for name in names)  # noqa: PTH118
    return [
        (name, [word.replace("{}", path) for word in words])
        for name, path in zip(names, paths, strict=True)
    ]


def _python_files(name: str) -> list[str]:
    return (sorted(map(str, Path(name).rglob("*.py"))) if Path(name).is_dir() else []) or [name]


def _result(job: Job, timeout: float, stop: threading.Event) -> Result:
    try:
        if not job["command"]:
            Path(job["file"]).open("rb").close()
    except OSError as error:
        return result_of(job["file"], Verdict((findings.NO_FILE,), crash=Crash(error, None, "")))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as told:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", submission.__name__],
            stdin=subprocess.PIPE,
            stdout=told,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        has_ended = _wait(child, json.dumps(job | {"folder": folder}), timeout, stop)
        told.seek(0)
        last = result_of(job["file"], Verdict((findings.EXITS,)))
        for line in told:
            with suppress(ValueError):  # it was cut short
                last = json.loads(line)
    if has_ended:
        return last
    name = last["row"]["function"] or ""
    return result_of(job["file"], Verdict((findings.TOO_SLOW,), function=name))


def _wait(
    child: "subprocess.Popen[bytes]", job: str, timeout: float, stop: threading.Event
) -> bool:
    """Whether it ended in time. Either way it is ended, with all that it has started."""
    deadline, unsent = monotonic() + timeout, job.encode()
    with child:
        while child.poll() is None and monotonic() < deadline and not stop.is_set():
            with suppress(subprocess.TimeoutExpired):
                child.communicate(unsent, _POLL_SECONDS)
            unsent = b""
        has_ended = child.poll() is not None
        child.kill()
        if os.name == "posix":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
    return has_ended


def _table(results: Sequence[Result]) -> Iterator[str]:
    rows = [result["row"] for result in results]
    lines = [("File", "Function", "Result", "")]
    for row in rows:
        title = row["advice"].partition(". ")[0]
        lines.append((row["file"], row["function"] or "-", row["mistake"] or "passed", title))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield from ("  ".join(map(str.ljust, line, widths)) for line in lines)
    yield ""
    if len(results) == 1:
        yield from results[0]["report"].splitlines()
        return
    yield classroom.summary(rows)
    yield from (f"{count:5}  {mistake}" for mistake, count in classroom.tally(rows))
