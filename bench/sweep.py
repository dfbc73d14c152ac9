"""Whole folders of Golly's collection on CPython, each pattern beside Golly's best algorithm."""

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
    ("Generations", 2**9, ("Generations",)),
]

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
            ours = _lifelab(pattern, generations)
            if ours.population != golly.population:
                raise SystemExit(f"the populations of {job.name} disagree: {ours}, {golly}")
            found[job.name] = golly.seconds / ours.seconds
    return found


def _patterns(folder: str) -> Iterator[tuple[Path, lifelab.Pattern]]:
    for path in sorted((work.GOLLY_PATTERNS / folder).rglob("*")):
        if path.suffix in _SUFFIXES:
            pattern = lifelab.load(path)
            if pattern.generation == 0:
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
