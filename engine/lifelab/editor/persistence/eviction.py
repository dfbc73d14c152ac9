"""Making room in storage. A named save is never evicted, and nor is what any tab has open."""

import time

from lifelab.editor.page.notices import Notices
from lifelab.editor.persistence.index import Entry, Index
from lifelab.editor.persistence.trail import Trail
from lifelab.editor.protocol import Reading
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.workspace import Workspace
from lifelab.messages import Message

STORAGE_BYTES = 512 << 20  # or half of what the browser allows, if that is less
DELETED_DAYS = 30
SCRATCH_WORKS = 100

_CHECK_EVERY = 1 / 64  # of the budget, in bytes written


class Eviction:
    """Evicts oldest first: checkpoints, scratch work, what was deleted, what was only opened, and
    last of all, with a notice, drawings."""

    def __init__(
        self,
        workspace: Workspace,
        scheduler: Scheduler,
        notices: Notices,
        index: Index,
        trail: Trail,
    ) -> None:
        self._workspace, self._scheduler, self._notices = workspace, scheduler, notices
        self._index, self._trail = index, trail
        self._check_at = 0.0

    def end_turn(self) -> None:
        if self._index.bytes_written > self._check_at:
            self._scheduler.later(
                "evict", lambda: self._index.refresh(self._evict), 2, "background"
            )

    def relieve(self) -> None:
        """The browser is out of room, for reasons that may pass: drop only what costs nothing."""
        self._index.refresh(lambda reading: self._drop_spare(self._idle(reading), excess=1 << 64))

    def purge_deleted(self) -> None:
        def purge(reading: Reading) -> None:
            for entry in self._idle(reading):
                if entry.id in self._index.deleted:
                    self._index.purge(entry.id)

        self._index.refresh(purge)

    def _idle(self, reading: Reading) -> list[Entry]:
        """The works that no tab has open, oldest first."""
        in_use = {*reading["in_use"], self._workspace.work.id}
        return [entry for entry in reversed(self._index.newest_first()) if entry.id not in in_use]

    def _evict(self, reading: Reading) -> None:
        index, idle = self._index, self._idle(reading)
        budget = min(STORAGE_BYTES, reading["quota"] / 2 or STORAGE_BYTES)
        self._check_at = index.bytes_written + budget * _CHECK_EVERY
        expiry = time.time() - DELETED_DAYS * 24 * 60 * 60
        expired = [entry for entry in idle if index.deleted.get(entry.id, expiry) < expiry]
        for entry in {*expired, *self._scratch(idle)[:-SCRATCH_WORKS]}:
            index.purge(entry.id)

        used = sum(entry.size + entry.checkpoint_size for entry in index.entries.values())
        excess = self._drop_spare(self._idle(reading), used - budget)
        listed = [entry for entry in self._idle(reading) if entry.is_listed]
        listed.sort(key=lambda entry: (entry.id not in index.deleted, entry.kind == "edited"))
        if sum(entry.size for entry in listed) < excess:
            return  # named saves take the room, and no loss would bring it within the budget
        drawings = 0
        for entry in listed:
            if excess > 0:
                drawings += entry.kind == "edited" and entry.id not in index.deleted
                excess -= entry.size
                index.purge(entry.id)
        if drawings:
            self._notices.error(
                Message(
                    "Storage is full, so the oldest drawings have left Recent: {count:,}. "
                    "What you save under a name stays.",
                    count=drawings,
                )
            )

    def _scratch(self, idle: list[Entry]) -> list[Entry]:
        in_trail = {*self._trail.behind, *self._trail.ahead}
        unlisted = (entry for entry in idle if not entry.is_listed and entry.kind != "saved")
        return [entry for entry in unlisted if entry.id not in in_trail]

    def _drop_spare(self, idle: list[Entry], excess: float) -> float:
        """Drop what can be made again until the excess bytes are gone. Gives those left."""
        for entry in idle:
            if excess > 0 and entry.checkpoint_size and entry.kind != "saved":
                excess -= entry.checkpoint_size
                self._index.drop_checkpoint(entry.id)
        for entry in self._scratch(idle):
            if excess > 0:
                excess -= entry.size
                self._index.purge(entry.id)
        return excess
