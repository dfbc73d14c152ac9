"""The works that this tab has had open, in order, along which undo and redo go on."""

from lifelab.editor.workspace.workspace import Change, Workspace

_LONGEST = 100


class Trail:
    """Like a browser's history: opening or changing something drops all that lies ahead."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.behind: list[str] = []
        self.ahead: list[str] = []  # the nearest is last
        self._leaving: list[str] = []
        workspace.changed.connect(self._changed)

    def replace(self, behind: list[str], ahead: list[str]) -> None:
        self.behind, self.ahead = behind, ahead

    def forget(self, id: str) -> None:
        self.replace(*([each for each in ids if each != id] for ids in (self.behind, self.ahead)))

    def _changed(self, change: Change) -> None:
        work = self._workspace.work
        if change.kind == "close":
            is_disposable = work.owner == "lesson" and work.kind == "scratch"
            self._leaving = [] if is_disposable else [work.id]
        elif change.kind == "open":
            self.replace((self.behind + self._leaving)[-_LONGEST:], [])
            self.forget(work.id)
        elif change.kind in ("edit", "annotate", "seek", "jump"):
            self.ahead = []
