"""Which panels are loaded, and which are in sight."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.page.sheets import Sheets
from lifelab.editor.protocol import Elements
from lifelab.formats.link import Options
from lifelab.render.view import Cell

TABS = ("library", "learn", "analyse", "search", "python")


class Panel:
    """A panel names the parts that it uses in a Protocol, and registers its events when built."""

    name: ClassVar[str]
    is_open = False

    def view(self) -> Elements:
        """What its HTML shows while it is open."""
        return {}

    def marks(self) -> Iterable[Mark]:
        """What to draw over the cells while it is open."""
        return ()

    def intercept(self, cell: Cell) -> bool:
        """A cell is pressed while the panel is open. True keeps the press from the tool."""
        return False

    def settings(self) -> dict[str, str]:
        """What a link keeps of it. All but its `section` also outlives a reload."""
        return {}

    def follow(self, settings: Mapping[str, str]) -> None:
        """Take on some settings. They may have been typed, and so be anything."""

    def opened(self) -> None:
        """The panel has come into sight."""

    def closed(self) -> None:
        """The panel has gone out of sight."""


class PanelManager:
    """Owns the choice of tab. Other panels lie in a sheet, or over the grid."""

    def __init__(self, load: Callable[[str], Panel], sheets: Sheets) -> None:
        self._load = load
        self._loaded: dict[str, Panel] = {}
        self.tab: str | None = None
        sheets.toggled("about").connect(lambda is_open: self.set_open("about", is_open))
        sheets.toggled("share").connect(lambda is_open: self.set_open("export", is_open))

    def __contains__(self, name: str) -> bool:
        return name in self._loaded

    def __getitem__(self, name: str) -> Panel:
        if name not in self:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def load_for(self, event: str) -> None:
        if "." in event:
            self[event.partition(".")[0]]

    @property
    def open_panels(self) -> list[Panel]:
        return [panel for panel in self._loaded.values() if panel.is_open]

    def show_tab(self, name: str | None) -> None:
        if self.tab and self.tab != name:
            self.set_open(self.tab, False)
        self.tab = name
        if name:
            self.set_open(name, True)

    def intercept(self, cell: Cell) -> bool:
        return True in [panel.intercept(cell) for panel in self.open_panels]

    def linked(self) -> Options:
        """What a link keeps of the side panel."""
        return Options(self.tab, settings=self[self.tab].settings() if self.tab else {})

    def lasting_settings(self) -> dict[str, dict[str, str]]:
        """By the names of the panels that have any."""
        lasting = {
            name: {key: value for key, value in panel.settings().items() if key != "section"}
            for name, panel in self._loaded.items()
        }
        return {name: settings for name, settings in lasting.items() if settings}

    def set_open(self, name: str, is_open: bool) -> None:
        panel = self[name]
        if panel.is_open != is_open:
            panel.is_open = is_open
            (panel.opened if is_open else panel.closed)()
