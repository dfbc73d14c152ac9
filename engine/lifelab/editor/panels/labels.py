"""Labels on the grid: showing them, and the Label tool, which adds, edits, moves and removes them.

They are HTML over the canvas, so that a screen reader finds them. Their places are given in units
of a power of two cells, from an anchor near the view. So the numbers stay small at any distance
from the origin, and a pan or a zoom changes only those of the list as a whole.
"""

from fractions import Fraction
from math import floor
from typing import Protocol

from lifelab import limits
from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LimitError
from lifelab.formats.script import Label, Script
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.render.view import Cell

_UNIT_PIXELS = 8192  # the least that a unit measures, and half the most
_FAR = 4  # units, beyond which a label is out of sight anyway
_FADES_AT = 8  # A label is hidden once the view is about this many times wider than its own.
_HALF = Fraction(1, 2)


class Context(Protocol):
    router: Router
    outbox: Outbox
    workspace: Workspace
    camera: Camera
    tools: Tools
    cursor: Cursor


class LabelsPanel(Panel):
    """Owns the choice of a label. One that has no text yet is not in the script."""

    name = "labels"

    def __init__(self, context: Context) -> None:
        self._context, self._workspace = context, context.workspace
        self._chosen: Label | None = None
        self._index = 0  # of the chosen label, if it has text
        self._choice = object()  # typing and moving are each one step to undo, until the next
        self._listed: tuple[object, Elements] = None, {}
        on = context.router.on
        on(protocol.LABELS_ADD, lambda _: self._choose_at(context.cursor.place))
        on(protocol.LABELS_CHOOSE, lambda event: self._choose_listed(int(event["index"])))
        on(protocol.LABELS_TEXT, lambda event: self._write(event["text"]))
        on(protocol.LABELS_DRAG, lambda event: self._drag(event["point"]))
        on(protocol.LABELS_NUDGE, lambda event: self._nudge(event["right"], event["down"]))
        on(protocol.LABELS_REMOVE, lambda _: self._remove())
        on(protocol.LABELS_DONE, lambda _: context.tools.choose("draw"))
        context.workspace.changed.connect(self._changed)

    @property
    def _script(self) -> Script:
        return self._workspace.work.script or Script(self._workspace.work.comments)

    @property
    def _is_editing(self) -> bool:
        return self._context.tools.tool == "label"

    def intercept(self, cell: Cell) -> bool:
        if self._is_editing:
            self._choose_at(cell)
        return self._is_editing

    def marks(self) -> list[Mark]:
        return [Mark.cell(*_cell(self._chosen))] if self._chosen and self._is_editing else []

    def view(self) -> Elements:
        view, chosen = self._context.camera.view, self._is_editing and self._chosen
        unit = 1 << int(_UNIT_PIXELS / view.zoom).bit_length()
        left, top = view.extent.left / unit, view.extent.top / unit
        labels, anchor = self._script.labels, (floor(left), floor(top))
        current = self._index if chosen and chosen.text else None
        key = labels, unit, anchor, view.tiling, current
        if key != self._listed[0]:
            items = [
                self._item(label, at, unit, anchor, at == current)
                for at, label in enumerate(labels)
            ]
            self._listed = key, {"#labels ul": {"items": items, "hidden": not items}}
        place = {"--left": float(left % 1), "--top": float(top % 1)} if labels else {}
        return self._listed[1] | {
            "#labels": {**place, "--unit": float(view.zoom * unit)},
            "#label-bar": {"hidden": not self._is_editing},
            "#label-text": {"hidden": not chosen},
            "#label-remove": {"hidden": not chosen},
            "#label-hint": {"hidden": bool(chosen)},
        }

    def _item(self, label: Label, index: int, unit: int, anchor: Cell, is_chosen: bool) -> Elements:
        position = self._context.camera.view.tiling.position(label.x + _HALF, label.y + _HALF)
        x, y = (
            _bounded(at / unit - start, _FAR) for at, start in zip(position, anchor, strict=True)
        )
        own_unit = label.zoom * unit  # the pixels of a unit at the label's own zoom
        return {
            "": {
                "--x": x,
                "--y": y,
                "--scale": _bounded(1 / own_unit, 1),
                "data-faded": own_unit > 2 * _FADES_AT * _UNIT_PIXELS,
            },
            "p span": {"text": label.text},
            "p .visually-hidden": {"text": _place(label)},
            "button": {
                "text": label.text,
                "data-index": str(index),
                "aria-current": is_chosen,
                "aria-description": _place(label),
            },
        }

    def _choose_at(self, cell: Cell) -> None:
        """The label that is on a cell, or else a new one."""
        labels, zoom = self._script.labels, self._context.camera.view.zoom
        there = next((at for at, label in enumerate(labels) if _cell(label) == cell), None)
        new = Label(Fraction(cell[0]), Fraction(cell[1]), min(zoom, Fraction(64)), "")
        self._choose(new if there is None else labels[there], there or 0, focus=True)

    def _choose_listed(self, index: int) -> None:
        if index < len(labels := self._script.labels):
            self._choose(labels[index], index, focus=False)
            self._context.camera.reveal(_cell(labels[index]))

    def _choose(self, label: Label, index: int, *, focus: bool) -> None:
        self._chosen, self._index, self._choice = label, index, object()
        self._context.outbox.send(protocol.LABELS_FILL({"text": label.text, "focus": focus}))

    def _write(self, text: str) -> None:
        if self._chosen:
            self._put(self._chosen._replace(text=text.strip()[: limits.LABEL_CHARACTERS]), "text")

    def _remove(self) -> None:
        if self._chosen:
            self._put(self._chosen._replace(text=""), "remove")
            self._chosen = None
            self._context.outbox.send(protocol.FOCUS({"id": "label-add"}))

    def _drag(self, point: protocol.Point) -> None:
        self._move(self._context.camera.view.cell_at(*point))

    def _nudge(self, right: int, down: int) -> None:
        camera = self._context.camera
        if self._chosen:
            stride = max(1, int(4 / camera.view.zoom))  # far enough to be seen
            cell = camera.view.tiling.stepped(_cell(self._chosen), right * stride, down * stride)
            self._move(cell)
            camera.reveal(cell)
            self._context.outbox.send(protocol.SAY({"text": _place(self._chosen)}))

    def _move(self, cell: Cell) -> None:
        if self._chosen and cell != _cell(self._chosen):
            self._put(self._chosen._replace(x=Fraction(cell[0]), y=Fraction(cell[1])), "move")

    def _put(self, label: Label, step: str) -> None:
        script, is_new = self._script, not (self._chosen and self._chosen.text)
        if is_new and label.text and (len(script.labels) >= limits.LABELS or script.is_too_long):
            raise LimitError("the script has no room for another label")
        if label.text or not is_new:
            self._index = len(script.labels) if is_new else self._index
            changed = script.with_label(self._index, label if label.text else None)
            self._workspace.annotate(changed.comments, (self._choice, step))
        self._chosen = label

    def _changed(self, change: Change) -> None:
        """Whatever else changes the script may have moved the chosen label in it."""
        if change.kind in ("open", "undo", "annotate", "amend"):
            self._chosen = None
        if change.kind == "open" and self._is_editing:
            self._context.tools.choose("draw")


def _cell(label: Label) -> Cell:
    return floor(label.x + _HALF), floor(label.y + _HALF)


def _place(label: Label) -> Message:
    x, y = map(readable, _cell(label))
    return Message("column {x}, row {y}", x=x, y=y)


def _bounded(number: Fraction, most: int) -> float:
    return float(number) if abs(number) < most else most if number > 0 else -most
