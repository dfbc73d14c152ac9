"""A summary of each stored work, which is all that listing them and making room need.

entry/ID       JSON: an Entry
deleted/ID     when the user deleted it. The work stays for a time, so that this can be undone.
thumbnail/ID   JSON: a small picture
"""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from lifelab.editor.persistence import journal
from lifelab.editor.persistence.journal import Journal
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Reading, Records
from lifelab.editor.workspace.history import Run, Snapshot
from lifelab.editor.workspace.work import Kind, Owner
from lifelab.messages import pack, unpack
from lifelab.quadtree import Box, Quadtree
from lifelab.render.thumbnails import thumbnail
from lifelab.rule import Rule

THUMBNAILS = "thumbnail/"

_THUMBNAIL_CELLS, _THUMBNAIL_SIDE = 400, 128
_LISTED_CELLS = 2000  # the most among which a thumbnail looks for the median


class Entry(NamedTuple):
    id: str
    name: str
    time: float
    kind: Kind
    owner: Owner
    is_listed: bool
    population: int
    generation: int
    size: int  # bytes in storage, without the checkpoint's
    checkpoint_size: int
    undone: int  # edits that were undone and then drawn over


class Index:
    """A copy of storage's summaries, as of the last `refresh` and this tab's writes since."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.entries: dict[str, Entry] = {}
        self.deleted: dict[str, float] = {}
        self.bytes_written = 0
        self._pictured: tuple[str, Quadtree, Rule] | None = None

    def refresh(self, then: Callable[[Reading], object], also: Sequence[str] = ()) -> None:
        """`also` are the prefixes of other records to read at the same time, such as THUMBNAILS."""

        def take(reading: Reading) -> None:
            self.entries, self.deleted = {}, {}
            for key, value in reading["records"].items():
                with suppress(ValueError, TypeError):  # one damaged record hides no other
                    self._take(key, value)
            then(reading)

        self._storage.read(["entry/", "deleted/", *also], take)

    def newest_first(self) -> list[Entry]:
        return sorted(self.entries.values(), key=lambda entry: -entry.time)

    def now(self) -> float:
        """The time, made later than every entry's, whatever the clock has done."""
        return max(time.time(), *(entry.time + 0.001 for entry in self.entries.values()), 0)

    def store(
        self,
        log: Journal,
        present: Snapshot,
        population: int,
        when: float,
        *,
        with_checkpoint: bool = True,
    ) -> None:
        """Write what is new of a work, and its entry, in one transaction."""
        work, shown = log.work, present
        put, remove = log.changes(present, with_checkpoint=with_checkpoint)
        if work.history.future and not work.history.past:  # Recent opens it with all redone
            run = work.history.future[0].run
            shown, population = Snapshot(run, run.generation), run.tree.population
        sizes, undone = (log.size, log.checkpoint_size), len(work.history.undone)
        about = work.kind, work.owner, work.is_listed, population, shown.generation
        entry = self.entries[work.id] = Entry(work.id, work.name, when, *about, *sizes, undone)
        put |= _record(entry)
        if work.kind != "scratch" and (remove or not self._has_picture(work.id, shown.run)):
            self._pictured = work.id, shown.run.tree, shown.run.rule
            put[THUMBNAILS + work.id] = json.dumps(_picture(shown.run.tree, shown.run.rule))
        self.bytes_written += sum(map(len, put.values()))
        self._storage.write(work.id, put, remove, precious=work.is_listed or work.kind == "saved")

    def delete(self, id: str) -> None:
        self.deleted[id] = time.time()
        self._storage.write(f"deleted/{id}", {f"deleted/{id}": json.dumps(self.deleted[id])})

    def restore(self, id: str) -> None:
        self.deleted.pop(id, None)
        self._storage.write(f"deleted/{id}", {}, [f"deleted/{id}"])

    def purge(self, id: str) -> None:
        """Remove a work for good."""
        self.entries.pop(id, None)
        self._storage.write(id, {}, [journal.prefix(id), f"entry/{id}", THUMBNAILS + id])
        for mark in [mark for mark in self.deleted if mark.endswith(id)]:
            self.restore(mark)

    def drop_checkpoint(self, id: str) -> None:
        entry = self.entries[id] = self.entries[id]._replace(checkpoint_size=0)
        self._storage.write(id, _record(entry), [journal.checkpoint_key(id)])

    def _has_picture(self, id: str, run: Run) -> bool:
        last = self._pictured
        return last is not None and last[0] == id and last[1] is run.tree and last[2] == run.rule

    def _take(self, key: str, record: str | bytes) -> None:
        table, _, id = key.partition("/")
        if table == "entry":
            self.entries[id] = Entry(**unpack(json.loads(record)))
        elif table == "deleted":
            self.deleted[id] = float(record)


def _record(entry: Entry) -> Records:
    return {f"entry/{entry.id}": json.dumps(pack(entry._asdict()))}


def _picture(tree: Quadtree, rule: Rule) -> dict[str, str]:
    """A thumbnail of the cells or, if they are many or far apart, of some in their midst."""
    box, is_few = tree.bounds, tree.population <= _THUMBNAIL_CELLS
    side = _THUMBNAIL_SIDE if is_few else _THUMBNAIL_SIDE // 4
    if box and max(box.width, box.height) > side:
        x, y = box.x + box.width // 2, box.y + box.height // 2
        if tree.population <= _LISTED_CELLS:
            x, y, _ = [*tree.cells()][tree.population // 2]
        tree = tree.crop(Box(x - side // 2, y - side // 2, side, side))
    return thumbnail(tree, rule)
