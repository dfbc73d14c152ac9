"""Which cells the canvas shows, and how large. Exact at any distance from the origin."""

from decimal import Context
from fractions import Fraction
from functools import cached_property, reduce
from math import ceil, floor
from typing import NamedTuple

from lifelab import limits
from lifelab.quadtree import Box, Quadtree
from lifelab.render.tiling import SQUARES, Extent, Tiling, Viewport

Cell = tuple[int, int]

LARGEST_ZOOM = Fraction(128)
LARGEST_FIT = Fraction(32)
SMALLEST_ZOOM = Fraction(1, 1 << limits.COORDINATE_BITS)
FIT_SHARE = Fraction(7, 8)  # of the canvas; the rest is the margin

_BANDS = 16  # of rows, in which a slanting lattice is cut to the canvas


class CanvasSize(NamedTuple):
    """A size in device pixels, and how many of those make a CSS pixel."""

    width: int = 800
    height: int = 600
    ratio: Fraction = Fraction(1)


class Fit(NamedTuple):
    """A box to show whole, at no more than `largest` CSS pixels a cell."""

    box: Box
    largest: Fraction = LARGEST_FIT


class Framing(NamedTuple):
    """A view apart from its canvas. It has a `fit` until the user moves it."""

    centre: tuple[Fraction, Fraction]
    zoom: Fraction
    fit: Fit | None = None


class View:
    """An immutable view. Zooms and the arguments named px and py are in CSS pixels.

    From two device pixels up, a cell is a whole number of them, and so is crisp. `asked` is the
    zoom before that rounding, so that the small steps of a trackpad add up. The centre, and the
    corner (x, y), are points among the cells, so a framing means the same in any tiling.
    """

    def __init__(
        self,
        canvas: CanvasSize,
        centre: tuple[Fraction, Fraction],
        zoom: Fraction,
        fit: Fit | None = None,
        tiling: Tiling = SQUARES,
    ) -> None:
        self.canvas, self.centre, self.fit, self.tiling = canvas, centre, fit, tiling
        self.asked = min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
        pixels = self.asked * canvas.ratio
        self.scale = Fraction(tiling.crisp(pixels, round)) if pixels >= 2 else _shortened(pixels)
        self.zoom = self.scale / canvas.ratio
        across, down = tiling.position(*centre)
        self._left = round(across * self.scale - Fraction(canvas.width, 2)) / self.scale
        self._top = round(down * self.scale - Fraction(canvas.height, 2)) / self.scale
        self.x, self.y = tiling.point(self._left, self._top)

    @staticmethod
    def fitting(
        canvas: CanvasSize, box: Box, largest: Fraction = LARGEST_FIT, tiling: Tiling = SQUARES
    ) -> "View":
        _, _, width, height = tiling.extent(box)
        room = min(canvas.width / width, canvas.height / height)
        scale = min(room * FIT_SHARE, largest * canvas.ratio)
        zoom = (tiling.crisp(scale, floor) or scale) / canvas.ratio
        return View(canvas, middle(box), zoom, Fit(box, largest), tiling)

    @staticmethod
    def framed(canvas: CanvasSize, framing: Framing, tiling: Tiling = SQUARES) -> "View":
        if framing.fit:
            return View.fitting(canvas, *framing.fit, tiling)
        return View(canvas, *framing, tiling)

    @property
    def framing(self) -> Framing:
        return Framing(self.centre, self.asked, self.fit)

    @property
    def viewport(self) -> Viewport:
        width, height, _ = self.canvas
        return Viewport(self.x, self.y, self.scale, width, height, self.tiling)

    @cached_property
    def extent(self) -> Extent:
        width, height, _ = self.canvas
        return Extent(self._left, self._top, width / self.scale, height / self.scale)

    def shifted(self, right: Fraction | int, down: Fraction | int) -> "View":
        """The view moved by so many widths of a cell."""
        across, below = self.tiling.position(*self.centre)
        return self._centred_on(across + right, below + down)

    def panned(self, px: float, py: float) -> "View":
        """The view after the cells are dragged that far."""
        return self.shifted(-_exact(px) / self.zoom, -_exact(py) / self.zoom)

    def zoomed(self, factor: float, about: tuple[float, float] | None = None) -> "View":
        """The view scaled about a point of the canvas, or else about its centre."""
        zoom = _shortened(self.asked * Fraction(factor))
        scaled = View(self.canvas, self.centre, zoom, None, self.tiling)
        if about is None or scaled.scale == self.scale:
            return scaled
        (x, y), (moved_x, moved_y) = self._position_at(*about), scaled._position_at(*about)
        left, top, width, height = scaled.extent
        return scaled._centred_on(left + x - moved_x + width / 2, top + y - moved_y + height / 2)

    def revealing(self, cell: Cell) -> "View":
        """The view moved just far enough to show a cell, and the one beyond it."""
        left, top, width, height = self.extent
        x, y = self.tiling.position(*middle(Box(*cell, 1, 1)))

        def overshoot(offset: Fraction, length: Fraction) -> int:
            margin = min(Fraction(3, 2), (length - 1) / 2)
            return min(floor(offset - margin), 0) + max(ceil(offset + margin - length), 0)

        dx, dy = overshoot(x - left, width), overshoot(y - top, height)
        return self.shifted(dx, dy) if dx or dy else self

    def point_at(self, px: float, py: float) -> tuple[Fraction, Fraction]:
        return self.tiling.point(*self._position_at(px, py))

    def cell_at(self, px: float, py: float) -> Cell:
        return self.tiling.cell_at(*self.point_at(px, py))

    @property
    def central_cell(self) -> Cell:
        return self.tiling.cell_at(*self.centre)

    @cached_property
    def box(self) -> Box:
        """Every cell that shows, whole or in part. With hexagons, two of its corners do not."""
        return self.tiling.cover(self.extent)[0]

    def shows(self, box: Box) -> bool:
        """Whether every cell of a box shows, at least in part."""
        left, top, width, height = self.extent
        spare = 1 - Fraction(1, 256)
        wider = Extent(left - spare, top - spare, width + 2 * spare, height + 2 * spare)
        return wider.holds(self.tiling.extent(box))

    def crop(self, tree: Quadtree) -> Quadtree:
        """The cells that show, and with hexagons a few beside them."""
        return reduce(Quadtree.union, map(tree.crop, self.tiling.cover(self.extent, _BANDS)))

    @cached_property
    def text(self) -> str:
        """The cell at the top left corner and the zoom, as three decimal numbers."""
        zoom = Context(prec=17).divide(self.zoom.numerator, self.zoom.denominator)
        return f"{_decimal(self.x)} {_decimal(self.y)} {zoom:g}"

    def _position_at(self, px: float, py: float) -> tuple[Fraction, Fraction]:
        return self._left + _exact(px) / self.zoom, self._top + _exact(py) / self.zoom

    def _centred_on(self, across: Fraction, down: Fraction) -> "View":
        return View(self.canvas, self.tiling.point(across, down), self.asked, None, self.tiling)


def middle(box: Box) -> tuple[Fraction, Fraction]:
    return box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2)


def grown(box: Box, margin: int) -> Box:
    return Box(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


def box_between(first: Cell, second: Cell) -> Box:
    (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
    return Box(left, top, right - left + 1, bottom - top + 1)


def _exact(pixels: float) -> Fraction:
    return Fraction(round(pixels * 256), 256)


def _shortened(zoom: Fraction) -> Fraction:
    """A zoom to 20 binary digits, so that a long series of them stays a small fraction."""
    if zoom.numerator < 1 << 21:
        return zoom
    unit = Fraction(2) ** (zoom.numerator.bit_length() - zoom.denominator.bit_length() - 20)
    return round(zoom / unit) * unit


def _decimal(number: Fraction) -> str:
    whole, part = divmod(round(abs(number) * 10**6), 10**6)
    return f"{'-' * (number < 0)}{whole}.{part:06}".rstrip("0").rstrip(".")
