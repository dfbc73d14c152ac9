"""Which panels are loaded, and which are in sight."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lifelab.editor import panels
from lifelab.editor.panels import Panel

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


class Side:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self.loaded: dict[str, Panel] = {}
        self.tab: str | None = None
        self.sheets: set[str] = set()  # those that lie over the page: "files", "share" and so on

    def panel(self, name: str) -> Panel:
        if name not in self.loaded:
            self.loaded[name] = panels.load(name, self._editor)
            self.loaded[name].shown()
        return self.loaded[name]

    def send(self, name: str, event: str, data: Mapping[str, object]) -> None:
        getattr(self.panel(name), f"on_{event.replace('-', '_')}")(**data)

    @property
    def open_panels(self) -> list[Panel]:
        return [panel for panel in self.loaded.values() if panel.is_open]

    def show_tab(self, name: str | None) -> None:
        if name == self.tab:
            return
        if self.tab:
            self.set_open(self.tab, False)
        self.tab = name
        if name:
            self.set_open(name, True)

    def set_open(self, name: str, is_open: bool) -> None:
        panel = self.panel(name)
        if panel.is_open != is_open:
            panel.is_open = is_open
            (panel.opened if is_open else panel.closed)()
            self._editor.stale = True
