"""Keeping the work: through a reload, through the death of the worker, and under a name.

A tab writes cells only to entries that it made itself. Editing work that came from storage or
from a link makes a new entry, so no tab and no link overwrites another's work.
"""

import os
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from lifelab.editor import packing
from lifelab.editor.history import weight
from lifelab.editor.shelf import About, Shelf
from lifelab.editor.view import View
from lifelab.messages import Message
from lifelab.pattern import Pattern

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

_QUICK = 0.02  # seconds: work that packs as fast as this is stored at once after each edit
_DELAY = 0.5


class Keeper:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self.shelf = Shelf(editor.outbox)
        self.address = ""  # of the page, without a fragment
        self.fragment = ""
        self._ids: dict[int, str] = {}  # the entry of each piece of work, by its origin
        self._kinds: dict[str, str] = {}  # of the entries that this tab made
        self._packed: tuple[Pattern, ...] = ()
        self._cells, self._packing_time = "", 0.0
        self._warned: int | None = None

    @property
    def has_work(self) -> bool:
        """Whether the pattern on screen is stored, and so outlives a reload without a link."""
        return bool(self._ids.get(self._editor.session.run.origin))

    def claim(self, *, edited: bool) -> None:
        """Make the pattern on screen the current work."""
        origin = self._editor.session.run.origin
        if self._ids.get(origin) not in self._kinds:
            self._ids[origin] = os.urandom(8).hex()
        self._kinds[self._ids[origin]] = "edited" if edited else "opened"
        self.set_fragment("")

    def set_fragment(self, fragment: str) -> None:
        if fragment != self.fragment:
            self.fragment = fragment
            self._editor.outbox.effect("address", fragment=fragment)

    def changed(self, *, soon: bool = True) -> None:
        editor = self._editor
        quick = _QUICK / 10 if editor.gestures.active else _QUICK
        dear = self._packing_time > quick and not self._is_packed()
        if soon and not (dear or editor.playing):
            self.store()
        else:
            editor.jobs.later("store", self.store, _DELAY)

    def flush(self) -> None:
        if not self._is_packed():
            self.store()

    def store(self) -> None:
        """The page holds a copy for a new worker. The storage gets one of the user's own work."""
        editor = self._editor
        cells, id = self._pack(), self._ids.get(editor.session.run.origin, "")
        about = self._about(self._kinds.get(id, "opened"))
        copy = {"id": id, "about": about.to_text(), "cells": cells}
        editor.outbox.effect("remember", **editor.outbox.changes("remembered", copy))
        if editor.embedded or not id:
            return
        old = self.shelf.about.get(id)
        if old and cells == self.shelf.cells(id):
            self.shelf.put(id, about._replace(time=old.time, kind=old.kind), cells)
        elif id in self._kinds:
            self.shelf.put(id, about, cells)

    def save(self, name: str) -> None:
        about = self._about("saved")
        about = about._replace(name=name.strip()[:100] or about.name)
        self._warned = None
        self._editor.notify(Message("Saved in this browser."))
        self.shelf.put(os.urandom(8).hex(), about, self._pack())

    def refused(self, held: Mapping[str, str]) -> None:
        """The storage did not take a change: these keys still hold what they did."""
        self.shelf.learn(held)
        if self._warned != (origin := self._editor.session.run.origin):
            self._warned = origin
            message = Message(
                "This browser's storage is full or blocked, so your work is not being kept. "
                "Save it as a file."
            )
            self._editor.notify(message, error=True)

    def restore_last(self, own_id: str) -> None:
        """Open what this tab had before it was reloaded, or else the last work of any tab."""
        recent = [id for id, _ in self.shelf.newest_first(saved=False)]
        if id := own_id if own_id in recent else next(iter(recent), None):
            self.restore(self.shelf.about[id], self.shelf.cells(id), id)

    def reopen(self, id: str) -> None:
        if about := self.shelf.about.get(id):
            self.restore(about, self.shelf.cells(id), id if about.kind != "saved" else "")
            if about.kind == "saved":
                self.claim(edited=False)
            else:
                self.shelf.put(id, about._replace(time=time.time()), self.shelf.cells(id))
                self.set_fragment("")

    def restore(self, about: About, cells: str, id: str) -> None:
        editor = self._editor
        start, *checkpoints = map(packing.unpack, cells.split(" "))
        start = start.replace(name=about.name)
        editor.open(start, keep=False)
        run = editor.session.run
        for checkpoint in checkpoints:
            run.checkpoints[checkpoint.generation] = checkpoint, weight(checkpoint.tree)
        self._ids[run.origin] = id
        self._packed, self._cells = (start, *checkpoints), cells
        editor.view = View(editor.view.canvas, about.view[:2], about.view[2], None)
        generation = max(about.generation, start.generation)
        editor.session.rewind(run, generation)
        editor.player.jump(generation)

    def _wanted(self) -> tuple[Pattern, ...]:
        """The start of the run and, if there is one, the checkpoint that shortens the way."""
        run = self._editor.session.run
        nearest = run.nearest(self._editor.generation)
        return (run.start,) if nearest is run.start else (run.start, nearest)

    def _is_packed(self) -> bool:
        return list(map(id, self._wanted())) == list(map(id, self._packed))

    def _pack(self) -> str:
        if not self._is_packed():
            began, self._packed = self._editor.clock(), self._wanted()
            self._cells = " ".join(map(packing.pack, self._packed))
            self._packing_time = self._editor.clock() - began
        return self._cells

    def _about(self, kind: str) -> About:
        editor, view = self._editor, self._editor.view
        name = editor.tr(editor.session.run.start.name)
        place = *view.centre, view.zoom
        return About(name, time.time(), kind, editor.population, editor.generation, place)
