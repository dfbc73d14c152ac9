"""Why the pointed cell lives or dies, and a preview of every birth and death."""

from collections.abc import Iterator
from typing import NamedTuple

from lifelab.editor import protocol
from lifelab.editor.canvas.overlay import Mark, Tone
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.protocol import Elements
from lifelab.editor.workspace.workspace import Change
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.render.view import Cell
from lifelab.teaching.explanation import Explanation, Fate, explain

# Reading cells out of the universe takes time, of which a frame in play has little.
_MOST_CELLS_IN_PLAY = 600
_SMALLEST_ZOOM = 5  # CSS pixels a cell: any smaller, and a mark cannot be told from another
_MOST_CELLS_IN_VIEW = 2500  # their marks are drawn again whenever the pointer moves
_FATES_IN_LIFE = [fate for fate in Fate if fate not in (Fate.DIES, Fate.FADES)]


class Changes(NamedTuple):
    births: list[Cell]
    deaths: list[Cell]


def changes_within(pattern: Pattern, box: Box) -> Changes:
    """The cells in a box that are about to be born or die. The rest of the pattern is not run."""
    reach = Box(box.x - 1, box.y - 1, box.width + 2, box.height + 2)
    near = pattern.tree.crop(reach)
    if grid := pattern.rule.grid:
        near = near.union(_rim(pattern.tree, grid.across(reach)))
    before, after = near.crop(box), pattern.replace(cells=near).advance(1).tree.crop(box)
    was, will_be = (
        {(x, y) for x, y, state in tree.cells() if state == 1} for tree in (before, after)
    )
    return Changes(sorted(will_be - was), sorted(was - will_be))


def _rim(tree: Quadtree, board: Box) -> Quadtree:
    """The outermost cells of a board, which its joined edges can bring next to any others."""
    return tree.crop(board).erase(Box(board.x + 1, board.y + 1, board.width - 2, board.height - 2))


class Why:
    """Owns the cell in question, which stays when the pointer leaves to read the answer."""

    def __init__(self, context: Context) -> None:
        self._workspace, self._camera = context.workspace, context.camera
        self._cursor = context.cursor
        self._previewing = True
        self._cell: Cell | None = None
        self._pointer: Cell | None = None
        self._preview: tuple[object, Changes | Message] | None = None
        context.router.on(protocol.LEARN_PREVIEW, self._set_previewing)
        context.workspace.changed.connect(self._changed)

    def point_at(self, cell: Cell) -> None:
        self._cell = cell

    def _set_previewing(self, event: protocol.Flag) -> None:
        self._previewing = event["value"]

    def _changed(self, change: Change) -> None:
        if change.kind == "open":
            self._cell = None

    def _explanation(self) -> Explanation | None:
        if (pointer := self._cursor.cell) != self._pointer:
            self._pointer, self._cell = pointer, pointer or self._cell
        if self._cell is None or self._too_busy:
            return None
        return explain(self._workspace.pattern, *self._cell)

    @property
    def _too_busy(self) -> bool:
        player, population = self._workspace.player, self._workspace.population
        return player.jumping or (player.playing and population > _MOST_CELLS_IN_PLAY)

    def _changes(self) -> Changes | Message:
        """What is about to change in view, or why that is not shown."""
        view, zoom_in = self._camera.view, Message("Zoom in to see the marks.")
        if self._too_busy:
            return Message("Pause to see the marks.")
        if view.zoom < _SMALLEST_ZOOM:
            return zoom_in
        key = self._workspace.revision, view.box
        if self._preview is None or self._preview[0] != key:
            pattern = self._workspace.pattern
            is_crowded = pattern.tree.crop(view.box).population > _MOST_CELLS_IN_VIEW
            self._preview = key, zoom_in if is_crowded else changes_within(pattern, view.box)
        return self._preview[1]

    def view(self) -> Elements:
        why = self._explanation()
        changes = self._changes() if self._previewing else None
        counted = changes if isinstance(changes, Changes) else Changes([], [])
        prompt = Message("Point at a cell, or tap one, to see why it lives or dies.")
        if self._too_busy:
            prompt = Message("Pause to ask about a cell.")
        note, background = "", self._workspace.rule.background(self._workspace.generation)
        if changes and self._workspace.rule.has_background:
            note = Message("The marks show what starts or stops differing from the background.")
        return {
            **(_diagram(why, background) if why else {}),
            "#learn-answer": {"hidden": why is None},
            "#learn-prompt": {"hidden": why is not None, "text": prompt},
            "#learn-reason": {
                "text": why.summary if why else "",
                "aria-live": "off" if self._workspace.player.playing else "polite",
            },
            "#learn-preview": {"checked": self._previewing},
            "#learn-legend": {"hidden": not isinstance(changes, Changes)},
            "#learn-births": {"text": str(len(counted.births))},
            "#learn-deaths": {"text": str(len(counted.deaths))},
            "#learn-preview-note": {"text": changes if isinstance(changes, Message) else note},
            **{
                f"#learn-rule-{fate.name.lower()}": {"aria-current": bool(why and why.fate is fate)}
                for fate in _FATES_IN_LIFE
            },
        }

    def marks(self) -> Iterator[Mark]:
        numbers: dict[Cell, list[str]] = {}
        if (why := self._explanation()) and self._cell:
            for cell in {neighbour.cell for neighbour in why.around}:
                if cell:
                    yield Mark.cell(*cell, "fill")
            live = [neighbour.cell for neighbour in why.around if neighbour.alive]
            for number, cell in enumerate(filter(None, live), 1):
                numbers.setdefault(cell, []).append(str(number))  # a tiny torus repeats a cell
            for cell, labels in numbers.items():
                tone: Tone = "dead" if self._workspace.pattern[cell] else "accent"
                yield Mark.cell(*cell, "none", tone, ",".join(labels))
            yield Mark.cell(*self._cell)
        if self._previewing and isinstance(changes := self._changes(), Changes):
            yield from (Mark.cell(*c, "plus", "born") for c in changes.births if c not in numbers)
            yield from (Mark.cell(*c, "cross", "dead") for c in changes.deaths if c not in numbers)


def _diagram(why: Explanation, background: int) -> Elements:
    """The 3 x 3 block in reading order, drawn as the board draws it."""
    kinds = "dead", "live", "fading"
    block = {(dx, dy): ("none", "") for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
    count = 0
    for dx, dy, cell, alive in why.around:
        count += alive
        block[dx, dy] = kinds[alive ^ background] if cell else "outside", str(count) * alive
    block[0, 0] = kinds[min(why.state, 2)], ""
    cells = [{"": {"class": kind, "text": label}} for kind, label in block.values()]
    return {
        "#learn-block": {"items": cells},
        "#learn-fate": {"class": kinds[min(why.next_state, 2)]},
        "#learn-details": {"items": [{"": {"text": detail}} for detail in why.details]},
    }
