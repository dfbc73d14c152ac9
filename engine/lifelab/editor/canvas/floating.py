"""Cells that are off the board: lifted from it, pasted, or stamped from the library."""

from typing import Literal, NamedTuple

from lifelab.editor.canvas.turning import reoriented
from lifelab.quadtree import Box, Quadtree
from lifelab.render.view import Cell
from lifelab.rule.lattice import SQUARE, Lattice, Symmetry

PasteMode = Literal["or", "xor", "copy"]


class Source(NamedTuple):
    """Where cells were lifted from, and the board without them."""

    box: Box
    rest: Quadtree


class FloatingCells(NamedTuple):
    """Some cells and the box around them. The board changes only when they are put down."""

    tree: Quadtree
    box: Box
    source: Source | None = None
    mode: PasteMode = "or"

    def moved(self, dx: int, dy: int) -> "FloatingCells":
        box = self.box._replace(x=self.box.x + dx, y=self.box.y + dy)
        return self._replace(tree=self.tree.translate(dx, dy), box=box)

    @property
    def central_cell(self) -> Cell:
        return self.box.x + self.box.width // 2, self.box.y + self.box.height // 2

    def centred(self, cell: Cell) -> "FloatingCells":
        x, y = self.central_cell
        return self.moved(cell[0] - x, cell[1] - y)

    def turned(self, symmetry: Symmetry, lattice: Lattice) -> "FloatingCells":
        """Squares turn with their box. A box of hexagons cannot, so it closes in on the cells."""
        if lattice == SQUARE:
            a, b, c, d = symmetry
            cells = self._transposed() if c else self
            cells = cells._flipped_x() if a + b < 0 else cells
            return cells._flipped_y() if c + d < 0 else cells
        tree = reoriented(self.tree, symmetry)
        if not (tree.bounds and self.tree.bounds):
            return self
        centre = self._replace(box=self.tree.bounds).central_cell
        return self._replace(tree=tree, box=tree.bounds).centred(centre)

    def holding(self, tree: Quadtree) -> "FloatingCells":
        """Other cells in place of these. A box that fitted still fits, and any other only grows."""
        if tree.bounds is None or self.box == self.tree.bounds:
            return self._replace(tree=tree, box=tree.bounds or self.box)
        old, new = self.box, tree.bounds
        x, y = min(old.x, new.x), min(old.y, new.y)
        box = Box(x, y, max(old.right, new.right) - x, max(old.bottom, new.bottom) - y)
        return self._replace(tree=tree, box=box)

    def laid_over(self, board: Quadtree, states: int) -> Quadtree:
        """As in Golly, XOR goes by the bits of two states, unless that makes one too high."""
        if self.mode != "xor":
            return (board.erase(self.box) if self.mode == "copy" else board).union(self.tree)
        under = board.crop(self.box)
        result = board.difference(self.tree).union(self.tree.difference(under))
        for state in range(1, self.tree.max_state + 1) if states > 2 else ():
            cells = self.tree.map_states([each == state for each in range(states)])
            covered = under.difference(under.difference(cells))
            mixed = [each ^ state if each ^ state < states else each for each in range(states)]
            result = result.union(covered.map_states(mixed))
        return result

    def _flipped_x(self) -> "FloatingCells":
        return self._replace(tree=self.tree.flip_x().translate(self.box.x + self.box.right, 0))

    def _flipped_y(self) -> "FloatingCells":
        return self._replace(tree=self.tree.flip_y().translate(0, self.box.y + self.box.bottom))

    def _transposed(self) -> "FloatingCells":
        x, y, width, height = self.box
        # Rounded towards zero, so that a turn and the turn back end where they began.
        shift = abs(width - height) // 2 * (1 if width > height else -1)
        cells = self._replace(tree=self.tree.transpose(), box=Box(y, x, height, width))
        return cells.moved(x + shift - y, y - shift - x)
