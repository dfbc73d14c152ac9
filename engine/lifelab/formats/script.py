"""LifeViewer's scripts: the commands between `[[` and `]]` in a pattern's comments.

    #C A glider meets a block.
    #C [[ ZOOM 16 GPS 8 AUTOSTART STOP 40 ]]
    #C [[ LABEL 1 -3 16 "glider" ]]

The comments are the only place where a script is kept, so it goes wherever they go. Every command
is kept, in order, whether Lifelab obeys it or not. This module is imported only for comments that
`may_have_script` lets through.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from lifelab import limits
from lifelab.messages import Message
from lifelab.quadtree import Box
from lifelab.rule import Rule

Command = tuple[str, ...]  # its name, then its arguments, all as they were written

VIEW = ("X", "Y", "ZOOM")

_STRING = r'".*?(?:"(?=\s|\]\]|\Z)|\Z)'
# The first word tells a script from a matrix, such as [[ 0 1 ] [ 1 0 ]].
_START = re.compile(r'(?<!\S)\[\[\s++(?=(?:[A-Za-z]\w++|[TXYZ])(?:\s|\]\]|\Z)|")')
_WORD = re.compile(rf"{_STRING}|\]\]|\S+?(?=\]\]|\s|\Z)", re.DOTALL)
_NAME = re.compile(r"[A-Z][A-Z0-9]*")

_DIGITS = "[0-9]{1,320}"  # Coordinates stay under 2^1024.
_NUMBER = rf"[-+]?(?:{_DIGITS}/(?!0+\b){_DIGITS}|{_DIGITS}(?:\.[0-9]{{0,30}})?|\.[0-9]{{1,30}})"
_ZOOM = rf"(?![-+]?[0.]+(?:/|\s|\Z)){_NUMBER}"
_COUNT = rf"(?=0*[1-9]){_DIGITS}(?:\.[0-9]{{0,30}})?"
# The commands that are obeyed, and their arguments.
_OBEYED = {
    name: re.compile(arguments, re.DOTALL)
    for names, arguments in {
        ("X", "Y"): _NUMBER,
        ("ZOOM", "Z"): _ZOOM,
        ("GPS", "STEP"): _COUNT,
        ("STOP", "LOOP"): f"{_COUNT}|OFF",
        ("AUTOSTART", "AUTOFIT"): "(?:OFF)?",
        ("LABEL",): rf'{_NUMBER} {_NUMBER} {_ZOOM} (?:FIXED )?".*"',
    }.items()
    for name in names
}
_MOST_ARGUMENTS = 5
# After a waypoint, these say where the camera goes next, and not how the pattern opens.
_OF_A_WAYPOINT = {"X", "Y", "ZOOM", "Z", "GPS", "STEP", "AUTOFIT"}
# How many words after these commands are arguments, however much they look like commands.
_TAKES_WORDS = dict.fromkeys(("COLOR", "COLOUR", "THEME", "LINEAR", "BEZIER", "LABELALIGN"), 1)
_TAKES_WORDS |= dict.fromkeys(("PASTE", "PASTEMODE", "RECIPE", "RANDSEED", "RANDCHANCE"), 1)
_TAKES_WORDS |= {"RLE": 2}
_MODIFIERS = {"OFF", "FIXED", "INITIAL", "EVERY", "RANDCELLS", "XT", "YT"}
_MODIFIERS |= {"IDENTITY", "RCW", "RCCW", "FLIP", "FLIPX", "FLIPY", "SWAPXY", "SWAPXYFLIP"}
_CHANGES_CELLS = {"PASTE", "RANDOMIZE", "RANDOMIZE2", "KILLGLIDERS", "REVERSESTART"}
_CHANGES_A_BOARD = {"XOFFSET", "YOFFSET"}  # They move the cells, but not the edges.
_MOST_NAMED = 12
_LINE = 64  # characters of commands


class Label(NamedTuple):
    """Text that is centred on a cell, and is of normal size at `zoom` pixels a cell."""

    x: Fraction
    y: Fraction
    zoom: Fraction
    text: str

    @staticmethod
    def of(command: Command) -> "Label":
        _, x, y, zoom, *_, quoted = command
        text = re.sub(r"\s*\n\s*", " ", quoted[1:-1]).replace(r"\n", "\n").replace("##", "#")
        return Label(Fraction(x), Fraction(y), _zoom(zoom), text)

    @property
    def command(self) -> Command:
        """A string has no way to hold a straight quote, so those become curly ones."""
        text = re.sub(r'(?<![^\s(\[])"', "“", self.text).replace('"', "”").replace("#", "##")
        quoted = '"' + r"\n".join(text.splitlines()) + '"'
        return "LABEL", number(self.x), number(self.y), zoom_number(self.zoom), quoted


class Origin(NamedTuple):
    """What a script's numbers count from. The default makes them the board's own."""

    corner: tuple[int, int] = (0, 0)  # for LABEL
    centre: tuple[Fraction | int, Fraction | int] = (0, 0)  # for X and Y
    generation: int = 0  # for STOP
    loop_start: int = 0

    @staticmethod
    def of(box: Box | None, rule: Rule, generation: int = 0) -> "Origin":
        """In a file whose data fills that box. On a bounded grid LifeViewer counts from (0, 0)."""
        if box is None or rule.grid:
            return Origin(generation=generation, loop_start=generation)
        centre = box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2)
        return Origin((box.x, box.y), centre, generation, generation)


@dataclass(frozen=True)
class Script:
    """Comments, split into the notes that are for people and the commands."""

    notes: tuple[str, ...] = ()
    commands: tuple[Command, ...] = ()
    is_too_long: bool = False  # and so left among the notes

    @property
    def comments(self) -> tuple[str, ...]:
        return (*self.notes, *self.lines)

    @property
    def lines(self) -> list[str]:
        lines: list[str] = []
        for command in self.commands:
            text = " ".join(command).replace("\n", " ")
            fits = lines and len(lines[-1] + text) < _LINE and '"' not in lines[-1] + text
            if fits or (lines and not _START.match(f"[[ {text}")):  # a stray word starts no script
                lines[-1] += f" {text}"
            else:
                lines.append(text)
        return [f"[[ {line} ]]" for line in lines]

    # What is obeyed

    @cached_property
    def _obeyed(self) -> dict[int, Command]:
        """By their places among the commands."""
        obeyed, is_past_waypoint = {}, False
        for place, command in enumerate(self.commands):
            is_past_waypoint |= _is_waypoint(command)
            if _is_understood(command) and not (is_past_waypoint and command[0] in _OF_A_WAYPOINT):
                obeyed[place] = command
        return obeyed

    @cached_property
    def _settings(self) -> dict[str, str]:
        """The last word on each. A command with no argument is its own value."""
        last = {"ZOOM" if each[0] == "Z" else each[0]: each[-1] for each in self._obeyed.values()}
        return {name: value for name, value in last.items() if value != "OFF"}

    def __contains__(self, name: str) -> bool:
        return name in self._settings

    def count(self, name: str) -> int | None:
        """The value of GPS, STEP, STOP or LOOP."""
        return int(Fraction(self._settings[name])) if name in self else None

    def coordinate(self, name: str) -> Fraction | None:
        """The value of X or Y."""
        return Fraction(self._settings[name]) if name in self else None

    @property
    def zoom(self) -> Fraction | None:
        return _zoom(self._settings["ZOOM"]) if "ZOOM" in self else None

    @property
    def places_view(self) -> bool:
        return any(name in self for name in VIEW)

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        return tuple(
            Label.of(self.commands[place]) for place in self._label_places[: limits.LABELS]
        )

    @cached_property
    def _label_places(self) -> list[int]:
        return [place for place, command in self._obeyed.items() if command[0] == "LABEL"]

    # What is not

    @cached_property
    def skipped(self) -> list[str]:
        """The names of the commands that are not obeyed. A faulty one is given whole."""
        names = (
            " ".join(command) if command[0] in _OBEYED else command[0]
            for place, command in enumerate(self.commands)
            if place not in self._obeyed and not (command[0] in _OBEYED and _is_understood(command))
        )
        return [*dict.fromkeys(name if len(name) <= 24 else f"{name[:23]}…" for name in names)]

    def warning(self, rule: Rule) -> Message | None:
        """If a command that is skipped would have changed the cells."""
        matters = _CHANGES_CELLS | _CHANGES_A_BOARD if rule.grid else _CHANGES_CELLS
        if names := [name for name in self.skipped if name in matters]:
            return Message(
                "Without {names}, the outcome differs from LifeViewer's.",
                names=", ".join(names),
            )
        return None

    @property
    def remark(self) -> Message | None:
        if self.is_too_long:
            return Message(
                "The script is skipped: it has more than {limit:,} characters.",
                limit=limits.SCRIPT_CHARACTERS,
            )
        skipped = [f"LABEL {limits.LABELS + 1}…"] * (len(self._label_places) > limits.LABELS)
        skipped += self.skipped
        names = ", ".join(skipped[:_MOST_NAMED]) + ", …" * (len(skipped) > _MOST_NAMED)
        return Message("Skipped in the script: {names}.", names=names) if names else None

    # Changed copies

    def having(self, name: str, *arguments: str) -> "Script":
        """With that command for any that it had of the name. It goes before all waypoints."""
        commands = self.without(name).commands
        place = next(
            (at for at, each in enumerate(commands) if _is_waypoint(each) or each[0] == "LABEL"),
            len(commands),
        )
        return replace(self, commands=(*commands[:place], (name, *arguments), *commands[place:]))

    def without(self, *names: str) -> "Script":
        names += ("Z",) * ("ZOOM" in names)
        gone = {place for place, command in self._obeyed.items() if command[0] in names}
        kept = (command for place, command in enumerate(self.commands) if place not in gone)
        return replace(self, commands=(*kept,))

    def with_label(self, index: int, label: Label | None) -> "Script":
        """With a label replaced or removed or, if the index is past the last, added."""
        place = [*self._label_places, len(self.commands)][index]
        new = (label.command,) if label else ()
        return replace(self, commands=(*self.commands[:place], *new, *self.commands[place + 1 :]))

    def moved(self, old: Origin, new: Origin) -> "Script":
        """The same places and times, counted from another origin. A STOP that is past goes."""
        centre = old.centre[0] - new.centre[0], old.centre[1] - new.centre[1]
        corner = old.corner[0] - new.corner[0], old.corner[1] - new.corner[1]
        shifts: dict[str, Sequence[Fraction | int]] = {
            "X": centre[:1],
            "Y": centre[1:],
            "LABEL": corner,
            "ARROW": corner * 2,
            "STOP": [old.generation - new.generation],
            "LOOP": [old.loop_start - new.loop_start],
        }
        commands = (_shifted(command, shifts.get(command[0], ())) for command in self.commands)
        return replace(self, commands=(*filter(None, commands),))


@lru_cache(maxsize=4)
def _split(text: str) -> tuple[str, tuple[Command, ...]] | None:
    """The text with NULs in place of its script, and the commands. None if there are too many."""
    pieces, commands, end, size = [], list[Command](), 0, 0
    while start := _START.search(text, end):
        pieces.append(text[end : start.start()])
        words, end = [], len(text)
        for word in _WORD.finditer(text, start.end()):
            if size + word.end() - start.start() > limits.SCRIPT_CHARACTERS:
                return None
            if word[0] == "]]":
                end = word.end()
                break
            is_open = word[0][0] == '"' and not word[0][1:].endswith('"')
            words.append(word[0] + '"' * is_open)
        size += end - start.start()
        pieces.append("\0" * (end - start.start()))
        commands += _commands(words)
    return "".join([*pieces, text[end:]]), (*commands,)


def read(comments: Sequence[str]) -> Script:
    found = _split("\n".join(comments))
    if found is None:
        return Script((*comments,), is_too_long=True)
    masked, commands = found
    notes, start = [], 0
    for comment in comments:
        rest, start = masked[start : start + len(comment)], start + len(comment) + 1
        if rest == comment:
            notes.append(comment)  # itself, since it may be a Message
        elif rest := re.sub(r" ?\0+", "", rest).strip():
            notes.append(rest)
    return Script((*notes,), commands)


def moved(comments: Iterable[str], old: Origin, new: Origin) -> tuple[str, ...]:
    """Comments whose script counts from another origin. They stay as written if they can."""
    script = read(comments := (*comments,))
    changed = script.moved(old, new)
    return comments if changed == script else changed.comments


def number(value: Fraction) -> str:
    """To two decimal places."""
    whole, hundredths = divmod(round(abs(value) * 100), 100)
    return f"{'-' * (value < 0)}{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def zoom_number(zoom: Fraction) -> str:
    return number(zoom if zoom >= 1 else -1 / zoom)


def _zoom(word: str) -> Fraction:
    """Pixels a cell. A negative number is cells a pixel."""
    return value if (value := Fraction(word)) > 0 else -1 / value


def _is_understood(command: Command) -> bool:
    return command[0] in _OBEYED and bool(_OBEYED[command[0]].fullmatch(" ".join(command[1:])))


def _is_waypoint(command: Command) -> bool:
    return command[0] in ("T", "PAUSE", "POI") and command != ("T", "0")


def _commands(words: list[str]) -> Iterator[Command]:
    start = 0
    while start < len(words):
        name, end = words[start], start + 1
        lengths = range(_MOST_ARGUMENTS + 1, 0, -1) if name in _OBEYED else ()
        if known := next((n for n in lengths if _is_understood((*words[start : start + n],))), 0):
            end = start + known
        else:
            end += _TAKES_WORDS.get(name, 0)
            while end < len(words) and (
                words[end] in _MODIFIERS or not _NAME.fullmatch(words[end])
            ):
                end += 1
        yield (*words[start:end],)
        start = end


def _shifted(command: Command, shifts: Sequence[Fraction | int]) -> Command | None:
    name, *arguments = command
    for at, (word, shift) in enumerate(zip(arguments, shifts, strict=False)):
        if shift and re.fullmatch(_NUMBER, word):
            value = Fraction(word) + shift
            if name in ("STOP", "LOOP") and value < 1:
                return None
            arguments[at] = number(value)
    return name, *arguments
