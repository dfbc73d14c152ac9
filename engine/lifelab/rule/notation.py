"""The ways to write a Life-like rule: B/S, S/B, letters for arrangements, MAP and Generations."""

import base64
import re

from lifelab.errors import RuleError
from lifelab.regex import regex
from lifelab.rule import neighbourhood
from lifelab.rule.lifelike import LifeLike
from lifelab.rule.neighbourhood import CENTRE, NEIGHBOURS
from lifelab.rule.transition import MAX_STATES

_COUNTS = r"(?:\d-?[ac-rt-z]*?)*"
_STATES = r"(?:[/_][cg]?(?P<states>\d{1,9}))?"
_NOTATIONS = [
    regex(rf"{halves}(?P<early>[vh]?){_STATES}(?P<suffix>[vh]?)", re.ASCII)
    for halves in (
        rf"(?P<survival>{_COUNTS})[/_]b?(?P<birth>{_COUNTS})",
        rf"b(?P<birth>{_COUNTS})(?:[/_]|[/_,]?s)(?P<survival>{_COUNTS})",
        rf"s(?P<survival>{_COUNTS})(?:[/_]|[/_,]?b)(?P<birth>{_COUNTS})",
        rf"(?P<birth>{_COUNTS})[/_]s(?P<survival>{_COUNTS})",
        rf"b(?P<birth>{_COUNTS})(?P<survival>)",
        rf"s(?P<survival>{_COUNTS})(?P<birth>)",
    )
]
_MAP = regex(
    r"(?i:MAP)(?P<digits>[\w+/]{86}|[\w+/]{22}|[\w+/]{6})(?:==)?(?:/(?P<states>\d{1,9}))?", re.ASCII
)
# By the number of its digits, a MAP's neighbourhood, and the cells that number its bits.
_MAP_ORDERS = {
    86: ("", neighbourhood.BLOCK),
    22: ("H", ((0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1))),
    6: ("V", ((0, -1), (-1, 0), (0, 0), (1, 0), (0, 1))),
}


def parse(text: str) -> LifeLike | None:
    """None if the text is in none of these notations."""
    if found := _MAP.fullmatch(text):
        return _parse_map(found["digits"], _states(found["states"], text))
    for notation in _NOTATIONS:
        if (found := notation.fullmatch(text.lower())) and not (found["early"] and found["suffix"]):
            suffix = (found["early"] or found["suffix"]).upper()
            births = _neighbourhoods(found["birth"], suffix, text)
            survivals = _neighbourhoods(found["survival"], suffix, text)
            return _transition(births, survivals, _states(found["states"], text), suffix)
    if text.startswith(("MAP", "map")):
        raise RuleError("rule {rule!r}: MAP takes 86, 22 or 6 base64 digits", rule=text)
    return None


def _states(digits: str | None, rule: str) -> int:
    states = int(digits or 2)
    if not 2 <= states <= MAX_STATES:
        raise RuleError("rule {rule!r}: there must be from 2 to 256 states", rule=rule)
    return states


def _neighbourhoods(half: str, suffix: str, rule: str) -> set[int]:
    """The neighbourhoods that one half of a rule lists, such as 2-a34q."""
    listed: set[int] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", half):
        count = int(digit)
        if count > len(NEIGHBOURS[suffix]):
            raise RuleError("rule {rule!r}: no cell has {count} neighbours", rule=rule, count=count)
        shapes = neighbourhood.by_letter(count, suffix)
        if wrong := [letter for letter in letters if letter not in shapes]:
            raise RuleError(
                "rule {rule!r}: there is no arrangement {name!r}", rule=rule, name=digit + wrong[0]
            )
        named = {n for letter in letters for n in shapes[letter]}
        listed |= neighbourhood.with_count(count, suffix) - named if minus or not named else named
    return listed


def _transition(births: set[int], survivals: set[int], states: int, suffix: str) -> LifeLike:
    table = sum(1 << n for n in births) | sum(1 << (n | CENTRE) for n in survivals)
    birth, survival = _spell(births, suffix), _spell(survivals, suffix)
    spelling = f"B{birth}/S{survival}" if states == 2 else f"{survival}/{birth}/{states}"
    return LifeLike(table, states, suffix, spelling + suffix)


def _spell(listed: set[int], suffix: str) -> str:
    spelling = ""
    for count in range(len(NEIGHBOURS[suffix]) + 1):
        if neighbourhood.with_count(count, suffix) <= listed:
            spelling += str(count)
        elif neighbourhood.with_count(count, suffix) & listed:
            shapes = neighbourhood.by_letter(count, suffix)
            present = "".join(letter for letter in shapes if shapes[letter] <= listed)
            absent = "".join(letter for letter in shapes if letter not in present)
            spelling += f"{count}{min(present, '-' + absent, key=len)}"
    return spelling


def _parse_map(digits: str, states: int) -> LifeLike:
    suffix, order = _MAP_ORDERS[len(digits)]
    data = base64.urlsafe_b64decode(digits + "==")
    masks = [neighbourhood.number([offset]) for offset in reversed(order)]
    table = 0
    for n in range(neighbourhood.COUNT):
        at = sum(1 << bit for bit, mask in enumerate(masks) if n & mask)
        table |= ((data[at // 8] >> (7 - at % 8)) & 1) << n
    spelling = "MAP" + base64.b64encode(data).decode().rstrip("=")
    return LifeLike(table, states, suffix, spelling if states == 2 else f"{spelling}/{states}")
