"""The open work, and the only ways to change it: open, edit, annotate, seek, undo, redo."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from lifelab.editor.page.notices import Notices, joined
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.signals import Signal
from lifelab.editor.workspace.history import History, Run, Snapshot
from lifelab.editor.workspace.player import Pace, Player
from lifelab.editor.workspace.simulation import Simulation
from lifelab.editor.workspace.work import Kind, Owner, Work
from lifelab.formats.document import may_have_script
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.render.view import Framing
from lifelab.rule import Rule

HISTORY_SHARE = 1 / 16  # of the memory ceiling, for undo and the timeline together

# The longest that making a tree nobody asked for may hold the page up, in seconds.
SPARE_IN_PLAY, SPARE_AT_REST = 0.008, 0.15

ChangeKind = Literal[
    "close",  # the work is about to give way to another
    "open",
    "edit",
    "amend",  # the last edit goes on, as a stroke does
    "annotate",  # the title, the notes or the script has been edited
    "finish",  # a group of edits has ended, or the work has been named
    "undo",  # or redo
    "seek",  # time is about to pass
    "jump",  # the same, to a generation that may look nothing like this one
    "show",  # another board is on screen: at most once a turn, and never in mid-jump
    "checkpoint",
]


class Change(NamedTuple):
    kind: ChangeKind
    restored: Snapshot | None = None  # for "open" and "undo"


class Workspace:
    """Announces each change, so that no caller has to know who else cares.

    `surroundings` gives the selection and the framing, which others own and undo restores.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        notices: Notices,
        ceiling: int,
        surroundings: Callable[[], tuple[Box | None, Framing]],
    ) -> None:
        self._scheduler, self._notices, self._surroundings = scheduler, notices, surroundings
        self.simulation = Simulation(scheduler.clock, ceiling)
        self.player = Player(self.simulation, scheduler)
        self.work = Work()
        self.budget = int(ceiling * HISTORY_SHARE)
        self.changed = Signal[Change]()
        self._shown = self.revision
        self.player.stopped.connect(self._stopped)

    @property
    def run(self) -> Run:
        return self.simulation.run

    @property
    def history(self) -> History:
        return self.work.history

    @property
    def rule(self) -> Rule:
        return self.run.rule

    @property
    def generation(self) -> int:
        return self.simulation.generation

    @property
    def population(self) -> int:
        return self.simulation.universe.population

    @property
    def revision(self) -> tuple[Run, int]:
        """Equal revisions have the same cells."""
        return self.run, self.generation

    @property
    def pattern(self) -> Pattern:
        """The generation on screen. The first call at each one has to make its tree."""
        return self.simulation.pattern

    def named_pattern(self, translate: Callable[[str], str] = lambda text: text) -> Pattern:
        """The generation on screen as it leaves the workspace, with its name, notes and script."""
        pattern, comments = self.pattern, (*map(translate, self.work.comments),)
        if may_have_script(comments):
            from lifelab.formats import script

            origin = script.Origin.of(pattern.bounds, self.rule, self.generation)
            origin = origin._replace(
                loop_start=self.run.first_generation
            )  # a loop keeps its length
            comments = script.moved(comments, script.Origin(), origin)
        return pattern.replace(name=translate(self.work.name), comments=comments)

    def snapshot(self) -> Snapshot:
        """The state now. A jump counts as done only if it goes over old ground, as undo's does."""
        generation = min(self.player.target, self.run.furthest)
        return Snapshot(self.run, generation, *self._surroundings(), self.work.comments)

    def start(
        self, pattern: Pattern, kind: Kind, owner: Owner = "user", framing: Framing | None = None
    ) -> None:
        """Open a pattern as a new piece of work. With no framing it is fitted."""
        work = Work(pattern.name, _comments_on_board(pattern), kind, owner)
        self.open(work, Snapshot(Run.of(pattern), pattern.generation, None, framing))

    def open(self, work: Work, snapshot: Snapshot) -> None:
        self.changed.emit(Change("close"))
        self.simulation.rewind(snapshot.run, snapshot.generation)
        self.work = work
        if work.owner != "lesson":  # whose pace lasts through a Clear
            self.player.restore_pace()
        self._restore("open", snapshot)
        if pace := self.scripted_pace:
            self.player.override_pace(pace)

    @property
    def scripted_pace(self) -> Pace | None:
        script = self.work.script
        if script and ("GPS" in script or "STEP" in script):
            return Pace.of(script.count("GPS"), script.count("STEP"))
        return None

    def edit(self, pattern: Pattern, group: object = None, *, by_user: bool = True) -> None:
        """Edits in a row that have the same group are one step to undo."""
        before = self.snapshot()._replace(generation=self.generation)
        amends = self.history.continues(group)
        self.simulation.edit(pattern, amends=amends, is_drawn=by_user)
        self.player.cancel_jump()
        if by_user:
            self._mark_edited()
        self._record("amend" if amends else "edit", before, group)
        self._charge(self.run.size)

    def replace(self, pattern: Pattern) -> None:
        """Put a program's next pattern in place of its last, with no step to undo."""
        self.simulation.rewind(Run.of(pattern), pattern.generation)
        self.work.name = pattern.name
        self._set_comments(_comments_on_board(pattern))
        self.changed.emit(Change("amend"))

    def edit_cells(self, tree: Quadtree, group: object = None) -> None:
        old = self.pattern.tree
        if tree.root is not old.root or tree.square != old.square:
            self.edit(self.pattern.replace(cells=tree), group)

    def annotate(self, comments: tuple[str, ...], group: object = None) -> None:
        """Change the notes and the script, as a step to undo."""
        if comments != self.work.comments:
            before = self.snapshot()
            self._set_comments(comments)
            self._mark_edited()
            self._record("annotate", before, group)

    def retitle(self, name: str) -> None:
        """Undo leaves a name alone, so that it cannot take back that of a save."""
        self.work.name, self.work.is_duplicate = name, False
        self._mark_edited()
        self.changed.emit(Change("annotate"))

    def finish_edit(self) -> None:
        self.history.group = None
        self.changed.emit(Change("finish"))

    def rename(self, name: str) -> None:
        self.work.name = name
        if self.work.kind == "scratch":
            self.work.kind = "opened"
        self.finish_edit()

    def play(self) -> None:
        if not self.player.is_running:
            self._record("seek", self.snapshot())
        if not self.player.playing:
            self.player.play()

    def pause(self) -> None:
        self.player.stop()

    def seek(
        self, run: Run, generation: int, kind: Literal["seek", "jump"], group: object = None
    ) -> None:
        """Go to a generation of a run on the timeline."""
        before = self.snapshot()
        self.player.stop()
        self.simulation.rewind(run, generation)
        self._record(kind, before, group)
        if before.run.is_drawn and before.run.generation > generation:
            message = Message(
                "Your edit at generation {generation} is left behind. Undo leads back to it.",
                generation=readable(before.run.generation),
            )
            self._notices.show(message, holds=lambda: self.run is run)
        self.player.jump(generation)

    def undo(self) -> None:
        self._swap(self.history.past, self.history.future)

    def redo(self) -> None:
        self._swap(self.history.future, self.history.past)

    def retract(self, step: Snapshot, before: Pattern) -> None:
        """Undo an edit that was never meant, if it is still the last, and leave nothing to redo.

        `before` is the pattern that it changed, which then need not be run up to again.
        """
        if self.history.past and self.history.past[-1] is step:
            if step.run.nearest(step.generation).generation < step.generation:
                step.run.add_checkpoint(before)
            self._swap(self.history.past, [])

    def end_turn(self) -> None:
        if self.revision == self._shown or self.player.jumping:
            return
        self._shown = self.revision
        self.changed.emit(Change("show"))
        if self.simulation.wants_checkpoint(SPARE_AT_REST):
            delay = 0.3 if self.player.playing else 1
            self._scheduler.later("checkpoint", self._checkpoint, delay, "background")

    def _mark_edited(self) -> None:
        self.work.kind = "edited"
        self.work.owner = "lesson" if self.work.owner == "lesson" else "user"

    def _set_comments(self, comments: tuple[str, ...]) -> None:
        self.work.comments = comments
        script = self.work.script
        self.player.stop_at = script.count("STOP") if script else None
        self.player.loop_at = script.count("LOOP") if script else None

    def _stopped(self, generation: int) -> None:
        """Play may reach its stop before the last notice has been read, so that stays too."""
        notices, revision, at = self._notices, self.revision, readable(generation)
        last = None if notices.is_faded else notices.current
        if not (last and last.is_error):
            stopped = Message("Stopped at generation {at}, as the pattern asks.", at=at)
            text = joined([stopped, last.text]) if last else stopped
            notices.show(text, holds=lambda: self.revision == revision)

    def _record(self, kind: ChangeKind, before: Snapshot, group: object = None) -> None:
        self.history.record(before, group)
        self.work.is_duplicate = False
        self.changed.emit(Change(kind))

    def _swap(self, source: list[Snapshot], other: list[Snapshot]) -> None:
        here, there = self.snapshot(), source[-1]
        self.simulation.rewind(there.run, there.generation)
        source.pop()
        other.append(here)
        self.history.group = None
        self._restore("undo", there)

    def _restore(self, kind: ChangeKind, snapshot: Snapshot) -> None:
        """The simulation has been rewound for a snapshot: bring back the rest of it."""
        self.player.stop()
        self.run.furthest = max(self.run.furthest, snapshot.generation)
        self._set_comments(self.work.comments if snapshot.comments is None else snapshot.comments)
        self.changed.emit(Change(kind, snapshot))
        self.player.jump(snapshot.generation)

    def _checkpoint(self) -> None:
        spare = SPARE_IN_PLAY if self.player.playing else SPARE_AT_REST
        if self.simulation.wants_checkpoint(spare):
            self._charge(self.simulation.checkpoint())
            self.changed.emit(Change("checkpoint"))

    def _charge(self, size: int) -> None:
        if self.history.charge(size, self.run, self.budget):
            self._notices.show(Message("Undo is full, so its oldest steps were dropped."))


def _comments_on_board(pattern: Pattern) -> tuple[str, ...]:
    """With their script in the board's own coordinates, so that a label stays where it is put."""
    if not may_have_script(pattern.comments):
        return pattern.comments
    from lifelab.formats import script

    origin = script.Origin.of(pattern.bounds, pattern.rule, pattern.generation)
    return script.moved(pattern.comments, origin, script.Origin())
