"""What each event from the page does. An event is its `type` and the arguments of its function."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from lifelab import limits
from lifelab.editor import commands, controls, edges, sharing, travel
from lifelab.editor.gestures import Point
from lifelab.editor.numbers import parse_generation, parse_whole
from lifelab.editor.options import LARGEST_SEED, Colouring
from lifelab.editor.shelf import About
from lifelab.editor.view import Canvas
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.rule import Rule

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

Handler = TypeVar("Handler", bound=Callable[..., None])

HANDLERS: dict[str, Callable[..., None]] = {}
_DEEDS: set[str] = set()  # events by which the user does something, and moves on from a notice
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


def event(handler: Handler) -> Handler:
    HANDLERS[handler.__name__.rstrip("_")] = handler
    return handler


def deed(handler: Handler) -> Handler:
    _DEEDS.add(handler.__name__.rstrip("_"))
    return event(handler)


@contextmanager
def _field(editor: "Editor", name: str) -> Iterator[None]:
    """Show an error beside the field that caused it, which keeps what was typed."""
    try:
        yield
    except LifeError as error:
        editor.notify(error.message, error=True, field=name)


# The page and its surroundings


@event
def start(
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
        if not editor.embedded:
            editor.jobs.later("load analyse", lambda: editor.panel("analyse"), delay=0.3)


@event
def surroundings(
    editor: "Editor", palette: dict[str, int], reduced_motion: bool, apple: bool
) -> None:
    editor.options.palette, editor.player.reduced_motion = palette, reduced_motion
    editor.options.modifier = "⌘" if apple else "Ctrl"


@event
def language(editor: "Editor", language: str, catalogue: Mapping[str, str]) -> None:
    editor.language = language
    editor.outbox.translate_with(catalogue)
    editor.outbox.show(controls.fixed(editor))


@event
def resize(editor: "Editor", width: int, height: int, ratio: float) -> None:
    canvas = Canvas(max(width, 1), max(height, 1), Fraction(ratio).limit_denominator(1000))
    editor.view = editor.view.resized(canvas)


@deed
def address(editor: "Editor", fragment: str) -> None:
    editor.keeper.fragment = fragment
    sharing.open_link(editor, fragment)


@event
def stored(editor: "Editor", changes: Mapping[str, str]) -> None:
    editor.keeper.shelf.learn(changes)


@event
def not_stored(editor: "Editor", held: Mapping[str, str]) -> None:
    editor.keeper.refused(held)


@event
def notice(editor: "Editor", text: str, error: bool) -> None:
    editor.notify(Message("{text}", text=text), error)


# Pointers and keys


@deed
def pointer_down(editor: "Editor", id: int, point: Point, button: int, touch: bool) -> None:
    editor.gestures.down(id, point, button=button, touch=touch)


@event
def pointer_move(editor: "Editor", id: int, path: Sequence[Point]) -> None:
    editor.gestures.move(id, path)


@event
def pointer_up(editor: "Editor", id: int, cancelled: bool = False) -> None:
    editor.gestures.up(id, cancelled=cancelled)


@event
def pointer_leave(editor: "Editor") -> None:
    editor.gestures.leave()


@event
def wheel(editor: "Editor", point: Point, pixels: float) -> None:
    editor.gestures.wheel(point, pixels)


@event
def cursor(editor: "Editor", shown: bool) -> None:
    editor.hand.show_cursor(shown)


@deed
def key(editor: "Editor", key: str) -> None:
    commands.BY_KEY[key](editor)


@deed
def command(editor: "Editor", name: str) -> None:
    editor.command(name)


# Fields and menus


@deed
def generation(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#generation", "#grid")
    editor.go_to(parse_generation(value, editor.player.target))


@deed
def timeline(editor: "Editor", value: str) -> None:
    travel.scrub(editor, int(value))


@event
def speed(editor: "Editor", value: str) -> None:
    editor.player.set_speed(int(value))


@deed
def rule(editor: "Editor", value: str) -> None:
    with _field(editor, "rule"):
        if not value.strip():
            raise LifeError("type a rule such as B3/S23, or a name such as HighLife")
        edges.set_rule(editor, Rule.parse(value))
        editor.outbox.resend("#rule")


@deed
def preset(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#preset", "#rule")
    edges.set_rule(editor, Rule.parse(value).with_grid(editor.rule.grid))


@deed
def edges_(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#edges")
    edges.choose(editor, value)


@deed
def board(
    editor: "Editor", width: str, height: str = "0", shift: str = "0", side: str = "x"
) -> None:
    longest = limits.BOARD_SIDE
    with _field(editor, "board"):
        size = parse_whole(width, 0, longest), parse_whole(height, 0, longest)
        edges.resize(editor, *size, parse_whole(shift or "0", -longest, longest), side == "x")


@deed
def soup(editor: "Editor", density: str, seed: str) -> None:
    with _field(editor, "soup"):
        editor.options.density = parse_whole(density, 0, 100)
        editor.options.seed = parse_whole(seed, 0, LARGEST_SEED) if seed.strip() else None
        editor.command("fill" if editor.selection else "random")


@deed
def pen(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#pen")
    editor.hand.pen = parse_whole(value, 1, editor.rule.states - 1)


@event
def colouring(editor: "Editor", value: Colouring) -> None:
    editor.options.colouring = value


@event
def lines(editor: "Editor", value: bool) -> None:
    editor.options.lines = value


# Files and saves


@deed
def open_(editor: "Editor", data: str | bytes, filename: str = "") -> None:
    in_sheet = "files" in editor.side.sheets
    with _field(editor, "files") if in_sheet else nullcontext():
        sharing.open_data(editor, data, filename)
        editor.outbox.effect("sheet", selector="#files", shown=False)


@deed
def paste(editor: "Editor", text: str, onto: bool = False) -> None:
    sharing.paste(editor, text, onto=onto)


@deed
def download(editor: "Editor", format: str) -> None:
    with _field(editor, "download") if "files" in editor.side.sheets else nullcontext():
        sharing.save(editor, format)


@deed
def save(editor: "Editor", name: str) -> None:
    editor.keeper.save(name)


@deed
def reopen(editor: "Editor", id: str) -> None:
    editor.keeper.reopen(id)


@deed
def forget(editor: "Editor", id: str) -> None:
    editor.keeper.shelf.remove(id)


# Panels


@event
def sheet(editor: "Editor", name: str, shown: bool) -> None:
    (editor.side.sheets.add if shown else editor.side.sheets.discard)(name)
    if name == "share":
        editor.side.set_open("export", shown)


@event
def tab(editor: "Editor", name: str) -> None:
    editor.show_tab(name or None)


@event
def panel(
    editor: "Editor", panel: str, event: str, data: Mapping[str, object] | None = None
) -> None:
    editor.side.send(panel, event, data or {})
