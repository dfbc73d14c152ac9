"""The tool in use, and the pen that Draw paints with."""

from collections.abc import Iterable
from typing import Literal

from lifelab.editor.canvas.selection import Selection
from lifelab.editor.workspace.workspace import Workspace
from lifelab.numerals import parse_whole
from lifelab.render.view import Cell

Tool = Literal["draw", "select", "pan"]


class Tools:
    """Owns the choice of tool and of the state to draw."""

    def __init__(self, workspace: Workspace, selection: Selection) -> None:
        self._workspace, self._selection = workspace, selection
        self.tool: Tool = "draw"
        self._pen = 1

    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self._selection.cancel_floating()

    @property
    def pen(self) -> int:
        return min(self._pen, self._workspace.rule.states - 1)

    def enter_pen(self, text: str) -> None:
        self._pen = parse_whole(text, 1, self._workspace.rule.states - 1)

    def ink(self, cell: Cell) -> int:
        """The state that a stroke paints with, if it starts on that cell."""
        return 0 if self._workspace.pattern[cell] == self.pen else self.pen

    def paint(self, cells: Iterable[Cell], state: int, stroke: object = None) -> None:
        grid = self._workspace.rule.grid
        if inside := [(*cell, state) for cell in cells if not grid or grid.contains(*cell)]:
            self._workspace.edit_cells(self._workspace.pattern.tree.with_cells(inside), stroke)
