"""In another site's page the frame is small and nobody pans, so the view keeps up by itself."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from lifelab.editor.canvas.action import core
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.exchange.links import Links
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.quadtree import Box
from lifelab.render.view import Framing

if TYPE_CHECKING:
    from lifelab.analysis.cycle import Cycle

_TASK = "embed"
_MARGIN = 2  # cells


class EmbedView:
    """Glides with a ship, makes room for what grows, and lets a gun's gliders go.

    It moves only a view that showed the pattern a moment ago, so it leaves alone one that the
    link's maker or the reader has put on a detail.
    """

    def __init__(
        self, workspace: Workspace, camera: Camera, scheduler: Scheduler, links: Links
    ) -> None:
        self._workspace, self._camera, self._scheduler = workspace, camera, scheduler
        self._links = links
        self._begin()
        workspace.changed.connect(self._changed)

    def _begin(self) -> None:
        self._scheduler.cancel(_TASK)
        self._run, self._generation = self._workspace.run, self._workspace.generation
        self._box = self._run.tree.bounds
        self._cycle: Cycle | None = None
        self._has_looked = False  # for a cycle
        self._moves: tuple[Framing, Framing] | None = None  # the view before them, and after

    def _changed(self, change: Change) -> None:
        workspace, camera = self._workspace, self._camera
        if not self._links.is_embedded or change.kind != "show":
            return
        if workspace.run is not self._run:
            self._begin()
        before, self._generation = self._generation, workspace.generation
        if before == self._generation or camera.following:
            return
        if not self._has_looked:
            self._has_looked = True
            self._scheduler.start(_TASK, self._looking())
        if self._generation == self._run.generation:
            self._go_back()
        elif not workspace.player.playing or workspace.simulation.can_spare_a_tree():
            self._keep_up()

    def _looking(self) -> Generator[None, None, None]:
        from lifelab.analysis.cycle import cycle_of  # which only a running embed needs

        self._cycle = yield from cycle_of(self._run.start)
        self._scheduler.cancel(_TASK)
        self._keep_up()

    def _go_back(self) -> None:
        if self._moves and self._moves[1] == self._camera.view.framing:
            self._camera.frame(self._moves[0])
        self._moves, self._box = None, self._run.tree.bounds

    def _keep_up(self) -> None:
        view, grid, cycle = self._camera.view, self._workspace.rule.grid, self._cycle
        stays = cycle and not any(cycle.velocity) and (not cycle.is_whole or grid)
        if stays or (grid and grid.box and view.shows(grid.box)):
            return
        tree = self._workspace.pattern.tree
        if tree.bounds is None:
            return
        if _TASK in self._scheduler and 2 * view.crop(tree).population > tree.population:
            return  # it may yet turn out to be a gun
        last, self._box = self._box, tree.bounds if cycle else core(tree, tree.bounds)
        x, y, width, height = self._box
        roomy = Box(x - _MARGIN, y - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN)
        glides = cycle and any(cycle.velocity)
        if last and view.shows(last) and (glides or not view.shows(roomy)):
            self._camera.keep_up_with(self._box)
            is_in_a_row = self._moves and self._moves[1] == view.framing
            first = self._moves[0] if self._moves and is_in_a_row else view.framing
            self._moves = first, self._camera.view.framing
