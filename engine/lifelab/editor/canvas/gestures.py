"""Mice, pens and fingers on the canvas. Their positions are in CSS pixels."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.page.notices import Notices
from lifelab.editor.protocol import Point
from lifelab.editor.workspace.history import Snapshot
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.render.view import Cell, box_between

_FINGER_SLOP = 8  # how far a finger moves before it is a drag, and not a tap or half of a pinch
_DRAWABLE_ZOOM = 0.25
_WHEEL_DOUBLING = 240  # pixels of scrolling that double the zoom


class Drag(NamedTuple):
    """What a pressed pointer does as it moves along a path, and when it is let go."""

    move: Callable[[Sequence[Point]], None] = lambda path: None
    end: Callable[[], None] = lambda: None


class Click(NamedTuple):
    """A press that may be half of a double click. One that painted has the step that undoes it."""

    point: Point
    cell: Cell
    before: Pattern | None = None
    step: Snapshot | None = None


class Gestures:
    """Turns presses and moves into strokes, lines, marquees, drags, pans and pinches."""

    def __init__(
        self,
        workspace: Workspace,
        camera: Camera,
        selection: Selection,
        tools: Tools,
        cursor: Cursor,
        notices: Notices,
    ) -> None:
        self._workspace, self._camera, self._selection = workspace, camera, selection
        self._tools, self._cursor, self._notices = tools, cursor, notices
        self._pressed: dict[int, Point] = {}
        self._drag: Drag | None = None
        self._waiting: Point | None = None  # a finger that may yet be joined by another
        self._clicks: deque[Click] = deque(maxlen=2)
        workspace.changed.connect(self._changed)

    @property
    def active(self) -> bool:
        return bool(self._pressed)

    def down(self, id: int, point: Point, button: int, touch: bool, shift: bool = False) -> None:
        if not touch:
            self._pressed.clear()
        self._pressed[id] = point
        self._drag = self._waiting = None
        if len(self._pressed) > 1:
            self._clicks.clear()
            return
        if touch:
            self._waiting = point
        else:
            self._drag = self._begin(point, shift) if button == 0 else self._pan(point)

    def move(self, id: int, path: Sequence[Point]) -> None:
        """A pointer has moved through those points, pressed or not."""
        before = list(self._pressed.values())
        if id in self._pressed:
            self._pressed[id] = path[-1]
        if len(before) > 1:
            self._pinch(before[:2], list(self._pressed.values())[:2])
            return
        if self._waiting and dist(self._waiting, path[-1]) > _FINGER_SLOP:
            self._drag, self._waiting = self._begin(self._waiting), None
        if self._drag:
            self._drag.move(path)
            if self._clicks and dist(self._clicks[-1].point, path[-1]) > _FINGER_SLOP:
                self._clicks.clear()
        cell = self._point(path[-1])
        if self._selection.floating and not before:
            self._selection.transform(lambda cells: cells.centred(cell))

    def up(self, id: int, cancelled: bool) -> None:
        if self._pressed.pop(id, None) is None:
            return
        drag, tap = self._drag, self._waiting
        self._drag = self._waiting = None
        if not cancelled and (drag := self._begin(tap) if tap else drag):
            drag.end()

    def double_click(self) -> None:
        """The last two presses were one double click, which selects an object.

        They have toggled a cell already, and that is taken back. If they did so in empty space, or
        on two cells, they were drawing.
        """
        if len(self._clicks) < 2:
            return
        first, second = self._clicks
        self._clicks.clear()
        if first.before and first.cell != second.cell:
            return
        if self._tools.tool == "flood":  # the second press would erase what the first has filled
            self._take_back(second)
            return
        from lifelab.editor.canvas.objects import object_at  # imported lazily, for a quicker start

        pattern = first.before or self._workspace.pattern
        try:
            cells = object_at(pattern, first.cell, self._camera.view.zoom)
        except LimitError:
            self._take_back(second, first)
            raise
        if cells.bounds and (not first.before or cells.bounds.contains(*first.cell)):
            self._take_back(second, first)
            self._workspace.pause()
            self._selection.select_cells(cells)

    def _take_back(self, *clicks: Click) -> None:
        for click in clicks:
            if click.step and click.before:
                self._workspace.retract(click.step, click.before)

    def wheel(self, point: Point, pixels: float) -> None:
        self._camera.zoom(2 ** min(max(-pixels / _WHEEL_DOUBLING, -2), 2), point)
        self._point(point)

    def _changed(self, change: Change) -> None:
        if change.restored:
            self._drag = self._waiting = None
            self._clicks.clear()

    def _cell_at(self, point: Point) -> Cell:
        return self._camera.view.cell_at(*point)

    def _point(self, point: Point) -> Cell:
        self._cursor.point_at(cell := self._cell_at(point))
        return cell

    def _begin(self, point: Point, shift: bool = False) -> Drag:
        selection, tool, cell = self._selection, self._tools.tool, self._point(point)
        self._clicks.append(Click(point, cell))
        if selection.floating:
            self._clicks.clear()
            selection.transform(lambda cells: cells.centred(cell))
            return self._carry(cell)
        if tool == "pan":
            return self._pan(point)
        if self._cursor.intercept(cell):
            self._clicks.clear()
            return Drag()
        if tool == "select" and selection.box and selection.box.contains(*cell):
            selection.lift(prompt=False)
            return self._carry(cell)
        if tool == "select":
            return self._marquee(cell)
        if self._is_too_small():
            message = Message("Zoom in to draw: the cells are too small to hit.")
            self._notices.show(message, holds=self._is_too_small)
            return self._pan(point)
        if tool == "line" or self._tools.anchor or (shift and tool == "draw"):
            self._clicks.clear()
            return self._line(cell)
        return self._paint(point, cell)

    def _paint(self, point: Point, cell: Cell) -> Drag:
        workspace, drag = self._workspace, Drag()
        before, run = workspace.pattern, workspace.run
        if self._tools.tool == "flood":
            self._tools.press(cell)
        else:
            drag = self._stroke(point)
        step = workspace.history.past[-1] if workspace.run is not run else None
        self._clicks[-1] = Click(point, cell, before, step)
        return drag

    def _is_too_small(self) -> bool:
        return self._camera.view.zoom < _DRAWABLE_ZOOM

    def _stroke(self, last: Point) -> Drag:
        stroke, rule, first = object(), self._workspace.rule, self._cell_at(last)
        state = self._tools.ink(first)
        self._tools.paint([first], state, stroke)

        def move(path: Sequence[Point]) -> None:
            nonlocal last
            corners, last = [self._cell_at(point) for point in (last, *path)], path[-1]
            if not self._is_too_small() and self._workspace.rule == rule:
                line = self._camera.view.tiling.line
                cells = [cell for ends in pairwise(corners) for cell in line(*ends)]
                self._tools.paint(cells, state, stroke)

        def end() -> None:
            if self._workspace.history.continues(stroke):
                self._workspace.finish_edit()

        return Drag(move, end)

    def _line(self, last: Cell) -> Drag:
        """A drag draws a whole line. With the Line tool, so do two clicks."""
        tools = self._tools
        first = None if tools.anchor else last
        tools.begin_line(tools.anchor or last)

        def move(path: Sequence[Point]) -> None:
            nonlocal last
            last = self._cell_at(path[-1])

        def end() -> None:
            if tools.anchor and last == first and tools.tool == "line":
                tools.await_other_end()
            else:
                tools.end_line(last)

        return Drag(move, end)

    def _marquee(self, anchor: Cell) -> Drag:
        self._selection.select(None)

        def move(path: Sequence[Point]) -> None:
            corner = self._cell_at(path[-1])
            if self._selection.box or corner != anchor:
                self._selection.select(box_between(anchor, corner))

        return Drag(move)

    def _carry(self, held: Cell) -> Drag:
        def move(path: Sequence[Point]) -> None:
            nonlocal held
            (x, y), held = held, self._cell_at(path[-1])
            if self._selection.floating:
                self._selection.transform(lambda cells: cells.moved(held[0] - x, held[1] - y))

        return Drag(move, self._selection.put_down)

    def _pan(self, last: Point) -> Drag:
        def move(path: Sequence[Point]) -> None:
            nonlocal last
            (x, y), last = last, path[-1]
            self._camera.pan(last[0] - x, last[1] - y)

        return Drag(move)

    def _pinch(self, before: list[Point], after: list[Point]) -> None:
        (x, y), (new_x, new_y) = (((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in (before, after))
        self._camera.pan(new_x - x, new_y - y)
        self._camera.zoom(max(dist(*after), 1) / max(dist(*before), 1), (new_x, new_y))
