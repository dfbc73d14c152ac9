"""What each family has to say of one cell."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from lifelab.messages import Message


class Fate(Enum):
    SURVIVES = auto()
    BORN = auto()
    UNDERPOPULATION = auto()
    OVERPOPULATION = auto()
    STAYS_DEAD = auto()
    DIES = auto()  # of neither too few neighbours nor too many, as can happen outside Life
    FADES = auto()  # a Generations cell that is already dying
    CHANGES = auto()  # to another state, without being born or dying


class Decision(NamedTuple):
    """`summary` is for a cell whose fate does not follow from a count of its neighbours."""

    next_state: int
    neighbours: int  # that are alive
    fate: Fate
    details: tuple[Message, ...]
    summary: Message | None = None


def by_count(state: int, next_state: int, count: int, survivable: Sequence[int]) -> Fate:
    """`survivable` begins with the least count that a cell may survive, and ends with the most."""
    if state > 1:
        return Fate.FADES
    if next_state == 1:
        return Fate.SURVIVES if state else Fate.BORN
    if state == 0:
        return Fate.STAYS_DEAD
    if survivable and count < survivable[0]:
        return Fate.UNDERPOPULATION
    if survivable and count > survivable[-1]:
        return Fate.OVERPOPULATION
    return Fate.DIES


def counts_clause(state: int, counts: str) -> Message:
    """The part of a rule that applies to a cell in this state, which lives at those counts."""
    if state > 1:
        return Message("A fading cell moves on to its next state, whatever its neighbours do.")
    if not counts:
        if state:
            return Message("In this rule no cell survives.")
        return Message("In this rule no cell is born.")
    if state:
        return Message("A live cell survives when the count is {counts}.", counts=counts)
    return Message("A dead cell is born when the count is {counts}.", counts=counts)


def fading(state: int, next_state: int) -> tuple[Message, ...]:
    if state == 1 and next_state > 1:
        return (Message("It takes a while to fade, and no longer counts as a neighbour."),)
    return ()


def one_of(items: Sequence[object]) -> str:
    *others, last = map(str, items or [""])
    return Message("{others} or {last}", others=", ".join(others), last=last) if others else last


def change(old: str, new: str) -> Message:
    """A summary in terms of the states' names."""
    if old == new:
        return Message("This cell stays as it is: {state}.", state=old)
    return Message("This cell goes from {old} to {new}.", old=old, new=new)
