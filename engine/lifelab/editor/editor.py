"""The state of the page, and the steps that change it."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

from lifelab import formats, limits
from lifelab.editor import commands, controls, edges, events, marks, travel
from lifelab.editor.gestures import Gestures
from lifelab.editor.hand import Hand
from lifelab.editor.history import Moment
from lifelab.editor.jobs import SLICE, Jobs
from lifelab.editor.keeper import Keeper
from lifelab.editor.options import Options
from lifelab.editor.outbox import Outbox
from lifelab.editor.panels import Panel
from lifelab.editor.player import Player
from lifelab.editor.session import Session
from lifelab.editor.side import Side
from lifelab.editor.view import Canvas, Cell, View
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.render.screen import Frame, Screen, Style, Viewport
from lifelab.rule import Rule

# The opening pattern. It is not taken from the library, which is loaded only on demand.
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    "10bo5bo7bo$11bo3bo$12b2o!"
)
_GLIMPSE = 0.5  # seconds between pictures of a jump
_LINES_FROM = 6  # CSS pixels a cell


class Editor:
    """The host calls `handle` for each event, `work` whenever `jobs.wait` is up, and `frame` in
    each animation frame while `playing` or `stale`. After any of them it sends `update()` on."""

    def __init__(
        self, ceiling: int = limits.MEMORY_BYTES, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        gun = Pattern(formats.read(GUN).tree, name=Message("Gosper glider gun"))
        self.clock = clock
        self.outbox, self.options, self.jobs = Outbox(), Options(), Jobs(clock)
        self.session = Session(gun, clock, ceiling)
        self.screen = Screen()
        self.player = Player(self.session, self.jobs, clock)
        self.hand: Hand = Hand(self)
        self.gestures = Gestures(self)
        self.side, self.keeper = Side(self), Keeper(self)
        self.view = View.fitting(Canvas(), gun.tree.bounds or gun.tree.square)
        self.selection: Box | None = None
        self.clipboard = ""  # what this page last copied
        self.language = "en"
        self.notice: Message | None = None
        self.following = self.embedded = False
        self.hinting = True
        self.stale = True  # whether the canvas needs drawing again
        self._shown: tuple[int, int] | None = None
        self._glimpsed = self._frame_began = self._worked = 0.0

    def close(self) -> None:
        self.session.universe.close()
        self.screen.close()

    # What is on screen

    @property
    def pattern(self) -> Pattern:
        return self.session.pattern

    @property
    def generation(self) -> int:
        return self.session.generation

    @property
    def population(self) -> int:
        return self.session.universe.population

    @property
    def rule(self) -> Rule:
        return self.session.run.start.rule

    @property
    def revision(self) -> int:
        return self.session.run.serial

    @property
    def playing(self) -> bool:
        return self.player.playing

    @property
    def pointer(self) -> Cell | None:
        return self.hand.pointer

    @property
    def catalogue(self) -> Mapping[str, str]:
        return self.outbox.catalogue

    @property
    def viewport(self) -> Viewport:
        view = self.view
        return Viewport(view.x, view.y, view.scale, view.canvas.width, view.canvas.height)

    @property
    def style(self) -> Style:
        names = "dead", "live", "fading", "old", "trail", "lines", "outside"
        dead, live, dying, old, trail, lines, outside = map(self.options.palette.__getitem__, names)
        lined = self.options.lines and self.view.zoom >= _LINES_FROM
        width = max(1, int(self.view.canvas.ratio)) * lined
        return Style(dead, live, dying, old, trail, lines, outside, self.options.colouring, width)

    def picture(self) -> Frame:
        """The cells as the canvas shows them. It is good until the next one is asked for."""
        return self.screen.draw(self.session.universe, self.viewport, self.style)

    def overlay(self) -> tuple[list[marks.Layer], list[marks.Label]]:
        from_panels = (panel.marks() for panel in self.side.open_panels)
        return marks.overlay(chain(edges.border(self), *from_panels, self.hand.marks()), self.view)

    # Steps that can be undone

    def moment(self, *, with_view: bool = False) -> Moment:
        view = self.view if with_view else None
        return Moment(self.session.run, self.player.target, self.selection, view)

    def open(self, pattern: Pattern, fit: bool = True, *, keep: bool = True) -> None:
        """Start a new piece of work. Unless `keep`, it is not stored until it is edited."""
        before = self.moment(with_view=fit)
        self.session.begin(pattern)
        self.player.stop()
        self.session.history.record(before)
        self.selection = self.hand.piece = None
        if fit and not self.hand.by_keyboard:
            self.hand.pointer = None  # another cell is under it now
        self.hinting = False
        if fit:
            travel.fit(self)
        if keep:
            self.keeper.claim(edited=False)
        self._mention_background()

    def edit(self, pattern: Pattern, group: object = None) -> None:
        before, old_rule = self.moment(), self.rule
        again = self.session.history.continues(group)
        self.session.edit(pattern, again=again, rewinds=pattern.rule == old_rule)
        self.jobs.cancel("jump")
        self.session.history.record(before, group)
        self.hinting = False
        self.keeper.claim(edited=True)
        if pattern.rule != old_rule:
            self.selection = self.hand.piece = None
            self._mention_background()

    def edit_cells(self, tree: Quadtree, group: object = None) -> None:
        if tree.root is not self.pattern.tree.root or tree.square != self.pattern.tree.square:
            self.edit(self.pattern.replace(cells=tree), group)

    def play(self) -> None:
        if not self.playing:
            travel.depart(self)
            self.player.play()

    def pause(self) -> None:
        self.player.stop()

    def go_to(self, generation: int, group: object = None) -> None:
        travel.go_to(self, generation, group)

    # The rest of what panels ask for

    def command(self, name: str) -> None:
        commands.BY_NAME[name].run(self)

    def stamp(self, tree: Quadtree) -> None:
        self.hand.stamp(tree)

    def show_box(self, box: Box) -> None:
        self.view = View.fitting(self.view.canvas, box)

    def show_tab(self, name: str | None) -> None:
        self.side.show_tab(name)

    def panel(self, name: str) -> Panel:
        return self.side.panel(name)

    def panel_takes(self, cell: Cell) -> bool:
        return any(panel.pressed(*cell) for panel in self.side.open_panels)

    def notify(self, message: Message | None, error: bool = False, *, field: str = "") -> None:
        """Show a notice, or clear it. The error of a field is shown beside the field."""
        if message or self.notice:
            self.outbox.effect("notice", text=message or "", error=error, field=field)
        self.notice = message

    def say(self, message: Message) -> None:
        """Tell a screen reader."""
        self.outbox.effect("say", text=message)

    def tr(self, message: str) -> str:
        return message.localised(self.catalogue) if isinstance(message, Message) else message

    # What the host calls

    def handle(self, event: Mapping[str, Any]) -> None:
        self.player.disturbed = True
        with self._turn():
            events.handle(self, event)

    def work(self) -> bool:
        """Run the jobs for a slice. False if there is nothing new to send: a jump is under way."""
        working = self.jobs.foreground
        with self._turn():
            self.jobs.run(SLICE)
        if working and not self.jobs.foreground:
            self.stale = True  # a panel may have something new to mark
        if not self.player.jumping or self.outbox.has_effects:
            return True
        if self.clock() - max(self._glimpsed, self.player.began) < _GLIMPSE:
            return False
        self._glimpsed, self.stale = self.clock(), True
        return True

    def finish(self) -> None:
        """Run every job to its end, however long that takes."""
        while self.jobs.wait is not None:
            with self._turn():
                self.jobs.run(SLICE, early=True)

    def frame(self) -> None:
        self._frame_began = self.clock()
        if self.playing:
            with self._turn():
                self.player.frame()

    def work_between_frames(self) -> None:
        """In play, background jobs get a little of each quick frame, and of a few slow ones."""
        now = self.clock()
        has_time = now - self._frame_began < SLICE or now - self._worked > _GLIMPSE
        if self.playing and has_time and self.jobs.wait == 0 and not self.jobs.foreground:
            self._worked = now
            with self._turn():
                self.jobs.run(SLICE / 4)

    def update(self) -> dict[str, Any]:
        """What the page has to change since the last update."""
        views: dict[str, object] = {}
        with self._reporting():
            for panel in self.side.open_panels:
                if changes := self.outbox.changes(panel.name, panel.view()):
                    views[panel.name] = changes
        elements = self.outbox.elements(controls.state(self))
        return {"elements": elements, "panels": views, "effects": self.outbox.take_effects()}

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except LifeError as error:
            self.notify(error.message, error=True)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Do something, and then tell all who care what it changed."""
        view = self.view
        with self._reporting():
            yield
        with self._reporting():
            shown = self.revision, self.generation
            if shown != self._shown and not self.player.jumping:
                self._shown, self.stale = shown, True
                travel.arrive(self)
                for panel in list(self.side.loaded.values()):
                    panel.shown()
                self.keeper.changed()
            elif self.view is not view:
                self.keeper.changed(soon=False)

    def _mention_background(self) -> None:
        if self.rule.has_background:
            self.notify(
                Message(
                    "In this rule empty space comes alive. You see the cells that differ from it."
                )
            )
