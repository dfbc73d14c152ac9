"""Pictures of a universe, which cost by the screen and not by the pattern."""

from array import array
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Any, ClassVar, NamedTuple

from lifelab.kernels import paint
from lifelab.quadtree import Box
from lifelab.render.shades import Shades
from lifelab.render.style import Style, palette
from lifelab.universe import Universe, Window
from lifelab.wasm import PoolClient
from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program

PROGRAM = Program(("paint",))

_PRECISION = 48  # bits after the point, in a pixel's place on the map


class Viewport(NamedTuple):
    """Width x height pixels, at `zoom` pixels a cell, whose top left corner is the point (x, y)."""

    x: Fraction
    y: Fraction
    zoom: Fraction
    width: int
    height: int


@dataclass(frozen=True)
class Frame:
    """A picture in RGBA, good until the screen draws the next."""

    width: int
    height: int
    _machine: Machine
    _address: int

    @property
    def pixels(self) -> Any:
        """In the browser a Uint8ClampedArray, with no copy made."""
        return self._machine.view(self._address, 4 * self.width * self.height)

    def rgba(self) -> bytes:
        return self._machine.read(self._address, 4 * self.width * self.height)


class Screen(PoolClient):
    """It remembers the last picture's cells, which is where age and trails come from."""

    IDLE: ClassVar[list[Machine]] = []

    def __init__(self, machine: Machine | None = None) -> None:
        super().__init__(PROGRAM, machine)
        self._shades: Shades | None = None

    def forget_shades(self) -> None:
        self._shades = None

    def draw(self, universe: Universe, viewport: Viewport, style: Style) -> Frame:
        x, y, zoom, width, height = viewport
        grid, states = universe.rule.grid, universe.rule.states
        shrink = (ceil(1 / zoom) - 1).bit_length()
        seen = Box(floor(x), floor(y), ceil(width / zoom) + 2, ceil(height / zoom) + 2)
        board = grid.across(seen) if grid else seen
        left, columns, across = _axis(
            x, zoom, shrink, width, board.x, board.right, style.line_width
        )
        top, rows, down = _axis(y, zoom, shrink, height, board.y, board.bottom, style.line_width)
        window = Window(left, top, columns, rows, shrink)
        colouring = style.colouring if states == 2 else "plain"

        size, shades = columns * rows, paint.COLUMNS + len(across) + len(down)
        cells, pixels = shades + size, -(-(shades + 2 * size) // 16) * 16
        self._machine.reserve(pixels + 4 * width * height)
        self._machine.write(0, palette(style, colouring, universe.rule.transition) + across + down)
        self._machine.write(cells, universe.sample(window))
        if colouring == "plain":
            self._shades = None
        else:
            self._shade(colouring, window, universe.generation, shades, cells)
            cells = shades
        self._kernels["paint"](pixels, width, height, cells, columns)
        return Frame(width, height, self._machine, pixels)

    def _shade(
        self, colouring: str, window: Window, generation: int, shades: int, cells: int
    ) -> None:
        """Shades are remembered only as time passes, so zooming in and out again loses none."""
        size, last = window.columns * window.rows, self._shades
        if last and (last.colouring != colouring or last.generation > generation):
            last = None
        self._machine.write(shades, last.seen_through(window) if last else bytes(size))
        has_passed = last is None or last.generation < generation
        self._kernels[colouring](shades, cells, size, int(has_passed))
        if has_passed:
            self._shades = Shades(colouring, generation, window, self._machine.read(shades, size))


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
        places = [
            at if at == last else paint.LINE for last, at in zip(blocks, places, strict=False)
        ]
    on_grid = range((low >> shrink) - first, (high - 1 >> shrink) + 1 - first)
    if 0 not in on_grid or length - 1 not in on_grid:
        pairs = zip(places, blocks[line_width:], strict=True)
        places = [at if block in on_grid else paint.OUTSIDE for at, block in pairs]
    return first << shrink, length, array("i", places).tobytes()
