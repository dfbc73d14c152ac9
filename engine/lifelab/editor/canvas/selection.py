"""The selection and the floating cells: lifting, turning, putting down and clearing."""

from collections.abc import Callable, Iterator

from lifelab.editor import protocol
from lifelab.editor.canvas.floating import FloatingCells, PasteMode, Source
from lifelab.editor.canvas.overlay import Mark, Tone
from lifelab.editor.canvas.turning import Turn, choose
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.signals import Signal
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.quadtree import Box, Quadtree
from lifelab.render.view import Cell
from lifelab.rule.labels import rule_label

_PREVIEW_CELLS = 4000  # more floating cells are shown as their box
_NEXT_MODE: dict[PasteMode, tuple[PasteMode, Message]] = {
    "or": ("xor", Message("XOR: where a carried cell lands on a live one, both go.")),
    "xor": ("copy", Message("Copy: the carried box replaces all that is under it.")),
    "copy": ("or", Message("OR: the carried cells are added to the board.")),
}


class Selection:
    """Floating cells end with the work and rule they are over; lifted ones, with any change."""

    def __init__(self, workspace: Workspace, notices: Notices, outbox: Outbox) -> None:
        self._workspace, self._notices, self._outbox = workspace, notices, outbox
        self._box: Box | None = None
        self._floating: FloatingCells | None = None
        # The object that was picked, or what was last put down. Lifted, it leaves behind any other
        # cells in its box, and those that it had covered.
        self._own: FloatingCells | None = None
        self.mode: PasteMode = "or"
        self.changed = Signal[None]()
        self._rule = workspace.rule
        self._warned_of: set[Turn] = set()  # turns that the rule lacks
        workspace.changed.connect(self._changed)

    @property
    def box(self) -> Box | None:
        return self._box

    @property
    def floating(self) -> FloatingCells | None:
        return self._floating

    @property
    def has_own_cells(self) -> bool:
        """Whether it is of certain cells, rather than of whatever lies in its box."""
        return self._own is not None

    def select(self, box: Box | None) -> None:
        before, self._box, self._own = self._box, box and self._on_board(box), None
        if self._box != before:
            self.changed.emit(None)

    def select_cells(self, cells: Quadtree) -> None:
        """Select some of the board's cells, and not others that lie among them."""
        self.cancel_floating()
        self.select(cells.bounds)
        if box := self._box:
            rest = self._workspace.pattern.tree.difference(cells)
            self._own = FloatingCells(cells, box, Source(box, rest))

    def shrink(self) -> None:
        floating = self._floating
        if (box := (floating.tree if floating else self.cells()).bounds) is None:
            raise LifeError("there are no live cells in the selection")
        if floating:
            self._floating = floating._replace(box=box)
        elif box != self._box:
            self.select(box)

    def select_all(self) -> None:
        self.select(self._workspace.pattern.bounds)

    def cells(self) -> Quadtree:
        """The selected cells or, with no selection, all of them."""
        tree = self._workspace.pattern.tree
        return tree.crop(self._box) if self._box else tree

    def erase(self) -> None:
        if self._floating and not self._floating.source:
            self.cancel_floating()
        elif self._box:
            self._workspace.edit_cells(self._workspace.pattern.tree.erase(self._box))

    def crop(self) -> None:
        if self._box:
            self._workspace.edit_cells(self.cells())

    def stamp(self, tree: Quadtree, centre: Cell) -> None:
        """Float some cells from elsewhere over the board."""
        if tree.bounds is None:
            raise LifeError("there are no live cells to put down")
        if tree.max_state >= self._workspace.rule.states:
            raise LifeError(
                "those cells have states that rule {rule} lacks: open them as a pattern instead",
                rule=rule_label(self._workspace.rule),
            )
        self._floating = FloatingCells(tree, tree.bounds).centred(centre)
        self._prompt()

    def lift(self, *, prompt: bool = True) -> None:
        self._workspace.pause()
        self._floating = self.lifted()
        if self._floating and prompt:
            self._prompt()

    def lifted(self) -> FloatingCells | None:
        """The floating cells, or else those that would float if they were lifted now."""
        tree = self._workspace.pattern.tree
        box = self._box or tree.bounds
        if self._floating or self._own or box is None:
            return self._floating or self._own
        return FloatingCells(tree.crop(box), box, Source(box, tree.erase(box)))

    def transform(self, change: Callable[[FloatingCells], FloatingCells]) -> None:
        """Move, turn, flip or step the floating cells, or else the selected ones, or else all."""
        if self._floating:
            self._floating = change(self._floating)
        elif lifted := self.lifted():
            self._place(change(lifted), select=self._box is not None)

    def turn(self, turn: Turn) -> None:
        """Turn or flip by the rule's own symmetries. Any other has to be asked for twice."""
        transition = self._workspace.rule.transition
        symmetry, is_safe, remark = choose(turn, transition)
        if is_safe or turn in self._warned_of:
            self.transform(lambda cells: cells.turned(symmetry, transition.lattice))
        else:
            self._warned_of.add(turn)
            remark = Message("{remark} Press again to go ahead.", remark=remark)
        if remark:
            self._notices.show(remark)

    def next_mode(self) -> None:
        self.mode, meaning = _NEXT_MODE[self.mode]
        self._notices.show(meaning)

    def put_down(self) -> None:
        cells, self._floating = self._floating, None
        if cells and not self._is_unmoved(cells):
            self._place(cells._replace(mode=self.mode), select=True)

    def cancel_floating(self) -> None:
        self._floating = None

    def marks(self) -> Iterator[Mark]:
        box = self._floating.box if self._floating else self._box
        if self._floating and (source := self._floating.source):
            yield Mark(source.box, "solid", "dead")
            yield from _preview(source.rest.crop(source.box), "live")
        if box and self._floating and self.mode == "copy":
            yield Mark(box, "solid", "dead")
        if box:
            yield Mark(box, "fill")
            yield from self._landing(self._floating) if self._floating else ()
            yield Mark(box, "dashed")

    def _landing(self, floating: FloatingCells) -> Iterator[Mark]:
        """The floating cells, and as XOR also those that they would erase."""
        tree, workspace = floating.tree, self._workspace
        if self.mode == "xor" and tree.population <= _PREVIEW_CELLS:
            board = floating.source.rest if floating.source else workspace.pattern.tree
            after = floating._replace(mode="xor").laid_over(board, workspace.rule.states)
            erased = tree.difference(after.crop(floating.box))
            tree = tree.difference(erased)
            yield from _preview(erased, "dead")
        yield from _preview(tree, "accent")

    def _prompt(self) -> None:
        self._outbox.send(protocol.FOCUS({"id": "grid"}))
        self.tell(Message("Click, tap or press Enter to put the cells down."))

    def tell(self, message: Message) -> None:
        """Show a notice for as long as cells are floating."""
        self._notices.show(message, holds=lambda: self._floating is not None)

    def _is_unmoved(self, cells: FloatingCells) -> bool:
        if cells.source is None or cells.source.box != cells.box:
            return False
        workspace = self._workspace
        return cells.laid_over(cells.source.rest, workspace.rule.states) == workspace.pattern.tree

    def _place(self, floating: FloatingCells, *, select: bool) -> None:
        box = self._on_board(floating.box)
        cells = floating.tree.crop(box) if box else Quadtree()
        lost = floating.tree.population - cells.population
        if box is None or (floating.source and lost):
            raise LifeError("that would put cells outside the board")
        rest = floating.source.rest if floating.source else self._workspace.pattern.tree
        placed = FloatingCells(cells, box, Source(box, rest), floating.mode)
        self._workspace.edit_cells(placed.laid_over(rest, self._workspace.rule.states))
        self.select(box if select else None)
        if select and not self._workspace.player.playing:
            self._own = placed
        if lost:
            self._notices.show(
                Message("Cells outside the board were left out: {count:,}.", count=lost)
            )

    def _on_board(self, box: Box) -> Box | None:
        grid = self._workspace.rule.grid
        return grid.clip(box) if grid else box

    def _changed(self, change: Change) -> None:
        if change.kind in ("show", "checkpoint", "finish", "close"):
            return
        old_rule, self._rule, self._own = self._rule, self._workspace.rule, None
        if old_rule != self._rule:
            self._warned_of.clear()
        if change.restored or old_rule != self._rule:
            self._box, self._floating = change.restored and change.restored.selection, None
        elif self._floating and self._floating.source:
            self._floating = None


def _preview(tree: Quadtree, tone: Tone) -> Iterator[Mark]:
    if tree.population <= _PREVIEW_CELLS:
        yield from (Mark.cell(x, y, "solid", tone) for x, y, _ in tree.cells())
