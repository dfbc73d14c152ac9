"""A search while it runs in the page's workers."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from lifelab.editor.page.workers import Listeners, Workers
from lifelab.editor.panels.search.records import Record
from lifelab.editor.scheduler import Clock
from lifelab.soups.batch import batch_size
from lifelab.soups.haul import Haul
from lifelab.soups.plain import pack_search, unpack_haul

_BATCH_SECONDS = 0.5
_RATE_SECONDS = 10  # over which the speed is averaged


class SearchPool:
    """Gives each worker the next batch of soups, and adds their hauls up in order."""

    def __init__(
        self,
        workers: Workers,
        clock: Clock,
        record: Record,
        progressed: Callable[[], object],
        crashed: Callable[[str], object],
    ) -> None:
        self._workers, self._clock = workers, clock
        self._progressed, self._crashed = progressed, crashed
        self._record, self._longest = record, record.longest_lifespan
        self._fresh = Record.empty(record.search).haul  # what is not in the record yet
        self._next = self._searched = record.haul.soups
        self._early: dict[int, Haul] = {}  # by their first soup: hauls that wait for an earlier one
        self._samples = deque[tuple[float, int]]()  # a time, and the soups searched by then
        self._size, self._busy = 0, set[int]()

    @property
    def rate(self) -> float | None:
        """Soups a second."""
        if len(self._samples) < 2 or self._samples[-1][0] == self._samples[0][0]:
            return None
        (began, before), (now, after) = self._samples[0], self._samples[-1]
        return (after - before) / (now - began)

    def collect(self) -> Record:
        """The record, brought up to date. That takes longer the more kinds of object it has."""
        if self._fresh.soups:
            self._record = self._record.extended(self._fresh)
            self._fresh = Record.empty(self._record.search).haul
        return self._record

    def resize(self, size: int) -> None:
        """A worker that is no longer wanted finishes its batch first."""
        self._size = size
        for worker in set(range(size)) - self._busy:
            self._assign(worker, 1)

    def stop(self) -> None:
        for worker in self._busy:
            self._workers.stop(f"search {worker}")

    def _assign(self, worker: int, count: int) -> None:
        start, self._next = self._next, self._next + count
        arguments = {
            "search": pack_search(self._record.search),
            "start": start,
            "stop": self._next,
            "record": self._longest + 1,
        }
        listeners: Listeners = {
            "done": partial(self._take, worker, start),
            "crashed": self._crashed,
        }
        self._busy.add(worker)
        self._workers.call(
            f"search {worker}", "lifelab.soups.plain.run_batch", arguments, listeners
        )

    def _take(self, worker: int, start: int, reply: dict[str, Any]) -> None:
        haul = self._early[start] = unpack_haul(self._record.search, reply["haul"])
        while part := self._early.pop(self._record.haul.soups + self._fresh.soups, None):
            self._fresh += part
            self._longest = max([self._longest, *(each.least for each in part.contenders)])
        self._searched += haul.soups
        self._samples.append((self._clock(), self._searched))
        while len(self._samples) > 2 and self._samples[1][0] < self._clock() - _RATE_SECONDS:
            self._samples.popleft()
        self._busy.remove(worker)
        if worker < self._size:
            self._assign(worker, batch_size(haul.soups, reply["seconds"], _BATCH_SECONDS))
        else:
            self._workers.terminate(f"search {worker}")
        self._progressed()
