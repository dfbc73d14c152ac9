"""The one table of commands. It gives the buttons their tooltips, the keys, and the help sheet."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lifelab.editor import selection, sharing, travel
from lifelab.editor.selection import Piece
from lifelab.messages import Message
from lifelab.pattern import Pattern

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

Action = Callable[["Editor"], object]


class Command(NamedTuple):
    """Keys are named as in KeyboardEvent.key, with letters in capitals. Mod is Ctrl or Cmd."""

    name: str
    label: Message
    keys: str  # separated by spaces
    run: Action


def _play(editor: "Editor") -> None:
    if editor.playing or editor.player.jumping:
        editor.pause()
    else:
        editor.play()


def _confirm(editor: "Editor") -> None:
    if editor.hand.piece:
        editor.hand.put_down()
    else:
        _play(editor)


def _escape(editor: "Editor") -> None:
    if editor.jobs.foreground:
        for name in editor.jobs.foreground:
            editor.jobs.cancel(name)
    elif editor.hand.piece:
        editor.hand.piece = None
    elif editor.selection:
        editor.selection = None
    else:
        editor.pause()


def _clear(editor: "Editor") -> None:
    editor.open(Pattern((), editor.rule), fit=False)


def _follow(editor: "Editor") -> None:
    editor.following = not editor.following
    if editor.following:
        travel.follow(editor)


def _zoom(factor: float) -> Action:
    def zoom(editor: "Editor") -> None:
        editor.view = editor.view.zoomed(factor)

    return zoom


def _step(generations: int) -> Action:
    return lambda editor: travel.step(editor, generations)


def _leap(editor: "Editor") -> None:
    travel.step(editor, editor.player.step)


def _speed(change: int) -> Action:
    return lambda editor: editor.player.set_speed(editor.player.speed + change)


def _tool(name: str) -> Action:
    return lambda editor: editor.hand.choose(name)


def _transform(change: Callable[[Piece], Piece]) -> Action:
    return lambda editor: selection.transform(editor, change)


def _effect(type: str, **details: object) -> Action:
    return lambda editor: editor.outbox.effect(type, **details)


def _tab(name: str) -> Action:
    return lambda editor: editor.show_tab(None if editor.side.tab == name else name)


def _in_tab(name: str, event: str) -> Action:
    def run(editor: "Editor") -> None:
        editor.show_tab(name)
        editor.side.send(name, event, {})

    return run


def _paste(editor: "Editor") -> None:
    editor.outbox.effect("paste", fallback=editor.clipboard)


GROUPS = {
    Message("Time"): (
        Command("play", Message("Play or pause"), "Enter", _play),
        Command("step", Message("One generation"), "Space", _step(+1)),
        Command("leap", Message("One step at the current speed"), "\\ ¥", _leap),
        Command("back", Message("Back one generation"), "B Backspace", _step(-1)),
        Command("reset", Message("Back to the start"), "R", travel.reset),
        Command("faster", Message("Faster"), "+ =", _speed(+1)),
        Command("slower", Message("Slower"), "-", _speed(-1)),
        Command("go", Message("Go to a generation"), "G", _effect("focus", selector="#generation")),
        Command("escape", Message("Stop, or cancel"), "Escape", _escape),
    ),
    Message("View"): (
        Command("zoom-in", Message("Zoom in"), "]", _zoom(2)),
        Command("zoom-out", Message("Zoom out"), "[", _zoom(1 / 2)),
        Command("fit", Message("Fit the pattern"), "F", travel.fit),
        Command("follow", Message("Follow the pattern"), "Shift+F", _follow),
        Command("library", Message("Library"), "L", _tab("library")),
        Command("learn", Message("Learn"), "", _tab("learn")),
        Command("identify", Message("Identify the pattern"), "I", _in_tab("analyse", "identify")),
        Command("matrix", Message("Start from a 0/1 matrix"), "", _in_tab("learn", "matrix")),
        Command("help", Message("Help"), "?", _effect("sheet", selector="#help")),
    ),
    Message("Edit"): (
        Command("draw", Message("Draw"), "D", _tool("draw")),
        Command("select", Message("Select"), "S", _tool("select")),
        Command("pan", Message("Pan"), "P", _tool("pan")),
        Command("toggle", Message("Toggle the cell at the cursor"), "T", lambda e: e.hand.toggle()),
        Command("undo", Message("Undo"), "Mod+Z", travel.undo),
        Command("redo", Message("Redo"), "Mod+Shift+Z Mod+Y", travel.redo),
        Command("random", Message("Random cells"), "", selection.randomise),
        Command("clear", Message("Clear"), "", _clear),
        Command("share", Message("Share"), "", sharing.share),
    ),
    Message("Selection"): (
        Command("select-all", Message("Select all"), "Mod+A", selection.select_all),
        Command("cut", Message("Cut"), "Mod+X", selection.cut),
        Command("copy", Message("Copy"), "Mod+C", selection.copy),
        Command("paste", Message("Paste"), "Mod+V", _paste),
        Command("move", Message("Move"), "M", selection.lift),
        Command("rotate-right", Message("Rotate right"), ">", _transform(Piece.turned_right)),
        Command("rotate-left", Message("Rotate left"), "<", _transform(Piece.turned_left)),
        Command("flip-x", Message("Flip left to right"), "X", _transform(Piece.flipped_x)),
        Command("flip-y", Message("Flip top to bottom"), "Y", _transform(Piece.flipped_y)),
        Command("fill", Message("Fill at random"), "", selection.fill),
        Command("clear-inside", Message("Clear inside"), "Delete", selection.erase),
        Command("clear-outside", Message("Clear outside"), "Shift+Delete", selection.crop),
    ),
}

BY_NAME = {command.name: command for group in GROUPS.values() for command in group}

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def _arrow(dx: int, dy: int, extend: bool) -> Action:
    return lambda editor: editor.hand.arrow(dx, dy, extend=extend)


BY_KEY: dict[str, Action] = {
    **{key: command.run for command in BY_NAME.values() for key in command.keys.split()},
    **{key: _arrow(*way, extend=False) for key, way in _ARROWS.items()},
    **{f"Shift+{key}": _arrow(*way, extend=True) for key, way in _ARROWS.items()},
    "Enter": _confirm,
}
del BY_KEY["Mod+V"]  # left to the browser, whose own paste event needs no permission
