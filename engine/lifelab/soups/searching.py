"""`lifelab.search`: shares soups out in batches, and adds up their hauls."""

import operator
import sys
from collections.abc import Generator
from contextlib import closing
from time import perf_counter

from lifelab.errors import LifeError
from lifelab.rule import LIFE, Rule
from lifelab.soups.batch import Search, batch_size, search_batch
from lifelab.soups.haul import Haul
from lifelab.soups.progress import progress_bar

# A search that will take less than this is over before other processes could help.
_SHORT_SECONDS = 0.2
_BATCH_SECONDS = 0.2


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `haul` is that of the soups up to there."""

    def __init__(self, haul: Haul) -> None:
        super().__init__(haul)
        self.haul = haul


def search(
    count: int = 1000,
    seed: str = "k_open",
    rule: Rule | str = LIFE,
    symmetry: str = "C1",
    workers: int | None = None,
    *,
    start: int = 0,
    progress: bool | None = None,
) -> Haul:
    """The haul of `count` soups, numbered from `start`. It does not depend on `workers`.

    By default it uses every core, and shows a progress bar in a terminal or a notebook.
    """
    soups = Search.checked(rule, symmetry, seed)
    start, count = _whole("start", start, 0), _whole("count", count, 0)
    numbers = range(start, start + count)
    haul, parts = Haul(soups.rule, soups.symmetry), hauls(soups, numbers, workers)
    try:
        with progress_bar(count, progress) as show, closing(parts):
            for part in parts:
                haul += part
                show(haul)
    except KeyboardInterrupt:
        raise Interrupted(haul) from None
    return haul


def hauls(soups: Search, numbers: range, workers: int | None) -> Generator[Haul, None, None]:
    """The haul of each batch, in the order of the soups."""
    workers = None if workers is None else _whole("workers", workers, 1)
    size, done = 1, 0
    while batch := numbers[done : done + size]:
        began = perf_counter()
        part = search_batch(soups, batch)
        seconds = perf_counter() - began
        yield part
        done, size = done + size, batch_size(size, seconds, _BATCH_SECONDS)
        # The first batch compiles the kernels, so it says nothing of the speed.
        is_long = done > 1 and (numbers.stop - batch.stop) * seconds / len(batch) > _SHORT_SECONDS
        if is_long and workers != 1 and sys.platform != "emscripten":
            from lifelab.soups import pool

            if (workers := pool.size(workers)) > 1:
                yield from pool.hauls(soups, numbers[done:], workers, size)
                return


def _whole(name: str, number: int, least: int) -> int:
    if not hasattr(number, "__index__") or number < least:
        raise LifeError(
            "{name} is a whole number, {least} or more, and not {value}",
            name=name,
            least=least,
            value=repr(number)[:80],
        )
    return operator.index(number)
