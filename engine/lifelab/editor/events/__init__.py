"""What the page's events do. One of type NAME goes to the function `on_NAME`, with its details."""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from lifelab.editor.events import fields, pointing, surroundings

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


def _handlers(module: ModuleType) -> dict[str, Callable[..., None]]:
    members = vars(module).items()
    return {name.removeprefix("on_"): value for name, value in members if name.startswith("on_")}


HANDLERS = _handlers(fields) | _handlers(pointing) | _handlers(surroundings)

# By these the user does something, and so moves on from the last notice.
_DEEDS = {*_handlers(fields), "address", "pointer_down", "key", "command"}
# Any other event has the canvas drawn again. A jump is not held up for a picture.
_UNSEEN = {"pointer_move", "generation", "stored"}


def handle(editor: "Editor", event: Mapping[str, Any]) -> None:
    arguments = dict(event)
    kind = arguments.pop("type")
    if kind in _DEEDS:
        editor.notify(None)
    before = editor.view, editor.pointer
    try:
        HANDLERS[kind](editor, **arguments)
    finally:
        marked = editor.side.tab or editor.hand.piece or editor.gestures.active
        moved = editor.view is not before[0] or (marked and editor.pointer != before[1])
        editor.stale |= bool(moved) or kind not in _UNSEEN
