"""What the user is doing on the grid: the tool, the cell cursor, and the cells being carried."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lifelab.editor import selection
from lifelab.editor.marks import Mark
from lifelab.editor.selection import Piece
from lifelab.editor.view import Cell, box_between
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.quadtree import Box, Quadtree

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

_ARROW_PAN = 64  # CSS pixels
_PREVIEW_CELLS = 4000  # a piece with more is shown as its box


class Hand:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self.tool = "draw"  # or "select" or "pan"
        self.pen = 1  # the state that Draw puts down
        self.piece: Piece | None = None
        self.pointer: Cell | None = None
        self.by_keyboard = False  # whether the pointer is the cell cursor
        self._anchor: Cell | None = None  # where a selection by keyboard began

    def choose(self, tool: str) -> None:
        self.tool, self.piece = tool, None

    def stamp(self, tree: Quadtree) -> None:
        if tree.bounds is None:
            return
        if tree.max_state >= self._editor.rule.states:
            raise LifeError(
                "those cells have states that rule {rule} lacks: open them as a pattern instead",
                rule=str(self._editor.rule),
            )
        self.carry(Piece(tree, tree.bounds).centred(self._place()))

    def carry(self, piece: Piece) -> None:
        self.piece = piece
        self._editor.outbox.effect("focus", selector="#grid")
        self._editor.notify(Message("Click, tap or press Enter to put the cells down."))

    def put_down(self) -> None:
        if piece := self.piece:
            self.piece = None
            if piece.box != piece.source or piece.tree != self._editor.pattern.tree.crop(piece.box):
                selection.put_down(self._editor, piece)

    def ink(self, cell: Cell) -> int:
        """The state that a stroke paints with, if it starts on that cell."""
        pen = min(self.pen, self._editor.rule.states - 1)
        return 0 if self._editor.pattern.tree[cell] == pen else pen

    def paint(self, cells: list[Cell], state: int, stroke: object = None) -> None:
        grid = self._editor.rule.grid
        if inside := [(*cell, state) for cell in cells if not grid or grid.contains(*cell)]:
            self._editor.edit_cells(self._editor.pattern.tree.with_cells(inside), stroke)

    def show_cursor(self, shown: bool) -> None:
        self.by_keyboard = shown
        if shown:
            self.pointer = self._place()
            if not self.piece and not self._editor.playing:
                self._announce(self.pointer)

    def arrow(self, dx: int, dy: int, *, extend: bool = False) -> None:
        """An arrow key moves what is being carried, or the cell cursor, or else the view."""
        editor = self._editor
        stride = max(1, int(1 / editor.view.zoom))  # at least a pixel
        if self.piece:
            self.piece = self.piece.moved(dx * stride, dy * stride)
            x, y, width, height = self.piece.box
            self.pointer = x + width // 2, y + height // 2
            editor.view = editor.view.revealing(self.pointer)
            editor.say(Message("column {x}, row {y}", x=x, y=y))
        elif extend or (self.by_keyboard and self.tool != "pan"):
            self._move_cursor(dx * stride, dy * stride, extend)
        else:
            editor.view = editor.view.panned(-dx * _ARROW_PAN, -dy * _ARROW_PAN)

    def toggle(self) -> None:
        """The keyboard's click."""
        if self.piece:
            self.put_down()
            return
        self.pointer = cell = self._place()
        self.by_keyboard = True
        if not self._editor.panel_takes(cell):
            self.paint([cell], self.ink(cell))
        self._announce(cell)

    def marks(self) -> Iterator[Mark]:
        editor = self._editor
        if piece := self.piece:
            if piece.source:
                yield Mark(piece.source, "solid", "dead")
            yield Mark(piece.box, "fill")
            if piece.tree.population <= _PREVIEW_CELLS:
                for x, y, _ in piece.tree.cells():
                    yield Mark.cell(x, y, "solid")
            yield Mark(piece.box, "dashed")
            return
        if editor.selection:
            yield Mark(editor.selection, "fill")
            yield Mark(editor.selection, "dashed")
        if self.pointer and self.by_keyboard:
            reach = int(3 / editor.view.zoom)
            x, y = self.pointer
            yield Mark(Box(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1))

    def _place(self) -> Cell:
        """The pointer's cell if it is in sight, or else the one in the middle."""
        view = self._editor.view
        return (
            self.pointer if self.pointer and view.box.contains(*self.pointer) else view.central_cell
        )

    def _move_cursor(self, dx: int, dy: int, extend: bool) -> None:
        editor = self._editor
        x, y = start = self._place()
        self.pointer, self.by_keyboard = (x + dx, y + dy), True
        editor.view = editor.view.revealing(self.pointer)
        if not extend:
            self._anchor = None
            self._announce(self.pointer)
            return
        if not (self._anchor and editor.selection):
            self._anchor = start
        editor.selection = box = selection.on_board(editor, box_between(self._anchor, self.pointer))
        if box:
            editor.say(Message("{width} by {height} selected", width=box.width, height=box.height))

    def _announce(self, cell: Cell) -> None:
        pattern, (x, y) = self._editor.pattern, cell
        rule, background = pattern.rule, pattern.rule.background(pattern.generation)
        if rule.grid and not rule.grid.contains(x, y):
            self._editor.say(Message("column {x}, row {y}, outside the board", x=x, y=y))
            return
        around = [(x + dx, y + dy) for dx, dy in rule.neighbours]
        seen = [rule.grid.seen_at(*place) for place in around] if rule.grid else around
        count = sum(pattern.tree[place] ^ background == 1 for place in seen if place)
        state = pattern.tree[cell] ^ background
        names = Message("dead"), Message("alive"), Message("state {state}", state=state)
        neighbours = Message("1 neighbour") if count == 1 else Message("{n} neighbours", n=count)
        self._editor.say(
            Message(
                "column {x}, row {y}, {state}, {neighbours}",
                x=x,
                y=y,
                state=names[min(state, 2)],
                neighbours=neighbours,
            )
        )
