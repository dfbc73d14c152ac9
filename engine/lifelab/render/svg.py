"""Cells as SVG shapes: what a viewport shows, alone or beside others in a strip."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from lifelab.quadtree import Box
from lifelab.regex import regex
from lifelab.render.style import Style
from lifelab.render.tiling import Tiling, Viewport, end_of_board
from lifelab.rule import Grid
from lifelab.universe import Universe, Window

SHAPED_FROM = 4  # pixels a cell: any smaller, and a hexagon is drawn as a parallelogram

_STRIP_WIDTH = 1600  # pixels, past which a strip goes on in another row
_GAP, _CAPTION = 12, 14  # pixels
_LINE_HEIGHT, _BASELINE = 1.25, 0.35  # ems; the baseline is that far under the middle of a line
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_NOT_XML = regex(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Text(NamedTuple):
    """Lines of text round a point. All is in pixels."""

    text: str
    x: float
    y: float
    size: float


class Paths(defaultdict[int, list[str]]):
    """The outlines of each state's cells, a run of cells at a time."""

    def __init__(self, tiling: Tiling, *, rough: bool) -> None:
        super().__init__(list)
        self._tiling, self._rough = tiling, rough

    def add_box(self, state: int, box: Box) -> None:
        self[state].append(self._tiling.outline(*box, 1, self._rough))

    def add_row(self, x: int, y: int, states: bytes) -> None:
        for run in re.finditer(rb"(?s)([^\0])\1*", states):
            self.add_box(run[0][0], Box(x + run.start(), y, len(run[0]), 1))

    def markup(self, colours: Sequence[int]) -> str:
        return "".join(
            f'<path fill="#{colours[state]:06x}" d="{"".join(path)}"/>'
            for state, path in self.items()
        )


def cells(universe: Universe, viewport: Viewport, style: Style) -> Generator[None, None, str]:
    """An `svg` element of the viewport's size, made a row at a time.

    Its unit is a cell or, as on the screen, a block of them where a cell is less than a pixel.
    """
    rule, tiling = universe.rule, viewport.tiling
    window = tiling.layout(viewport, rule.grid, 0).window
    data, side = universe.sample(window), 1 << window.shrink
    size = viewport.zoom * side
    left, top = tiling.position((viewport.x - window.x) / side, (viewport.y - window.y) / side)
    width, height = viewport.width / size, viewport.height / size

    paths = Paths(tiling, rough=size < SHAPED_FROM)
    if rule.grid and (board := _board(rule.grid, window)):
        paths.add_box(0, board)
    for y, start in enumerate(range(0, len(data), window.columns)):
        paths.add_row(0, y, data[start : start + window.columns])
        yield
    lines = _lines(tiling, window, rule.grid, style.lines, size) if style.line_width else ""
    frame = " ".join(f"{float(number):.4f}" for number in (left, top, width, height))
    return (
        f'<svg width="{viewport.width}" height="{viewport.height}" viewBox="{frame}" '
        f'shape-rendering="{tiling.shape_rendering}">'
        f'<rect x="{floor(left)}" y="{floor(top)}" width="{ceil(width) + 1}" '
        f'height="{ceil(height) + 1}" fill="#{style.outside if rule.grid else style.dead:06x}"/>'
        f"{paths.markup(style.colours(rule.transition))}{lines}</svg>"
    )


def document(
    width: int, height: int, title: str, body: str, texts: Iterable[Text], style: Style
) -> str:
    """A file. The texts have a halo of the dead colour, so that they can be read over cells."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">\n<title>{_escaped(title)}</title>\n{body}\n'
        f'<g font-family="system-ui, sans-serif" text-anchor="middle" fill="#{style.live:06x}" '
        f'stroke="#{style.dead:06x}" stroke-width="4" stroke-linejoin="round" '
        f'paint-order="stroke">{"".join(map(_text, texts))}</g>\n</svg>\n'
    )


def strip(pictures: Sequence[tuple[str, str]], size: Viewport, title: str, style: Style) -> str:
    """A file of pictures of one size, in reading order, each over its caption."""
    longest = ceil(0.6 * _CAPTION * max(len(caption) for _, caption in pictures))
    across, down = max(size.width, longest) + _GAP, size.height + 2 * _CAPTION + _GAP
    rows = ceil(len(pictures) / max(1, _STRIP_WIDTH // across))
    columns = ceil(len(pictures) / rows)
    width, height = columns * across + _GAP, rows * down + _GAP
    parts, captions = [f'<rect width="{width}" height="{height}" fill="#{style.dead:06x}"/>'], []
    for at, (picture, caption) in enumerate(pictures):
        row, column = divmod(at, columns)
        x, y = column * across + (across + _GAP - size.width) // 2, row * down + _GAP
        parts.append(
            f'<g transform="translate({x} {y})">{picture}<rect width="{size.width}" '
            f'height="{size.height}" fill="none" stroke="#{style.outside:06x}"/></g>'
        )
        captions.append(Text(caption, x + size.width / 2, y + size.height + _CAPTION, _CAPTION))
    return document(width, height, title, "\n".join(parts), captions, style)


def _board(grid: Grid, window: Window) -> Box | None:
    """The blocks of a window that are on the board."""
    shrink, blocks = window.shrink, Box(0, 0, window.columns, window.rows)
    board = grid.across(Box(window.x, window.y, window.columns << shrink, window.rows << shrink))
    x, y = (board.x - window.x) >> shrink, (board.y - window.y) >> shrink
    right = (end_of_board(board.right, shrink) - window.x) >> shrink
    bottom = (end_of_board(board.bottom, shrink) - window.y) >> shrink
    return Box(x, y, right - x, bottom - y).overlap(blocks)


def _lines(tiling: Tiling, window: Window, grid: Grid | None, colour: int, size: Fraction) -> str:
    """Every cell's outline, as the outlines of the rows and of the columns."""
    box = _board(grid, window) if grid else Box(0, 0, window.columns, window.rows)
    if box is None:
        return ""
    rows = (Box(box.x, y, box.width, 1) for y in range(box.y, box.bottom))
    columns = (Box(x, box.y, 1, box.height) for x in range(box.x, box.right))
    path = "".join(tiling.outline(*each, 1, False) for each in (*rows, *columns))
    pixel = 1 / float(size)
    return f'<path fill="none" stroke="#{colour:06x}" stroke-width="{pixel:.4f}" d="{path}"/>'


def _text(text: Text) -> str:
    lines, size = text.text.split("\n"), text.size
    first = text.y + size * (_BASELINE - _LINE_HEIGHT * (len(lines) - 1) / 2)
    return "".join(
        f'<text x="{text.x:.1f}" y="{first + row * size * _LINE_HEIGHT:.1f}" '
        f'font-size="{size:.1f}">{_escaped(line)}</text>'
        for row, line in enumerate(lines)
    )


def _escaped(text: str) -> str:
    return _NOT_XML.sub("", text).translate(_ESCAPES)
