"""The frames of an animation of the view, made in a universe of their own."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, lcm

from lifelab import limits
from lifelab.analysis.cycle import STILL, Cycle, cycle_of
from lifelab.analysis.lab import Job, advance
from lifelab.analysis.orbits import Velocity
from lifelab.editor.canvas.camera import followed
from lifelab.errors import LifeError, LimitError
from lifelab.pattern import Pattern
from lifelab.render.screen import Frame, Screen
from lifelab.render.style import Style
from lifelab.render.tiling import Viewport
from lifelab.render.view import CanvasSize, View
from lifelab.universe import Universe, open_universe

USUAL_FRAMES = 60  # of a pattern that does not loop

_LINES_FROM = 6  # pixels a cell
_LEAD_DOUBLINGS = 10  # A loop is looked for up to 2 to this power lengths ahead.
_SHADE_MEMORY = 41  # pictures, after which age and trails no longer tell where they began
_MOST_HURRY = 16  # times the step that was asked for, to fit a long period into a GIF


@dataclass(frozen=True)
class Recording:
    """`length` generations from `lead` after `pattern`, with a frame for every `step` of them.

    The generation at the end has no frame: if the length is a period, the first frame shows it.
    """

    pattern: Pattern
    view: View
    style: Style
    ceiling: int  # bytes
    length: int
    step: int
    follows: bool = False  # as the camera does
    velocity: Velocity = STILL  # of a view that keeps pace with a ship instead
    lead: int = 0
    loops: bool = False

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

    def planned(self, *, any_length: bool, seamless: bool) -> Job["Recording"]:
        """With `any_length`, one period if that makes a loop. If `seamless`, a loop or an error."""
        plan = self
        cycle = (yield from cycle_of(self.pattern)) if any_length or self.follows else None
        if cycle and (cycle.is_whole or not self.follows):
            plan = replace(self, follows=False, velocity=cycle.velocity)
            if any_length and (timed := plan._lasting(cycle)):
                with suppress(LifeError):
                    return (yield from timed.looped())
        return (yield from plan.looped()) if seamless else plan

    def looped(self) -> Job["Recording"]:
        """Skip whole lengths, twice as many at each try, until one leaves the picture as it was.

        A gun's does once its gliders cross the edge of the view.
        """
        still = replace(self, follows=False)
        with open_universe(self.pattern.rule, self.ceiling) as universe, Screen() as screen:

            def picture() -> bytes:
                return screen.states(universe, still._viewport(universe), 0)

            universe.load(self.pattern.tree, self.pattern.generation)
            for lengths in (0, *(2**power for power in range(_LEAD_DOUBLINGS))):
                yield from advance(universe, lengths * self.length)
                lead, before = universe.generation - self.pattern.generation, picture()
                yield from advance(universe, self.length)
                after = picture()
                if not after.strip(b"\0"):
                    raise LifeError(
                        "the view empties before it repeats, so there is no loop to show"
                    )
                if after == before:
                    return replace(still, lead=lead, loops=True)
        raise LifeError(
            "the view does not repeat after {length:,} generations: make the length its period",
            length=self.length,
        )

    def frames(self) -> Generator[Frame | None, None, None]:
        """Each frame in turn, and None after each slice of the work between them."""
        first = fitted(self.view)
        canvas = CanvasSize(first.width, first.height)
        view = View(canvas, self.view.centre, first.zoom, None, first.tiling)
        # Every tenth line would jump where the loop of a moving view closes.
        style = replace(self.style, has_major_lines=False) if any(self.velocity) else self.style
        with open_universe(self.pattern.rule, self.ceiling) as universe, Screen() as screen:

            def lap() -> Iterator[Frame | None]:
                nonlocal view
                for done in range(0, self.length, self.step):
                    if self.follows and (box := universe.tree().bounds):
                        view = followed(view, box)
                    viewport = view.viewport if self.follows else self._viewport(universe)
                    yield screen.draw(universe, viewport, lined(style, viewport))
                    yield from advance(universe, min(self.step, self.length - done))

            universe.load(self.pattern.tree, self.pattern.generation)
            yield from advance(universe, self.lead)
            if self.loops and self.style.colouring != "plain":
                yield from (None for _ in range(ceil(_SHADE_MEMORY / self.count)) for _ in lap())
            yield from lap()

    def _lasting(self, cycle: Cycle) -> "Recording | None":
        """Whole periods, in even steps if a GIF has frames enough for that."""
        step = max(self.step, -(-cycle.period // limits.GIF_FRAMES))
        if step > _MOST_HURRY * self.step:
            return None
        even = lcm(cycle.period, step)
        length = even if even <= step * limits.GIF_FRAMES else cycle.period
        return replace(self, length=length, step=step)

    def _viewport(self, universe: Universe) -> Viewport:
        first, age = fitted(self.view), universe.generation - self.pattern.generation
        vx, vy = self.velocity
        return first._replace(x=first.x + vx * age, y=first.y + vy * age)


def fitted(view: View) -> Viewport:
    """The view's cells within GIF_SIDE pixels. Where they show singly, all are the same size."""
    _, _, columns, rows = view.extent
    zoom = min(view.scale, limits.GIF_SIDE / max(columns, rows))
    zoom = Fraction(view.tiling.crisp(zoom, floor)) or zoom
    width, height = (max(1, floor(cells * zoom)) for cells in (columns, rows))
    return Viewport(view.x, view.y, zoom, width, height, view.tiling)


def lined(style: Style, viewport: Viewport) -> Style:
    """The style with thin grid lines, if it has any and the cells are large enough."""
    return replace(style, line_width=int(style.line_width > 0 and viewport.zoom >= _LINES_FROM))
