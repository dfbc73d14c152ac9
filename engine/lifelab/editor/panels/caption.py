"""The card on which a link's title and notes show when it opens."""

from collections.abc import Mapping
from typing import Protocol

from lifelab.editor import protocol
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.workspace.workspace import Change, Workspace

_LONGEST = 2000  # characters: more than the card has room for


class Context(Protocol):
    router: Router
    outbox: Outbox
    workspace: Workspace


class CaptionPanel(Panel):
    """It shows from when a link is followed until it is closed, or another work opens."""

    name = "caption"

    def __init__(self, context: Context) -> None:
        self._workspace, self._outbox = context.workspace, context.outbox
        self._is_dismissed = False
        context.router.on(protocol.CAPTION_CLOSE, lambda _: self._dismiss())
        context.workspace.changed.connect(self._changed)

    def follow(self, settings: Mapping[str, str]) -> None:
        self._is_dismissed = False

    def _dismiss(self) -> None:
        self._is_dismissed = True

    def _changed(self, change: Change) -> None:
        if change.kind == "open":
            self._dismiss()

    def view(self) -> Elements:
        work = self._workspace.work
        if self._is_dismissed or not work.notes:
            return {"#caption": {"hidden": True}}
        notes = "\n".join(map(self._outbox.translate, work.notes[:_LONGEST]))
        return {
            "#caption": {"hidden": False},
            "#caption-title": {"text": work.name, "hidden": not work.name},
            "#caption-notes": {"text": notes[:_LONGEST]},
        }
