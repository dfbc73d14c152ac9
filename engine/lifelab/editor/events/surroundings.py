"""Events of the page itself: its start, size and language, its storage, and its panels."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from lifelab.editor import commands, controls, sharing
from lifelab.editor.shelf import About
from lifelab.editor.view import Canvas
from lifelab.messages import Message

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


def on_start(
    editor: "Editor",
    address: str,
    fragment: str = "",
    stored: Mapping[str, str] | None = None,
    own_id: str = "",
    remembered: Mapping[str, str] | None = None,
) -> None:
    """Open what a dead worker had, or else the link, or else the last work."""
    keeper = editor.keeper
    keeper.address, keeper.fragment = address, fragment
    keeper.shelf.learn(stored or {})
    editor.outbox.effect("keys", keys=list(commands.BY_KEY))
    try:
        if remembered and (about := About.from_text(remembered["about"])):
            editor.embedded = "embed" in fragment.split("&")
            keeper.restore(about, remembered["cells"], remembered["id"])
            editor.notify(Message("The engine stopped and was started again, with your work."))
        elif not (fragment and sharing.open_link(editor, fragment)) and not editor.embedded:
            keeper.restore_last(own_id)
    finally:
        editor.session.history.past.clear()


def on_surroundings(
    editor: "Editor", palette: dict[str, int], reduced_motion: bool, apple: bool
) -> None:
    editor.options.palette, editor.player.reduced_motion = palette, reduced_motion
    editor.options.modifier = "⌘" if apple else "Ctrl"


def on_language(editor: "Editor", language: str, catalogue: Mapping[str, str]) -> None:
    editor.language = language
    editor.outbox.translate_with(catalogue)
    editor.outbox.show(controls.fixed(editor))


def on_resize(editor: "Editor", width: int, height: int, ratio: float) -> None:
    canvas = Canvas(max(width, 1), max(height, 1), Fraction(ratio).limit_denominator(1000))
    editor.view = editor.view.resized(canvas)


def on_address(editor: "Editor", fragment: str) -> None:
    editor.keeper.fragment = fragment
    sharing.open_link(editor, fragment)


def on_stored(editor: "Editor", changes: Mapping[str, str]) -> None:
    editor.keeper.shelf.learn(changes)


def on_not_stored(editor: "Editor", held: Mapping[str, str]) -> None:
    editor.keeper.refused(held)


def on_notice(editor: "Editor", text: str, error: bool) -> None:
    editor.notify(Message("{text}", text=text), error)


def on_sheet(editor: "Editor", name: str, shown: bool) -> None:
    (editor.side.sheets.add if shown else editor.side.sheets.discard)(name)
    if name == "share":
        editor.side.set_open("export", shown)


def on_tab(editor: "Editor", name: str) -> None:
    editor.show_tab(name or None)


def on_panel(
    editor: "Editor", panel: str, event: str, data: Mapping[str, object] | None = None
) -> None:
    editor.side.send(panel, event, data or {})
