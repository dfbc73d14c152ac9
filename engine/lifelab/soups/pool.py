"""Searches batches of soups in other processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from time import perf_counter
from types import ModuleType

from lifelab.soups.batch import Search, batch_size, search_batch
from lifelab.soups.haul import Haul

MOST_WORKERS = 61 if sys.platform == "win32" else 1024

_BATCH_SECONDS = 0.1
# Hauls are handed on in order, so the other workers need this many batches each to go on with
# while one has a slow soup.
_QUEUED_BATCHES = 16


def size(workers: int | None) -> int:
    """How many processes to use. A worker of a `multiprocessing.Pool` may not start any."""
    if multiprocessing.current_process().daemon:
        return 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(workers or cores or 1, MOST_WORKERS)


def hauls(search: Search, numbers: range, workers: int, batch: int) -> Iterator[Haul]:
    """The hauls of the soups in their order, each of as many batches as are ready."""
    # Asking for the default context would keep the program from setting its start method later.
    method = multiprocessing.get_start_method(allow_none=True)
    context = multiprocessing.get_context(method or multiprocessing.get_all_start_methods()[0])
    workers = min(workers, numbers.stop - numbers.start)
    pool = ProcessPoolExecutor(workers, context, _prepare_worker)
    queue, depth = deque[Future[tuple[Haul, float]]](), 2
    try:
        while numbers or queue:
            while numbers and len(queue) < workers * depth:
                # Near the end the batches shrink, so that the workers finish together.
                share = (numbers.stop - numbers.start) // (2 * workers)
                count = min(batch, 1 + max(share, batch // 16))
                with _hidden_main():
                    queue.append(pool.submit(_timed_batch, search, numbers[:count]))
                numbers = numbers[count:]
            haul, seconds = queue.popleft().result()
            batch = batch_size(haul.soups, seconds, _BATCH_SECONDS)
            depth = min(depth + 1, _QUEUED_BATCHES)  # gradually, as the first batches are small
            # Small hauls add up faster than a large one grows, which could hold up many workers.
            while queue and queue[0].done():
                haul += queue.popleft().result()[0]
            yield haul
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _hidden_main() -> Iterator[None]:
    """A spawned process imports its parent's script, which may have no guard against that."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and exit if the parent is killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _timed_batch(search: Search, numbers: range) -> tuple[Haul, float]:
    began = perf_counter()
    return search_batch(search, numbers), perf_counter() - began
