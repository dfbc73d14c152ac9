"""Copying what the first release kept in localStorage. An old key goes once its copy is read back.

lifelab:1:ID/about     JSON: name, time, kind, population, generation, view
lifelab:1:ID/cells     the start of the run and perhaps a checkpoint, with a space between.
                       Each is base64 of a chunk, whose last node is the root.
lifelab.code.v1.NAME   text from a code editor
"""

import json
import zlib
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from lifelab.editor import protocol
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.persistence import journal
from lifelab.editor.persistence.chunks import NodeTable, reading_stored_data
from lifelab.editor.persistence.index import Index
from lifelab.editor.persistence.journal import Journal
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Reading
from lifelab.editor.workspace.history import Run, Snapshot
from lifelab.editor.workspace.work import Kind, Work
from lifelab.errors import LifeError
from lifelab.pattern import Pattern
from lifelab.render.view import Framing

_WORK, _CODE = "lifelab:1:", "lifelab.code.v1."
_KINDS: dict[str, Kind] = {"opened": "opened", "edited": "edited", "saved": "saved"}


class Migration:
    """It may be cut short at any point, and run again. What it cannot read it leaves alone."""

    def __init__(
        self, legacy: dict[str, str], outbox: Outbox, storage: Storage, index: Index
    ) -> None:
        self._legacy, self._outbox, self._storage, self._index = legacy, outbox, storage, index
        self._code = {key: f"code/{key[len(_CODE) :]}" for key in legacy if key.startswith(_CODE)}
        self._starts: dict[str, tuple[str, Pattern]] = {}  # by old id: the new id, the first cells

    def run(self, then: Callable[[dict[str, str]], object]) -> None:
        """`then` is given the new id of each old one, as soon as the copies can be read."""
        for key in self._legacy:
            if key.startswith(_WORK) and key.endswith("/about"):
                with suppress(LifeError), reading_stored_data():
                    self._copy_work(key.removeprefix(_WORK).removesuffix("/about"))

        def finish(reading: Reading) -> None:
            self._copy_code(reading)
            then({old: new for old, (new, _) in self._starts.items()})

        self._storage.read([*self._code.values()], finish)

    def _copy_work(self, old_id: str) -> None:
        text, cells = (self._legacy[f"{_WORK}{old_id}/{part}"] for part in ("about", "cells"))
        about = json.loads(text)
        start, *checkpoints = map(_unpack, cells.split(" "))
        # A tab of the old release may yet change an entry, which is then copied anew.
        id = f"{old_id}{zlib.crc32((text + cells).encode()):08x}"
        if id not in self._index.entries:
            work = Work(str(about["name"]), start.comments, _KINDS[about["kind"]], id=id)
            run, (x, y, zoom) = Run.of(start), map(Fraction, about["view"])
            run.furthest = max(int(about["generation"]), start.generation)
            for checkpoint in checkpoints:
                run.add_checkpoint(checkpoint)
            present = Snapshot(run, run.furthest, None, Framing((x, y), zoom))
            self._index.store(
                Journal(work), present, int(about["population"]), float(about["time"])
            )
        self._starts[old_id] = id, start

    def _copy_code(self, reading: Reading) -> None:
        for old, new in self._code.items():
            if new not in reading["records"]:
                self._storage.write(new, {new: self._legacy[old]})
        works = (journal.prefix(id) for id, _ in self._starts.values())
        self._storage.read([*self._code.values(), *works], self._verify)

    def _verify(self, reading: Reading) -> None:
        records = reading["records"]
        copied = [old for old, new in self._code.items() if records.get(new) == self._legacy[old]]
        for old_id, (id, start) in self._starts.items():
            with suppress(LifeError):
                log, present = Journal.read(id, records)
                if any(run.start == start for run in log.work.history.runs(present.run)):
                    copied += [f"{_WORK}{old_id}/{part}" for part in ("about", "cells")]
        if copied and reading["durable"]:
            self._outbox.send(
                protocol.DROP_LEGACY({"legacy": {key: self._legacy[key] for key in copied}})
            )


def _unpack(text: str) -> Pattern:
    table = NodeTable()
    header = table.read(b64decode(text))
    tree = table.tree([len(table), *header["square"]])
    return Pattern(tree, header["rule"], header["generation"], header["name"], header["comments"])
