"""What is drawn over the cells: the selection, the cursor, and whatever a panel points out."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from lifelab.quadtree import Box
from lifelab.render.view import View

Shape = Literal["outline", "fill", "dot", "plus", "cross", "none", "solid", "dashed"]
Tone = Literal["accent", "born", "muted", "dead", "live"]

_FILLED = {"fill": 0.18, "dot": 1.0, "solid": 0.85}  # their opacity; other shapes are lines


class Mark(NamedTuple):
    box: Box
    shape: Shape = "outline"
    tone: Tone = "accent"
    label: str = ""

    @staticmethod
    def cell(
        x: int, y: int, shape: Shape = "outline", tone: Tone = "accent", label: str = ""
    ) -> "Mark":
        return Mark(Box(x, y, 1, 1), shape, tone, label)


class Layer(NamedTuple):
    """All the marks of one shape and tone, as an SVG path in device pixels."""

    path: str
    tone: Tone
    opacity: float
    line_width: float  # 0 for a filled shape
    dash: float


class Label(NamedTuple):
    text: str
    tone: Tone
    x: float
    y: float
    size: float


def overlay(marks: Iterable[Mark], view: View) -> tuple[list[Layer], list[Label]]:
    """Turn marks into a few paths, since each call to the canvas costs more than a long string."""
    paths: defaultdict[tuple[Shape, Tone], list[str]] = defaultdict(list)
    labels, unit = [], float(view.canvas.ratio)
    scale, divisor = view.scale.as_integer_ratio()
    left, top = int(view.x * view.scale), int(view.y * view.scale)

    def pixels(start: int, end: int, origin: int, size: int) -> tuple[int, int]:
        """An interval of cells in pixels, at least one long, and cut off a little out of sight."""
        near = min(max(start * scale // divisor - origin, -16), size + 16)
        far = min(max(end * scale // divisor - origin, -16), size + 16)
        return near, max(far - near, 1)

    for box, shape, tone, label in marks:
        if not box.overlap(view.box):
            continue
        x, width = pixels(box.x, box.right, left, view.canvas.width)
        y, height = pixels(box.y, box.bottom, top, view.canvas.height)
        if shape != "none":
            paths[shape, tone].append(_path(shape, x, y, width, height))
        if label and (size := min(width, height) * 0.55) >= 8 * unit:
            labels.append(Label(label, tone, x + width / 2, y + height / 2, min(size, 24 * unit)))

    line = round(unit * (2 if view.zoom >= 8 else 1))
    return [
        Layer(
            "".join(parts),
            tone,
            _FILLED.get(shape, 1),
            0 if shape in _FILLED else max(line, 1),
            5 * unit * (shape == "dashed"),
        )
        for (shape, tone), parts in paths.items()
    ], labels


def _path(shape: Shape, x: int, y: int, width: int, height: int) -> str:
    if shape not in ("dot", "plus", "cross"):
        return f"M{x} {y}h{width}v{height}h{-width}z"
    cx, cy, r = x + width / 2, y + height / 2, min(width, height) / 4
    if shape == "dot":
        return f"M{cx - r} {cy}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"
    if shape == "plus":
        return f"M{cx - r} {cy}h{2 * r}M{cx} {cy - r}v{2 * r}"
    return f"M{cx - r} {cy - r}l{2 * r} {2 * r}M{cx + r} {cy - r}l{-2 * r} {2 * r}"
