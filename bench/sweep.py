"""Whole folders of Golly's patterns on the plane, on CPython beside Golly's best algorithm."""

import math
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import lifelab
from bench import peers, work
from bench.peers import Timing
from bench.work import Job
from lifelab.universe import open_universe

# A folder, the generations, and Golly's algorithms, starting with one that never takes for ever.
SWEEPS = [
    ("Life", 2**10, ("HashLife", "QuickLife")),
    ("Life", 2**14, ("HashLife", "QuickLife")),
    ("Generations", 2**11, ("Generations",)),
]

# Folders of which each pattern jumps until it has kept Golly's hashing algorithm busy.
LONG_SWEEPS = [
    (("HashLife", "Life"), "HashLife"),
    (("Loops", "Self-Rep", "WireWorld", "Turmites", "Other-Rules"), "RuleLoader"),
]
_JUMPS = [2**exponent for exponent in range(8, 25, 2)]
_BUSY_SECONDS = 0.15
_LONGEST_JUMP_SECONDS = 3
_LARGEST_FILE_BYTES = 100_000

_SUFFIXES = ".rle", ".lif", ".mc", ".mcl", ".gz"
_LEAST_SECONDS = 0.02  # a shorter run of Golly's is lost in the time that it takes to start
_LONGEST_LOADING = 2


def ratios(folder: str, generations: int, algorithms: tuple[str, ...]) -> dict[str, float]:
    """Golly's time over Lifelab's, for each pattern that takes long enough to time."""
    found = {}
    for path, pattern in _patterns(folder):
        job = Job(path.name.partition(".")[0], path, generations, algorithms)
        golly = _best_of_golly(job)
        if golly.seconds >= _LEAST_SECONDS:
            found[job.name] = _ratio(job, pattern, golly)
    return found


def long_jumps(folders: tuple[str, ...], algorithm: str) -> Iterator[tuple[str, float]]:
    """The same, with each pattern at the first of `_JUMPS` that is long enough."""
    for folder in folders:
        for path, pattern in _patterns(folder, _LARGEST_FILE_BYTES):
            # Golly refuses a rule that is another algorithm's.
            with suppress(subprocess.TimeoutExpired, subprocess.CalledProcessError):
                for generations in _JUMPS:
                    name = f"{path.name.partition('.')[0]} 2^{generations.bit_length() - 1}"
                    job = Job(name, path, generations, (algorithm,))
                    golly = peers.golly(job, algorithm, _LONGEST_JUMP_SECONDS)
                    if golly.seconds >= _BUSY_SECONDS:
                        yield name, _ratio(job, pattern, golly)
                        break


def _ratio(job: Job, pattern: lifelab.Pattern, golly: Timing) -> float:
    ours = _lifelab(pattern, job.generations)
    if ours.population != golly.population:
        raise SystemExit(f"the populations of {job.name} disagree: {ours}, {golly}")
    return golly.seconds / ours.seconds


def _patterns(folder: str, most_bytes: float = math.inf) -> Iterator[tuple[Path, lifelab.Pattern]]:
    for path in sorted((work.GOLLY_PATTERNS / folder).rglob("*")):
        if path.suffix in _SUFFIXES and path.stat().st_size <= most_bytes:
            try:
                pattern = work.load(path)
            except lifelab.LifeError:  # a kind of rule that Lifelab does not run
                continue
            if pattern.generation == 0 and not pattern.rule.grid:
                yield path, pattern


def _best_of_golly(job: Job) -> Timing:
    first, *others = job.algorithms
    best = peers.golly(job, first)
    for algorithm in others:
        with suppress(subprocess.TimeoutExpired):
            best = min(best, peers.golly(job, algorithm, best.seconds + _LONGEST_LOADING))
    return best


def _lifelab(pattern: lifelab.Pattern, generations: int) -> Timing:
    """As Golly is timed: from the loaded pattern to its population."""
    with open_universe(pattern.rule) as universe:
        universe.load(pattern.tree)
        began = perf_counter()
        universe.advance(generations)
        population = universe.population
        return Timing(perf_counter() - began, population)
