"""A lesson's pattern, which opens as a work of its own and at a speed of its own."""

from lifelab.editor.workspace.player import SPEEDS
from lifelab.editor.workspace.work import Kind
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.pattern import Pattern


class Lessons:
    """Leaving a lesson restores the user's speed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._own_speed: int | None = None
        workspace.changed.connect(self._changed)

    @property
    def is_open(self) -> bool:
        return self._workspace.work.owner == "lesson"

    def open(self, pattern: Pattern, speed: int, kind: Kind = "scratch") -> None:
        """The speed is in generations a second."""
        player = self._workspace.player
        self._workspace.start(pattern, kind, "lesson")
        if self._own_speed is None:
            self._own_speed = player.speed
        player.set_speed(SPEEDS.index(speed))

    def _changed(self, _: Change) -> None:
        if self._own_speed is not None and not self.is_open:
            self._workspace.player.set_speed(self._own_speed)
            self._own_speed = None
