"""What index.html shows of the editor's state. It and the panels' views alone hold selectors."""

from collections.abc import Iterable
from functools import cache
from typing import get_args

from lifelab import formats
from lifelab.editor import commands
from lifelab.editor.canvas.tools import Tool
from lifelab.editor.page.elements import picture
from lifelab.editor.page.palette import palette
from lifelab.editor.page.workers import foremost
from lifelab.editor.panels.manager import TABS
from lifelab.editor.parts import Parts
from lifelab.editor.persistence.index import Entry
from lifelab.editor.persistence.recent import UNDONE
from lifelab.editor.protocol import GIVEN, Elements
from lifelab.editor.session import Session
from lifelab.editor.workspace.player import FRAME_RATE, SPEEDS, Player
from lifelab.editor.workspace.rules import edges_of
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.rule import PRESETS, Grid, presets
from lifelab.rule.labels import rule_label, state_label
from lifelab.universe import Window

_UNTITLED = Message("Untitled")
_PLAY_LABELS = {"play": Message("Play"), "pause": Message("Pause"), "stop": Message("Stop")}
_PASTE_MODES = {"or": "OR", "xor": "XOR", "copy": Message("Copy")}
_TIMES = " \N{MULTIPLICATION SIGN} "
_LONGEST_COMMENTS = 20_000  # characters


class Presenter:
    """Reads the parts, and changes none of them."""

    def __init__(self, parts: Parts, session: Session) -> None:
        self._parts, self._session = parts, session
        self.modifier = "Ctrl"  # what this keyboard calls Mod

    def elements(self) -> Elements:
        parts = self._parts
        elements = _labels(self.modifier) | self._time() | self._tools() | self._pattern()
        elements |= self._states() | self._notices() | self._lists() | self._measures()
        if "board" in parts.sheets and parts.workspace.rule.grid:
            elements |= _board(parts.workspace.rule.grid)
        if "build" in parts.sheets:
            elements |= self._build()
        if "help" in parts.sheets:
            elements |= _help(self.modifier)
        if "soup" in parts.sheets:
            elements |= self._soup()
        if "about" in parts.sheets:
            comments = "\n".join(map(parts.outbox.translate, parts.workspace.work.notes))
            elements["#comments"] = {"text": comments[:_LONGEST_COMMENTS], "hidden": not comments}
            elements["#no-comments"] = {"hidden": bool(comments)}
        for selector, properties in self._buttons().items():
            elements[selector] = elements.get(selector, {}) | properties
        return elements | self._share()

    def _time(self) -> Elements:
        workspace, slider = self._parts.workspace, self._parts.timeline.slider
        player, generation, population = (
            workspace.player,
            workspace.generation,
            workspace.population,
        )
        speed, view = _speed(player), self._parts.camera.view
        return {
            "#generation": {"value": readable(generation), "data-value": str(generation)},
            "#population": {"text": readable(population), "data-value": str(population)},
            "#grid": {"aria-busy": player.jumping, "data-view": view.text},
            "#jump": {"hidden": not player.jumping},
            "#jump progress": {"value": player.progress},
            "#speed": {"max": len(SPEEDS) - 1, "value": player.speed, "aria-valuetext": speed},
            "#speed-text": {"text": speed},
            "#timeline": {
                "max": slider.notches,
                "value": slider.notch(player.target),
                "aria-valuetext": readable(player.target),
            },
        }

    def _buttons(self) -> Elements:
        parts, player, tab = self._parts, self._parts.workspace.player, self._parts.panels.tab
        is_driven = any(program.drives for program in parts.programs.values())
        action = "stop" if player.jumping else "pause" if player.playing or is_driven else "play"
        is_begun = parts.selection.floating or parts.tools.anchor
        can_undo = parts.recent.can_undo or is_begun or parts.saved.just_deleted
        transition = parts.workspace.rule.transition
        states: Elements = {
            "play": {"data-action": action, "aria-label": _PLAY_LABELS[action]},
            **{tool: {"aria-pressed": parts.tools.tool == tool} for tool in get_args(Tool)},
            "draw": {"aria-pressed": parts.tools.is_painting},
            "paste-mode": {"text": _PASTE_MODES[parts.selection.mode]},
            "follow": {"aria-pressed": parts.camera.following},
            "markings": {"aria-pressed": transition.plain is not transition},
            "undo": {"aria-disabled": not can_undo},
            "redo": {"aria-disabled": not parts.recent.can_redo},
            **{name: {"aria-expanded": tab == name} for name in TABS},
        }
        return {_button(name): state for name, state in states.items()}

    def _tools(self) -> Elements:
        parts, floating, tab = self._parts, self._parts.selection.floating, self._parts.panels.tab
        box, tool = parts.measures.box, parts.tools.tool
        return {
            "html": {
                "data-kernel": parts.workspace.simulation.universe.host,
                "data-embed": parts.links.is_embedded,
                "data-tool": tool,
                "data-hand": "carrying" if floating else "selected" if box else "idle",
            },
            "#side": {"hidden": tab is None, "data-tab": tab or ""},
            "#hint": {"hidden": not self._session.is_untouched or tab is not None},
            "#cell": {"hidden": not parts.cursor.cell},
            "#cell-place": {"text": ", ".join(map(_coordinate, parts.cursor.cell or ()))},
            "[data-command=draw] use": {
                "href": f"#i-{tool if parts.tools.is_painting else 'draw'}"
            },
        }

    def _measures(self) -> Elements:
        measures = self._parts.measures
        box, population, offset = measures.box, measures.population, measures.offset
        corner = Message("at {x}, {y}", x=_coordinate(box.x), y=_coordinate(box.y)) if box else ""
        count = "" if population is None else Message("population {n}", n=readable(population))
        return {
            "#measures": {"hidden": not (box or offset)},
            "#selection-size": {"text": _TIMES.join(map(readable, box[2:] if box else ()))},
            "#selection-corner": {"text": corner},
            "#selection-population": {"text": count},
            "#offset": {"text": "dx {}, dy {}".format(*map(_coordinate, offset)) if offset else ""},
        }

    def _build(self) -> Elements:
        items: list[Elements] = []
        for clip in self._parts.clips.recent:
            size, count = _TIMES.join(map(readable, (clip.width, clip.height))), clip.population
            label = Message("{size}, population {n}", size=size, n=readable(count))
            button: dict[str, object] = {"data-id": clip.id, "aria-label": label, "title": label}
            items.append(picture(clip.thumbnail) | {"button": button, "span": {"text": size}})
        return {
            "#place": self._field("place", ""),
            "#clips": {"items": items},
            "#no-clips": {"hidden": bool(items)},
            "[data-event=clear_clips]": {"hidden": not items},
        }

    def _states(self) -> Elements:
        """The palette, and the state under the pointer. Two states need neither."""
        parts, cell = self._parts, self._parts.cursor.cell
        transition, grid, name = parts.workspace.rule.transition, parts.workspace.rule.grid, ""
        elements: Elements = {"#pen-field": {"hidden": True}}
        if transition.states > 2:
            elements = palette(transition, parts.display.style, parts.tools.pen)
            if cell and (not grid or grid.contains(*cell)):
                (state,) = parts.workspace.simulation.universe.sample(Window(*cell, 1, 1, 0))
                name = state_label(transition, state)
        return elements | {
            "#cell-state": {"text": name},
            "#colouring-note": {"hidden": transition.states == 2},
        }

    def _pattern(self) -> Elements:
        rule, name = self._parts.workspace.rule, self._parts.workspace.work.name or _UNTITLED
        sides = (rule.grid.width, rule.grid.height) if rule.grid else ()
        return {
            "#name": {"text": name},
            "#about-title": {"text": name},
            "#save-name": {"value": "", "placeholder": name},
            "#rule": self._field("rule", str(rule)),
            **self._rule_menu(),
            "#example": {"hidden": not self._parts.rules.offers_example},
            "#example span": {"text": Message("New to {rule}?", rule=rule_label(rule))},
            "#edges": {"value": edges_of(rule.grid)},
            "#size": {"hidden": rule.grid is None},
            "#size-text": {"text": _TIMES.join(str(side or "∞") for side in sides)},
        }

    def _rule_menu(self) -> Elements:
        """The choice is sent again when the entries change, since they may have moved under it."""
        rule, known = self._parts.workspace.rule, self._parts.known_rules
        names, definition = known.names, rule.transition.definition
        is_given = bool(definition) and definition == known.definition(rule.spelling)
        options = [{"": {"text": name, "value": GIVEN + name}} for name in names]
        return {
            "#given-rules": {"items": options, "hidden": not names},
            "#preset": {
                "value": GIVEN + rule.spelling if is_given else rule.name,
                "data-given": len(names),
            },
        }

    def _field(self, name: str, value: str) -> dict[str, object]:
        error = self._parts.notices.field_errors.get(name)
        return {"value": error.typed if error else value, "aria-invalid": bool(error)}

    def _notices(self) -> Elements:
        """#message holds the latest word, but shows it only if nothing else does."""
        notices, programs = self._parts.notices, self._parts.programs
        notice, errors = notices.current, notices.field_errors
        shows_field = self._parts.sheets.shows_field
        standing = [error.message for field, error in errors.items() if shows_field(field)]
        lasting = next(iter(standing), notices.settled or "")
        if lasting and notices.is_faded:
            notice = None
        text = notice.text if notice else lasting
        is_beside = notice and notice.field and shows_field(notice.field)
        classes = {
            "error": notice.is_error if notice else standing,
            "faded": not notice or notices.is_faded or is_beside,
            "capitalised": _starts_in_lower_case(self._parts.outbox.translate(text)),
        }
        elements: Elements = {
            "#message": {"text": text, "class": " ".join(["pill", *filter(classes.get, classes)])},
            "#settled": {"text": notices.settled or "", "hidden": not notices.settled},
            "#running": {"hidden": not programs},
            "#running span": {"text": next((each.label for each in foremost(programs)), "")},
        }
        for field in "rule", "board", "density", "seed", "files", "download", "place":
            text = self._parts.outbox.translate(errors[field].message) if field in errors else ""
            kind = "error capitalised" if _starts_in_lower_case(text) else "error"
            elements[f"#{field}-error"] = {"text": text, "class": kind}
        return elements

    def _soup(self) -> Elements:
        filler = self._parts.filler
        return {
            "#density": self._field("density", str(filler.density)),
            "#seed": self._field("seed", "" if filler.seed is None else str(filler.seed)),
        }

    def _share(self) -> Elements:
        link, snippet = self._parts.links.shared or ("", "")
        return {
            "#share-fields": {"hidden": not link},
            "#share-file": {"hidden": bool(link)},
            "#link": {"value": link},
            "#link-plays": {"checked": self._parts.links.plays},
            "#snippet": {"value": snippet},
        }

    def _lists(self) -> Elements:
        lists, just_deleted = self._parts.listing.lists(), self._parts.saved.just_deleted
        last = [entry for entry in lists.deleted if entry.id in just_deleted[-1:]]
        return {
            "#saved": {"items": [self._listed(entry) for entry in lists.saved]},
            "#recent": {"items": [self._listed(entry) for entry in lists.recent]},
            "#no-recent": {"hidden": bool(lists.recent) or not self._parts.listing.is_shown},
            "#older": {"hidden": not lists.has_older},
            "#bin": {"hidden": not lists.deleted},
            "#deleted": {"items": [self._deleted(entry) for entry in lists.deleted]},
            "#just-deleted": {"hidden": not last},
            "#just-deleted span": {
                "text": Message("Deleted {name}.", name=_name(last[0])) if last else ""
            },
            "#just-deleted button": {"data-id": last[0].id if last else ""},
        }

    def _listed(self, entry: Entry) -> Elements:
        label = Message("Delete {name}", name=_name(entry))
        is_open = entry.id == self._parts.workspace.work.id
        return self._summary(entry) | {
            "[data-event=reopen]": {"data-id": entry.id, "aria-current": is_open},
            "[data-event=delete]": {"data-id": entry.id, "aria-label": label},
        }

    def _deleted(self, entry: Entry) -> Elements:
        label = Message("Restore {name}", name=_name(entry))
        button: Elements = {"[data-event=restore]": {"data-id": entry.id, "aria-label": label}}
        return self._summary(entry) | button

    def _summary(self, entry: Entry) -> Elements:
        details = Message(
            "Population {population}, generation {generation}",
            population=readable(entry.population),
            generation=readable(entry.generation),
        )
        if entry.id.startswith(UNDONE):
            details = Message(
                "Edits that were undone and drawn over: {count:,}", count=entry.undone
            )
        return {
            **picture(self._parts.listing.thumbnails.get(entry.id)),
            "strong": {"text": _name(entry)},
            "time": {"time": entry.time},
            ".details": {"text": details},
        }


@cache
def _labels(modifier: str) -> Elements:
    """The menus' entries and the buttons' tooltips."""
    writers = formats.WRITERS.items()
    elements: Elements = {
        **{group: {"items": _options(names)} for group, names in _menu().items()},
        "#format": {"items": [{"": {"text": w.label, "value": name}} for name, w in writers]},
    }
    for name, label, keys, _ in commands.BY_NAME.values():
        key = keys.replace("Mod", modifier).partition(" ")[0]
        tooltip = Message("{label} ({key})", label=label, key=key) if key else label
        elements[_button(name)] = {"title": tooltip}
    return elements


def _menu() -> dict[str, Iterable[str]]:
    """The named rules of each family. Only a Generations rule is spelt with two slashes."""
    generations = [name for name, spelling in PRESETS.items() if spelling.count("/") == 2]
    return {
        "#presets": [name for name in PRESETS if name not in generations],
        "#marked-rules": presets.MARKED,
        "#table-rules": presets.TABLES,
        "#wolfram-rules": presets.WOLFRAM,
        "#long-range-rules": presets.LONG_RANGE,
        "#generations-rules": generations,
    }


def _options(names: Iterable[str]) -> list[Elements]:
    return [{"": {"text": name, "value": name}} for name in names]


@cache
def _help(modifier: str) -> Elements:
    def row(command: commands.Command) -> Elements:
        chips = [{"": {"text": key}} for key in command.keys.replace("Mod", modifier).split()]
        return {"dt": {"text": command.label}, "dd": {"items": chips}}

    sections = [
        {"h3": {"text": title}, "dl": {"items": [row(each) for each in group if each.keys]}}
        for title, group in commands.GROUPS.items()
    ]
    return {"#keys": {"items": sections}}


def _speed(player: Player) -> Message:
    rate, step = player.pace
    if step == 1:
        return Message("{count} a second", count=rate)
    if rate == FRAME_RATE:
        return Message("{count:,} a frame", count=step)
    return Message("{rate} steps of {step:,} a second", rate=rate, step=step)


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


def _name(entry: Entry) -> str:
    name = entry.name or _UNTITLED
    return Message("{name} (undone)", name=name) if entry.id.startswith(UNDONE) else name


def _starts_in_lower_case(text: str) -> bool:
    """The engine's errors do, as Python's do. The page shows them as sentences."""
    return "a" <= text[:1] <= "z"


def _coordinate(number: int) -> str:
    return str(number) if abs(number) < 10**13 else readable(number)


def _button(command: str) -> str:
    return f"[data-command={command}]"
