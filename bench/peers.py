"""The other programs, and Lifelab's own command line, each timed as a process."""

import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import lifelab
from bench.work import GOLLY_RULES, Job

# A process of its own, as a tree of lifelib's is never freed.
_LIFELIB = """
import json, sys, time, lifelib
pattern = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=1000).load(sys.argv[1])
began = time.perf_counter()
population = pattern[int(sys.argv[2])].population
print(json.dumps([time.perf_counter() - began, population]))
"""
_CPYTHON = """
import json, sys, time, lifelab
lifelab.Pattern().advance()
pattern = lifelab.load(sys.argv[1], markings=True, rules=[sys.argv[3]])
began = time.perf_counter()
population = pattern.advance(int(sys.argv[2])).population
print(json.dumps([time.perf_counter() - began, population]))
"""
_LIFELAB = """
import sys, time, lifelab, lifelab.cli
_, path, generations, output = sys.argv
lifelab.Pattern().advance()
began = time.perf_counter()
lifelab.load(path)
loaded = time.perf_counter()
lifelab.cli.main(["run", path, "-g", generations, "-o", output])
print(time.perf_counter() - loaded - (loaded - began))
"""


class Timing(NamedTuple):
    seconds: float
    population: int


def _run(*command: object, timeout: float | None = None) -> tuple[float, str]:
    began = perf_counter()
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=True, timeout=timeout
    )
    return perf_counter() - began, done.stdout


def golly(job: Job, algorithm: str, timeout: float | None = None) -> Timing:
    """The run, less the time that Golly takes to start and to read the file."""
    command = "bgolly", "-a", algorithm, "-M", 1000, "-s", f"{GOLLY_RULES}/"
    loading, _ = _run(*command, "-m", 0, job.path, timeout=timeout)
    steps = "-m", job.generations, "-i", job.generations
    seconds, printed = _run(*command, *steps, job.path, timeout=timeout)
    generation, population = printed.replace(",", "").splitlines()[-1].split(": ")
    if int(generation) != job.generations:
        raise SystemExit(f"Golly stopped {job.name} at generation {generation}")
    return Timing(seconds - loading, int(population))


def lifelib(job: Job) -> Timing:
    _, printed = _run(sys.executable, "-c", _LIFELIB, job.path, job.generations)
    return Timing(*json.loads(printed.splitlines()[-1]))


def cpython(job: Job) -> Timing:
    """`Pattern.advance` in a new process, with the compiling of the rule's kernels."""
    _, printed = _run(sys.executable, "-c", _CPYTHON, job.path, job.generations, GOLLY_RULES)
    return Timing(*json.loads(printed))


def command_line(job: Job, folder: Path) -> Timing:
    """`lifelab run`, writing its result, less start-up and the reading of the file."""
    output = folder / "result.mc"
    _, printed = _run(sys.executable, "-c", _LIFELAB, job.path, job.generations, output)
    return Timing(float(printed), lifelab.load(output).population)
