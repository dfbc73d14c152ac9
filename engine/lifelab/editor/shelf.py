"""The browser's storage as the editor sees it: a copy, and requests to change the original.

An entry is two keys: `ID/cells`, which is large and changes seldom, and `ID/about`.
"""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from lifelab.editor.outbox import Outbox

PREFIX = "lifelab:1:"  # the number is the version of all that is stored

RECENT_ENTRIES = 20
RECENT_CHARACTERS = 2_000_000  # of the 5 million or so that a browser gives a site


class About(NamedTuple):
    name: str
    time: float
    kind: str  # "opened", "edited", or "saved" under a name
    population: int
    generation: int
    view: tuple[Fraction, Fraction, Fraction]

    def to_text(self) -> str:
        return json.dumps(self._asdict() | {"view": [str(part) for part in self.view]})

    @staticmethod
    def from_text(text: str) -> "About | None":
        try:
            fields = json.loads(text)
            x, y, zoom = map(Fraction, fields["view"])
            numbers = int(fields["population"]), int(fields["generation"])
            name, time, kind = str(fields["name"]), float(fields["time"]), str(fields["kind"])
        except (ValueError, LookupError, TypeError, ZeroDivisionError):
            return None
        return About(name, time, kind, *numbers, (x, y, zoom))


class Shelf:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._cells: dict[str, str] = {}
        self.about: dict[str, About] = {}

    def learn(self, stored: Mapping[str, str]) -> None:
        """Take in what the storage holds. An empty value is a key that has gone."""
        for key, value in stored.items():
            id, _, part = key.removeprefix(PREFIX).partition("/")
            if not key.startswith(PREFIX) or not part:
                continue
            if part == "cells" and value:
                self._cells[id] = value
            elif part == "cells":
                self._cells.pop(id, None)
            elif about := About.from_text(value):
                self.about[id] = about
            else:
                self.about.pop(id, None)

    def cells(self, id: str) -> str:
        return self._cells.get(id, "")

    def newest_first(self, *, saved: bool) -> list[tuple[str, About]]:
        entries = [
            (id, about)
            for id, about in self.about.items()
            if (about.kind == "saved") == saved and id in self._cells
        ]
        return sorted(entries, key=lambda entry: -entry[1].time)

    def put(self, id: str, about: About, cells: str) -> None:
        changes = {f"{PREFIX}{id}/about": about.to_text()}
        if cells != self.cells(id):
            if about.kind != "saved":
                self._make_room(id, len(cells))
            changes = {f"{PREFIX}{id}/cells": cells} | changes
        self._change(changes)

    def remove(self, id: str) -> None:
        self._change({f"{PREFIX}{id}/{part}": "" for part in ("about", "cells")})

    def _change(self, changes: dict[str, str]) -> None:
        self.learn(changes)
        self._outbox.effect("store", changes=changes)

    def _make_room(self, id: str, characters: int) -> None:
        """Recent is a short list. What was only opened leaves it before what was edited."""
        others = [entry for entry in self.newest_first(saved=False) if entry[0] != id]
        others.sort(key=lambda entry: entry[1].kind != "edited")
        for place, (other, about) in enumerate(others, 1):
            characters += len(self.cells(other))
            too_large = characters > RECENT_CHARACTERS and about.kind != "edited"
            if place >= RECENT_ENTRIES or too_large:
                self.remove(other)
