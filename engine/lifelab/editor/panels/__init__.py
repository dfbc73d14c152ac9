"""The tabs of the side panel. Each is a module here, and three files in static/panels."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from lifelab.editor.marks import Mark

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

TABS = ("library", "learn", "analyse", "python")
PANELS = (*TABS, "export")  # the last one lies in the Share dialog


class Panel:
    """A method `on_NAME` answers the event NAME from the panel's HTML or JavaScript."""

    def __init__(self, editor: "Editor") -> None:
        self.editor = editor
        self.is_open = False

    @property
    def name(self) -> str:
        return type(self).__name__.removesuffix("Panel").lower()

    def view(self) -> dict[str, object]:
        """What to show while open. Only keys whose values have changed are sent to the page."""
        return {}

    def marks(self) -> Iterable[Mark]:
        """What to draw over the cells while open."""
        return ()

    def pressed(self, x: int, y: int) -> bool:
        """A cell is pressed while the panel is open. True keeps the press from the tool."""
        return False

    def shown(self) -> None:
        """The pattern on screen has changed. Called open or closed, as often as every frame."""

    def opened(self) -> None:
        """The panel has come into sight."""

    def closed(self) -> None:
        """The panel has gone out of sight."""

    def post(self, kind: str, data: object = None) -> None:
        """Hand something to the panel's JavaScript, once."""
        self.editor.outbox.effect("panel", panel=self.name, kind=kind, data=data)


def load(name: str, editor: "Editor") -> Panel:
    """Panels are imported when first needed, so that they cost nothing at start-up."""
    if name not in PANELS:
        raise KeyError(name)
    panel: Panel = getattr(import_module(f"{__name__}.{name}"), f"{name.title()}Panel")(editor)
    return panel
