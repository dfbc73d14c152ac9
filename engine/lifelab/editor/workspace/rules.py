"""Changing the rule, and the edges and size of the board."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from lifelab import limits
from lifelab.editor.page.notices import Notices
from lifelab.editor.workspace.gun import is_gun
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LifeError, RuleError
from lifelab.messages import Message
from lifelab.numerals import parse_whole
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Grid, Rule, presets
from lifelab.rule.labels import shortened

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

# Cells that were made for Life show nothing of these rules.
_UNLIKE_LIFE = presets.WOLFRAM | presets.TABLES | presets.LONG_RANGE


class _MenuStart(NamedTuple):
    """What was open before a row of choices in one menu.

    Each choice starts from it, so that passing through a menu changes nothing on the way.
    """

    menu: str
    pattern: Pattern
    is_gun: bool  # the one that greets a first visit
    work: str


class Rules:
    """Runs the same cells in another rule, and says what that cost."""

    def __init__(
        self, workspace: Workspace, notices: Notices, parse: Callable[[str], Rule]
    ) -> None:
        self._workspace, self._notices, self._parse = workspace, notices, parse
        self._before_menu: _MenuStart | None = None
        self.offers_example = False  # of a rule that has just been chosen
        self._rule = workspace.rule
        workspace.changed.connect(self._changed)

    def enter(self, text: str) -> None:
        """The field holds the edges too, so a rule without them runs on the plane."""
        old_grid = self._workspace.rule.grid
        with self._notices.field("rule", text):
            if not text.strip():
                raise LifeError("type a rule such as B3/S23, or a name such as HighLife")
            rule = self._parse(text)
            self._apply(self._workspace.pattern, rule)
            if old_grid and not rule.grid and not self._notices.current:
                self._notices.show(
                    Message(
                        "The edges are now infinite. To keep the board, type {rule}.",
                        rule=f"{shortened(str(rule))}:{old_grid}",
                    )
                )

    def choose_preset(self, name: str) -> None:
        """The edges stay if the rule takes them. The first visit's gun gives way to an example."""
        self._notices.clear_fields("rule")
        start, rule = self._menu_start("preset"), Rule.parse(name)
        pattern, grid = start.pattern, start.pattern.rule.grid
        if start.is_gun and not grid and rule.name in _UNLIKE_LIFE:
            self._open_example(rule)
        else:
            if self._workspace.work.id != start.work:
                self._workspace.start(pattern, "scratch")
                start = start._replace(work=self._workspace.work.id)
            try:
                rule, note = rule.with_grid(grid), None
            except RuleError as error:
                note = Message("{reason}. The edges are now infinite.", reason=error.message)
            self._apply(pattern, rule, note)
        self._before_menu = start

    def choose_edges(self, kind: str) -> None:
        start = self._menu_start("edges")
        self._apply(start.pattern, start.pattern.rule.with_grid(_grid_for(start.pattern, kind)))
        self._before_menu = start

    def toggle_markings(self) -> None:
        from lifelab.editor.workspace.conversion import with_markings_toggled

        old = self._workspace.rule
        rule = Rule.of(with_markings_toggled(old.transition), old.grid)
        note = Message("Markings are on: a cell that dies leaves a trace, and you can mark cells.")
        self._apply(self._workspace.pattern, rule, note if rule.states > old.states else None)

    def open_example(self) -> None:
        if self.offers_example:
            self._open_example(self._workspace.rule)

    def resize(self, width: str, height: str, shift: str, side: str) -> None:
        """Set the board's size, and the shift of its top and bottom edges ("x") or its sides."""
        rule, longest = self._workspace.rule, limits.BOARD_SIDE
        letter = rule.grid.kind if rule.grid else "P"
        with self._notices.field("board"):
            columns = parse_whole(width, 0, longest)
            rows = columns if letter == "S" else parse_whole(height, 0, longest)
            grid = _grid(letter, columns, rows, parse_whole(shift, -longest, longest), side == "x")
            self._apply(self._workspace.pattern, rule.with_grid(grid))

    def _menu_start(self, menu: str) -> _MenuStart:
        if self._before_menu and self._before_menu.menu == menu:
            return self._before_menu
        workspace, work = self._workspace, self._workspace.work
        return _MenuStart(menu, workspace.named_pattern(), is_gun(workspace.run.tree), work.id)

    def _open_example(self, rule: Rule) -> None:
        from lifelab.editor.workspace.examples import example

        self._workspace.start(pattern := example(rule), "scratch")
        self._notices.show(
            Message("Opened {name}. Press Play, or Undo to go back.", name=pattern.name)
        )

    def _apply(self, pattern: Pattern, rule: Rule, note: Message | None = None) -> None:
        from lifelab.editor.workspace.conversion import converted

        old = self._workspace.rule
        if rule.definition == old.definition:
            return
        kept, losses = converted(pattern.tree, pattern.rule.transition, rule.transition)
        tree = _on_grid(kept, rule.grid)
        self._workspace.edit(pattern.replace(cells=tree, rule=rule))
        self.offers_example = rule.transition != old.transition and rule.name in _UNLIKE_LIFE
        if lost := kept.population - tree.population:
            losses.append(Message("Cells that do not fit were removed: {n:,}.", n=lost))
        if losses:
            losses.append(Message("Undo brings them back."))
        elif rule.grid and rule.transition.fills_space and not rule.has_background:
            note = Message(
                "In this rule empty space comes alive. A board shows the true cells, "
                "so a pattern runs differently there than on the plane."
            )
        if sentences := [*filter(None, [note, *losses])]:
            self._notices.show(reduce(lambda a, b: Message("{a} {b}", a=a, b=b), sentences))

    def _changed(self, change: Change) -> None:
        if change.kind in ("show", "checkpoint") and not self._workspace.player.playing:
            return
        self._before_menu = None
        if change.kind in ("open", "edit", "undo"):
            self.offers_example = False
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
    room = max(_ROOM, 4 * pattern.rule.transition.radius)
    width = (old and old.width) or max(_SMALLEST_NEW_BOARD[0], cells.width + room)
    height = (old and old.height) or max(_SMALLEST_NEW_BOARD[1], cells.height + room)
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
