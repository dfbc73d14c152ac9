"""The tool in use, and the pen that Draw paints with."""

from collections.abc import Iterable
from typing import Literal

from lifelab.editor.canvas.selection import Selection
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.numerals import parse_whole
from lifelab.render.view import Cell

Tool = Literal["draw", "select", "pan"]


class Tools:
    """Owns the choice of tool and of the state to draw, which is 1 in each new rule."""

    def __init__(self, workspace: Workspace, selection: Selection) -> None:
        self._workspace, self._selection = workspace, selection
        self.tool: Tool = "draw"
        self.pen = 1
        self._transition = workspace.rule.transition
        workspace.changed.connect(self._changed)

    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self._selection.cancel_floating()

    def enter_pen(self, text: str) -> None:
        self.set_pen(parse_whole(text, 0, self._transition.states - 1))

    def set_pen(self, state: int) -> None:
        """The states wrap round. With two there is no palette, and so the pen stays as it is."""
        if (states := self._transition.states) > 2:
            self.pen = state % states

    def ink(self, cell: Cell) -> int:
        """The state that a stroke paints with, if it starts on that cell."""
        return 0 if self._workspace.pattern[cell] == self.pen else self.pen

    def paint(self, cells: Iterable[Cell], state: int, stroke: object = None) -> None:
        grid = self._workspace.rule.grid
        if inside := [(*cell, state) for cell in cells if not grid or grid.contains(*cell)]:
            self._workspace.edit_cells(self._workspace.pattern.tree.with_cells(inside), stroke)

    def _changed(self, _: Change) -> None:
        if (transition := self._workspace.rule.transition) != self._transition:
            self.pen, self._transition = 1, transition
