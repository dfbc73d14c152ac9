"""What a builder counts by: a box's size, corner and population, and a drag's offset."""

from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.gestures import Gestures
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.workspace.workspace import SPARE_AT_REST, Workspace
from lifelab.quadtree import Box

_FEW_CELLS = 5000  # are counted in every frame of a run or a drag; more wait until it ends


class Measures:
    """Reads the parts, and keeps only its last count."""

    def __init__(
        self,
        workspace: Workspace,
        selection: Selection,
        tools: Tools,
        cursor: Cursor,
        gestures: Gestures,
    ) -> None:
        self._workspace, self._selection, self._tools = workspace, selection, tools
        self._cursor, self._gestures = cursor, gestures
        self._counted: tuple[object, int] = None, 0

    @property
    def box(self) -> Box | None:
        floating = self._selection.floating
        return floating.box if floating else self._selection.box

    @property
    def population(self) -> int | None:
        """Of the box, or None while counting would hold the page up."""
        workspace, selection = self._workspace, self._selection
        if selection.floating:
            return selection.floating.tree.population
        if selection.box is None or workspace.player.jumping:
            return None
        if self._counted[0] != (subject := (workspace.revision, selection.box)):
            is_busy = workspace.player.playing or self._gestures.active
            if is_busy and workspace.population > _FEW_CELLS:
                return None
            if workspace.simulation.tree_seconds > SPARE_AT_REST:
                return None
            self._counted = subject, selection.cells().population
        return self._counted[1]

    @property
    def offset(self) -> tuple[int, int] | None:
        """How far lifted cells have been carried, or the end of a line is from its start."""
        floating, start, end = self._selection.floating, self._tools.anchor, self._cursor.cell
        if floating and floating.source:
            start, end = floating.source.box[:2], floating.box[:2]
        return (end[0] - start[0], end[1] - start[1]) if start and end else None
