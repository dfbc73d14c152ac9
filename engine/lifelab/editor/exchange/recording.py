"""The frames of an animation of the view, made in a universe of their own."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from lifelab import limits
from lifelab.editor.scheduler import SLICE
from lifelab.errors import LifeError, LimitError
from lifelab.pattern import Pattern
from lifelab.render.screen import Frame, Screen
from lifelab.render.style import Style
from lifelab.render.tiling import Viewport
from lifelab.render.view import View
from lifelab.universe import Universe, open_universe

_LINES_FROM = 6  # pixels a cell
_LEAD_DOUBLINGS = 10  # A loop is looked for up to 2 to this power lengths ahead.
_SHADE_MEMORY = 41  # pictures, after which age and trails no longer tell where they began


@dataclass(frozen=True)
class Recording:
    """`length` generations from `pattern` on, with a frame for every `step` of them.

    The generation at the end has no frame: if the length is a period, the first frame shows it.
    """

    pattern: Pattern
    view: View
    style: Style
    length: int
    step: int
    seamless: bool = False  # Start once the view repeats, as a gun's does when gliders cross it.

    def __post_init__(self) -> None:
        if self.count > limits.GIF_FRAMES:
            raise LimitError(
                "that is {count:,} frames, and a GIF may have {most}: "
                "take at least {step:,} generations a frame",
                count=self.count,
                most=limits.GIF_FRAMES,
                step=-(-self.length // limits.GIF_FRAMES),
            )

    @property
    def count(self) -> int:
        return -(-self.length // self.step)

    def frames(self, ceiling: int) -> Generator[Frame | None, None, None]:
        """Each frame in turn, and None after each slice of the work between them."""
        viewport = fitted(self.view)
        lined = self.style.line_width > 0 and viewport.zoom >= _LINES_FROM
        style = replace(self.style, line_width=int(lined))
        with open_universe(self.pattern.rule, ceiling) as universe, Screen() as screen:

            def lap() -> Iterator[Frame | None]:
                for done in range(0, self.length, self.step):
                    yield screen.draw(universe, viewport, style)
                    yield from _run(universe, min(self.step, self.length - done))

            universe.load(self.pattern.tree, self.pattern.generation)
            if self.seamless:
                yield from self._find_loop(universe, screen, viewport)
                rehearsals = ceil(_SHADE_MEMORY / self.count) * (style.colouring != "plain")
                yield from (None for _ in range(rehearsals) for _ in lap())
            yield from lap()

    def _find_loop(self, universe: Universe, screen: Screen, viewport: Viewport) -> Iterator[None]:
        """Run whole lengths, twice as many at each try, until one leaves the picture as it was."""
        for lengths in (0, *(2**power for power in range(_LEAD_DOUBLINGS))):
            yield from _run(universe, lengths * self.length)
            before = screen.draw(universe, viewport, Style()).rgba()
            yield from _run(universe, self.length)
            if not self.view.crop(universe.tree()).population:
                raise LifeError("the view empties before it repeats, so there is no loop to show")
            if screen.draw(universe, viewport, Style()).rgba() == before:
                return
        raise LifeError(
            "the view does not repeat after {length:,} generations: make the length its period",
            length=self.length,
        )


def fitted(view: View) -> Viewport:
    """The view's cells within GIF_SIDE pixels. Where they show singly, all are the same size."""
    _, _, columns, rows = view.extent
    zoom = min(view.scale, limits.GIF_SIDE / max(columns, rows))
    zoom = Fraction(view.tiling.crisp(zoom, floor)) or zoom
    width, height = (max(1, floor(cells * zoom)) for cells in (columns, rows))
    return Viewport(view.x, view.y, zoom, width, height, view.tiling)


def _run(universe: Universe, generations: int) -> Iterator[None]:
    while generations:
        generations -= universe.advance(generations, seconds=SLICE / 2)
        yield
