"""The editor as its host sees it: events and time go in, and updates and pictures come out."""

import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

from lifelab import limits
from lifelab.editor import commands, events, protocol
from lifelab.editor.canvas import overlay
from lifelab.editor.parts import Parts
from lifelab.editor.presenter import Presenter
from lifelab.editor.scheduler import SLICE, Clock
from lifelab.editor.session import Session
from lifelab.messages import Message

_GLIMPSE = 0.5  # seconds between pictures of a jump


class Editor:
    """The host calls `handle` for each event, `work` once `wait` is up, and `frame` in each
    animation frame while `wants_frame`. After each of them it sends `update()` on."""

    def __init__(
        self, ceiling: int = limits.MEMORY_BYTES, clock: Clock = time.perf_counter
    ) -> None:
        self.parts = parts = Parts(ceiling, clock)
        self._session = Session(parts)
        self._presenter = Presenter(parts, self._session)
        self._player, self._scheduler = parts.workspace.player, parts.scheduler
        self._held_back: deque[Mapping[str, Any]] = deque()
        self._glimpsed = self._frame_began = 0.0
        events.register(parts, self._session, self._presenter)
        copying = [*commands.COPYING, *(commands.BY_NAME[name].keys for name in commands.COPYING)]
        copying.append(protocol.ANALYSE_POST.name)
        parts.outbox.send(protocol.KEYS({"keys": [*commands.BY_KEY], "copying": copying}))

    def close(self) -> None:
        self.parts.workspace.simulation.universe.close()
        self.parts.display.screen.close()

    def handle(self, event: Mapping[str, Any]) -> None:
        """While storage is being read, events other than its answer wait their turn."""
        if event["type"] == protocol.READING.name:
            self._dispatch(event)
        else:
            self._held_back.append(event)
        while self._held_back and not self.parts.storage.is_reading:
            self._dispatch(self._held_back.popleft())

    @property
    def wait(self) -> float | None:
        """Seconds until `work` is due. In play, tasks run between frames instead."""
        if self._player.playing and not self._scheduler.foreground:
            return None
        return self._scheduler.wait

    def work(self) -> bool:
        """Run tasks for a slice, and say whether to send an update: mid-jump, only now and then."""
        was_busy = self._scheduler.foreground
        with self._turn():
            self._scheduler.run(SLICE)
        if was_busy and not self._scheduler.foreground:
            self.parts.display.invalidate()  # a panel may have something new to mark
        if not self._player.jumping or self.parts.outbox.has_effects:
            return not self._player.playing  # the next frame's numbers will match its picture
        now = self._scheduler.clock()
        if now - max(self._glimpsed, self._player.began) < _GLIMPSE:
            return False
        self._glimpsed = now
        self.parts.display.invalidate()
        return True

    @property
    def wants_frame(self) -> bool:
        return self._session.has_started and (self.parts.display.is_stale or self._player.playing)

    def frame(self) -> bool:
        """Play for one frame, and say whether the canvas has to be drawn."""
        self._frame_began = self._scheduler.clock()
        if self._player.playing:
            with self._turn():
                self._player.frame()
        is_stale, self.parts.display.is_stale = self.parts.display.is_stale, False
        return is_stale

    def after_frame(self) -> None:
        if self._player.playing and self._scheduler.may_run_in_frame(self._frame_began):
            with self._turn():
                self._scheduler.run(SLICE / 4)

    def overlay(self) -> tuple[list[overlay.Layer], list[overlay.Label]]:
        parts = self.parts
        panels = (panel.marks() for panel in parts.panels.open_panels)
        marks = chain(parts.display.marks(), *panels, parts.selection.marks(), parts.cursor.marks())
        return overlay.overlay(marks, parts.camera.view)

    def update(self) -> protocol.Update:
        parts, outbox = self.parts, self.parts.outbox
        update = protocol.Update(elements={}, panels={}, effects=[])
        if self._session.has_started:
            for panel in parts.panels.open_panels:
                with parts.notices.reporting():
                    if changes := outbox.changes(panel.view()):
                        update["panels"][panel.name] = changes
            update["elements"] = outbox.changes(self._presenter.elements())
            self._session.report()
            is_saving = parts.autosave.is_pending or parts.storage.is_reading
            outbox.send_if_changed(protocol.SAVING({"value": is_saving}))
        update["effects"] = outbox.take_effects()
        return update

    def recover(self) -> None:
        """The host has caught an exception that is a bug."""
        self._player.stop()
        self.parts.display.is_stale = False
        self._session.recover()
        self.parts.notices.error(Message("Something went wrong in Lifelab. Your work is safe."))

    def _dispatch(self, event: Mapping[str, Any]) -> None:
        parts, name = self.parts, event["type"]
        role, pointed = protocol.EVENTS[name].role, parts.cursor.cell
        if role == "action":
            parts.notices.move_on()
        if name == protocol.GENERATION.name:
            parts.outbox.resend("grid")  # which the page has marked as busy
        self._player.disturbed = True
        with self._turn():
            parts.panels.load_for(name)
            parts.router.dispatch(event)
        is_held = parts.selection.floating or parts.tools.anchor or parts.gestures.active
        follows_pointer = parts.panels.tab or is_held
        if follows_pointer and parts.cursor.cell != pointed:
            parts.display.invalidate()
        elif role != "quiet" and not (name == protocol.GENERATION.name and self._player.jumping):
            parts.display.invalidate()  # but a jump is not held up for a picture

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Do something, report what was refused, and let the parts finish what it began."""
        parts = self.parts
        with parts.notices.reporting():
            yield
        with parts.notices.reporting():
            parts.workspace.end_turn()
        parts.autosave.end_turn()
        parts.eviction.end_turn()
