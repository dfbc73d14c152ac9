"""What the page's controls show, as {selector: {property: value}}.

A property is `text`, `value`, `hidden`, `disabled`, `checked`, or else an attribute. `items` fills
a list with copies of its template, and each item is again {selector: {property: value}}.
"""

from typing import TYPE_CHECKING

from lifelab import formats, wasm
from lifelab.editor import commands, edges, travel
from lifelab.editor.player import FRAME_RATE, SPEEDS, Player
from lifelab.editor.shelf import About
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.rule import PRESETS, Grid

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

Elements = dict[str, dict[str, object]]

_UNTITLED = Message("Untitled")
_PLAY_LABELS = {"play": Message("Play"), "pause": Message("Pause"), "stop": Message("Stop")}
_LONGEST_COMMENTS = 20_000  # characters


def fixed(editor: "Editor") -> Elements:
    """What changes only with the language."""
    elements: Elements = {
        "html": {"data-kernel": wasm.HOST_NAME},
        "#speed": {"max": len(SPEEDS) - 1},
        "#presets": {"items": [{"": {"text": name, "value": name}} for name in PRESETS]},
        "#format": {
            "items": [
                {"": {"text": writer.label, "value": name}}
                for name, writer in formats.WRITERS.items()
            ]
        },
    }
    sections = []
    for title, group in commands.GROUPS.items():
        rows = []
        for name, label, keys, _ in group:
            names = keys.replace("Mod", editor.options.modifier).split()
            tooltip = Message("{label} ({key})", label=label, key=names[0]) if names else label
            elements[_button(name)] = {"title": tooltip}
            if names:
                chips = [{"": {"text": key}} for key in names]
                rows.append({"dt": {"text": label}, "dd": {"items": chips}})
        sections.append({"h3": {"text": title}, "dl": {"items": rows}})
    elements["#keys"] = {"items": sections}
    return elements


def state(editor: "Editor") -> Elements:
    elements = _time(editor) | _tools(editor) | _pattern(editor)
    if "board" in editor.side.sheets and editor.rule.grid:
        elements |= _board(editor.rule.grid)
    if "files" in editor.side.sheets:
        elements |= _kept(editor)
    if "about" in editor.side.sheets:
        comments = "\n".join(map(editor.tr, editor.session.run.start.comments))
        elements["#comments"] = {"text": comments[:_LONGEST_COMMENTS], "hidden": not comments}
        elements["#no-comments"] = {"hidden": bool(comments)}
    return elements


def _time(editor: "Editor") -> Elements:
    player, generation, population = editor.player, editor.generation, editor.population
    line, speed = travel.timeline(editor), _speed(player)
    action = "stop" if player.jumping else "pause" if player.playing else "play"
    return {
        "#generation": {"value": readable(generation), "data-value": str(generation)},
        "#population": {"text": readable(population), "data-value": str(population)},
        "#grid": {"aria-busy": _flag(player.jumping), "data-view": editor.view.text},
        _button("play"): {"data-action": action, "aria-label": _PLAY_LABELS[action]},
        "#jump": {"hidden": not player.jumping},
        "#jump progress": {"value": player.progress},
        "#speed": {"value": player.speed, "aria-valuetext": speed},
        "#speed-text": {"text": speed},
        "#timeline": {
            "max": line.notches,
            "value": line.notch(player.target),
            "aria-valuetext": readable(player.target),
        },
    }


def _speed(player: Player) -> Message:
    if SPEEDS[player.speed] <= FRAME_RATE:
        return Message("{count} a second", count=SPEEDS[player.speed])
    return Message("{count:,} a frame", count=player.step)


def _tools(editor: "Editor") -> Elements:
    hand, history, tab = editor.hand, editor.session.history, editor.side.tab
    box = hand.piece.box if hand.piece else editor.selection
    size = f"{readable(box.width)} \N{MULTIPLICATION SIGN} {readable(box.height)}" if box else ""
    mode = "carrying" if hand.piece else "selected" if box else "idle"
    states = editor.rule.states
    return {
        "html": {"data-embed": editor.embedded, "data-tool": hand.tool, "data-hand": mode},
        **{
            _button(tool): {"aria-pressed": _flag(hand.tool == tool)}
            for tool in ("draw", "select", "pan")
        },
        _button("follow"): {"aria-pressed": _flag(editor.following)},
        _button("undo"): {"aria-disabled": _flag(not history.past)},
        _button("redo"): {"aria-disabled": _flag(not history.future)},
        _button("library"): {"aria-expanded": _flag(tab == "library")},
        _button("learn"): {"aria-expanded": _flag(tab == "learn")},
        "#side": {"hidden": tab is None, "data-tab": tab or ""},
        "#hint": {"hidden": not editor.hinting or tab is not None},
        "#cell": {"text": ", ".join(map(_coordinate, hand.pointer or ()))},
        "#selection-size": {"text": size},
        "#pen-field": {"hidden": states == 2},
        "#pen": {"max": states - 1, "value": min(hand.pen, states - 1)},
    }


def _pattern(editor: "Editor") -> Elements:
    rule, name = editor.rule, editor.session.run.start.name or _UNTITLED
    grid = rule.grid
    sides = [str(side or "∞") for side in (grid.width, grid.height)] if grid else []
    return {
        "#name": {"text": name},
        "#about-title": {"text": name},
        "#rule": {"value": str(rule)},
        "#preset": {"value": rule.name},
        "#edges": {"value": edges.kind_of(grid)},
        "#size": {"hidden": grid is None},
        "#size-text": {"text": " \N{MULTIPLICATION SIGN} ".join(sides)},
    }


def _board(grid: Grid) -> Elements:
    joined = grid.kind in "TK"
    return {
        "#board-width": {"value": grid.width},
        "#board-height": {"value": grid.height, "disabled": grid.kind == "S"},
        "#board-tube": {"hidden": grid.kind not in "PT"},
        "#board-join": {"hidden": not joined, "disabled": not joined},
        "#board-shift": {"value": grid.shift_x or grid.shift_y},
        "#board-side": {"value": "y" if grid.shift_y or grid.twist == "y" else "x"},
    }


def _kept(editor: "Editor") -> Elements:
    elements: Elements = {}
    for name, saved in ("#saved", True), ("#recent", False):
        entries = editor.keeper.shelf.newest_first(saved=saved)
        items = [_entry(id, about) for id, about in entries if saved or about.population]
        elements[name] = {"items": items}
    return elements


def _entry(id: str, about: About) -> Elements:
    name = about.name or _UNTITLED
    details = Message(
        "Population {population}, generation {generation}",
        population=readable(about.population),
        generation=readable(about.generation),
    )
    return {
        "[data-event=reopen]": {"data-id": id},
        "[data-event=forget]": {"data-id": id, "aria-label": Message("Delete {name}", name=name)},
        "strong": {"text": name},
        "time": {"time": about.time},
        ".details": {"text": details},
    }


def _coordinate(number: int) -> str:
    return str(number) if abs(number) < 10**13 else readable(number)


def _button(command: str) -> str:
    return f"[data-command={command}]"


def _flag(value: bool) -> str:
    return "true" if value else "false"
