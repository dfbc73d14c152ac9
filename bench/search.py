"""The soup search, beside QuickLife merely running the same soups. `python -m bench.search`."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import peers
from bench.browser import Site, built_site
from bench.work import Job
from lifelab import Pattern
from lifelab.soups.layouts import soup

SOUPS, SEED = 1000, "k_open"
GENERATIONS = APART = 2048
MANY_SOUPS = 10_000

# In a new interpreter, so the time includes compiling the kernels and filling the cache of objects.
_SEARCH = """import json, time
from lifelab.soups.searching import search
began = time.perf_counter()
haul = search({count}, {seed!r}, workers={workers})
print(json.dumps([time.perf_counter() - began, haul.census.total()]))
"""


def laid_out(folder: Path) -> Job:
    across = isqrt(SOUPS) + 1
    cells = (
        (x + number % across * APART, y + number // across * APART)
        for number in range(SOUPS)
        for x, y in soup(f"{SEED}{number}")
    )
    Pattern(cells).save(path := folder / "search.rle")
    return Job("soups", path, GENERATIONS, ("QuickLife",))


def on_cpython(count: int, workers: int) -> tuple[float, int]:
    """The seconds, and the objects that were found."""
    script = _SEARCH.format(count=count, seed=SEED, workers=workers)
    return (*json.loads(subprocess.check_output([sys.executable, "-c", script])),)


def in_the_page(site: Site) -> tuple[float, int]:
    """From the Python tab, whose worker is of the same kind as those of the Search tab."""
    with site.visit("#tab=python") as page:
        page.fill("#panel-python .cm-content", _SEARCH.format(count=SOUPS, seed=SEED, workers=1))
        page.click("#python-run")
        page.wait_for_selector("#python-printed:has-text(']')")
        return (*json.loads(page.inner_text("#python-printed")),)


def rows(site: Site, folder: Path, runs: int) -> Iterator[tuple[str, float, float, float]]:
    """What was timed, its seconds, its peer's seconds, and the ratio of their speeds."""

    def race(*runners: Callable[[], tuple[float, int]]) -> list[float]:
        rounds = [[run() for run in runners] for _ in range(runs)]
        if len({objects for each in rounds for _, objects in each[-2:]}) > 1:
            raise SystemExit(f"the hauls disagree: {rounds}")
        return [median(seconds for seconds, _ in each) for each in zip(*rounds, strict=True)]

    golly, page, native = race(
        partial(peers.golly, laid_out(folder), "QuickLife"),
        partial(in_the_page, site),
        partial(on_cpython, SOUPS, 1),
    )
    yield f"{SOUPS:,} soups in the page : QuickLife", page, golly, golly / page
    yield f"{SOUPS:,} soups on CPython : QuickLife", native, golly, golly / native
    for count in SOUPS, MANY_SOUPS:
        two, one = race(partial(on_cpython, count, 2), partial(on_cpython, count, 1))
        yield f"{count:,} soups on CPython, two workers : one", two, one, one / two


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    runs = parser.parse_args().runs
    print("| search | s | peer, s | ratio |\n| --- | --- | --- | --- |")
    with built_site() as site, TemporaryDirectory() as folder:
        for name, ours, peer, ratio in rows(site, Path(folder), runs):
            print(f"| {name} | {ours:.3f} | {peer:.3f} | {ratio:.2f} x |", flush=True)


if __name__ == "__main__":
    main()
