"""Getting stored work back: from the lists in Files, and by undoing past the start of a work."""

from collections.abc import Callable

from lifelab.editor.page.notices import Notices
from lifelab.editor.persistence import journal
from lifelab.editor.persistence.autosave import Autosave
from lifelab.editor.persistence.index import Index
from lifelab.editor.persistence.journal import Journal
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.persistence.trail import Trail
from lifelab.editor.protocol import Reading
from lifelab.editor.workspace.history import Snapshot
from lifelab.editor.workspace.work import Work, new_id
from lifelab.editor.workspace.workspace import Workspace

UNDONE = "undone-"  # before a work's id, it stands for the edits that were undone in that work

Then = Callable[[], object]
Prepare = Callable[[Work, Snapshot], tuple[Work, Snapshot]]


def _as_left(work: Work, present: Snapshot) -> tuple[Work, Snapshot]:
    return work, present


class Recent:
    """Every work but the open one is in storage alone, so each way back goes through `load`."""

    def __init__(
        self,
        workspace: Workspace,
        notices: Notices,
        storage: Storage,
        index: Index,
        autosave: Autosave,
        trail: Trail,
    ) -> None:
        self._workspace, self._notices, self._storage = workspace, notices, storage
        self._index, self._autosave, self._trail = index, autosave, trail

    def load(
        self,
        id: str,
        then: Then = lambda: None,
        otherwise: Then = lambda: None,
        prepare: Prepare = _as_left,
        *,
        is_use: bool = True,
    ) -> None:
        """Open a stored work, or a duplicate if another tab has it open. A use makes it newest."""

        def take(reading: Reading) -> None:
            before = self._workspace.work
            with self._notices.reporting():
                if reading["records"]:
                    self._open(id, reading, prepare, is_use)
            (otherwise if self._workspace.work is before else then)()

        self._autosave.flush()
        self._storage.read([journal.prefix(id)], take, lock=id)

    def reopen(self, id: str) -> None:
        """Open an entry of the lists in Files."""
        if id.startswith(UNDONE):
            self.load(id.removeprefix(UNDONE), prepare=_undone_edits)
        else:
            self.load(id, prepare=_as_listed)

    def last_edited(self) -> list[str]:
        """What the bare address may open, best first."""
        entries = [entry for entry in self._index.newest_first() if entry.is_listed]
        entries.sort(key=lambda entry: entry.owner != "user")
        return [entry.id for entry in entries if entry.id not in self._index.deleted]

    def leave_lesson(self) -> None:
        """Go back to the last work that was the user's own."""
        entries = filter(None, map(self._index.entries.get, reversed(self._trail.behind)))
        own = [entry.id for entry in entries if entry.owner != "lesson"] + self.last_edited()
        if own:
            self.load(own[0])

    @property
    def can_undo(self) -> bool:
        return bool(self._workspace.history.past or self._trail.behind)

    @property
    def can_redo(self) -> bool:
        return bool(self._workspace.history.future or self._trail.ahead)

    def undo(self) -> None:
        if self._workspace.history.past:
            self._workspace.undo()
        elif self._trail.behind:
            *behind, id = self._trail.behind
            ahead = [*self._trail.ahead, self._workspace.work.id]
            self._follow_trail(id, behind, ahead, retry=self.undo)

    def redo(self) -> None:
        if self._workspace.history.future:
            self._workspace.redo()
        elif self._trail.ahead:
            *ahead, id = self._trail.ahead
            behind = [*self._trail.behind, self._workspace.work.id]
            self._follow_trail(id, behind, ahead, retry=self.redo)

    def _follow_trail(self, id: str, behind: list[str], ahead: list[str], retry: Then) -> None:
        def skip() -> None:
            self._trail.forget(id)
            retry()

        self.load(id, lambda: self._trail.replace(behind, ahead), skip)

    def _open(self, id: str, reading: Reading, prepare: Prepare, is_use: bool) -> None:
        log, present = Journal.read(id, reading["records"])
        work, present = prepare(log.work, present)
        if work is log.work and not reading["locked"]:
            work.id, work.is_duplicate, log = new_id(), True, Journal(work)
        is_rewritten = work is not log.work or id == self._workspace.work.id  # closing it writes
        self._workspace.open(work, present)
        if not is_rewritten:
            entry = None if is_use else self._index.entries.get(id)
            self._autosave.resume(log, entry.time if entry else self._index.now())


def _as_listed(work: Work, present: Snapshot) -> tuple[Work, Snapshot]:
    """A named save opens as new work. Any other opens as it was left, unless all was undone."""
    history = work.history
    if work.kind == "saved":
        opened = Work(work.name, work.comments, "opened")
        opened.saved_as = work.id
        return opened, present
    if history.future and not history.past:
        last, *between = history.future
        history.past, history.future, present = [present, *reversed(between)], [], last
    work.owner = "user"
    return work, present


def _undone_edits(work: Work, present: Snapshot) -> tuple[Work, Snapshot]:
    """New work, which has the last of those edits on screen and the rest under Undo."""
    edits = Work(work.name, work.comments, "opened")
    *edits.history.past, last = work.history.undone or [present]
    return edits, last
