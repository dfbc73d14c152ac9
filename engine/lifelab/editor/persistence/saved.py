"""Saves under a name, and deleting from the lists in Files."""

from lifelab.editor.page.notices import Notices
from lifelab.editor.persistence.index import Index
from lifelab.editor.persistence.journal import Journal
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Reading
from lifelab.editor.workspace.work import Work
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.messages import Message

_LONGEST_NAME = 100


class SavedPatterns:
    """A save is a frozen copy of the state on screen, with its timeline."""

    def __init__(
        self, workspace: Workspace, notices: Notices, storage: Storage, index: Index
    ) -> None:
        self._workspace, self._notices = workspace, notices
        self._storage, self._index = storage, index
        self.just_deleted: list[str] = []  # what Undo brings back before it touches the board
        workspace.changed.connect(self._changed)

    def save(self, name: str) -> None:
        """Saving the same work under the same name moves the earlier save to Deleted."""
        workspace, index = self._workspace, self._index
        name = name.strip()[:_LONGEST_NAME] or workspace.work.name
        save = Work(name, workspace.work.comments, "saved")
        earlier = index.entries.get(workspace.work.saved_as)
        index.store(Journal(save), workspace.snapshot(), workspace.population, index.now())
        workspace.work.saved_as = save.id
        workspace.rename(name)
        self._storage.ask_to_persist()

        def confirm(reading: Reading) -> None:
            if not reading["durable"]:
                self._notices.error(
                    Message("This browser's storage is full or blocked. Download a file instead.")
                )
                return
            if earlier and earlier.name == name:
                index.delete(earlier.id)
            self._notices.show(Message("Saved in this browser."))

        self._storage.read([], confirm)

    def delete(self, id: str) -> None:
        if id not in self._index.deleted:
            self._index.delete(id)
            self.just_deleted.append(id)

    def restore(self, id: str) -> None:
        self._index.restore(id)
        self.just_deleted = [each for each in self.just_deleted if each != id]

    def undo_delete(self) -> None:
        self.restore(self.just_deleted[-1])
        self._notices.show(Message("What you deleted is back in Files."))

    def _changed(self, change: Change) -> None:
        if change.kind in ("open", "edit", "annotate", "seek", "jump"):
            self.just_deleted = []
