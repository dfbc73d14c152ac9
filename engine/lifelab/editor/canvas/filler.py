"""Clear and Random, which start new work in the same view, and filling a selection at random."""

from random import Random, randrange

from lifelab.editor.canvas.camera import EASY_DRAWING_ZOOM, Camera
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.page.notices import Notices
from lifelab.editor.workspace.work import Kind
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.numerals import parse_whole
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Transition

SOUP_SIDE = 4096
LARGEST_SEED = 10**18


class Filler:
    """Owns the density and the seed."""

    def __init__(
        self, workspace: Workspace, camera: Camera, selection: Selection, notices: Notices
    ) -> None:
        self._workspace, self._camera = workspace, camera
        self._selection, self._notices = selection, notices
        self.density = 35  # percent
        self.seed: int | None = None  # None draws a new one each time

    def enter_density(self, text: str) -> None:
        with self._notices.field("density", text):
            self.density = parse_whole(text, 0, 100)

    def enter_seed(self, text: str) -> None:
        with self._notices.field("seed", text):
            self.seed = parse_whole(text, 0, LARGEST_SEED) if text.strip() else None

    def clear(self) -> None:
        self._start(Quadtree(), "scratch", keep_view=self._camera.view.zoom >= EASY_DRAWING_ZOOM)

    def fill_as_set(self) -> None:
        """Fill the selection or else the board, unless a setting was refused."""
        if not self._notices.field_errors.keys() & {"density", "seed"}:
            (self.fill_selection if self._selection.box else self.randomise)()

    def fill_selection(self) -> None:
        if box := self._selection.box:
            if max(box.width, box.height) > SOUP_SIDE:
                raise LimitError("a random fill is at most {side:,} cells a side", side=SOUP_SIDE)
            cells = soup(box, self.density, self._next_seed(), self._workspace.rule.transition)
            self._workspace.edit_cells(self._workspace.pattern.tree.erase(box).union(cells))

    def randomise(self) -> None:
        """Start again with a soup that covers the board or, on an endless one, the view."""
        grid, seen = self._workspace.rule.grid, self._camera.view.box
        x, y, full_width, full_height = grid.across(seen) if grid else seen
        width, height = min(full_width, SOUP_SIDE), min(full_height, SOUP_SIDE)
        box = Box(x + (full_width - width) // 2, y + (full_height - height) // 2, width, height)
        density, seed = self.density, self._next_seed()
        cells = soup(box, density, seed, self._workspace.rule.transition)
        self._start(cells, "opened", keep_view=bool(box.overlap(seen)))
        notice = Message(
            "Random cells: density {density}%, seed {seed}.", density=density, seed=seed
        )
        if max(full_width, full_height) > SOUP_SIDE:
            notice = Message(
                "{notice} They cover at most {side:,} a side.", notice=notice, side=SOUP_SIDE
            )
        self._notices.show(notice)

    def _start(self, cells: Quadtree, kind: Kind, *, keep_view: bool) -> None:
        workspace, framing = self._workspace, self._camera.view.framing if keep_view else None
        in_lesson = workspace.work.owner == "lesson"
        pattern = Pattern(cells, workspace.rule)
        workspace.start(pattern, kind, "lesson" if in_lesson else "user", framing)

    def _next_seed(self) -> int:
        return randrange(10**6) if self.seed is None else self.seed


def soup(box: Box, density: int, seed: int, transition: Transition) -> Quadtree:
    """Cells that are alive by a chance of `density` percent. A seed always gives the same ones."""
    # In a rule table every state is alive, and none comes first.
    kinds = transition.states - 1 if len(transition.alive) == transition.states - 1 else 1
    limit = round(density * 2.56)
    alive = bytes(1 + byte % kinds if byte < limit else 0 for byte in range(256))
    random = Random(seed)
    rows = range(box.y, box.bottom)
    return Quadtree.from_spans(
        (box.x, y, random.randbytes(box.width).translate(alive)) for y in rows
    )
