"""Editing a box of cells: lifting it, turning it, putting it down, filling and clearing it."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from lifelab import formats, limits
from lifelab.editor.view import Cell
from lifelab.errors import LifeError, LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

SOUP_SIDE = 4096


class Piece(NamedTuple):
    """Some cells and the box around them. One that is being moved knows the box it came from."""

    tree: Quadtree
    box: Box
    source: Box | None = None

    def moved(self, dx: int, dy: int) -> "Piece":
        box = self.box._replace(x=self.box.x + dx, y=self.box.y + dy)
        return Piece(self.tree.translate(dx, dy), box, self.source)

    def centred(self, cell: Cell) -> "Piece":
        x, y, width, height = self.box
        return self.moved(cell[0] - width // 2 - x, cell[1] - height // 2 - y)

    def flipped_x(self) -> "Piece":
        return self._replace(tree=self.tree.flip_x().translate(self.box.x + self.box.right, 0))

    def flipped_y(self) -> "Piece":
        return self._replace(tree=self.tree.flip_y().translate(0, self.box.y + self.box.bottom))

    def turned_right(self) -> "Piece":
        return self._transposed().flipped_x()

    def turned_left(self) -> "Piece":
        return self._transposed().flipped_y()

    def _transposed(self) -> "Piece":
        x, y, width, height = self.box
        # Rounded towards zero, so that a turn and the turn back end where they began.
        shift = abs(width - height) // 2 * (1 if width > height else -1)
        piece = Piece(self.tree.transpose(), Box(y, x, height, width), self.source)
        return piece.moved(x + shift - y, y - shift - x)


def on_board(editor: "Editor", box: Box) -> Box | None:
    return editor.rule.grid.clip(box) if editor.rule.grid else box


def select_all(editor: "Editor") -> None:
    editor.selection = editor.pattern.tree.bounds


def selected(editor: "Editor") -> Piece | None:
    """The selected cells or, with no selection, all of them."""
    tree = editor.pattern.tree
    box = editor.selection or tree.bounds
    return Piece(tree.crop(box), box, box) if box else None


def transform(editor: "Editor", change: Callable[[Piece], Piece]) -> None:
    """Turn or flip what is being carried, or else what is selected."""
    if editor.hand.piece:
        editor.hand.piece = change(editor.hand.piece)
    elif piece := selected(editor):
        put_down(editor, change(piece), select=editor.selection is not None)


def put_down(editor: "Editor", piece: Piece, *, select: bool = True) -> None:
    box = on_board(editor, piece.box)
    cells = piece.tree.crop(box) if box else Quadtree()
    if box is None or (piece.source and cells.population < piece.tree.population):
        raise LifeError("that would put cells outside the board")
    tree = editor.pattern.tree
    editor.edit_cells((tree.erase(piece.source) if piece.source else tree).union(cells))
    editor.selection = box if select else None
    if lost := piece.tree.population - cells.population:
        editor.notify(Message("Cells outside the board were left out: {count:,}.", count=lost))


def lift(editor: "Editor") -> None:
    """Pick the selection up, to carry it with the pointer or the arrow keys."""
    editor.pause()
    if piece := selected(editor):
        editor.hand.carry(piece)


def copy(editor: "Editor") -> None:
    if piece := selected(editor):
        if piece.tree.population > limits.CLIPBOARD_CELLS:
            raise LimitError(
                "the clipboard takes at most {limit:,} cells: save the pattern as a file",
                limit=limits.CLIPBOARD_CELLS,
            )
        rule, box = editor.rule, piece.tree.bounds or piece.box
        cells = piece.tree if rule.grid else piece.tree.translate(-box.x, -box.y)
        editor.clipboard = formats.write(Pattern(cells, rule).to_document(), "rle")
        editor.outbox.effect("copy", text=editor.clipboard, done=Message("Copied as RLE."))


def cut(editor: "Editor") -> None:
    if editor.selection:
        copy(editor)
        erase(editor)


def erase(editor: "Editor") -> None:
    if editor.selection:
        editor.edit_cells(editor.pattern.tree.erase(editor.selection))


def crop(editor: "Editor") -> None:
    if editor.selection:
        editor.edit_cells(editor.pattern.tree.crop(editor.selection))


def fill(editor: "Editor") -> None:
    if box := editor.selection:
        if max(box.width, box.height) > SOUP_SIDE:
            raise LimitError("a random fill is at most {side:,} cells a side", side=SOUP_SIDE)
        cells = soup(box, editor.options.density, editor.options.next_seed())
        editor.edit_cells(editor.pattern.tree.erase(box).union(cells))


def randomise(editor: "Editor") -> None:
    """Start again with a soup that covers the board or, on an endless one, the view."""
    grid, seen = editor.rule.grid, editor.view.box
    x, y, full_width, full_height = grid.across(seen) if grid else seen
    width, height = min(full_width, SOUP_SIDE), min(full_height, SOUP_SIDE)
    box = Box(x + (full_width - width) // 2, y + (full_height - height) // 2, width, height)
    density, seed = editor.options.density, editor.options.next_seed()
    editor.open(Pattern(soup(box, density, seed), editor.rule), fit=not box.overlap(seen))
    notice = Message("Random cells: density {density}%, seed {seed}.", density=density, seed=seed)
    if max(full_width, full_height) > SOUP_SIDE:
        notice = Message(
            "{notice} They cover at most {side:,} a side.", notice=notice, side=SOUP_SIDE
        )
    editor.notify(notice)


def soup(box: Box, density: int, seed: int) -> Quadtree:
    """Cells that are alive by a chance of `density` percent. A seed always gives the same ones."""
    alive = bytes(byte < round(density * 2.56) for byte in range(256))
    random = Random(seed)
    rows = range(box.y, box.bottom)
    return Quadtree.from_spans(
        (box.x, y, random.randbytes(box.width).translate(alive)) for y in rows
    )
