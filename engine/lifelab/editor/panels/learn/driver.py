"""Letting the learner's function drive the board, a generation at a time."""

import random
from collections.abc import Mapping

from lifelab.editor.page.workers import UserProgram
from lifelab.editor.panels.learn.boards import as_board, matrix_of, tree_of
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.panels.learn.lessons import Lessons
from lifelab.editor.workspace.history import Run
from lifelab.editor.workspace.player import SPEEDS
from lifelab.editor.workspace.workspace import Change
from lifelab.errors import LifeError
from lifelab.messages import Message, unpack
from lifelab.quadtree import Box
from lifelab.rule import Grid
from lifelab.rule.labels import shortened
from lifelab.teaching.checker.exercise import Exercise

WORKER = "learner"
LONGEST_SIDE = 128

_SOUP_COLUMNS, _SOUP_ROWS = 48, 32
_MARGIN = 12  # cells, round a pattern that is given a board
_SPEED = 15
_TIMER = "drive"


class Driver:
    """It drives a lesson's board. Drawing goes along with it, and any other step ends it."""

    def __init__(self, context: Context, lessons: Lessons) -> None:
        self._context, self._workspace, self._lessons = context, context.workspace, lessons
        self._exercise = Exercise()
        self._arguments: Mapping[str, object] = {}
        self._asked_about: Run | None = None
        self._asked_at = 0.0
        context.workspace.changed.connect(self._changed)

    @property
    def is_driving(self) -> bool:
        return WORKER in self._context.programs

    def start(self, exercise: Exercise, arguments: Mapping[str, object], *, on_soup: bool) -> None:
        """`arguments` are those with which the function was checked."""
        self.stop()
        self._exercise, self._arguments = exercise, arguments
        self._workspace.pause()
        if on_soup:
            soup = [random.choices((0, 1), (2, 1), k=_SOUP_COLUMNS) for _ in range(_SOUP_ROWS)]
            self._lessons.open(
                as_board(soup, Message("Soup for your code"), exercise.rule, exercise.wrap), _SPEED
            )
        elif not (self._board() and self._lessons.is_open):
            self._open_copy()
        label = Message("Your code is driving the board.")
        self._context.programs[WORKER] = UserProgram(label, self.stop, drives=True)
        self._ask()

    def stop(self) -> None:
        """A step that is under way may never end, so its worker goes too."""
        if self._context.programs.pop(WORKER, None):
            self._context.scheduler.cancel(_TIMER)
            self._context.workers.stop(WORKER)

    def _board(self) -> Box | None:
        """The board, if it is one that the function was written for."""
        rule, exercise = self._workspace.rule, self._exercise
        box = rule.grid and rule.grid.box
        if not box or max(box.width, box.height) > LONGEST_SIDE:
            return None
        grid = Grid("T" if exercise.wrap else "P", box.width, box.height)
        return box if rule == exercise.rule.with_grid(grid) else None

    def _open_copy(self) -> None:
        pattern, box = self._workspace.pattern, self._board()
        if box is None:
            x, y, width, height = pattern.bounds or Box(0, 0, 1, 1)
            if pattern.rule.states > 2 or max(width, height) > LONGEST_SIDE - 2 * _MARGIN:
                raise LifeError(
                    "Your code runs on two-state patterns of up to {side} cells a side. "
                    "Try a soup.",
                    side=LONGEST_SIDE - 2 * _MARGIN,
                )
            box = Box(x - _MARGIN, y - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN)
        matrix, name = matrix_of(pattern.tree, box), self._workspace.work.name
        copy = as_board(matrix, name, self._exercise.rule, self._exercise.wrap)
        self._lessons.open(copy, _SPEED)
        if copy.rule != pattern.rule:
            message = Message(
                "Your code runs a copy of the cells under {rule}, and not under {old}.",
                rule=str(copy.rule),
                old=shortened(str(pattern.rule)),
            )
            self._context.notices.show(message)

    def _ask(self) -> None:
        if box := self._board():
            self._asked_about, self._asked_at = self._workspace.run, self._context.scheduler.clock()
            matrix = matrix_of(self._workspace.pattern.tree, box)
            self._context.workers.call(
                WORKER,
                "lifelab.teaching.practice.step",
                {**self._arguments, "matrix": matrix},
                {"done": self._answered, "crashed": self._failed},
            )

    def _answered(self, result: object) -> None:
        workspace, scheduler, found = self._workspace, self._context.scheduler, unpack(result)
        if "error" in found:
            self._failed(found["error"])
            return
        if workspace.run is self._asked_about:  # or else the user drew in the meantime
            cells, generation = tree_of(found["matrix"]), workspace.generation + 1
            after = workspace.pattern.replace(cells=cells, generation=generation)
            workspace.edit(after, group=_TIMER, by_user=False)
        due = self._asked_at + 1 / SPEEDS[workspace.player.speed]
        scheduler.later(_TIMER, self._ask, max(due - scheduler.clock(), 0))

    def _failed(self, reason: str) -> None:
        self.stop()
        self._context.notices.error(Message("Your code stopped: {reason}", reason=reason))

    def _changed(self, change: Change) -> None:
        if self.is_driving and (
            change.kind in ("close", "undo", "seek", "jump") or not self._board()
        ):
            self.stop()
