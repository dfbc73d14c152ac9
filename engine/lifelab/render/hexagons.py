r"""Regular hexagons with a corner at the top. Each row lies half a cell left of the one above.

      / \ / \ / \
     |0,0|1,0|2,0|      So a box of cells is a parallelogram, and cell (1, 1)
    / \ / \ / \ /       touches all of its eight neighbours but (2, 0) and (0, 2).
   |0,1|1,1|2,1|
  / \ / \ / \ /
 |0,2|1,2|2,2|
  \ / \ / \ /
"""

from array import array
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

from lifelab.kernels import hexagons as kernel
from lifelab.quadtree import Box, Quadtree
from lifelab.render.tiling import (
    MARGIN,
    Cell,
    Extent,
    Figure,
    Layout,
    Pair,
    Tiling,
    Viewport,
    end_of_board,
)
from lifelab.rule import Grid
from lifelab.universe import Window
from lifelab.wasm.program import Program

_PROGRAM = Program(("hexagons",))
_HALF = Fraction(1, 2)
_PITCH = Fraction(97, 112)  # half the root of 3, to 1 part in 18,000
_FLOAT_PITCH = float(_PITCH)
_SHAPED_FROM = 4  # pixels a cell: any smaller, and cells are rectangles in offset rows
_MEASURED_CELLS = 20_000  # the most that are looked at for a close extent


class Hexagons(Tiling):
    pitch = _PITCH
    shape_rendering = "geometricPrecision"

    def position(self, x: Fraction, y: Fraction) -> Pair:
        return x - (y - _HALF) / 2, y * _PITCH

    def point(self, left: Fraction, top: Fraction) -> Pair:
        y = top / _PITCH
        return left + (y - _HALF) / 2, y

    def cell_at(self, x: Fraction, y: Fraction) -> Cell:
        column, row = floor(x), floor(y)
        dx, dy = _nearest(float(x - column) - 0.5, float(y - row) - 0.5)
        return column + dx, row + dy

    def extent(self, box: Box) -> Extent:
        return _extent(2 * box.x - (box.bottom - 1), 2 * box.right - box.y, box)

    def extent_of(self, tree: Quadtree) -> Extent:
        if not tree.bounds or tree.population > _MEASURED_CELLS:
            return super().extent_of(tree)
        ends = [(2 * x - y, 2 * (x + len(states)) - y) for x, y, states in tree.spans()]
        return _extent(min(left for left, _ in ends), max(right for _, right in ends), tree.bounds)

    def cover(self, extent: Extent, bands: int = 1) -> list[Box]:
        left, top, width, height = extent
        first = floor(top / _PITCH - Fraction(1, 6))
        rows = ceil((top + height) / _PITCH + Fraction(1, 6)) - first
        boxes = []
        for y, bottom in pairwise(sorted({first + rows * i // bands for i in range(bands + 1)})):
            x, right = floor(left + Fraction(y, 2)), ceil(left + width + Fraction(bottom - 1, 2))
            boxes.append(Box(x, y, right - x, bottom - y))
        return boxes

    def crisp(self, pixels: Fraction, rounding: Callable[[Fraction], int]) -> int:
        """An even width, so that every row has its upright edges between pixels."""
        return 2 * rounding(pixels / 2) if pixels >= _SHAPED_FROM else rounding(pixels)

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        dx, dy = end[0] - start[0], end[1] - start[1]
        steps = max(abs(dx), abs(dy), abs(dx - dy))
        offsets = (_nearest(dx * i / steps, dy * i / steps) for i in range(1, steps + 1))
        return [(start[0] + x, start[1] + y) for x, y in offsets]

    def stepped(self, cell: Cell, right: int, down: int) -> Cell:
        """Straight down is a zigzag."""
        x, y = cell
        return x + right + (y + down) // 2 - y // 2, y + down

    def outline(self, x: int, y: int, columns: int, rows: int, size: float, rough: bool) -> str:
        return _path(x - y / 2 + 0.5, (y + 0.5) * _FLOAT_PITCH, columns, rows, size, rough)

    def figures(self, viewport: Viewport) -> Callable[[Box], Figure]:
        """Zoomed out, it measures in blocks, so that no number is too large for a float."""
        shrink = self.shrink(viewport.zoom)
        size = float(viewport.zoom * (1 << shrink))
        pitch, spare = size * _FLOAT_PITCH, ceil(MARGIN / size) + 2
        window = _window(viewport, shrink)
        near = Box(-spare, -spare, window.columns + 2 * spare, window.rows + 2 * spare)
        left, top = map(float, _corner(viewport, window))

        def figure(box: Box) -> Figure:
            x, y, columns, rows = _blocks(box, window).overlap(near) or (near.x, near.y, 1, 1)
            first_x, first_y = (x - y / 2 + 0.5 - left) * size, (y + 0.5 - top) * pitch
            return (
                _path(first_x, first_y, columns, rows, size, size < _SHAPED_FROM),
                first_x + (2 * columns - rows - 1) * size / 4,
                first_y + (rows - 1) * pitch / 2,
                min(columns, rows) * size,
            )

        return figure

    def layout(self, viewport: Viewport, grid: Grid | None, line_width: int) -> Layout:
        shrink = self.shrink(viewport.zoom)
        window, size = _window(viewport, shrink), viewport.zoom * (1 << shrink)
        left, top = _corner(viewport, window)
        seen = Box(window.x, window.y, window.columns << shrink, window.rows << shrink)
        x, y, width, height = grid.across(seen) if grid else seen
        right, bottom = end_of_board(x + width, shrink), end_of_board(y + height, shrink)
        on_grid = Box(x, y, right - x, bottom - y).overlap(seen)
        board = _blocks(on_grid, window) if on_grid else Box(0, 0, 0, 0)
        is_shaped = size >= _SHAPED_FROM and size % 2 == 0
        across, down = 1 / size, 1 / (size * _PITCH)
        fixed = (left + across / 2, across, top + down / 2, down)
        column, phase = divmod(round(left * size), int(size))
        whole = (board.x, board.y, board.right, board.bottom, int(size), line_width, column, phase)
        tables = array("q", [ceil(number * kernel.ONE) for number in fixed]).tobytes()
        tables += array("i", whole).tobytes() + bytes(kernel.SCRATCH_BYTES + 8 * int(size))
        return Layout(window, _PROGRAM, "paint_hexagons" if is_shaped else "paint_bricks", tables)


HEXAGONS = Hexagons()


def _nearest(x: float, y: float) -> Cell:
    """The hexagon whose centre is nearest, if centres are at whole numbers."""
    column, row = floor(x), floor(y)
    return min(
        ((column + i, row + j) for i in (0, 1) for j in (0, 1)),
        key=lambda at: (x - at[0]) ** 2 - (x - at[0]) * (y - at[1]) + (y - at[1]) ** 2,
    )


def _extent(left: int, right: int, rows: Box) -> Extent:
    """From its sides in half cells. A hexagon's corners reach a sixth into the next rows."""
    top, height = (rows.y - Fraction(1, 6)) * _PITCH, (rows.height + Fraction(1, 3)) * _PITCH
    return Extent(Fraction(left, 2), top, Fraction(right - left, 2), height)


def _window(viewport: Viewport, shrink: int) -> Window:
    """The blocks in a viewport, and a border of more that the kernels may look at."""
    size = viewport.zoom * (1 << shrink)
    rows = ceil(viewport.height / (size * _PITCH)) + 4
    columns = ceil(viewport.width / size) + rows // 2 + 6
    column, row = (floor(viewport.x) >> shrink) - 2, (floor(viewport.y) >> shrink) - 1
    return Window(column << shrink, row << shrink, columns, rows, shrink)


def _corner(viewport: Viewport, window: Window) -> Pair:
    """Where a viewport begins in a window: along the first row of blocks, and down the rows."""
    side = 1 << window.shrink
    x, y = Fraction(viewport.x - window.x, side), Fraction(viewport.y - window.y, side)
    return x - (y - _HALF) / 2, y


def _blocks(box: Box, window: Window) -> Box:
    """The blocks that hold a box, counted from a window's first."""
    x, y = (box.x - window.x) >> window.shrink, (box.y - window.y) >> window.shrink
    right = ((box.right - 1 - window.x) >> window.shrink) + 1
    bottom = ((box.bottom - 1 - window.y) >> window.shrink) + 1
    return Box(x, y, right - x, bottom - y)


def _path(x: float, y: float, columns: int, rows: int, size: float, rough: bool) -> str:
    """The outline of a box whose first cell has its centre at (x, y), or else a parallelogram."""
    pitch = size * _FLOAT_PITCH
    if rough:
        across, slant = f"{columns * size:g}", f"{-rows * size / 2:g} {rows * pitch:g}"
        return f"M{x - size / 4:g} {y - pitch / 2:g}h{across}l{slant}h-{across}z"
    top, right, corner, bottom, left = _edges(size)
    edges = top * columns + right * rows + corner + bottom * (columns - 1) + left * (rows - 1)
    return f"M{x - size / 2:g} {y - pitch / 3:g}{edges}z"


@lru_cache(maxsize=4)
def _edges(size: float) -> tuple[str, ...]:
    """The steps clockwise round a box: for each cell of a side, and for its bottom right corner."""
    half, rise = round(size / 2, 4), round(size * _FLOAT_PITCH / 3, 4)
    up_right, down_right = f"l{half:g} {-rise:g}", f"l{half:g} {rise:g}"
    up_left, down_left = f"l{-half:g} {-rise:g}", f"l{-half:g} {rise:g}"
    up, down = f"v{-2 * rise:g}", f"v{2 * rise:g}"
    return up_right + down_right, down + down_left, up_left, down_left + up_left, up + up_right
