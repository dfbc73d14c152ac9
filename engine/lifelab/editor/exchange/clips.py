"""The tray of recent clips: what was last copied, cut, or pasted onto the board, in any tab.

clip/1/entry/ID/   JSON: a `Clip`
clip/1/text/ID/    the clip, as it was on the clipboard

The 1 is the version. A clip has records of its own, so two tabs never write over each other's.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol
from zlib import crc32

from lifelab import limits
from lifelab.editor.protocol import Reading, Records
from lifelab.errors import LifeError
from lifelab.pattern import Pattern
from lifelab.render.thumbnails import thumbnail

_ENTRY, _TEXT = "clip/1/entry/", "clip/1/text/"
_PICTURED_CELLS = 2000


class Store(Protocol):
    """The part of `Storage` that the tray uses."""

    def write(self, group: str, put: Records, remove: list[str]) -> None: ...
    def read(self, prefixes: list[str], then: Callable[[Reading], object]) -> None: ...


class Clip(NamedTuple):
    time: float
    id: str
    width: int
    height: int
    population: int
    thumbnail: dict[str, str]


class Clips:
    """Storage owns the clips. `recent` is what it had when last read, newest first."""

    def __init__(self, storage: Store) -> None:
        self._storage = storage
        self.recent: list[Clip] = []

    def add(self, text: str, pattern: Pattern) -> None:
        """A clip that is there already moves to the front."""
        if pattern.bounds is None or len(text) > limits.CLIP_CHARACTERS:
            return
        plain = " ".join(text.split()).encode(errors="replace")
        id, (_, _, width, height) = f"{crc32(plain):08x}{len(plain):x}", pattern.bounds
        is_small = pattern.population <= _PICTURED_CELLS and max(width, height) <= _PICTURED_CELLS
        picture = thumbnail(pattern.tree, pattern.rule) if is_small else {}
        clip = Clip(time.time(), id, width, height, pattern.population, picture)
        entry, content = _keys(id)
        self._storage.write(entry, {entry: json.dumps(clip._asdict()), content: text}, [])
        self.refresh()

    def refresh(self) -> None:
        self._storage.read([_ENTRY], self._take)

    def fetch(self, id: str, then: Callable[[str], object]) -> None:
        def take(reading: Reading) -> None:
            if not isinstance(text := reading["records"].get(key), str):
                raise LifeError("that clip is no longer kept")
            then(text)

        _, key = _keys(id)
        self._storage.read([key], take)

    def clear(self) -> None:
        self._remove(self.recent)
        self.recent = []

    def _take(self, reading: Reading) -> None:
        found = []
        for record in reading["records"].values():
            with suppress(ValueError, TypeError):  # one damaged record hides no other
                clip = Clip(**json.loads(record))
                found.append(clip._replace(time=float(clip.time)))
        found.sort(key=lambda clip: clip.time, reverse=True)
        self.recent = found[: limits.CLIPS]
        self._remove(found[limits.CLIPS :])

    def _remove(self, clips: list[Clip]) -> None:
        for clip in clips:
            keys = _keys(clip.id)
            self._storage.write(keys[0], {}, [*keys])


def _keys(id: str) -> tuple[str, str]:
    """Keys are removed by their prefix, so one clip's must not be the start of another's."""
    return f"{_ENTRY}{id}/", f"{_TEXT}{id}/"
