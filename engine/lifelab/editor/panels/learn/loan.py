"""Borrowing the board for a lesson, and handing the user's own work back."""

from typing import TYPE_CHECKING

from lifelab.editor import travel
from lifelab.editor.history import Moment
from lifelab.editor.player import SPEEDS
from lifelab.pattern import Pattern

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


class Loan:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self._lessons: set[int] = set()  # the origins of the runs that lessons began
        self._own: Moment | None = None
        self._own_speed: int | None = None

    @property
    def active(self) -> bool:
        return self._editor.session.run.origin in self._lessons

    def borrow(self, pattern: Pattern, speed: int) -> None:
        """Open a lesson's pattern, at so many generations a second. Only an edit stores it."""
        editor = self._editor
        if not self.active:
            self._own, self._own_speed = editor.moment(with_view=True), editor.player.speed
        editor.keeper.store()
        editor.open(pattern, keep=False)
        editor.player.set_speed(SPEEDS.index(speed))
        self._lessons.add(editor.session.run.origin)

    def give_back(self) -> None:
        """Go back to the very run that was left, with its past. This can be undone too."""
        if not (self.active and self._own):
            return
        editor, (run, generation, selection, view) = self._editor, self._own
        editor.session.history.record(editor.moment(with_view=True))
        travel.seek(editor, run, generation)
        editor.selection = selection
        editor.view = view.resized(editor.view.canvas) if view else editor.view

    def shown(self) -> None:
        """However a lesson is left, its slow speed stays behind."""
        if self._own_speed is not None and not self.active:
            self._editor.player.set_speed(self._own_speed)
            self._own_speed = None
