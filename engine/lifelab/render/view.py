"""Which cells the canvas shows, and how large. Exact at any distance from the origin."""

from decimal import Context
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple

from lifelab import limits
from lifelab.quadtree import Box
from lifelab.render.screen import Viewport

Cell = tuple[int, int]

LARGEST_ZOOM = Fraction(128)
LARGEST_FIT = Fraction(32)
SMALLEST_ZOOM = Fraction(1, 1 << limits.COORDINATE_BITS)
FIT_SHARE = Fraction(7, 8)  # of the canvas; the rest is the margin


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
    zoom before that rounding, so that the small steps of a trackpad add up.
    """

    def __init__(
        self,
        canvas: CanvasSize,
        centre: tuple[Fraction, Fraction],
        zoom: Fraction,
        fit: Fit | None = None,
    ) -> None:
        self.canvas, self.centre, self.fit = canvas, centre, fit
        self.asked = min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
        pixels = self.asked * canvas.ratio
        self.scale = Fraction(round(pixels)) if pixels >= 2 else _shortened(pixels)
        self.zoom = self.scale / canvas.ratio
        self.x = round(centre[0] * self.scale - Fraction(canvas.width, 2)) / self.scale
        self.y = round(centre[1] * self.scale - Fraction(canvas.height, 2)) / self.scale

    @staticmethod
    def fitting(canvas: CanvasSize, box: Box, largest: Fraction = LARGEST_FIT) -> "View":
        room = min(Fraction(canvas.width, box.width), Fraction(canvas.height, box.height))
        scale = min(room * FIT_SHARE, largest * canvas.ratio)
        zoom = (floor(scale) or scale) / canvas.ratio
        return View(canvas, middle(box), zoom, Fit(box, largest))

    @staticmethod
    def framed(canvas: CanvasSize, framing: Framing) -> "View":
        return View.fitting(canvas, *framing.fit) if framing.fit else View(canvas, *framing)

    @property
    def framing(self) -> Framing:
        return Framing(self.centre, self.asked, self.fit)

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.x, self.y, self.scale, self.canvas.width, self.canvas.height)

    def centred(self, centre: tuple[Fraction, Fraction]) -> "View":
        return View(self.canvas, centre, self.asked)

    def panned(self, px: float, py: float) -> "View":
        """The view after the cells are dragged that far."""
        x, y = self.centre
        return self.centred((x - _exact(px) / self.zoom, y - _exact(py) / self.zoom))

    def zoomed(self, factor: float, about: tuple[float, float] | None = None) -> "View":
        """The view scaled about a point of the canvas, or else about its centre."""
        scaled = View(self.canvas, self.centre, _shortened(self.asked * Fraction(factor)))
        if about is None or scaled.scale == self.scale:
            return scaled
        (x, y), (moved_x, moved_y) = self.point_at(*about), scaled.point_at(*about)
        corner_x, corner_y = scaled.x + x - moved_x, scaled.y + y - moved_y
        width, height, _ = self.canvas
        return scaled.centred(
            (corner_x + width / scaled.scale / 2, corner_y + height / scaled.scale / 2)
        )

    def revealing(self, cell: Cell) -> "View":
        """The view moved just far enough to show a cell, and the one beyond it."""
        left, top, width, height = self.box

        def overshoot(offset: int, length: int) -> int:
            margin = min(2, (length - 1) // 2)
            return min(offset - margin, 0) + max(offset + margin + 1 - length, 0)

        dx, dy = overshoot(cell[0] - left, width), overshoot(cell[1] - top, height)
        return self.centred((self.centre[0] + dx, self.centre[1] + dy)) if dx or dy else self

    def point_at(self, px: float, py: float) -> tuple[Fraction, Fraction]:
        return self.x + _exact(px) / self.zoom, self.y + _exact(py) / self.zoom

    def cell_at(self, px: float, py: float) -> Cell:
        x, y = self.point_at(px, py)
        return floor(x), floor(y)

    @property
    def central_cell(self) -> Cell:
        return floor(self.centre[0]), floor(self.centre[1])

    @cached_property
    def box(self) -> Box:
        """Every cell that shows, whole or in part."""
        left, top = floor(self.x), floor(self.y)
        right = ceil(self.x + self.canvas.width / self.scale)
        bottom = ceil(self.y + self.canvas.height / self.scale)
        return Box(left, top, right - left, bottom - top)

    @cached_property
    def text(self) -> str:
        """The cell at the top left corner and the zoom, as three decimal numbers."""
        zoom = Context(prec=17).divide(self.zoom.numerator, self.zoom.denominator)
        return f"{_decimal(self.x)} {_decimal(self.y)} {zoom:g}"


def middle(box: Box) -> tuple[Fraction, Fraction]:
    return box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2)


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
