"""Pictures of a universe, which cost by the screen and not by the pattern."""

from array import array
from dataclasses import dataclass
from typing import Any, ClassVar

from lifelab.kernels import paint
from lifelab.render.shades import Shades
from lifelab.render.style import Style, palette
from lifelab.render.tiling import PAINT, Layout, Viewport
from lifelab.universe import Universe, Window
from lifelab.wasm import PoolClient
from lifelab.wasm.machine import Machine

PROGRAM = PAINT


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
        rule = universe.rule
        layout = viewport.tiling.layout(viewport, rule.grid, style.line_width)
        colouring = style.colouring if rule.states == 2 else "plain"
        colours = palette(style, colouring, rule.transition)
        return self._paint(universe, viewport, layout, colours, colouring)

    def states(self, universe: Universe, viewport: Viewport, outside: int) -> bytes:
        """A byte for each pixel: the state that it shows, or `outside` if it is off the board."""
        layout = viewport.tiling.layout(viewport, universe.rule.grid, 0)
        numbers = array("i", [outside, 0, 0, *range(256)]).tobytes()
        return self._paint(universe, viewport, layout, numbers, "plain").rgba()[::4]

    def _paint(
        self, universe: Universe, viewport: Viewport, layout: Layout, colours: bytes, colouring: str
    ) -> Frame:
        (window, program, kernel, tables), width, height = layout, viewport.width, viewport.height
        size, shades = window.columns * window.rows, paint.COLUMNS + len(tables)
        cells, pixels = shades + size, -(-(shades + 2 * size) // 16) * 16
        self._machine.reserve(pixels + 4 * width * height)
        self._machine.write(0, colours + tables)
        self._machine.write(cells, universe.sample(window))
        if colouring == "plain":
            self._shades = None
        else:
            self._shade(colouring, window, universe.generation, shades, cells)
            cells = shades
        self._machine.kernels(program)[kernel](pixels, width, height, cells, window.columns)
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
