"""Why the pointed cell lives or dies, and a preview of every birth and death."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from lifelab.editor.marks import Mark, Tone
from lifelab.editor.view import Cell
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.teaching.explanation import Explanation, Fate, explain

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

# Reading cells out of the universe takes time, of which a frame in play has little.
_MOST_CELLS_IN_PLAY = 600
_SMALLEST_ZOOM = 5  # CSS pixels a cell: any smaller, and a mark cannot be told from another
_MOST_CELLS_IN_VIEW = 2500  # their marks are drawn again whenever the pointer moves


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
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self.previewing = True
        self.cell: Cell | None = None  # it stays when the pointer leaves to read the answer
        self._origin: int | None = None  # of the work that the cell was chosen in
        self._pointer: Cell | None = None
        self._preview: tuple[object, Changes | Message] | None = None

    def shown(self) -> None:
        if (origin := self._editor.session.run.origin) != self._origin:
            self._origin, self.cell = origin, None

    def _explanation(self) -> Explanation | None:
        if (pointer := self._editor.pointer) != self._pointer:
            self._pointer, self.cell = pointer, pointer or self.cell
        if self.cell is None or self._too_busy:
            return None
        return explain(self._editor.pattern, *self.cell)

    @property
    def _too_busy(self) -> bool:
        editor = self._editor
        return editor.player.jumping or (editor.playing and editor.population > _MOST_CELLS_IN_PLAY)

    def _changes(self) -> Changes | Message:
        """What is about to change in view, or why that is not shown."""
        editor = self._editor
        if self._too_busy:
            return Message("Pause to see the marks.")
        if editor.view.zoom < _SMALLEST_ZOOM:
            return Message("Zoom in to see the marks.")
        key = editor.revision, editor.generation, editor.view.box
        if self._preview is None or self._preview[0] != key:
            crowded = editor.pattern.tree.crop(editor.view.box).population > _MOST_CELLS_IN_VIEW
            self._preview = (
                key,
                (
                    Message("Zoom in to see the marks.")
                    if crowded
                    else changes_within(editor.pattern, editor.view.box)
                ),
            )
        return self._preview[1]

    def view(self) -> dict[str, object]:
        why = self._explanation()
        changes = self._changes() if self.previewing else None
        counted = changes if isinstance(changes, Changes) else Changes([], [])
        prompt = Message("Point at a cell, or tap one, to see why it lives or dies.")
        if self._too_busy:
            prompt = Message("Pause to ask about a cell.")
        note = ""
        if changes and self._editor.rule.has_background:
            note = Message("The marks show what starts or stops differing from the background.")
        return {
            "why": why and _diagram(why, self._editor.rule.background(self._editor.generation)),
            "#learn-answer": {"hidden": why is None},
            "#learn-prompt": {"hidden": why is not None, "text": prompt},
            "#learn-reason": {
                "text": why.summary if why else "",
                "aria-live": "off" if self._editor.playing else "polite",
            },
            "#learn-preview": {"checked": self.previewing},
            "#learn-legend": {"hidden": not isinstance(changes, Changes)},
            "#learn-births": {"text": str(len(counted.births))},
            "#learn-deaths": {"text": str(len(counted.deaths))},
            "#learn-preview-note": {"text": changes if isinstance(changes, Message) else note},
            **{
                f"#learn-rule-{fate.name.lower()}": {"aria-current": bool(why and why.fate is fate)}
                for fate in Fate
            },
        }

    def marks(self) -> Iterator[Mark]:
        numbers: dict[Cell, list[str]] = {}
        if (why := self._explanation()) and self.cell:
            for cell in {neighbour.cell for neighbour in why.around}:
                if cell:
                    yield Mark.cell(*cell, "fill")
            live = [neighbour.cell for neighbour in why.around if neighbour.alive]
            for number, cell in enumerate(filter(None, live), 1):
                numbers.setdefault(cell, []).append(str(number))  # a tiny torus repeats a cell
            for cell, labels in numbers.items():
                tone: Tone = "dead" if self._editor.pattern[cell] else "accent"
                yield Mark.cell(*cell, "none", tone, ",".join(labels))
            yield Mark.cell(*self.cell)
        if self.previewing and isinstance(changes := self._changes(), Changes):
            yield from (Mark.cell(*c, "plus", "born") for c in changes.births if c not in numbers)
            yield from (Mark.cell(*c, "cross", "dead") for c in changes.deaths if c not in numbers)


def _diagram(why: Explanation, background: int) -> dict[str, object]:
    """The 3 x 3 block as (kind, label) in reading order, drawn as the board draws it."""
    kinds = "dead", "live", "fading"
    block = {(dx, dy): ("none", "") for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
    count = 0
    for dx, dy, cell, alive in why.around:
        count += alive
        block[dx, dy] = kinds[alive ^ background] if cell else "outside", str(count) * alive
    block[0, 0] = kinds[min(why.state, 2)], ""
    return {
        "block": list(block.values()),
        "next": kinds[min(why.next_state, 2)],
        "details": why.details,
    }
