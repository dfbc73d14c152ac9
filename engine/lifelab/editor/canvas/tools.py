"""The tool in use, the pen that it paints with, and the line that is being drawn."""

from collections.abc import Iterable, Iterator
from typing import Literal

from lifelab import limits
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.page.notices import Notices
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.numerals import parse_whole
from lifelab.render.tiling import SQUARES
from lifelab.render.view import Cell

Tool = Literal["draw", "line", "flood", "select", "pan", "label"]

_PREVIEW_CELLS = 2000  # a longer line is shown as its ends


class Tools:
    """Owns the choice of tool and of the state to draw, which is 1 in each new rule."""

    def __init__(
        self, workspace: Workspace, camera: Camera, selection: Selection, notices: Notices
    ) -> None:
        self._workspace, self._camera = workspace, camera
        self._selection, self._notices = selection, notices
        self._anchor: Cell | None = None
        self.tool: Tool = "draw"
        self.pen = 1
        self._transition = workspace.rule.transition
        workspace.changed.connect(self._changed)

    @property
    def anchor(self) -> Cell | None:
        """Where the line begins, while one is being drawn."""
        return self._anchor

    @property
    def is_painting(self) -> bool:
        return self.tool in ("draw", "line", "flood")

    def choose(self, tool: Tool) -> None:
        self.tool, self._anchor = tool, None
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
        if inside := [(*cell, state) for cell in self._on_board(cells)]:
            self._workspace.edit_cells(self._workspace.pattern.tree.with_cells(inside), stroke)

    def press(self, cell: Cell) -> None:
        """A press that does not drag: it ends or begins a line, floods, or toggles the cell."""
        if self._anchor:
            self.end_line(cell)
        elif self.tool == "line":
            self.begin_line(cell)
            self.await_other_end()
        elif self.tool == "flood":
            self._flood(cell)
        else:
            self.paint([cell], self.ink(cell))

    def begin_line(self, cell: Cell) -> None:
        self._anchor = cell

    def await_other_end(self) -> None:
        hint = Message("Now choose the other end of the line.")
        self._notices.show(hint, holds=lambda: self._anchor is not None)

    def cancel_line(self) -> None:
        self._anchor = None

    def end_line(self, end: Cell) -> None:
        """A line may start from a live cell, so it erases only if all of it is drawn already."""
        start, self._anchor = self._anchor, None
        if start and _length(start, end) > limits.LINE_CELLS:
            raise LimitError("a line is at most {limit:,} cells long", limit=limits.LINE_CELLS)
        if start:
            cells = self._on_board(self._line(start, end))
            self.paint(cells, self.pen if any(map(self.ink, cells)) else 0)

    def marks(self, end: Cell | None) -> Iterator[Mark]:
        """The line that a press on a cell would draw."""
        if start := self._anchor:
            end = end or start
            cells = self._line(start, end) if _length(start, end) < _PREVIEW_CELLS else [start, end]
            yield from (Mark.cell(x, y, "solid") for x, y in cells)

    def _on_board(self, cells: Iterable[Cell]) -> list[Cell]:
        grid = self._workspace.rule.grid
        return [cell for cell in cells if not grid or grid.contains(*cell)]

    def _line(self, start: Cell, end: Cell) -> list[Cell]:
        return [start, *self._camera.view.tiling.line(start, end)]

    def _flood(self, cell: Cell) -> None:
        from lifelab.editor.canvas.flood import flood  # imported lazily, for a quicker start

        self._workspace.pause()
        is_hexagonal = self._camera.view.tiling is not SQUARES
        steps = flood(self._workspace, cell, self.ink(cell), self._selection.box, is_hexagonal)
        self._notices.run("flood", steps, Message("Filling. Escape stops it."))

    def _changed(self, change: Change) -> None:
        if change.restored:
            self._anchor = None
        if (transition := self._workspace.rule.transition) != self._transition:
            self.pen, self._transition = 1, transition


def _length(start: Cell, end: Cell) -> int:
    return max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
