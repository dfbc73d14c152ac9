"""The view, which the user moves, and which moves by itself to keep the pattern in sight."""

from contextlib import suppress
from fractions import Fraction

from lifelab.editor.page.notices import Notices
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.signals import Signal
from lifelab.editor.workspace.workspace import SPARE_AT_REST, Change, Workspace
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.quadtree import Box
from lifelab.render.tiling import SQUARES, Tiling, tiling_of
from lifelab.render.view import LARGEST_FIT, CanvasSize, Cell, Framing, View, grown, middle
from lifelab.rule.lifelike import Wolfram

EASY_DRAWING_ZOOM = 4  # CSS pixels a cell

# A pattern with no side longer than this opens at no more than this zoom, to have room to run.
_SMALL_SIDE, _ROOMY_ZOOM = 24, Fraction(12)
_ROOM = 16  # and with at least this many cells on each side, however small the canvas
_WOLFRAM_ROWS = 100  # for which such a rule opens with room
_EMPTY_PLANE = Box(-20, -12, 40, 24)
_FEW_CELLS = 1000  # are looked at before a jump's result is shown; more wait until just after


class Camera:
    """Owns the view."""

    def __init__(self, workspace: Workspace, scheduler: Scheduler, notices: Notices) -> None:
        self._workspace, self._scheduler, self._notices = workspace, scheduler, notices
        self._view = View.fitting(CanvasSize(), _EMPTY_PLANE)
        self.following = False
        self._is_panned = False  # to where the user wants it, so that a jump leaves it there
        self._only_squares = False
        self.moved = Signal[None]()
        self._generation, self._grid = workspace.generation, workspace.rule.grid
        self._has_jumped = False
        workspace.changed.connect(self._changed)

    @property
    def view(self) -> View:
        return self._view

    def resize(self, canvas: CanvasSize) -> None:
        self._set(View.framed(canvas, self._view.framing, self._tiling))

    def frame(self, framing: Framing) -> None:
        self._is_panned = False
        self._set(View.framed(self._view.canvas, framing, self._tiling))

    def allow_hexagons(self, is_allowed: bool) -> None:
        """Without them, a hexagonal rule is drawn in squares, as Golly draws it."""
        self._only_squares = not is_allowed
        self._retile()

    def pan(self, px: float, py: float) -> None:
        self.following, self._is_panned = False, True
        self._set(self._view.panned(px, py))

    def zoom(self, factor: float, about: tuple[float, float] | None = None) -> None:
        self._set(self._view.zoomed(factor, about))

    def reveal(self, cell: Cell) -> None:
        self._set(self._view.revealing(cell))

    def show_box(self, box: Box, largest: Fraction = LARGEST_FIT) -> None:
        self._is_panned = False
        self._set(View.fitting(self._view.canvas, box, largest, self._tiling))

    def fit(self, *, with_room: bool = False) -> None:
        """Show the whole board if it is bounded, and otherwise all that lives."""
        grid = self._workspace.rule.grid
        box = (grid and grid.box) or self._workspace.pattern.bounds or _EMPTY_PLANE
        is_small = with_room and not grid and max(box.width, box.height) <= _SMALL_SIDE
        if is_small and isinstance(self._workspace.rule.transition.plain, Wolfram):  # it grows down
            box = Box(box.x - _WOLFRAM_ROWS, box.y, box.width + 2 * _WOLFRAM_ROWS, _WOLFRAM_ROWS)
        elif is_small:
            box = grown(box, _ROOM)
        self.show_box(grid.across(box) if grid else box, _ROOMY_ZOOM if is_small else LARGEST_FIT)

    def keep_up_with(self, box: Box) -> None:
        if (view := followed(self._view, box)) is not self._view:
            self._set(view)

    def toggle_following(self) -> None:
        self.following = not self.following
        if self.following:
            self._follow()

    @property
    def _tiling(self) -> Tiling:
        return SQUARES if self._only_squares else tiling_of(self._workspace.rule)

    def _retile(self) -> None:
        """Follow a change between squares and hexagons, which slants the pattern."""
        before = self._view
        if before.tiling is self._tiling:
            return
        self.frame(before.framing)
        box = self._workspace.pattern.bounds
        if box and before.shows(box) and not self._view.shows(box):
            self.show_box(box, before.zoom)
        else:
            self._keep_in_sight(before)

    def _keep_in_sight(self, other: View) -> None:
        """Show the cells that a view in another tiling does, if most of them are out of sight."""
        if other.tiling is not self._view.tiling:
            seen = other.crop(self._workspace.pattern.tree)
            if seen.bounds and 2 * self._view.crop(seen).population < seen.population:
                self.show_box(seen.bounds, other.zoom)

    def _set(self, view: View) -> None:
        self._scheduler.cancel("find")
        if view is not self._view:
            self._view = view
            self.moved.emit(None)

    def _changed(self, change: Change) -> None:
        workspace = self._workspace
        if change.kind == "show":
            self._arrive()
        elif change.kind != "checkpoint":
            self._scheduler.cancel("find")
            self._has_jumped = change.kind == "jump"
        framing = change.restored and change.restored.framing
        old_grid, self._grid = self._grid, workspace.rule.grid
        if framing and (change.kind == "open" or self._view.fit):
            self.frame(framing)  # undo leaves alone a view that the user has placed since
            if change.kind == "open":  # the framing may have been chosen among squares
                self._keep_in_sight(View.framed(self._view.canvas, framing))
        elif change.kind == "open":
            self.fit(with_room=workspace.work.owner != "lesson")
        elif change.kind == "edit" and self._grid and self._grid != old_grid:
            self.fit()
        self._retile()
        if change.restored:
            self._generation = change.restored.generation

    def _arrive(self) -> None:
        """Only time moves the camera: a view that moved after each edit would scatter a drawing."""
        workspace = self._workspace
        before, self._generation = self._generation, workspace.generation
        has_jumped, self._has_jumped = self._has_jumped, False
        if before == self._generation:
            return
        went_back = self._generation < before
        if has_jumped and workspace.population <= _FEW_CELLS:
            self._find(went_back)
        elif has_jumped:
            self._scheduler.later("find", lambda: self._find(went_back), 0, "background")
        has_time = not workspace.player.playing or workspace.simulation.can_spare_a_tree()
        if self.following and has_time:
            self._follow()

    def _find(self, went_back: bool) -> None:
        """After a jump, bring the pattern into view if it has left, or has shrunk to a speck."""
        workspace, view = self._workspace, self._view
        board = workspace.rule.grid and workspace.rule.grid.box
        if board and view.shows(board):
            return
        if workspace.simulation.tree_seconds > SPARE_AT_REST:
            return
        tree = workspace.pattern.tree
        if tree.bounds is None:
            return
        seen = view.crop(tree).population
        if self._is_panned and not went_back:
            if not seen:
                self._notices.show(Message("The pattern is out of view. Fit (F) shows it."))
            return
        fitted = View.fitting(view.canvas, tree.bounds, tiling=view.tiling).zoom
        is_speck = went_back and view.zoom < EASY_DRAWING_ZOOM and 4 * view.zoom < fitted
        if is_speck or not seen or (view.fit and 2 * seen < tree.population):
            if board or went_back:
                self._fit_afresh(tree.bounds)
            else:
                self._show_action(tree.bounds, min(view.zoom, LARGEST_FIT))

    def _fit_afresh(self, bounds: Box) -> None:
        """Going back, the view may come closer again."""
        workspace = self._workspace
        if workspace.rule.grid or workspace.generation == workspace.run.generation:
            self.fit(with_room=True)
        else:
            self._show_action(bounds, _ROOMY_ZOOM)

    def _show_action(self, bounds: Box, largest: Fraction) -> None:
        """Of a long stream or trail, that is the gun in view, or the puffer at its head."""
        from lifelab.editor.canvas import action  # A first visit may never jump.

        pattern = self._workspace.pattern
        box = action.core(pattern.tree, bounds)
        if action.is_a_line(pattern.tree, box):
            with suppress(LimitError):
                moving = action.moving(pattern)
                if self._view.zoom >= 1 and self._view.crop(moving).population:
                    return
                head = moving.bounds and action.core(moving, moving.bounds)
                if head and not action.is_a_line(moving, head):
                    box, largest = head, _ROOMY_ZOOM
        self.show_box(box, largest)

    def _follow(self) -> None:
        self._is_panned = False
        if box := self._workspace.pattern.bounds:
            self.keep_up_with(box)


def followed(view: View, box: Box) -> View:
    """The view with a box near its middle, zoomed out if the box has outgrown it."""
    _, _, width, height = view.tiling.extent(box)
    _, _, across, down = view.extent
    if width >= across - 2 or height >= down - 2:
        return View.fitting(view.canvas, box, view.zoom * 4 / 5, view.tiling)

    def excess(offset: Fraction, length: Fraction, room: Fraction) -> Fraction:
        # Some slack, so that the view does not shake with each phase of a spaceship.
        slack = Fraction(min(room // 8, (room - length) // 2 - 1))
        return offset - min(max(offset, -slack), slack)

    x, y = view.tiling.position(*middle(box))
    centre_x, centre_y = view.tiling.position(*view.centre)
    right, below = excess(x - centre_x, width, across), excess(y - centre_y, height, down)
    return view.shifted(right, below) if right or below else view
