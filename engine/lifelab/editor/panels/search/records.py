"""The hauls in storage.

haul/1/ID/SOUPS   JSON: the haul of one search's first so many soups. The 1 is the layout's version.

A search has just one haul of its first n soups, so a record is never changed. A tab adds a longer
one and removes the shorter that it knew, and a reader takes the longest. Tabs thus need no lock.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Reading
from lifelab.soups.batch import Search
from lifelab.soups.haul import Haul
from lifelab.soups.plain import pack_haul, pack_search, unpack_haul

_PREFIX = "haul/1/"
_KEPT_UNSETTLED = 1000  # in a rule that explodes, the list would grow by a million an hour


def id_of(search: Search) -> str:
    return sha256(json.dumps(pack_search(search)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Record:
    """A search, and the haul of its soups from 0 on. That lists only the first unsettled ones."""

    search: Search
    haul: Haul
    unsettled: int = 0
    time: float = 0

    @classmethod
    def empty(cls, search: Search) -> "Record":
        return cls(search, Haul(search.rule, search.symmetry))

    @property
    def longest_lifespan(self) -> int:
        return max((each.least for each in self.haul.contenders), default=0)

    def extended(self, part: Haul) -> "Record":
        haul = self.haul + part
        haul = replace(haul, given_up=haul.given_up[:_KEPT_UNSETTLED])
        return replace(self, haul=haul, unsettled=self.unsettled + len(part.given_up))


class Records:
    """A copy of the stored records, as of the last `refresh` and this tab's writes since."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.by_id: dict[str, Record] = {}

    def newest_first(self) -> list[tuple[str, Record]]:
        return sorted(self.by_id.items(), key=lambda item: -item[1].time)

    def refresh(self, then: Callable[[], object]) -> None:
        def take(reading: Reading) -> None:
            self.by_id = {}
            for _, text in sorted(reading["records"].items()):
                # One damaged record hides no other.
                with suppress(ValueError, TypeError, LookupError):
                    self._take(text)
            then()

        self._storage.read([_PREFIX], take)

    def save(self, record: Record) -> None:
        id, record = id_of(record.search), replace(record, time=time.time())
        fields = {"search": pack_search(record.search), "haul": pack_haul(record.haul)}
        text = json.dumps(fields | {"unsettled": record.unsettled, "time": record.time})
        known = [_key(self.by_id[id])] if id in self.by_id else []
        self._storage.write(_PREFIX + id, {_key(record): text}, known)
        self.by_id[id] = record

    def delete(self, id: str) -> None:
        self.by_id.pop(id, None)
        self._storage.write(_PREFIX + id, {}, [f"{_PREFIX}{id}/"])

    def _take(self, text: str | bytes) -> None:
        fields = json.loads(text)
        search = Search.checked(*fields["search"])
        id, haul = id_of(search), unpack_haul(search, fields["haul"])
        record = Record(search, haul, int(fields["unsettled"]), float(fields["time"]))
        if id in self.by_id and self.by_id[id].haul.soups < haul.soups:  # another tab's
            self._storage.write(_PREFIX + id, {}, [_key(self.by_id[id])])
        self.by_id[id] = record


def _key(record: Record) -> str:
    """Keys sort by their numbers of soups, and none is the start of another."""
    return f"{_PREFIX}{id_of(record.search)}/{record.haul.soups:016}"
