"""The lists in Files: Saved, Recent and Deleted."""

import json
from contextlib import suppress
from typing import NamedTuple

from lifelab.editor.page.sheets import Sheets
from lifelab.editor.persistence.autosave import Autosave
from lifelab.editor.persistence.index import THUMBNAILS, Entry, Index
from lifelab.editor.persistence.recent import UNDONE
from lifelab.editor.protocol import Reading

PAGE_LENGTH = 100  # entries of Recent, before "Show older"


class Lists(NamedTuple):
    """Each is newest first."""

    saved: list[Entry]
    recent: list[Entry]
    deleted: list[Entry]
    has_older: bool


class Listing:
    """Keeps the index fresh, and holds the thumbnails, while Files is open."""

    def __init__(self, index: Index, autosave: Autosave, sheets: Sheets) -> None:
        self._index, self._autosave, self._sheets = index, autosave, sheets
        self._length = PAGE_LENGTH
        self.thumbnails: dict[str, dict[str, str]] = {}
        self.is_shown = False  # once Files is open and the index has been read
        sheets.toggled("files").connect(lambda _: self.refresh())

    def refresh(self) -> None:
        if "files" in self._sheets:
            self._autosave.flush()
            self._index.refresh(self._show, [THUMBNAILS])
        else:
            self.is_shown, self._length, self.thumbnails = False, PAGE_LENGTH, {}

    def show_older(self) -> None:
        self._length += PAGE_LENGTH

    def lists(self) -> Lists:
        """They are empty until they are fresh, so that no press lands on a row that then moves."""
        lists, deleted = Lists([], [], [], False), self._index.deleted
        for entry in self._index.newest_first() if self.is_shown else ():
            if entry.id in deleted:
                lists.deleted.append(entry)
            elif entry.kind == "saved":
                lists.saved.append(entry)
            elif entry.is_listed:
                lists.recent.append(entry)
                if entry.undone:
                    edits = entry._replace(id=UNDONE + entry.id)
                    (lists.deleted if edits.id in deleted else lists.recent).append(edits)
        has_older = len(lists.recent) > self._length
        return lists._replace(recent=lists.recent[: self._length], has_older=has_older)

    def _show(self, reading: Reading) -> None:
        self.is_shown = "files" in self._sheets
        for key, record in reading["records"].items():
            if key.startswith(THUMBNAILS):
                with suppress(ValueError, TypeError):  # one damaged record hides no other
                    self.thumbnails[key.removeprefix(THUMBNAILS)] = dict(json.loads(record))
