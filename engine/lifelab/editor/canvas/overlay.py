"""What is drawn over the cells: the selection, the cursor, and whatever a panel points out."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from lifelab.quadtree import Box
from lifelab.render.view import View

Shape = Literal["outline", "fill", "dot", "plus", "cross", "none", "solid", "dashed"]
Tone = Literal["accent", "born", "muted", "dead", "live", "outside"]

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
    figure = view.tiling.figures(view.viewport)
    for box, shape, tone, label in marks:
        if not box.overlap(view.box):
            continue
        outline, x, y, breadth = figure(box)
        if shape != "none":
            paths[shape, tone].append(_symbol(shape, x, y, breadth / 4) or outline)
        if label and (size := breadth * 0.55) >= 8 * unit:
            labels.append(Label(label, tone, x, y, min(size, 24 * unit)))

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


def _symbol(shape: Shape, x: float, y: float, r: float) -> str | None:
    """The path of a shape that stands in the middle of its cells, rather than round them."""
    if shape == "dot":
        return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"
    if shape == "plus":
        return f"M{x - r} {y}h{2 * r}M{x} {y - r}v{2 * r}"
    if shape == "cross":
        return f"M{x - r} {y - r}l{2 * r} {2 * r}M{x + r} {y - r}l{-2 * r} {2 * r}"
    return None
