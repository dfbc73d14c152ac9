"""How a lattice is drawn: all that the screen, the pictures and the camera know of a cell's shape.

A *point* is a place among the cells: cell (x, y) has its centre at (x + 1/2, y + 1/2). A *position*
is a place in the picture, in widths of a cell. With squares, the two are the same.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from lifelab.kernels import paint
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Grid, Rule
from lifelab.rule.lattice import SQUARE
from lifelab.universe import Window
from lifelab.wasm.program import Program

Cell = tuple[int, int]
Pair = tuple[Fraction, Fraction]
Figure = tuple[str, float, float, float]  # an SVG path, the x and y of its middle, and its breadth

PAINT = Program(("paint",))
MARGIN = 16  # pixels outside the canvas, where a figure is cut off
MAJOR_EVERY = 10  # cells from one stronger grid line to the next

_PRECISION = 48  # bits after the point, in a pixel's place on the map


class Extent(NamedTuple):
    """A rectangle of the picture."""

    left: Fraction
    top: Fraction
    width: Fraction
    height: Fraction

    def holds(self, other: "Extent") -> bool:
        return self.joined(other) == self

    def joined(self, other: "Extent") -> "Extent":
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Extent(left, top, right - left, bottom - top)


class Layout(NamedTuple):
    """The blocks that a viewport shows, and the kernel that paints them, with its tables."""

    window: Window
    program: Program
    kernel: str
    tables: bytes


class Tiling(ABC):
    pitch = Fraction(1)  # from one row to the next
    shape_rendering = "crispEdges"  # for SVG

    @abstractmethod
    def position(self, x: Fraction, y: Fraction) -> Pair:
        """Where a point is drawn."""

    @abstractmethod
    def point(self, left: Fraction, top: Fraction) -> Pair:
        """The point that is drawn at a position."""

    @abstractmethod
    def cell_at(self, x: Fraction, y: Fraction) -> Cell: ...

    @abstractmethod
    def extent(self, box: Box) -> Extent:
        """The least rectangle around a box of cells."""

    def extent_of(self, tree: Quadtree) -> Extent:
        """A rectangle around the live cells."""
        return self.extent(tree.bounds or Box(0, 0, 1, 1))

    @abstractmethod
    def cover(self, extent: Extent, bands: int = 1) -> list[Box]:
        """Boxes that hold every cell in a rectangle. With more of them, they hold fewer others."""

    @abstractmethod
    def crisp(self, pixels: Fraction, rounding: Callable[[Fraction], int]) -> int:
        """A width in pixels near the given one, at which all cells are drawn alike."""

    @abstractmethod
    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """The cells after `start`, up to `end`, each touching the one before."""

    @abstractmethod
    def stepped(self, cell: Cell, right: int, down: int) -> Cell:
        """The cell that lies so many to the right, and so many rows straight down."""

    @abstractmethod
    def outline(self, x: int, y: int, columns: int, rows: int, size: float, rough: bool) -> str:
        """An SVG path round a box near the origin, of cells `size` wide. If rough, simpler."""

    @abstractmethod
    def figures(self, viewport: "Viewport") -> Callable[[Box], Figure]:
        """A function from a box to its figure in pixels, cut off a little out of sight."""

    @abstractmethod
    def layout(self, viewport: "Viewport", grid: Grid | None, line_width: int) -> Layout: ...

    def shrink(self, zoom: Fraction) -> int:
        """Blocks of 2^shrink cells a side are the least that are each sure of a pixel."""
        return (ceil(1 / (zoom * self.pitch)) - 1).bit_length()


class Squares(Tiling):
    def position(self, x: Fraction, y: Fraction) -> Pair:
        return x, y

    def point(self, left: Fraction, top: Fraction) -> Pair:
        return left, top

    def cell_at(self, x: Fraction, y: Fraction) -> Cell:
        return floor(x), floor(y)

    def extent(self, box: Box) -> Extent:
        return Extent(*map(Fraction, box))

    def cover(self, extent: Extent, bands: int = 1) -> list[Box]:
        left, top, width, height = extent
        x, y = floor(left), floor(top)
        return [Box(x, y, ceil(left + width) - x, ceil(top + height) - y)]

    def crisp(self, pixels: Fraction, rounding: Callable[[Fraction], int]) -> int:
        return rounding(pixels)

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        dx, dy = end[0] - start[0], end[1] - start[1]
        steps = max(abs(dx), abs(dy))
        return [
            (
                start[0] + (2 * i * dx + steps) // (2 * steps),
                start[1] + (2 * i * dy + steps) // (2 * steps),
            )
            for i in range(1, steps + 1)
        ]

    def stepped(self, cell: Cell, right: int, down: int) -> Cell:
        return cell[0] + right, cell[1] + down

    def outline(self, x: int, y: int, columns: int, rows: int, size: float, rough: bool) -> str:
        return f"M{x} {y}{_rectangle(columns * size, rows * size)}"

    def figures(self, viewport: "Viewport") -> Callable[[Box], Figure]:
        scale, divisor = viewport.zoom.as_integer_ratio()
        left, top = int(viewport.x * viewport.zoom), int(viewport.y * viewport.zoom)

        def pixels(start: int, end: int, origin: int, size: int) -> tuple[int, int]:
            near = min(max(start * scale // divisor - origin, -MARGIN), size + MARGIN)
            far = min(max(end * scale // divisor - origin, -MARGIN), size + MARGIN)
            return near, max(far - near, 1)

        def figure(box: Box) -> Figure:
            x, width = pixels(box.x, box.right, left, viewport.width)
            y, height = pixels(box.y, box.bottom, top, viewport.height)
            path = f"M{x} {y}h{width}v{height}h{-width}z"
            return path, x + width / 2, y + height / 2, min(width, height)

        return figure

    def layout(self, viewport: "Viewport", grid: Grid | None, line_width: int) -> Layout:
        x, y, zoom, width, height, _ = viewport
        shrink = self.shrink(zoom)
        seen = Box(floor(x), floor(y), ceil(width / zoom) + 2, ceil(height / zoom) + 2)
        board = grid.across(seen) if grid else seen
        left, columns, across = _axis(x, zoom, shrink, width, board.x, board.right, line_width)
        top, rows, down = _axis(y, zoom, shrink, height, board.y, board.bottom, line_width)
        return Layout(Window(left, top, columns, rows, shrink), PAINT, "paint", across + down)


SQUARES = Squares()


class Viewport(NamedTuple):
    """Width x height pixels, at `zoom` pixels a cell, whose top left corner is the point (x, y)."""

    x: Fraction
    y: Fraction
    zoom: Fraction
    width: int
    height: int
    tiling: Tiling = SQUARES


def tiling_of(rule: Rule) -> Tiling:
    if rule.transition.lattice == SQUARE:
        return SQUARES
    from lifelab.render.hexagons import HEXAGONS  # imported lazily, for a quicker start

    return HEXAGONS


@lru_cache(maxsize=64)
def _rectangle(width: float, height: float) -> str:
    return f"h{width:g}v{height:g}h{-width:g}z"


def end_of_board(end: int, shrink: int) -> int:
    """Past the last block that may hold a board's cells, however a universe aligns its blocks."""
    return (-((1 - end) >> shrink) + 1) << shrink


@lru_cache(maxsize=4)
def _axis(
    start: Fraction, zoom: Fraction, shrink: int, pixels: int, low: int, high: int, line_width: int
) -> tuple[int, int, bytes]:
    """The first cell on the map, the map's length, and each pixel's place on it.

    A pixel shows what is at its centre. Cells from `low` up to `high` are on the grid.
    """
    first = floor(start) >> shrink
    step = ceil(2**_PRECISION / (zoom * 2**shrink))
    origin = ceil((Fraction(start) / 2**shrink - first) * 2**_PRECISION) + step // 2
    centres = range(origin - line_width * step, origin + pixels * step, step)
    blocks = [centre >> _PRECISION for centre in centres]
    places = blocks[line_width:]
    length = places[-1] + 1 if places else 0
    if line_width:
        major = -first % MAJOR_EVERY
        places = [
            at if at == last else paint.MAJOR_LINE if at % MAJOR_EVERY == major else paint.LINE
            for last, at in zip(blocks, places, strict=False)
        ]
    on_grid = range((low >> shrink) - first, (end_of_board(high, shrink) >> shrink) - first)
    if 0 not in on_grid or length - 1 not in on_grid:
        pairs = zip(places, blocks[line_width:], strict=True)
        places = [at if block in on_grid else paint.OUTSIDE for at, block in pairs]
    return first << shrink, length, array("i", places).tobytes()
