"""A lesson's pattern, which opens as a work of its own and at a speed of its own."""

from lifelab.editor.workspace.player import Pace
from lifelab.editor.workspace.work import Kind
from lifelab.editor.workspace.workspace import Workspace
from lifelab.pattern import Pattern


class Lessons:
    """Leaving a lesson restores the user's speed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @property
    def is_open(self) -> bool:
        return self._workspace.work.owner == "lesson"

    def open(self, pattern: Pattern, speed: int, kind: Kind = "scratch") -> None:
        """The speed is in generations a second."""
        self._workspace.start(pattern, kind, "lesson")
        self._workspace.player.override_pace(Pace(speed))
