"""Letting the learner's function drive the board, a generation at a time."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from lifelab.editor.panels.learn.boards import Matrix, board_of, matrix_of, tree_of, walled
from lifelab.editor.panels.learn.loan import Loan
from lifelab.editor.player import SPEEDS
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.quadtree import Box
from lifelab.rule import LIFE, Grid

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

LONGEST_SIDE = 128
_SOUP_COLUMNS, _SOUP_ROWS = 48, 32
_MARGIN = 12  # cells, round a pattern that is given a board
_JOB = "learn-drive"


class Driver:
    """The function is in another worker: `ask` sends it a matrix, and `answer` gets the next."""

    def __init__(self, editor: "Editor", loan: Loan, ask: Callable[[Matrix], None]) -> None:
        self._editor, self._loan, self._ask = editor, loan, ask
        self._place: object = None  # where the board must still be for the drive to go on
        self._asked_about: int | None = None  # a revision
        self._asked_at = 0.0

    @property
    def driving(self) -> bool:
        """Drawing goes along with a drive. Play, undo, a new rule or another pattern end it."""
        if self._place != self._here() or self._editor.playing:
            self._place = None
        return self._place is not None

    def _here(self) -> object:
        editor = self._editor
        return editor.session.run.origin, editor.rule, editor.generation

    def _board(self) -> Box | None:
        """The board, if it is one that the function was written for."""
        box = board_of(self._editor.rule, LONGEST_SIDE)
        fits = box and self._editor.rule == LIFE.with_grid(Grid("P", box.width, box.height))
        return box if fits else None

    def start_on_soup(self) -> None:
        soup = [random.choices((0, 1), (2, 1), k=_SOUP_COLUMNS) for _ in range(_SOUP_ROWS)]
        self._loan.borrow(walled(soup, Message("Soup for your code")), speed=15)
        self.start()

    def start(self) -> None:
        self._editor.pause()
        if not self._board():
            self._wall_in()
        self._place = self._here()
        self._editor.jobs.cancel(_JOB)
        self._ask_next()

    def stop(self) -> None:
        self._place = None

    def _wall_in(self) -> None:
        pattern = self._editor.pattern
        x, y, width, height = pattern.bounds or Box(0, 0, 1, 1)
        if pattern.rule.states > 2 or max(width, height) > LONGEST_SIDE - 2 * _MARGIN:
            raise LifeError(
                "Your code runs on two-state patterns of up to {side} cells a side. Try a soup.",
                side=LONGEST_SIDE - 2 * _MARGIN,
            )
        box = Box(x - _MARGIN, y - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN)
        self._loan.borrow(walled(matrix_of(pattern.tree, box), pattern.name), speed=15)

    def _ask_next(self) -> None:
        if self.driving and (box := self._board()):
            self._asked_about, self._asked_at = self._editor.revision, self._editor.clock()
            self._ask(matrix_of(self._editor.pattern.tree, box))

    def answer(self, matrix: Matrix) -> None:
        if not self.driving:
            return
        editor = self._editor
        if editor.revision == self._asked_about:  # or else the user drew in the meantime
            after = editor.pattern.replace(cells=tree_of(matrix), generation=editor.generation + 1)
            editor.edit(after, group=_JOB)
            self._place = self._here()
        due = self._asked_at + 1 / SPEEDS[editor.player.speed]
        editor.jobs.later(_JOB, self._ask_next, max(due - editor.clock(), 0))
