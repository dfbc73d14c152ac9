"""Why the pointed cell lives or dies, and a preview of every birth and death."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lifelab.editor import protocol
from lifelab.editor.canvas.overlay import Mark, Tone
from lifelab.editor.page.palette import swatch
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.protocol import Elements
from lifelab.editor.workspace.workspace import Change
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.render.tiling import SQUARES
from lifelab.render.view import Cell
from lifelab.rule.neighbourhood import BLOCK
from lifelab.teaching.explanation import LISTED_RANGE, Explanation, Fate, explain

# Reading cells out of the universe takes time, of which a frame in play has little.
_MOST_CELLS_IN_PLAY = 600
_SMALLEST_ZOOM = 5  # CSS pixels a cell: any smaller, and a mark cannot be told from another
_MOST_CELLS_IN_VIEW = 2500  # their marks are drawn again whenever the pointer moves
_FATES_IN_LIFE = [fate for fate in Fate if fate not in (Fate.DIES, Fate.FADES, Fate.CHANGES)]


class Changes(NamedTuple):
    births: list[Cell]
    deaths: list[Cell]
    others: list[Cell]  # from one live state to another


def changes_within(pattern: Pattern, box: Box) -> Changes:
    """The cells in a box that are about to change. The rest of the pattern is not run."""
    transition = pattern.rule.transition
    reach, alive = _grown(box, transition.radius), transition.alive
    near = pattern.tree.crop(reach)
    if grid := pattern.rule.grid:
        # Joined edges can bring the outermost cells of a board next to any others.
        board = grid.across(reach)
        inner = _grown(board, -transition.radius)
        rim = pattern.tree.crop(board)
        near = near.union(rim.erase(inner) if min(inner.width, inner.height) > 0 else rim)
    before, after = near.crop(box), pattern.replace(cells=near).advance(1).tree.crop(box)
    was, will_be = (
        {(x, y): state for x, y, state in tree.cells() if state in alive}
        for tree in (before, after)
    )
    others = [cell for cell, state in was.items() if will_be.get(cell, state) != state]
    return Changes(sorted(will_be.keys() - was), sorted(was.keys() - will_be), others)


def _grown(box: Box, margin: int) -> Box:
    return Box(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


class Why:
    """Owns the cell in question, which stays when the pointer leaves to read the answer."""

    def __init__(self, context: Context) -> None:
        self._workspace, self._camera = context.workspace, context.camera
        self._cursor, self._display = context.cursor, context.display
        self._previewing = True
        self._cell: Cell | None = None
        self._pointer: Cell | None = None
        self._answer: tuple[object, Explanation] | None = None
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
        key = self._workspace.revision, self._cell
        if self._answer is None or self._answer[0] != key:
            self._answer = key, explain(self._workspace.pattern, *self._cell)
        return self._answer[1]

    @property
    def _too_busy(self) -> bool:
        player, population = self._workspace.player, self._workspace.population
        is_costly = population > _MOST_CELLS_IN_PLAY or self._is_far_reaching
        return player.jumping or (player.playing and is_costly)

    @property
    def _is_far_reaching(self) -> bool:
        return self._workspace.rule.transition.radius > LISTED_RANGE

    def _changes(self) -> Changes | Message:
        """What is about to change in view, or why that is not shown."""
        view, zoom_in = self._camera.view, Message("Zoom in to see the marks.")
        if self._is_far_reaching:
            return Message("There are no marks past a range of {range}.", range=LISTED_RANGE)
        if self._too_busy:
            return Message("Pause to see the marks.")
        if view.zoom < _SMALLEST_ZOOM:
            return zoom_in
        key = self._workspace.revision, view.box
        if self._preview is None or self._preview[0] != key:
            pattern = self._workspace.pattern
            is_crowded = view.crop(pattern.tree).population > _MOST_CELLS_IN_VIEW
            self._preview = key, zoom_in if is_crowded else changes_within(pattern, view.box)
        return self._preview[1]

    def view(self) -> Elements:
        why = self._explanation()
        changes = self._changes() if self._previewing else None
        counted = changes if isinstance(changes, Changes) else Changes([], [], [])
        prompt = Message("Point at a cell, or tap one, to see why it lives or dies.")
        if self._too_busy:
            prompt = Message("Pause to ask about a cell.")
        note = ""
        if changes and self._workspace.rule.has_background:
            note = Message("The marks show what starts or stops differing from the background.")
        return {
            **(self._diagram(why) if why else {}),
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
            "#learn-others": {"hidden": not counted.others},
            "#learn-others b": {"text": str(len(counted.others))},
            "#learn-preview-note": {"text": changes if isinstance(changes, Message) else note},
            **{
                f"#learn-rule-{fate.name.lower()}": {"aria-current": bool(why and why.fate is fate)}
                for fate in _FATES_IN_LIFE
            },
        }

    def marks(self) -> Iterator[Mark]:
        numbers: dict[Cell, list[str]] = {}
        transition = self._workspace.rule.transition
        if (why := self._explanation()) and self._cell:
            if self._is_far_reaching:
                yield Mark(_grown(Box(*self._cell, 1, 1), transition.radius), "dashed")
            for cell in {neighbour.cell for neighbour in why.around}:
                if cell:
                    yield Mark.cell(*cell, "fill")
            for (_, _, cell, _), label in zip(why.around, self._labels(why), strict=True):
                if cell and label:
                    numbers.setdefault(cell, []).append(label)  # a tiny torus repeats a cell
            for cell, labels in numbers.items():
                tone: Tone = "dead" if self._workspace.pattern[cell] else "accent"
                yield Mark.cell(*cell, "none", tone, ",".join(dict.fromkeys(labels)))
            yield Mark.cell(*self._cell)
        if self._previewing and isinstance(changes := self._changes(), Changes):
            yield from (Mark.cell(*c, "plus", "born") for c in changes.births if c not in numbers)
            yield from (Mark.cell(*c, "cross", "dead") for c in changes.deaths if c not in numbers)
            yield from (Mark.cell(*c, "dot", "dead") for c in changes.others if c not in numbers)

    def _labels(self, why: Explanation) -> list[str]:
        """Live neighbours are counted off. A table does not count, so there they show states."""
        pattern = self._workspace.pattern
        if pattern.rule.transition.KERNEL == "tree":
            return [str(pattern[cell]) if cell and alive else "" for *_, cell, alive in why.around]
        counts = accumulate(int(neighbour.alive) for neighbour in why.around)
        return [str(n) * neighbour.alive for n, neighbour in zip(counts, why.around, strict=True)]

    def _diagram(self, why: Explanation) -> Elements:
        """The 3 x 3 block in reading order, or of a long range its middle, as the board has it."""
        pattern = self._workspace.pattern
        transition = pattern.rule.transition
        colours, is_near = self._display.style.colours(transition), transition.radius == 1

        def drawn(state: int, label: str = "") -> dict[str, object]:
            return {"class": "cell", **swatch(label, colours[state])}

        def own(state: int) -> dict[str, object]:
            return drawn(state, str(state) * (transition.KERNEL == "tree"))

        block = dict.fromkeys(BLOCK, drawn(0) | {"class": "none"})
        for (dx, dy, cell, _), label in zip(why.around * is_near, self._labels(why), strict=False):
            block[dx, dy] = drawn(pattern[cell], label) if cell else drawn(0) | {"class": "outside"}
        block[0, 0] = own(why.state)
        shape = "square" if self._camera.view.tiling is SQUARES else "hexagonal"
        return {
            "#learn-block": {
                "items": [{"": cell} for cell in block.values()],
                "data-shape": shape if is_near else "cell",
            },
            "#learn-fate": own(why.next_state),
            "#learn-details": {"items": [{"": {"text": detail}} for detail in why.details]},
        }
