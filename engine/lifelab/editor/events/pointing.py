"""Events of pointers, keys and command buttons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lifelab.editor import commands
from lifelab.editor.gestures import Point

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


def on_pointer_down(editor: "Editor", id: int, point: Point, button: int, touch: bool) -> None:
    editor.gestures.down(id, point, button=button, touch=touch)


def on_pointer_move(editor: "Editor", id: int, path: Sequence[Point]) -> None:
    editor.gestures.move(id, path)


def on_pointer_up(editor: "Editor", id: int, cancelled: bool = False) -> None:
    editor.gestures.up(id, cancelled=cancelled)


def on_pointer_leave(editor: "Editor") -> None:
    editor.gestures.leave()


def on_wheel(editor: "Editor", point: Point, pixels: float) -> None:
    editor.gestures.wheel(point, pixels)


def on_cursor(editor: "Editor", shown: bool) -> None:
    editor.hand.show_cursor(shown)


def on_key(editor: "Editor", key: str) -> None:
    commands.BY_KEY[key](editor)


def on_command(editor: "Editor", name: str) -> None:
    editor.command(name)
