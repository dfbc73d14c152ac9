"""Arrays in and out, beside the two lines of NumPy that a user would otherwise write."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

import numpy as np

from lifelab import Pattern, step

SIDE = 2048
Action = Callable[[], object]


def with_numpy(a: Any, generations: int) -> Any:
    for _ in range(generations):
        n = sum(np.roll(a, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
        a = ((n == 3) | (a == 1) & (n == 2)).astype(np.uint8)
    return a


def races() -> Iterator[tuple[str, Action, Action]]:
    """Each with its name, Lifelab's way and the peer's."""
    soup = np.random.default_rng(0).integers(0, 2, (SIDE, SIDE), np.uint8)
    board = Pattern.from_array(soup, wrap=True)

    def with_lifelab(generations: int) -> Any:
        return Pattern.from_array(soup, wrap=True).advance(generations).to_array()

    if not np.array_equal(with_lifelab(3), with_numpy(soup, 3)):
        raise SystemExit("Lifelab and NumPy disagree")
    yield "in, 1 generation, out : NumPy", lambda: with_lifelab(1), lambda: with_numpy(soup, 1)
    yield "in, 100, out : NumPy", lambda: with_lifelab(100), lambda: with_numpy(soup, 100)
    yield "`step` to lists : NumPy", lambda: step(soup, wrap=True), lambda: with_numpy(soup, 1)
    yield (
        "`populations` : `advance`, 1,000",
        lambda: board.populations(1000),
        lambda: board.advance(1000),
    )


def seconds(action: Action) -> float:
    began = perf_counter()
    action()
    return perf_counter() - began
