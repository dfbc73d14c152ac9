"""Writing the open work to storage as it changes."""

from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.persistence.index import Index
from lifelab.editor.persistence.journal import Journal
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.workspace import Change, Workspace

_DELAY, _DELAY_WHILE_RUNNING = 0.25, 1  # seconds
_TIMER = "autosave"


class Autosave:
    """Each step is written in the turn that ends it. What streams in is written on a timer: the
    rest of a stroke, the view, the selection, the generation in play or in a jump."""

    def __init__(
        self,
        workspace: Workspace,
        camera: Camera,
        selection: Selection,
        scheduler: Scheduler,
        storage: Storage,
        index: Index,
    ) -> None:
        self._workspace, self._scheduler = workspace, scheduler
        self._storage, self._index = storage, index
        self._journal = Journal(workspace.work)
        self._time = 0.0
        self._is_dirty = self._is_urgent = False
        self._was_running = False
        workspace.changed.connect(self._changed)
        camera.moved.connect(lambda _: self._mark())
        selection.changed.connect(lambda _: self._mark())

    @property
    def is_pending(self) -> bool:
        """In play and in a jump the generation is never up to date, and that does not count."""
        return self._is_urgent or (self._is_dirty and not self._workspace.player.is_running)

    def resume(self, journal: Journal, time: float) -> None:
        """The work that has just opened is in storage already, as that journal says."""
        self._journal, self._time = journal, time

    def rewrite(self) -> None:
        """Storage has lost what it had."""
        self._journal = Journal(self._workspace.work)
        self._mark(urgent=True)

    def end_turn(self) -> None:
        is_running, is_jumping = self._workspace.player.is_running, self._workspace.player.jumping
        has_stopped, self._was_running = self._was_running and not is_running, is_running
        if (self._is_urgent and not is_jumping) or has_stopped:
            self.flush(with_checkpoint=False)
        if self._is_dirty:
            self._scheduler.later(
                _TIMER, self.flush, _DELAY_WHILE_RUNNING if is_running else _DELAY
            )

    def flush(self, *, with_checkpoint: bool = True) -> None:
        workspace = self._workspace
        if self._is_dirty and self._time:
            present, population = workspace.snapshot(), workspace.population
            self._index.store(
                self._journal, present, population, self._time, with_checkpoint=with_checkpoint
            )
        self._is_dirty = self._is_urgent = False

    def _mark(self, *, urgent: bool = False) -> None:
        self._is_dirty, self._is_urgent = True, self._is_urgent or urgent

    def _changed(self, change: Change) -> None:
        work, kind = self._workspace.work, change.kind
        if kind == "close":
            self._mark()
            self.flush()
            return
        if kind == "open":
            self._journal = Journal(work)
            self._storage.lock(work.id)
        if kind in ("open", "edit", "annotate", "undo", "seek", "jump", "finish"):
            self._mark(urgent=bool(self._time))  # but the first work does not hold up the start
            self._time = self._index.now()
        else:
            self._mark()
        if kind in ("edit", "annotate") and work.id in self._index.deleted:
            self._index.restore(work.id)  # new work in it is not what was deleted
