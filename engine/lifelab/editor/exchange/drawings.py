"""SVG files of the view, and of a strip of generations."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce
from textwrap import fill
from typing import TYPE_CHECKING

from lifelab.analysis.lab import Job, advance
from lifelab.editor.exchange.recording import lined
from lifelab.errors import LifeError
from lifelab.numerals import readable
from lifelab.pattern import Pattern
from lifelab.render import svg
from lifelab.render.pictures import viewport_of
from lifelab.render.style import Style
from lifelab.render.tiling import Extent
from lifelab.render.view import View
from lifelab.universe import Universe, open_universe

if TYPE_CHECKING:
    from lifelab.formats.script import Label

_PICTURE_SIDE = 384  # pixels, the most for one generation of a strip

# As the page shows a label: its size in pixels, its longest line, and how far out it fades.
_LEAST_TEXT, _OWN_TEXT, _LARGEST_TEXT = 11, 16, 24
_LINE_CHARACTERS = 40
_FADES_AT = 8


def of_view(
    universe: Universe, view: View, style: Style, title: str, labels: Iterable["Label"]
) -> Job[str]:
    """At the size of the canvas in CSS pixels."""
    width, height = (max(1, round(side / view.canvas.ratio)) for side in view.canvas[:2])
    viewport = view.viewport._replace(zoom=view.zoom, width=width, height=height)
    body = yield from svg.cells(universe, viewport, style)
    return svg.document(width, height, title, body, _texts(labels, view), style)


def of_strip(
    pattern: Pattern,
    view: View,
    style: Style,
    title: str,
    *,
    count: int,
    step: int,
    follows: bool,
    ceiling: int,
) -> Job[str]:
    """`count` generations, `step` apart, all cut to one box.

    The box holds what the view would show of them, which is everything if it follows.
    """
    tiling, board = view.tiling, pattern.rule.grid and pattern.rule.grid.box
    with open_universe(pattern.rule, ceiling) as universe:
        universe.load(pattern.tree, pattern.generation)
        extents = []
        for at in range(count):
            yield from advance(universe, step if at else 0)
            seen = universe.tree() if follows else view.crop(universe.tree())
            extents += [tiling.extent_of(seen)] if seen.bounds else []
        if board and view.shows(board):
            extent = tiling.extent(board)
        elif extents:
            left, top, width, height = reduce(Extent.joined, extents)
            extent = Extent(left - 1, top - 1, width + 2, height + 2)
        else:
            raise LifeError("there are no cells in view to make a strip of")

        viewport, pictures = viewport_of(extent, tiling, _PICTURE_SIDE), []
        universe.load(pattern.tree, pattern.generation)
        for at in range(count):
            yield from advance(universe, step if at else 0)
            picture = yield from svg.cells(universe, viewport, lined(style, viewport))
            pictures.append((picture, readable(universe.generation)))
    return svg.strip(pictures, viewport, title, style)


def _texts(labels: Iterable["Label"], view: View) -> Iterator[svg.Text]:
    left, top, width, height = view.extent
    for label in labels:
        x, y = view.tiling.position(label.x + Fraction(1, 2), label.y + Fraction(1, 2))
        is_near = -width < x - left < 2 * width and -height < y - top < 2 * height
        if is_near and label.zoom <= _FADES_AT * view.zoom:
            text = "\n".join(fill(line, _LINE_CHARACTERS) for line in label.text.split("\n"))
            size = float(_OWN_TEXT * view.zoom / label.zoom)
            place = float((x - left) * view.zoom), float((y - top) * view.zoom)
            yield svg.Text(text, *place, min(max(size, _LEAST_TEXT), _LARGEST_TEXT))
