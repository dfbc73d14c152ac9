"""The cell under the pointer, which the keyboard can move too, and what is said of it."""

from collections.abc import Callable, Iterator

from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import parse_place
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.render.view import Cell, Framing, box_between, middle
from lifelab.rule.labels import state_label

_ARROW_PAN = 64  # CSS pixels


class Cursor:
    """`intercept` is offered each press on a cell, and answers True to keep it from the tool."""

    def __init__(
        self,
        workspace: Workspace,
        camera: Camera,
        selection: Selection,
        tools: Tools,
        outbox: Outbox,
        intercept: Callable[[Cell], bool],
    ) -> None:
        self._workspace, self._camera, self._selection = workspace, camera, selection
        self._tools, self._outbox, self.intercept = tools, outbox, intercept
        self.cell: Cell | None = None
        self.by_keyboard = False
        self._anchor: Cell | None = None  # where a selection by keyboard began
        workspace.changed.connect(self._changed)

    @property
    def place(self) -> Cell:
        """The cursor's cell if it is in sight, or else the one in the middle."""
        view = self._camera.view
        return self.cell if self.cell and view.shows(Box(*self.cell, 1, 1)) else view.central_cell

    def point_at(self, cell: Cell) -> None:
        self.cell, self.by_keyboard, self._anchor = cell, False, None

    def leave(self) -> None:
        if not self.by_keyboard:
            self.cell = None

    def show(self, shown: bool) -> None:
        """The grid has got or lost the keyboard's focus."""
        self.by_keyboard = shown
        if shown:
            self.cell = self.place
            if not self._selection.floating and not self._workspace.player.playing:
                self._describe(self.cell)

    def arrow(self, dx: int, dy: int, *, extend: bool = False) -> None:
        """An arrow key moves the floating cells, or the cursor, or else the view."""
        stride = max(1, int(1 / self._camera.view.zoom))  # at least a pixel
        if floating := self._selection.floating:
            step = self._camera.view.tiling.stepped
            moved = floating.centred(step(floating.central_cell, dx * stride, dy * stride))
            self._selection.transform(lambda _: moved)
            self.cell = moved.central_cell
            self._camera.reveal(self.cell)
            self._say(Message("column {x}, row {y}", x=moved.box.x, y=moved.box.y))
        elif extend or (self.by_keyboard and self._tools.tool != "pan"):
            self._move(dx * stride, dy * stride, extend)
        else:
            self._camera.pan(-dx * _ARROW_PAN, -dy * _ARROW_PAN)

    def toggle(self) -> None:
        """The keyboard's click."""
        if self._selection.floating:
            self._selection.put_down()
            return
        self.cell, self.by_keyboard = (cell := self.place), True
        if not self.intercept(cell):
            self._tools.press(cell)
        self._describe(cell)

    def select_object(self) -> None:
        """The keyboard's double click."""
        from lifelab.editor.canvas.objects import object_at  # imported lazily, for a quicker start

        self._workspace.pause()
        cells = object_at(self._workspace.pattern, self.place, self._camera.view.zoom)
        if (box := cells.bounds) is None:
            raise LifeError("there are no live cells at the cursor")
        self._selection.select_cells(cells)
        self._say_size(box)

    def go_to(self, text: str) -> None:
        """Bring a typed cell to the middle, with the cursor or the floating cells' corner on it."""
        (x, y), grid, camera = parse_place(text), self._workspace.rule.grid, self._camera
        if grid and not grid.contains(x, y):
            raise LifeError("that cell is outside the board")
        if self._selection.floating:
            self._selection.transform(lambda cells: cells.moved(x - cells.box.x, y - cells.box.y))
        if camera.following:
            camera.toggle_following()
        camera.frame(Framing(middle(Box(x, y, 1, 1)), camera.view.asked))
        self.cell, self.by_keyboard, self._anchor = (x, y), True, None

    def marks(self) -> Iterator[Mark]:
        yield from self._tools.marks(self.cell)
        if self.cell and self.by_keyboard and not self._selection.floating:
            (x, y), reach = self.cell, int(3 / self._camera.view.zoom)
            yield Mark(Box(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1))

    def _move(self, dx: int, dy: int, extend: bool) -> None:
        x, y = start = self.place
        # A selection grows along its own sides, which may slant.
        end = (x + dx, y + dy) if extend else self._camera.view.tiling.stepped(start, dx, dy)
        self.cell, self.by_keyboard = end, True
        self._camera.reveal(self.cell)
        if not extend:
            self._anchor = None
            self._describe(self.cell)
            return
        if not (self._anchor and self._selection.box):
            self._anchor = start
        self._selection.select(box_between(self._anchor, self.cell))
        if box := self._selection.box:
            self._say_size(box)

    def _say_size(self, box: Box) -> None:
        self._say(Message("{width} by {height} selected", width=box.width, height=box.height))

    def _changed(self, change: Change) -> None:
        if change.kind in ("open", "edit", "undo"):
            self._anchor = None
        if change.kind == "open":
            self.leave()  # another cell is under the pointer now

    def _describe(self, cell: Cell) -> None:
        self._say(_description(self._workspace.pattern, cell))

    def _say(self, message: Message) -> None:
        self._outbox.send(protocol.SAY({"text": message}))


def _description(pattern: Pattern, cell: Cell) -> Message:
    (x, y), rule = cell, pattern.rule
    if rule.grid and not rule.grid.contains(x, y):
        return Message("column {x}, row {y}, outside the board", x=x, y=y)
    transition, background = rule.transition, rule.background(pattern.generation)
    state = state_label(transition, pattern[cell] ^ background)
    if transition.radius > 1:  # too many neighbours to count at each key
        return Message("column {x}, row {y}, {state}", x=x, y=y, state=state)
    around, alive = [(x + dx, y + dy) for dx, dy in rule.neighbours], transition.alive
    seen = [rule.grid.seen_at(*place) for place in around] if rule.grid else around
    count = sum((pattern[place] ^ background) in alive for place in seen if place)
    neighbours = Message("1 neighbour") if count == 1 else Message("{n} neighbours", n=count)
    return Message(
        "column {x}, row {y}, {state}, {neighbours}", x=x, y=y, state=state, neighbours=neighbours
    )
