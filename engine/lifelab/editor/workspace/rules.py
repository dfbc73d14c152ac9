"""Changing the rule, and the edges and size of the board."""

from lifelab import limits
from lifelab.editor.page.notices import Notices
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import parse_whole
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Grid, Rule

EDGES = {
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


class Rules:
    """Runs the same cells in another rule, and says what that cost."""

    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        self._workspace, self._notices = workspace, notices
        # The pattern before a row of choices in one menu, and that menu's name. Each choice starts
        # from it, so that passing through a menu on the way to an entry changes nothing else.
        self._before_menu: tuple[Pattern, str] | None = None
        self._rule = workspace.rule
        workspace.changed.connect(self._changed)

    def enter(self, text: str) -> None:
        """The field holds the edges too, so a rule without them runs on the plane."""
        old_grid = self._workspace.rule.grid
        with self._notices.field("rule", text):
            if not text.strip():
                raise LifeError("type a rule such as B3/S23, or a name such as HighLife")
            rule = Rule.parse(text)
            self._apply(self._workspace.pattern, rule)
            if old_grid and not rule.grid and not self._notices.current:
                self._notices.show(
                    Message(
                        "The edges are now infinite. To keep the board, type {rule}.",
                        rule=f"{rule}:{old_grid}",
                    )
                )

    def choose_preset(self, name: str) -> None:
        self._notices.clear_fields("rule")
        pattern = self._menu_start("preset")
        self._apply(pattern, Rule.parse(name).with_grid(pattern.rule.grid))
        self._before_menu = pattern, "preset"

    def choose_edges(self, kind: str) -> None:
        pattern = self._menu_start("edges")
        self._apply(pattern, pattern.rule.with_grid(_grid_for(pattern, kind)))
        self._before_menu = pattern, "edges"

    def resize(self, width: str, height: str, shift: str, side: str) -> None:
        """Set the board's size, and the shift of its top and bottom edges ("x") or its sides."""
        rule, longest = self._workspace.rule, limits.BOARD_SIDE
        letter = rule.grid.kind if rule.grid else "P"
        with self._notices.field("board"):
            columns = parse_whole(width, 0, longest)
            rows = columns if letter == "S" else parse_whole(height, 0, longest)
            grid = _grid(letter, columns, rows, parse_whole(shift, -longest, longest), side == "x")
            self._apply(self._workspace.pattern, rule.with_grid(grid))

    def _menu_start(self, menu: str) -> Pattern:
        before = self._before_menu
        return before[0] if before and before[1] == menu else self._workspace.pattern

    def _apply(self, pattern: Pattern, rule: Rule) -> None:
        if str(rule) == str(self._workspace.rule):
            return
        kept = _with_states(pattern.tree, rule.states)
        tree = _on_grid(kept, rule.grid)
        self._workspace.edit(pattern.replace(cells=tree, rule=rule))
        if lost := kept.population - tree.population:
            message = Message(
                "Cells that do not fit were removed: {count:,}. Undo brings them back.",
                count=lost + pattern.population - kept.population,
            )
        elif lost := pattern.population - kept.population:
            message = Message(
                "Fading cells that this rule has no state for were removed: {count:,}. "
                "Undo brings them back.",
                count=lost,
            )
        elif rule.grid and not rule.has_background and rule.next_state(0, ()):
            message = Message(
                "In this rule empty space comes alive. A board shows the true cells, "
                "so a pattern runs differently there than on the plane."
            )
        else:
            return
        self._notices.show(message)

    def _changed(self, change: Change) -> None:
        if change.kind in ("show", "checkpoint") and not self._workspace.player.playing:
            return
        self._before_menu = None
        old, self._rule = self._rule, self._workspace.rule
        if change.kind == "open" or old != self._rule:
            self._notices.clear_fields("rule")
            if self._rule.has_background:
                message = Message(
                    "In this rule empty space comes alive. You see the cells that differ from it."
                )
                self._notices.show(message)


def edges_of(grid: Grid | None) -> str:
    """The name of a grid in the page's menu."""
    if grid is None:
        return "infinite"
    if grid.kind == "T" and (grid.shift_x or grid.shift_y):
        return "shifted"
    if grid.kind == "T" and grid.box is None:
        return "tube"
    return next(name for name, letter in EDGES.items() if letter == grid.kind)


def _grid_for(pattern: Pattern, edges: str) -> Grid | None:
    """A board with those edges. It keeps the pattern's size or, with none, has room enough."""
    old = pattern.rule.grid
    if edges == edges_of(old):
        return old
    if edges == "infinite":
        return None
    cells = pattern.bounds or Box(0, 0, 0, 0)
    width = (old and old.width) or max(_SMALLEST_NEW_BOARD[0], cells.width + _ROOM)
    height = (old and old.height) or max(_SMALLEST_NEW_BOARD[1], cells.height + _ROOM)
    if edges == "sphere":
        width = height = max(width, height)
    shift = max(1, min(width // 8, 8)) * (edges == "shifted")
    return _grid(EDGES[edges], width * (edges != "tube"), height, shift)


def _grid(letter: str, width: int, height: int, shift: int, across: bool = True) -> Grid | None:
    joined = "*" * (letter == "K") + (f"{shift:+}" if shift and letter in "TK" else "")
    return Grid.parse(f"{letter}{width}{joined * across},{height}{joined * (not across)}")


def _on_grid(tree: Quadtree, grid: Grid | None) -> Quadtree:
    """Cells that are not all on a grid move to its middle, and what still sticks out is cut off."""
    box = tree.bounds
    if grid is None or box is None or grid.clip(box) == box:
        return tree
    centred = box._replace(x=-(box.width // 2), y=-(box.height // 2))
    return tree.translate(centred.x - box.x, centred.y - box.y).crop(grid.across(centred))


def _with_states(tree: Quadtree, states: int) -> Quadtree:
    if tree.max_state < states:
        return tree
    if tree.population > 1 << 24:
        raise LifeError("the pattern has states that this rule lacks, and too many cells to change")
    kept = bytes(state * (state < states) for state in range(256))
    return Quadtree.from_spans((x, y, row.translate(kept)) for x, y, row in tree.spans())
