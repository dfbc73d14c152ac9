"""The picture on the canvas: its colours, and whether it has to be drawn again."""

from collections.abc import Iterator
from itertools import product

from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.protocol import Colouring
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.quadtree import Box
from lifelab.render.screen import Frame, Screen
from lifelab.render.style import Style
from lifelab.render.tiling import MAJOR_EVERY, SQUARES

_LINES_FROM = 6  # CSS pixels a cell
_CROSSES_FROM = 12


class Display:
    """Owns the screen and the settings that it draws by."""

    def __init__(self, workspace: Workspace, camera: Camera) -> None:
        self._workspace, self._camera = workspace, camera
        self.screen = Screen()
        self.colouring: Colouring = "plain"
        self.lines = self.major_lines = True
        # The page sends its theme's colours, as 0xRRGGBB.
        self.palette: dict[str, int] = dict.fromkeys(
            ("dead", "lines", "outside", "trail"), 0xFFFFFF
        ) | dict.fromkeys(("live", "fading", "old"), 0)
        self.is_stale = True
        workspace.changed.connect(self._changed)
        camera.moved.connect(lambda _: self.invalidate())

    def invalidate(self) -> None:
        self.is_stale = True

    @property
    def style(self) -> Style:
        names = "dead", "live", "fading", "old", "trail", "lines", "outside"
        dead, live, dying, old, trail, lines, outside = map(self.palette.__getitem__, names)
        view = self._camera.view
        width = max(1, int(view.canvas.ratio)) * (self.lines and view.zoom >= _LINES_FROM)
        colours = dead, live, dying, old, trail, lines, outside
        return Style(*colours, self.colouring, width, self.major_lines)

    def picture(self) -> Frame:
        """The cells as the canvas shows them. It is good until the next one is asked for."""
        universe = self._workspace.simulation.universe
        return self.screen.draw(universe, self._camera.view.viewport, self.style)

    def marks(self) -> Iterator[Mark]:
        """A line round the board: broken where cells can pass through it."""
        grid, (x, y, width, height) = self._workspace.rule.grid, self._camera.view.box
        if grid:
            box = grid.across(Box(x - width, y - height, 3 * width, 3 * height))
            yield Mark(box, "outline" if grid.kind == "P" else "dashed", "muted")
        yield from self._crosses()

    def _crosses(self) -> Iterator[Mark]:
        """Hexagons have no straight lines to make stronger, so every tenth cell gets a cross."""
        view, grid = self._camera.view, self._workspace.rule.grid
        if view.tiling is SQUARES or view.zoom < _CROSSES_FROM:
            return
        if self.lines and self.major_lines and (box := grid.clip(view.box) if grid else view.box):
            columns = range(box.x + -box.x % MAJOR_EVERY, box.right, MAJOR_EVERY)
            rows = range(box.y + -box.y % MAJOR_EVERY, box.bottom, MAJOR_EVERY)
            yield from (Mark.cell(x, y, "plus", "outside") for x, y in product(columns, rows))

    def _changed(self, change: Change) -> None:
        if change.kind == "open":
            self.screen.forget_shades()
        if change.kind in ("open", "show"):
            self.invalidate()
