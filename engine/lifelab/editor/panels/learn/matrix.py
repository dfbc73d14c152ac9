"""A small board as a matrix of 0 and 1 to edit, beside its next state."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lifelab.editor import travel
from lifelab.editor.panels.learn.boards import Matrix, board_of, matrix_of, tree_of, walled
from lifelab.editor.panels.learn.loan import Loan
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.quadtree import Box
from lifelab.rule import Grid

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

EXAMPLE = [[1, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 1], [1, 1, 0, 1]]
LONGEST_SIDE = 12


class MatrixView:
    def __init__(self, editor: "Editor", loan: Loan) -> None:
        self._editor, self._loan = editor, loan
        self._shown: tuple[object, dict[str, object]] = None, {}

    @property
    def box(self) -> Box | None:
        return board_of(self._editor.rule, LONGEST_SIDE)

    def open_example(self) -> None:
        self._loan.borrow(walled(EXAMPLE, Message("4 x 4 example")), speed=1)

    def toggle(self, row: int, column: int) -> None:
        if (box := self.box) and box.contains(x := box.x + column, y := box.y + row):
            pattern = self._editor.pattern
            self._editor.edit_cells(pattern.tree.with_cells([(x, y, 1 - pattern[x, y])]))

    def resize(self, more_rows: int, more_columns: int) -> None:
        """Add or drop rows at the bottom and columns at the right, as one does in a list."""
        editor, box, grid = self._editor, self.box, self._editor.rule.grid
        if not (box and grid):
            return
        rows, columns = (
            min(max(side, 1), LONGEST_SIDE)
            for side in (box.height + more_rows, box.width + more_columns)
        )
        matrix = matrix_of(editor.pattern.tree, Box(box.x, box.y, columns, rows))
        try:
            grid = replace(grid, width=columns, height=rows)
        except LifeError:
            grid = Grid("P", columns, rows)  # a sphere has to be square
        editor.edit(editor.pattern.replace(cells=tree_of(matrix), rule=editor.rule.with_grid(grid)))
        travel.fit(editor)

    def view(self) -> dict[str, object]:
        key = self._editor.revision, self._editor.generation
        if key != self._shown[0]:
            self._shown = key, self._matrices()
        return self._shown[1]

    def _matrices(self) -> dict[str, object]:
        box = self.box
        view: dict[str, object] = {
            "#learn-matrices": {"hidden": box is None},
            "#learn-matrix-tools": {"hidden": box is None},
            "#learn-no-matrix": {"hidden": box is not None},
        }
        if box is None:
            return view
        pattern = self._editor.pattern
        now, then = (matrix_of(each.tree, box) for each in (pattern, pattern.advance(1)))
        for name, side in ("rows", box.height), ("columns", box.width):
            view[f"#learn-{name}"] = {"text": str(side)}
            view[f"#learn-fewer-{name}"] = {"disabled": side == 1}
            view[f"#learn-more-{name}"] = {"disabled": side == LONGEST_SIDE}
        return view | {
            "matrices": {"now": now, "next": then},
            "#learn-now-list": {"text": _as_python(now)},
            "#learn-next-list": {"text": _as_python(then)},
        }


def _as_python(matrix: Matrix) -> str:
    return str(matrix).replace("], ", "],\n ")
