"""Mice, pens and fingers on the canvas. Their positions are in CSS pixels."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from lifelab.editor import selection
from lifelab.editor.view import Cell, box_between
from lifelab.messages import Message

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

Point = tuple[float, float]

_FINGER_SLOP = 8  # how far a finger moves before it is a drag, and not a tap or half of a pinch
_DRAWABLE_ZOOM = 0.25
_WHEEL_DOUBLING = 240  # pixels of scrolling that double the zoom


class Drag(NamedTuple):
    """What a pressed pointer does as it moves along a path, and when it is let go."""

    move: Callable[[Sequence[Point]], None] = lambda path: None
    end: Callable[[], None] = lambda: None


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start`, up to `end`, each touching the one before."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    return [
        (
            start[0] + (2 * i * dx + steps) // (2 * steps),
            start[1] + (2 * i * dy + steps) // (2 * steps),
        )
        for i in range(1, steps + 1)
    ]


class Gestures:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self._pressed: dict[int, Point] = {}
        self._drag: Drag | None = None
        self._waiting: Point | None = None  # a finger that may yet be joined by another

    @property
    def active(self) -> bool:
        return bool(self._pressed)

    def down(self, id: int, point: Point, *, button: int = 0, touch: bool = False) -> None:
        if not touch:
            self._pressed.clear()
        self._pressed[id] = point
        self._drag = self._waiting = None
        self._editor.hand.by_keyboard = False
        if len(self._pressed) > 1:
            return
        if touch:
            self._waiting = point
        else:
            self._drag = self._begin(point) if button == 0 else self._pan(point)

    def move(self, id: int, path: Sequence[Point]) -> None:
        """A pointer has moved through those points, pressed or not."""
        editor, before = self._editor, list(self._pressed.values())
        if id in self._pressed:
            self._pressed[id] = path[-1]
        if len(before) > 1:
            self._pinch(before[:2], list(self._pressed.values())[:2])
            return
        if self._waiting and dist(self._waiting, path[-1]) > _FINGER_SLOP:
            self._drag, self._waiting = self._begin(self._waiting), None
        if self._drag:
            self._drag.move(path)
        self._point(path[-1])
        if editor.hand.piece and editor.hand.pointer and not before:
            editor.hand.piece = editor.hand.piece.centred(editor.hand.pointer)

    def up(self, id: int, *, cancelled: bool = False) -> None:
        if self._pressed.pop(id, None) is None:
            return
        drag, tap = self._drag, self._waiting
        self._drag = self._waiting = None
        if not cancelled and (drag := self._begin(tap) if tap else drag):
            drag.end()

    def leave(self) -> None:
        if not self._editor.hand.by_keyboard:
            self._editor.hand.pointer = None

    def wheel(self, point: Point, pixels: float) -> None:
        doublings = min(max(-pixels / _WHEEL_DOUBLING, -2), 2)
        self._editor.view = self._editor.view.zoomed(2**doublings, point)
        self._point(point)

    def _point(self, point: Point) -> Cell:
        hand = self._editor.hand
        hand.pointer, hand.by_keyboard = self._editor.view.cell_at(*point), False
        return hand.pointer

    def _begin(self, point: Point) -> Drag:
        editor, hand, cell = self._editor, self._editor.hand, self._point(point)
        if hand.piece:
            hand.piece = hand.piece.centred(cell)
            return self._carry(cell)
        if hand.tool == "pan":
            return self._pan(point)
        if editor.panel_takes(cell):
            return Drag()
        if hand.tool == "select" and editor.selection and editor.selection.contains(*cell):
            editor.pause()
            hand.piece = selection.selected(editor)
            return self._carry(cell)
        if hand.tool == "select":
            return self._marquee(cell)
        if editor.view.zoom < _DRAWABLE_ZOOM:
            editor.notify(Message("Zoom in to draw: the cells are too small to hit."))
            return self._pan(point)
        return self._stroke(point)

    def _stroke(self, last: Point) -> Drag:
        editor, stroke = self._editor, object()
        first = editor.view.cell_at(*last)
        state = editor.hand.ink(first)
        editor.hand.paint([first], state, stroke)

        def move(path: Sequence[Point]) -> None:
            nonlocal last
            corners, last = [editor.view.cell_at(*point) for point in (last, *path)], path[-1]
            if editor.view.zoom >= _DRAWABLE_ZOOM:
                cells = [cell for ends in pairwise(corners) for cell in line(*ends)]
                editor.hand.paint(cells, state, stroke)

        return Drag(move)

    def _marquee(self, anchor: Cell) -> Drag:
        editor = self._editor
        editor.selection = None

        def move(path: Sequence[Point]) -> None:
            corner = editor.view.cell_at(*path[-1])
            if editor.selection or corner != anchor:
                editor.selection = selection.on_board(editor, box_between(anchor, corner))

        return Drag(move)

    def _carry(self, held: Cell) -> Drag:
        hand = self._editor.hand

        def move(path: Sequence[Point]) -> None:
            nonlocal held
            (x, y), held = held, self._editor.view.cell_at(*path[-1])
            hand.piece = hand.piece and hand.piece.moved(held[0] - x, held[1] - y)

        return Drag(move, hand.put_down)

    def _pan(self, last: Point) -> Drag:
        editor = self._editor

        def move(path: Sequence[Point]) -> None:
            nonlocal last
            (x, y), last = last, path[-1]
            editor.view, editor.following = editor.view.panned(last[0] - x, last[1] - y), False

        return Drag(move)

    def _pinch(self, before: list[Point], after: list[Point]) -> None:
        (x, y), (new_x, new_y) = (((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in (before, after))
        view = self._editor.view.panned(new_x - x, new_y - y)
        self._editor.view = view.zoomed(
            max(dist(*after), 1) / max(dist(*before), 1), (new_x, new_y)
        )
        self._editor.following = False
