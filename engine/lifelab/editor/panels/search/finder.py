"""Opens one soup of a search, and points out an object that it leaves."""

from fractions import Fraction
from typing import NamedTuple

from lifelab.analysis.lab import Job, Lab, Moment, live_cells
from lifelab.analysis.objects import objects
from lifelab.analysis.orbits import Body
from lifelab.analysis.outcome import outcome
from lifelab.analysis.settling import Ash
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.page.notices import Notices
from lifelab.editor.panels.objects import around, box_on_board, marks_of
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.history import Run
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.soups.batch import Search
from lifelab.soups.layouts import soup

_TASK = "search-find"
_LARGEST_ZOOM = Fraction(10)  # so that some of the ash around the object is in sight too


class _Found(NamedTuple):
    search: Search
    code: str
    run: Run
    settled: int
    bodies: list[Body]


class Finder:
    """The soup is a work of its own. The marks last as long as its run is on the board."""

    def __init__(
        self, workspace: Workspace, scheduler: Scheduler, camera: Camera, notices: Notices
    ) -> None:
        self._workspace, self._scheduler = workspace, scheduler
        self._camera, self._notices = camera, notices
        self._found: _Found | None = None
        workspace.changed.connect(self._changed)

    def marked_code(self, search: Search) -> str | None:
        found = self._found
        is_marked = found and found.search == search and found.run is self._workspace.run
        return found.code if found and is_marked else None

    def open(self, search: Search, number: int, code: str | None = None) -> None:
        rule, symmetry, seed = search
        name = Message("Soup {seed}", seed=f"{seed}{number}")
        about = Message(
            "Soup {number} of the search with seed {seed} and symmetry {symmetry}.",
            number=readable(number),
            seed=seed,
            symmetry=symmetry,
        )
        pattern = soup(f"{seed}{number}", symmetry, rule).replace(name=name, comments=[about])
        self._workspace.start(pattern, "opened")
        if code:
            self._scheduler.start(_TASK, self._find(search, code))

    def marks(self) -> list[Mark]:
        found, generation = self._found, self._workspace.generation
        if not found or found.run is not self._workspace.run or generation < found.settled:
            return []
        grid = found.search.rule.grid
        return marks_of(
            (box_on_board(b, generation, grid) for b in found.bodies), self._camera.view
        )

    def _find(self, search: Search, code: str) -> Job[None]:
        run = self._workspace.run
        start = live_cells(run.start)
        with Lab(start.rule) as lab:
            end = yield from outcome(lab, Moment(start.tree, 0))
            if not isinstance(end, Ash):
                return
            # A crowded cluster may split otherwise here than it did in the search.
            bodies = (yield from objects(lab, end.bodies)).get(code, end.bodies)
        settled = end.settled.generation
        self._found = _Found(search, code, run, settled, bodies)
        self._workspace.seek(run, settled, "seek")
        boxes = [box_on_board(body, settled, search.rule.grid) for body in bodies]
        self._camera.show_box(around(boxes), _LARGEST_ZOOM)
        self._notices.show(
            Message(
                "The soup settled at generation {generation}. Go back to the start to watch it.",
                generation=readable(settled),
            )
        )

    def _changed(self, change: Change) -> None:
        if change.kind in ("close", "edit", "undo", "seek", "jump"):
            self._scheduler.cancel(_TASK)
