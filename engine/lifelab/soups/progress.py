"""A search's progress, on one line of standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lifelab.soups.haul import Haul

_DELAY_SECONDS = 0.5


@contextmanager
def progress_bar(total: int, is_wanted: bool | None) -> Iterator[Callable[[Haul], None]]:
    """A function that shows the haul so far. The bar appears after a while, and is wiped."""
    if sys.platform == "emscripten" or not (_is_watched() if is_wanted is None else is_wanted):
        yield lambda _: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # a process that has threads is unsafe to fork

    def show(haul: Haul) -> None:
        bar.set_postfix_str(f"{len(haul.census):,} kinds", refresh=False)
        bar.update(haul.soups - bar.n)

    with Bar(total=total, unit=" soups", miniters=1, delay=_DELAY_SECONDS, leave=False) as bar:
        yield show


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook, where a line can be written over."""
    stream = sys.stderr
    return bool(stream) and (stream.isatty() or type(stream).__module__.startswith("ipykernel"))
