"""The soup search, beside QuickLife merely running the same soups."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from math import isqrt
from pathlib import Path
from statistics import median

from bench import peers
from bench.browser import Site
from bench.work import Job
from lifelab import Pattern, search, soup

SOUPS, SEED = 1000, "k_open"
GENERATIONS = APART = 2048
MANY_SOUPS = 20_000
_SEARCH_TAB_MILLISECONDS = 12_000  # a little over the time that the tab averages its speed over

# In a new interpreter, so the time includes compiling the kernels and filling the cache of objects.
_SEARCH = """import json, time
from lifelab import search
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


def on_cpython(count: int, workers: int) -> float:
    script = _SEARCH.format(count=count, seed=SEED, workers=workers)
    return _seconds(subprocess.check_output([sys.executable, "-c", script], text=True), count)


def in_the_console(site: Site) -> float:
    """Its worker is of the same kind as those of the Search tab."""
    with site.visit("#tab=python") as page:
        page.fill(
            "#python-code [contenteditable=true]", _SEARCH.format(count=SOUPS, seed=SEED, workers=1)
        )
        page.click("#python-run")
        page.wait_for_selector("#python-printed:has-text(']')")
        return _seconds(page.inner_text("#python-printed"), SOUPS)


def in_the_search_tab(site: Site, workers: int) -> float:
    """Seconds for `SOUPS` soups, at the speed that the tab shows once it is under way."""
    with site.visit("#tab=search") as page:
        page.fill("#search-seed", SEED)
        page.click("#search-start")
        page.select_option("#search-workers", str(workers))
        page.wait_for_selector("#search-rows li")
        page.wait_for_timeout(_SEARCH_TAB_MILLISECONDS)
        return SOUPS / float(page.get_attribute("#search-rate", "data-value") or "")


def races(site: Site, folder: Path, runs: int) -> Iterator[tuple[str, float, float]]:
    """What was timed, its seconds, and its peer's. They take turns."""

    def race(*runners: Callable[[], float]) -> list[float]:
        rounds = [[run() for run in runners] for _ in range(runs)]
        return [median(each) for each in zip(*rounds, strict=True)]

    job = laid_out(folder)
    golly, native, page, one, two = race(
        lambda: peers.golly(job, "QuickLife").seconds,
        partial(on_cpython, SOUPS, 1),
        partial(in_the_console, site),
        partial(in_the_search_tab, site, 1),
        partial(in_the_search_tab, site, 2),
    )
    yield f"the first {SOUPS:,} soups on CPython : QuickLife", native, golly
    yield f"the first {SOUPS:,} soups in the page : QuickLife", page, golly
    yield f"a later {SOUPS:,} soups in the page : QuickLife", one, golly
    yield f"a later {SOUPS:,} soups in the page, two workers : one", two, one
    for count in SOUPS, MANY_SOUPS:
        two, one = race(partial(on_cpython, count, 2), partial(on_cpython, count, 1))
        yield f"the first {count:,} soups on CPython, two workers : one", two, one


def _seconds(printed: str, count: int) -> float:
    seconds, objects = json.loads(printed)
    if objects != _objects(count):
        raise SystemExit(f"{count:,} soups left {objects:,} objects, and not {_objects(count):,}")
    return float(seconds)


@cache
def _objects(count: int) -> int:
    return search(count, SEED).census.total()
