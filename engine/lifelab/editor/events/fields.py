"""Events of fields, menus, forms and files."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from lifelab import limits
from lifelab.editor import edges, sharing, travel
from lifelab.editor.options import LARGEST_SEED, Colouring
from lifelab.errors import LifeError
from lifelab.numerals import parse_generation, parse_whole
from lifelab.rule import Rule

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


@contextmanager
def _field(editor: "Editor", name: str) -> Iterator[None]:
    """Show an error beside the field that caused it, which keeps what was typed."""
    try:
        yield
    except LifeError as error:
        editor.notify(error.message, error=True, field=name)


def on_generation(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#generation", "#grid")
    editor.go_to(parse_generation(value, editor.player.target))


def on_timeline(editor: "Editor", value: str) -> None:
    travel.scrub(editor, int(value))


def on_speed(editor: "Editor", value: str) -> None:
    editor.player.set_speed(int(value))


def on_rule(editor: "Editor", value: str) -> None:
    with _field(editor, "rule"):
        if not value.strip():
            raise LifeError("type a rule such as B3/S23, or a name such as HighLife")
        edges.set_rule(editor, Rule.parse(value))
        editor.outbox.resend("#rule")


def on_preset(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#preset", "#rule")
    edges.set_rule(editor, Rule.parse(value).with_grid(editor.rule.grid))


def on_edges(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#edges")
    edges.choose(editor, value)


def on_board(
    editor: "Editor", width: str, height: str = "0", shift: str = "0", side: str = "x"
) -> None:
    longest = limits.BOARD_SIDE
    with _field(editor, "board"):
        size = parse_whole(width, 0, longest), parse_whole(height, 0, longest)
        edges.resize(editor, *size, parse_whole(shift or "0", -longest, longest), side == "x")


def on_soup(editor: "Editor", density: str, seed: str) -> None:
    with _field(editor, "soup"):
        editor.options.density = parse_whole(density, 0, 100)
        editor.options.seed = parse_whole(seed, 0, LARGEST_SEED) if seed.strip() else None
        editor.command("fill" if editor.selection else "random")


def on_pen(editor: "Editor", value: str) -> None:
    editor.outbox.resend("#pen")
    editor.hand.pen = parse_whole(value, 1, editor.rule.states - 1)


def on_colouring(editor: "Editor", value: Colouring) -> None:
    editor.options.colouring = value


def on_lines(editor: "Editor", value: bool) -> None:
    editor.options.lines = value


def on_open(editor: "Editor", data: str | bytes, filename: str = "") -> None:
    in_sheet = "files" in editor.side.sheets
    with _field(editor, "files") if in_sheet else nullcontext():
        sharing.open_data(editor, data, filename)
        editor.outbox.effect("sheet", selector="#files", shown=False)


def on_paste(editor: "Editor", text: str, onto: bool = False) -> None:
    sharing.paste(editor, text, onto=onto)


def on_download(editor: "Editor", format: str) -> None:
    with _field(editor, "download") if "files" in editor.side.sheets else nullcontext():
        sharing.save(editor, format)


def on_save(editor: "Editor", name: str) -> None:
    editor.keeper.save(name)


def on_reopen(editor: "Editor", id: str) -> None:
    editor.keeper.reopen(id)


def on_forget(editor: "Editor", id: str) -> None:
    editor.keeper.shelf.remove(id)
