"""The tables that are built in, under Golly's names and with its state numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from lifelab.messages import Message
from lifelab.rule.tables.rule_file import parse
from lifelab.rule.tables.table import Table


class _Classic(NamedTuple):
    states: Sequence[tuple[Message, int]]  # each state's name and colour
    lines: Callable[[], Iterator[str]]  # of its table, after the number of states
    reason: Callable[[int, Sequence[int], int], Message]  # given a cell, its neighbours, its fate


@cache
def _compiled(name: str) -> Table:
    states, lines, reason = _CLASSICS[name]
    table = parse("\n".join([f"@RULE {name}", "@TABLE", f"n_states:{len(states)}", *lines()]))
    names = {state: name for state, (name, _) in enumerate(states)}
    palette = {state: colour for state, (_, colour) in enumerate(states) if state}
    return replace(table, names=names, palette=palette, text="", explainer=reason)


def built_in(name: str) -> Table | None:
    """The table of that name, if Lifelab has it."""
    return _compiled(name) if name in _CLASSICS else None


def _variable(name: str, states: Sequence[int]) -> str:
    return f"var {name}={{{','.join(map(str, states))}}}"


# WireWorld, by Brian Silverman.

_HEAD, _TAIL, _WIRE = 1, 2, 3
_WIREWORLD_STATES = (
    (Message("empty"), 0x000000),
    (Message("electron head"), 0x2E9BFF),
    (Message("electron tail"), 0xF0F0F0),
    (Message("wire"), 0xE08420),
)


def _wireworld() -> Iterator[str]:
    yield from ("neighborhood:Moore", "symmetries:permute")
    anything, no_head = [f"any{n}" for n in range(8)], [f"other{n}" for n in range(6)]
    yield from (_variable(name, range(4)) for name in anything)
    yield from (_variable(name, (0, _TAIL, _WIRE)) for name in no_head)
    yield f"{_HEAD},{','.join(anything)},{_TAIL}"
    yield f"{_TAIL},{','.join(anything)},{_WIRE}"
    yield f"{_WIRE},{_HEAD},any0,{','.join(no_head)},{_HEAD}"


def _wireworld_reason(state: int, around: Sequence[int], after: int) -> Message:
    if state == _WIRE:
        return Message(
            "Wire becomes an electron head if one or two of its neighbours are heads. "
            "Heads next to this cell: {count}.",
            count=around.count(_HEAD),
        )
    return (
        Message("An empty cell always stays empty."),
        Message("An electron head always becomes a tail."),
        Message("An electron tail always becomes wire."),
    )[state]


# Langton's ant. States 0 and 1 are the colours of a square, and the others have an ant on them.

_ANT_STATES = (
    (Message("empty"), 0x000000),
    (Message("painted"), 0xC8CDD7),
    (Message("ant facing north"), 0xFF3C3C),
    (Message("ant facing east"), 0xFF6E28),
    (Message("ant facing south"), 0xE6326E),
    (Message("ant facing west"), 0xD24614),
    (Message("ant on paint, facing north"), 0x28B4FF),
    (Message("ant on paint, facing east"), 0x14C8B4),
    (Message("ant on paint, facing south"), 0x5A78FF),
    (Message("ant on paint, facing west"), 0x1E8CC8),
)


def _ant(colour: int, heading: int) -> int:
    """The state of an ant on a square. Headings are quarter turns, clockwise from north."""
    return 2 + 4 * colour + heading % 4


def _langtons_ant() -> Iterator[str]:
    yield from ("neighborhood:vonNeumann", "symmetries:none")
    headings = [(side + 2) % 4 for side in range(4)]  # of an ant that comes from each side
    for side, heading in enumerate(headings):
        comers = _ant(0, heading - 1), _ant(1, heading + 1)
        yield _variable(f"comes{side}", comers)
        yield _variable(f"other{side}", [state for state in range(10) if state not in comers])
        yield _variable(f"any{side}", range(10))
    for colour in 0, 1:
        square = f"becomes{colour}"  # an ant changes the colour of the square that it leaves
        yield _variable(square, [colour, *(_ant(1 - colour, heading) for heading in headings)])
        for side, heading in enumerate(headings):
            around = ",".join(f"{'comes' if each == side else 'other'}{each}" for each in range(4))
            yield f"{square},{around},{_ant(colour, heading)}"
        yield f"{square},any0,any1,any2,any3,{colour}"  # ants that meet vanish


def _ant_reason(state: int, around: Sequence[int], after: int) -> Message:
    if after > 1:
        return Message(
            "An ant turns right on an empty square and left on a painted one, and then steps "
            "forward. That brings one here."
        )
    if state >= _ant(1, 0):
        return Message("An ant on a painted square turns left, wipes the square and steps forward.")
    if state > 1:
        return Message("An ant on an empty square turns right, paints it and steps forward.")
    return Message("No ant is here, and none arrives alone, so the square keeps its colour.")


# Langton's self-reproducing loops (Physica D 10, 1984).

_LOOP_STATES = (
    (Message("empty"), 0x000000),
    (Message("core"), 0x3C64FF),
    (Message("sheath"), 0xE63C3C),
    (Message("guide for a turn"), 0x32D250),
    (Message("signal to turn left"), 0xFFE132),
    (Message("signal to part"), 0xE650E6),
    (Message("signal to sprout"), 0xFFFFFF),
    (Message("signal to grow"), 0x32E1E6),
)

# For a state and the one that it changes to: its four neighbours, clockwise from any of them.
_LOOP_CHANGES = {
    (0, 1): "0007 1232 1242 1262 1272 1275 1422 1432 1442 1472 1625 1722 1752 1762 1772 2527",
    (0, 2): "0001 0011 0012 0013 0021 0026 0027 0062 0072 0102 0232 0522",
    (0, 3): "0006",
    (0, 5): "0052 0212 1252 1725",
    (1, 0): "0271",
    (1, 2): "1152",
    (1, 3): "0226",
    (1, 4): "0024 0124 0224 0242 0264 1124 1224 1242 2224 2243 2324",
    (1, 5): "2425 2527",
    (1, 6): "0202 0262",
    (1, 7): "0007 0027 0127 0227 0232 0267 0272 0542 1127 1227 1272 2227 2254 2327 2426",
    (2, 0): "0025 0252",
    (2, 1): "0007 0232 0552 1126",
    (2, 3): "0042 0207",
    (2, 5): "0057 0572",
    (2, 6): "0032 0321 0322",
    (2, 7): "0051",
    (3, 0): "0122",
    (3, 1): "0004 0042 0102 0251",
    (3, 2): "0002 0062",
    (3, 6): "0007",
    (4, 0): "0112 0122 0125 0212 0252",
    (4, 1): "0222 0322",
    (4, 6): "0232",
    (5, 0): "0052 0222 1222",
    (5, 2): "0002 0023 0027 0202 0212 0215 0272 1212 1242 1272",
    (5, 4): "0224",
    (6, 0): "0212",
    (6, 1): "0001 0002 1213",
    (6, 5): "1212 1222",
    (7, 0): "0112 0122 0125 0212 0272",
    (7, 1): "0222 0225 0232",
    (7, 5): "0252",
}


def _langtons_loops() -> Iterator[str]:
    yield from ("neighborhood:vonNeumann", "symmetries:rotate4")
    for (state, after), neighbourhoods in _LOOP_CHANGES.items():
        yield from (f"{state}{around}{after}" for around in neighbourhoods.split())


def _loop_reason(state: int, around: Sequence[int], after: int) -> Message:
    values = {"state": state, "around": ", ".join(map(str, around)), "after": after}
    if after == state:
        return Message(
            "Langton's table has no change for state {state} with {around} clockwise around it.",
            **values,
        )
    return Message(
        "In Langton's table, state {state} with {around} clockwise around it becomes {after}.",
        **values,
    )


_CLASSICS = {
    "WireWorld": _Classic(_WIREWORLD_STATES, _wireworld, _wireworld_reason),
    "Langtons-Ant": _Classic(_ANT_STATES, _langtons_ant, _ant_reason),
    "Langtons-Loops": _Classic(_LOOP_STATES, _langtons_loops, _loop_reason),
}
