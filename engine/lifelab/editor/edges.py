"""Changing the rule, and the edges and size of the board."""

from typing import TYPE_CHECKING

from lifelab.editor import travel
from lifelab.editor.marks import Mark
from lifelab.editor.selection import Piece
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Grid, Rule

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

KINDS = {
    "dead": "P",
    "torus": "T",
    "shifted": "T",
    "klein": "K",
    "cross": "C",
    "sphere": "S",
    "tube": "T",
}
_SMALLEST_NEW_BOARD = 64, 48
_ROOM = 16  # cells around the pattern on a new board


def kind_of(grid: Grid | None) -> str:
    """The name of a grid in the page's menu."""
    if grid is None:
        return "infinite"
    if grid.kind == "T" and (grid.shift_x or grid.shift_y):
        return "shifted"
    if grid.kind == "T" and grid.box is None:
        return "tube"
    return next(name for name, letter in KINDS.items() if letter == grid.kind)


def border(editor: "Editor") -> list[Mark]:
    """A line round the board: broken where cells can pass through it."""
    grid, (x, y, width, height) = editor.rule.grid, editor.view.box
    if grid is None:
        return []
    box = grid.across(Box(x - width, y - height, 3 * width, 3 * height))
    return [Mark(box, "outline" if grid.kind == "P" else "dashed", "muted")]


def choose(editor: "Editor", kind: str) -> None:
    """Give the board other edges. It keeps its size or, if it had none, gets room enough."""
    if kind == "infinite":
        set_rule(editor, editor.rule.with_grid(None))
        return
    old, cells = editor.rule.grid, editor.session.bounds or Box(0, 0, 0, 0)
    width = (old and old.width) or max(_SMALLEST_NEW_BOARD[0], cells.width + _ROOM)
    height = (old and old.height) or max(_SMALLEST_NEW_BOARD[1], cells.height + _ROOM)
    if kind == "sphere":
        width = height = max(width, height)
    shift = max(1, min(width // 8, 8)) * (kind == "shifted")
    set_rule(
        editor, editor.rule.with_grid(_grid(KINDS[kind], width * (kind != "tube"), height, shift))
    )


def resize(editor: "Editor", width: int, height: int, shift: int, across: bool) -> None:
    """Set the board's size, and the shift of its top and bottom edges (`across`) or its sides."""
    letter = editor.rule.grid.kind if editor.rule.grid else "P"
    grid = _grid(letter, width, width if letter == "S" else height, shift, across)
    set_rule(editor, editor.rule.with_grid(grid))


def _grid(letter: str, width: int, height: int, shift: int, across: bool = True) -> Grid | None:
    joined = "*" * (letter == "K") + (f"{shift:+}" if shift and letter in "TK" else "")
    return Grid.parse(f"{letter}{width}{joined * across},{height}{joined * (not across)}")


def set_rule(editor: "Editor", rule: Rule) -> None:
    """Run the same cells in another rule. Those that it has no room or no state for are lost."""
    if str(rule) == str(editor.rule):
        return
    pattern, reshaped = editor.pattern, rule.grid != editor.rule.grid
    kept = _with_states(pattern.tree, rule.states)
    tree = _on_grid(kept, rule.grid)
    editor.edit(pattern.replace(cells=tree, rule=rule))
    if reshaped and rule.grid:
        travel.fit(editor)
    lost = pattern.population - tree.population
    if lost and tree.population == kept.population:
        editor.notify(
            Message(
                "Fading cells that this rule has no state for were removed: {count:,}. "
                "Undo brings them back.",
                count=lost,
            )
        )
    elif lost:
        editor.notify(
            Message(
                "Cells that do not fit were removed: {count:,}. Undo brings them back.", count=lost
            )
        )


def _on_grid(tree: Quadtree, grid: Grid | None) -> Quadtree:
    """Cells that are not all on a grid move to its middle, and what still sticks out is cut off."""
    if grid is None or tree.bounds is None or grid.clip(tree.bounds) == tree.bounds:
        return tree
    piece = Piece(tree, tree.bounds).centred((0, 0))
    return piece.tree.crop(grid.across(piece.box))


def _with_states(tree: Quadtree, states: int) -> Quadtree:
    if tree.max_state < states:
        return tree
    if tree.population > 1 << 24:
        raise LifeError("the pattern has states that this rule lacks, and too many cells to change")
    kept = bytes(state * (state < states) for state in range(256))
    return Quadtree.from_spans((x, y, row.translate(kept)) for x, y, row in tree.spans())
