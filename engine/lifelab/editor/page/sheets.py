"""The dialogs that lie over the page: Files, Share, Settings and so on."""

from lifelab.editor import protocol
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.signals import Signal

_FIELDS = {
    "board": ("board",),
    "soup": ("density", "seed"),
    "files": ("files", "download"),
    "build": ("place",),
}


class Sheets:
    """Knows which sheets are open. The browser opens and closes them, and then says so."""

    def __init__(self, outbox: Outbox, notices: Notices) -> None:
        self._outbox, self._notices = outbox, notices
        self._open: set[str] = set()
        self._signals: dict[str, Signal[bool]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._open

    @property
    def is_any_open(self) -> bool:
        return bool(self._open)

    def toggled(self, name: str) -> Signal[bool]:
        return self._signals.setdefault(name, Signal())

    def request(self, name: str, shown: bool = True) -> None:
        self._outbox.send(protocol.SHOW_SHEET({"name": name, "shown": shown}))

    def note(self, name: str, shown: bool) -> None:
        (self._open.add if shown else self._open.discard)(name)
        self._notices.clear_fields(*_FIELDS.get(name, ()))
        self.toggled(name).emit(shown)

    def shows_field(self, field: str) -> bool:
        """False for a field of a sheet that is closed."""
        return all(name in self for name, fields in _FIELDS.items() if field in fields)
