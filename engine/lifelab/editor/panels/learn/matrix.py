"""A small board as a matrix of 0 and 1 to edit, beside its next state."""

from collections.abc import Callable
from dataclasses import replace

from lifelab import formats
from lifelab.editor import protocol
from lifelab.editor.panels.learn.boards import Matrix, as_board, board_of, matrix_of, tree_of
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.panels.learn.lessons import Lessons
from lifelab.editor.protocol import Elements
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.render.view import Cell
from lifelab.rule import Grid

EXAMPLE = [[1, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 1], [1, 1, 0, 1]]
LONGEST_SIDE = 12


class MatrixView:
    """Shows and edits whatever small board is open. `point_at` is told of the cell in question."""

    def __init__(
        self, context: Context, lessons: Lessons, point_at: Callable[[Cell], None]
    ) -> None:
        self._workspace, self._lessons, self._point_at = context.workspace, lessons, point_at
        self._shown: tuple[object, Elements] = None, {}
        self._notices, self._typing_error = context.notices, ""
        on = context.router.on
        on(protocol.LEARN_POINT, self._point)
        on(protocol.LEARN_TOGGLE, self._toggle)
        on(protocol.LEARN_RESIZE, self._resize)
        on(protocol.LEARN_TYPED_MATRIX, lambda event: self._open_typed(event["text"]))

    @property
    def box(self) -> Box | None:
        return board_of(self._workspace.rule, LONGEST_SIDE)

    def open_example(self) -> None:
        self._lessons.open(as_board(EXAMPLE, Message("4 x 4 example")), speed=1)

    def _open_typed(self, text: str) -> None:
        self._typing_error = ""
        try:
            if text.strip():
                document = formats.read(text)
                self._lessons.open(_small_board(Pattern.from_document(document)), 1, "opened")
                self._notices.show_all(document.notices)
        except LifeError as error:
            self._typing_error = error.message

    def _point(self, place: protocol.Place) -> Cell | None:
        box = self.box
        cell = box and (box.x + int(place["column"]), box.y + int(place["row"]))
        if not (box and cell and box.contains(*cell)):
            return None
        self._point_at(cell)
        return cell

    def _toggle(self, place: protocol.Place) -> None:
        if cell := self._point(place):
            pattern = self._workspace.pattern
            self._workspace.edit_cells(pattern.tree.with_cells([(*cell, 1 - pattern[cell])]))

    def _resize(self, growth: protocol.Growth) -> None:
        """Add or drop rows at the bottom and columns at the right, as one does in a list."""
        pattern, box, grid = self._workspace.pattern, self.box, self._workspace.rule.grid
        more_rows, more_columns = int(growth.get("rows", 0)), int(growth.get("columns", 0))
        if not (box and grid):
            return
        rows, columns = (
            min(max(side, 1), LONGEST_SIDE)
            for side in (box.height + more_rows, box.width + more_columns)
        )
        matrix = matrix_of(pattern.tree, Box(box.x, box.y, columns, rows))
        try:
            grid = replace(grid, width=columns, height=rows)
        except LifeError:
            grid = Grid("P", columns, rows)  # a sphere has to be square
        rule = pattern.rule.with_grid(grid)
        self._workspace.edit(pattern.replace(cells=tree_of(matrix), rule=rule))

    def view(self) -> Elements:
        key = self._workspace.revision
        if key != self._shown[0]:
            self._shown = key, self._matrices()
        return self._shown[1] | {
            "#learn-typed": {"aria-invalid": bool(self._typing_error)},
            "#learn-typed-error": {"text": self._typing_error, "hidden": not self._typing_error},
        }

    def _matrices(self) -> Elements:
        box = self.box
        view: Elements = {
            "#learn-matrices": {"hidden": box is None},
            "#learn-matrix-tools": {"hidden": box is None},
            "#learn-no-matrix": {"hidden": box is not None},
        }
        if box is None:
            return view
        pattern = self._workspace.pattern
        now, then = (matrix_of(each.tree, box) for each in (pattern, pattern.advance(1)))
        for name, side in ("rows", box.height), ("columns", box.width):
            view[f"#learn-{name}"] = {"text": str(side)}
            view[f"#learn-fewer-{name}"] = {"disabled": side == 1}
            view[f"#learn-more-{name}"] = {"disabled": side == LONGEST_SIDE}
        return view | {
            "#learn-now": {"--columns": box.width, "items": _buttons(now)},
            "#learn-next": {"--columns": box.width, "items": _cells(then, now)},
            "#learn-now-list": {"text": _as_python(now)},
            "#learn-next-list": {"text": _as_python(then)},
        }


def _small_board(pattern: Pattern) -> Pattern:
    """A picture or a list of cells gets a board that just holds it."""
    grid = pattern.rule.grid
    box = (grid and grid.box) or pattern.bounds or Box(0, 0, 1, 1)
    if max(box.width, box.height) > LONGEST_SIDE or pattern.rule.states > 2:
        raise LifeError(
            "this lesson takes up to {side} x {side} cells of 0 and 1: paste a larger pattern "
            "on the grid",
            side=LONGEST_SIDE,
        )
    rule = pattern.rule if grid and grid.box else pattern.rule.with_grid(None)
    return as_board(matrix_of(pattern.tree, box), Message("Your matrix"), rule)


def _cells(matrix: Matrix, before: Matrix) -> list[Elements]:
    return [
        {
            "": {
                "text": str(value),
                "class": ("dead", "live")[value] + " changed" * (value != before[row][column]),
                "data-row": str(row),
                "data-column": str(column),
            }
        }
        for row, values in enumerate(matrix)
        for column, value in enumerate(values)
    ]


def _buttons(matrix: Matrix) -> list[Elements]:
    """Tab stops at the first alone, and the arrow keys go on from there."""
    items = _cells(matrix, matrix)
    for index, cell in enumerate(item[""] for item in items):
        label = f"matrix[{cell['data-row']}][{cell['data-column']}] = {cell['text']}"
        cell |= {"aria-label": label, "tabindex": -1 if index else 0}
    return items


def _as_python(matrix: Matrix) -> str:
    return str(matrix).replace("], ", "],\n ")
