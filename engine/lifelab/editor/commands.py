"""The one table of commands. It gives the buttons their tooltips, the keys, and the help sheet."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from lifelab.editor import protocol
from lifelab.editor.canvas.tools import Tool
from lifelab.editor.canvas.turning import Turn
from lifelab.editor.page.workers import foremost
from lifelab.editor.parts import Parts
from lifelab.messages import Message
from lifelab.rule.labels import state_label

Action = Callable[[Parts], object]


class Command(NamedTuple):
    """Keys are named as in KeyboardEvent.key, with letters in capitals. Mod is Ctrl or Cmd.

    Ctrl is the same, for a key that a Mac keeps to itself when Cmd is held.
    """

    name: str
    label: Message
    keys: str  # separated by spaces
    run: Action

    @property
    def chords(self) -> list[str]:
        """Its keys, as the page sends them."""
        return self.keys.replace("Ctrl", "Mod").split()


def _play(parts: Parts) -> None:
    if driving := [program for program in parts.programs.values() if program.drives]:
        driving[0].stop()
    elif parts.workspace.player.is_running:
        parts.workspace.pause()
    else:
        parts.workspace.play()


def stop_programs(parts: Parts) -> None:
    for program in foremost(parts.programs):
        program.stop()


def _escape(parts: Parts) -> None:
    """End one thing: the most pressing."""
    if tasks := parts.scheduler.foreground:
        for name in tasks:
            parts.scheduler.cancel(name)
    elif parts.selection.floating:
        parts.selection.cancel_floating()
    elif parts.tools.anchor:
        parts.tools.cancel_line()
    elif parts.tools.tool == "label":
        parts.tools.choose("draw")
    elif not all(program.is_background for program in parts.programs.values()):
        stop_programs(parts)
    elif parts.selection.box:
        parts.selection.select(None)
    else:
        parts.workspace.pause()


def _undo(parts: Parts) -> None:
    if parts.selection.floating:
        parts.selection.cancel_floating()
    elif parts.tools.anchor:
        parts.tools.cancel_line()
    elif parts.saved.just_deleted:
        parts.saved.undo_delete()
    else:
        parts.recent.undo()


def _step(generations: int) -> Action:
    return lambda parts: parts.timeline.step(generations)


def _leap(parts: Parts) -> None:
    parts.timeline.step(parts.workspace.player.step)


def _speed(change: int) -> Action:
    return lambda parts: parts.workspace.player.set_speed(parts.workspace.player.speed + change)


def _tool(tool: Tool) -> Action:
    def run(parts: Parts) -> None:
        parts.tools.choose(tool)
        if "build" in parts.sheets:
            parts.sheets.request("build", shown=False)
            parts.outbox.send(protocol.FOCUS({"id": "grid"}))

    return run


def _pen(change: int) -> Action:
    return lambda parts: _take_pen(parts, parts.tools.pen + change)


def _pick(parts: Parts) -> None:
    _take_pen(parts, parts.workspace.pattern[parts.cursor.place])


def _take_pen(parts: Parts, state: int) -> None:
    parts.tools.choose(parts.tools.tool if parts.tools.is_painting else "draw")
    parts.tools.set_pen(state)
    label = state_label(parts.workspace.rule.transition, parts.tools.pen)
    parts.outbox.send(protocol.SAY({"text": label}))


def _turn(turn: Turn) -> Action:
    return lambda parts: parts.selection.turn(turn)


def _retime(step: Literal["advance", "advance_outside", "rewind"]) -> Action:
    def run(parts: Parts) -> None:
        from lifelab.editor.canvas.retiming import Retimer  # imported lazily, for a quicker start

        getattr(Retimer(parts.workspace, parts.selection, parts.notices), step)()

    return run


def _go_to_place(parts: Parts) -> None:
    parts.sheets.request("build")
    parts.outbox.send(protocol.FOCUS({"id": "place"}))


def _clips(parts: Parts) -> None:
    parts.sheets.request("build", shown="build" not in parts.sheets)


def _tab(name: str) -> Action:
    return lambda parts: parts.panels.show_tab(None if parts.panels.tab == name else name)


def _in_tab(event: protocol.Event[protocol.Nothing]) -> Action:
    def run(parts: Parts) -> None:
        parts.panels.show_tab(event.name.partition(".")[0])
        parts.router.dispatch({"type": event.name})

    return run


def _go(parts: Parts) -> None:
    parts.outbox.send(protocol.FOCUS({"id": "generation"}))


def _label(parts: Parts) -> None:
    if not parts.links.is_embedded:
        _tool("label")(parts)
        parts.sheets.request("about", shown=False)
        parts.selection.select(None)
        parts.panels.set_open("labels", True)
        parts.router.dispatch({"type": protocol.LABELS_ADD.name})


def _help(parts: Parts) -> None:
    parts.sheets.request("help", shown="help" not in parts.sheets)


# fmt: off
GROUPS = {
    Message("Time"): (
        Command("play", Message("Play or pause"), "Enter", _play),
        Command("step", Message("One generation"), "Space", _step(+1)),
        Command("leap", Message("One step at the current speed"), "\\ ¥", _leap),
        Command("back", Message("Back one generation"), "B Backspace", _step(-1)),
        Command("reset", Message("Back to the start"), "R", lambda p: p.timeline.reset()),
        Command("faster", Message("Faster"), "+ =", _speed(+1)),
        Command("slower", Message("Slower"), "-", _speed(-1)),
        Command("go", Message("Go to a generation"), "G", _go),
        Command("escape", Message("Stop, or cancel"), "Escape", _escape),
    ),
    Message("View"): (
        Command("zoom-in", Message("Zoom in"), "]", lambda p: p.camera.zoom(2)),
        Command("zoom-out", Message("Zoom out"), "[", lambda p: p.camera.zoom(1 / 2)),
        Command("fit", Message("Fit the pattern"), "F", lambda p: p.camera.fit()),
        Command("follow", Message("Follow the pattern"), "Shift+F",
                lambda p: p.camera.toggle_following()),
        Command("go-to-cell", Message("Go to x, y"), "Shift+G", _go_to_place),
        Command("full-screen", Message("Full screen"), "Shift+Enter",
                lambda p: p.outbox.send(protocol.FULL_SCREEN({}))),
        Command("library", Message("Library"), "L", _tab("library")),
        Command("learn", Message("Learn"), "", _tab("learn")),
        Command("analyse", Message("Analyse"), "", _tab("analyse")),
        Command("search", Message("Search"), "", _tab("search")),
        Command("python", Message("Python"), "", _tab("python")),
        Command("identify", Message("Identify the pattern"), "I",
                _in_tab(protocol.ANALYSE_IDENTIFY)),
        Command("matrix", Message("Start from a 0/1 matrix"), "", _in_tab(protocol.LEARN_MATRIX)),
        Command("help", Message("Help"), "?", _help),
    ),
    Message("Edit"): (
        Command("draw", Message("Draw"), "D", _tool("draw")),
        Command("line", Message("Straight line"), "Shift+D", _tool("line")),
        Command("flood", Message("Flood fill"), "U", _tool("flood")),
        Command("select", Message("Select"), "S", _tool("select")),
        Command("pan", Message("Pan"), "P", _tool("pan")),
        Command("label", Message("Label the cell at the cursor"), "N", _label),
        Command("toggle", Message("Toggle the cell at the cursor"), "T",
                lambda p: p.cursor.toggle()),
        Command("next-state", Message("Draw the next state"), ".", _pen(+1)),
        Command("previous-state", Message("Draw the previous state"), ",", _pen(-1)),
        Command("pick", Message("Draw the state at the cursor"), "K", _pick),
        Command("markings", Message("Markings on or off"), "H",
                lambda p: p.rules.toggle_markings()),
        Command("undo", Message("Undo"), "Mod+Z", _undo),
        Command("redo", Message("Redo"), "Mod+Shift+Z Mod+Y", lambda p: p.recent.redo()),
        Command("random", Message("Random cells"), "", lambda p: p.filler.randomise()),
        Command("clear", Message("Clear"), "", lambda p: p.filler.clear()),
        Command("share", Message("Share"), "", lambda p: p.links.share()),
    ),
    Message("Selection"): (
        Command("select-all", Message("Select all"), "Mod+A", lambda p: p.selection.select_all()),
        Command("select-object", Message("Select the object at the cursor"), "O",
                lambda p: p.cursor.select_object()),
        Command("shrink", Message("Shrink to fit"), "Shift+S", lambda p: p.selection.shrink()),
        Command("advance-selection", Message("Advance the selection"), "Ctrl+Space A",
                _retime("advance")),
        Command("rewind-selection", Message("Step the selection back"), "Shift+A",
                _retime("rewind")),
        Command("advance-outside", Message("Advance all but the selection"), "Shift+Space",
                _retime("advance_outside")),
        Command("cut", Message("Cut"), "Mod+X", lambda p: p.clipboard.cut()),
        Command("copy", Message("Copy"), "Mod+C", lambda p: p.clipboard.copy()),
        Command("paste", Message("Paste"), "Mod+V", lambda p: p.clipboard.ask_for_text()),
        Command("clips", Message("Recent clips"), "V", _clips),
        Command("paste-mode", Message("Paste as OR, XOR or Copy"), "Shift+M",
                lambda p: p.selection.next_mode()),
        Command("move", Message("Move"), "M", lambda p: p.selection.lift()),
        Command("rotate-right", Message("Rotate right"), ">", _turn("rotate-right")),
        Command("rotate-left", Message("Rotate left"), "<", _turn("rotate-left")),
        Command("flip-x", Message("Flip left to right"), "X", _turn("flip-x")),
        Command("flip-y", Message("Flip top to bottom"), "Y", _turn("flip-y")),
        Command("fill", Message("Fill at random"), "", lambda p: p.filler.fill_selection()),
        Command("clear-inside", Message("Clear inside"), "Delete", lambda p: p.selection.erase()),
        Command("clear-outside", Message("Clear outside"), "Shift+Delete",
                lambda p: p.selection.crop()),
    ),
}
# fmt: on

BY_NAME = {command.name: command for group in GROUPS.values() for command in group}

# These write to the clipboard, which some browsers allow only if the press itself asks for it.
COPYING = ("copy", "cut", "share")

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def _arrow(dx: int, dy: int, extend: bool) -> Action:
    return lambda parts: parts.cursor.arrow(dx, dy, extend=extend)


def _enter(parts: Parts) -> None:
    if parts.selection.floating:
        parts.selection.put_down()
    else:
        _play(parts)


def _backspace(parts: Parts) -> None:
    """It is the delete key on a Mac."""
    has_selection = parts.selection.box or parts.selection.floating
    BY_NAME["clear-inside" if has_selection else "back"].run(parts)


BY_KEY: dict[str, Action] = {
    **{key: command.run for command in BY_NAME.values() for key in command.chords},
    **{key: _arrow(*way, extend=False) for key, way in _ARROWS.items()},
    **{f"Shift+{key}": _arrow(*way, extend=True) for key, way in _ARROWS.items()},
    "Enter": _enter,
    "Backspace": _backspace,
}
del BY_KEY["Mod+V"]  # left to the browser, whose own paste event needs no permission

_EDITING = (*GROUPS[Message("Edit")], *GROUPS[Message("Selection")])
_EDITING_KEYS = {"Backspace", *(key for command in _EDITING for key in command.chords)}
_EDITING_KEYS -= {"V"}  # which also closes its sheet


def press(parts: Parts, key: str) -> None:
    """No key edits the board behind a sheet. In Files, Undo still takes a deletion back."""
    undoes_deletion = key == "Mod+Z" and parts.saved.just_deleted
    if not (parts.sheets.is_any_open and key in _EDITING_KEYS) or undoes_deletion:
        BY_KEY[key](parts)
