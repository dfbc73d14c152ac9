"""History, Super and Investigator: a two-state rule, with more states that mark the grid."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from lifelab.messages import Message
from lifelab.rule.lattice import Lattice, Offset, Symmetry
from lifelab.rule.lifelike import LifeLike
from lifelab.rule.transition import Transition

BOUNDARY = 6  # in History and Super, the state that kills its neighbours
_KILLER = 3  # the state of Investigator that does the same


@dataclass(frozen=True)
class Marked(Transition):
    """The base rule decides which cells live, and the family what state each is then in."""

    KERNEL = "circuit"
    NAME: ClassVar[str]  # what follows the base rule's spelling, and in lower case its kernel
    STATES: ClassVar[Sequence[tuple[Message, int]]]  # each state's name and colour

    base: LifeLike

    def __post_init__(self) -> None:
        base = "Life" if self.base.spelling == "B3/S23" else self.base.spelling
        vars(self).update(states=len(self.STATES), spelling=base + self.NAME)

    @property
    def neighbours(self) -> tuple[Offset, ...]:
        return self.base.neighbours

    @property
    def plain(self) -> LifeLike:
        return self.base

    @property
    def lattice(self) -> Lattice:
        return self.base.lattice

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.base.symmetries

    @property
    def state_names(self) -> Mapping[int, str]:
        return {state: name for state, (name, _) in enumerate(self.STATES)}

    @property
    def colours(self) -> Mapping[int, int]:
        return {state: colour for state, (_, colour) in enumerate(self.STATES) if state}

    @abstractmethod
    def counted(self, state: int, around: Sequence[int]) -> list[bool]:
        """Which of a cell's neighbours the base rule takes to be alive."""


class History(Marked):
    """Odd states are alive. Where a cell has been, and the marks put on it, stay in sight."""

    NAME = "History"
    STATES: ClassVar[Sequence[tuple[Message, int]]] = (
        (Message("dead"), 0x000000),
        (Message("alive"), 0x00FF00),
        (Message("history"), 0x000080),
        (Message("marked, alive"), 0xD8FFD8),
        (Message("marked, dead"), 0xFF0000),
        (Message("start, alive"), 0xFFFF00),
        (Message("boundary"), 0x606060),
    )

    @property
    def alive(self) -> frozenset[int]:
        return frozenset(range(1, self.states, 2))

    def unmarked(self, *, has_boundary: bool) -> tuple[Transition, list[int]]:
        """A rule with no trails that runs the live cells alike, and what each state becomes."""
        states = [state % 2 for state in range(self.states)]
        if not has_boundary:
            return self.base, states
        states[BOUNDARY] = _KILLER
        return Investigator(self.base), states

    def counted(self, state: int, around: Sequence[int]) -> list[bool]:
        return [each % 2 == 1 for each in around]

    def next_state(self, state: int, around: Sequence[int]) -> int:
        fires = self.base.fires(state % 2 == 1, self.counted(state, around))
        if state % 2:
            return state if fires and BOUNDARY not in around else 2 if state == 1 else 4
        return state if not fires or state == BOUNDARY else 3 if state == 4 else 1


class Super(History):
    """History with more marks, and with colours that a new cell inherits."""

    NAME = "Super"
    STATES = (
        *History.STATES,
        (Message("second mark, alive"), 0xFFA0F5),
        (Message("second mark, dead"), 0x870078),
        (Message("first trail, alive"), 0xC896FF),
        (Message("first trail, dead"), 0x4B0096),
        (Message("second trail, alive"), 0xFFB43C),
        (Message("second trail, dead"), 0x784600),
        (Message("no trail, alive"), 0x00F5F5),
        (Message("label that fades"), 0x008C8C),
        (Message("no trail, alive"), 0x3CA0FF),
        (Message("label that fades when touched"), 0x1E4B78),
        (Message("no trail, alive"), 0xFF7878),
        (Message("label that cycles"), 0x783232),
        (Message("no trail, alive"), 0xB4E650),
        (Message("label that cycles"), 0x50691E),
        (Message("no trail, alive"), 0xF0DCB4),
        (Message("label that cycles"), 0x6E5F46),
        (Message("no trail, alive"), 0xA0B4DC),
        (Message("label that cycles when touched"), 0x46506E),
        (Message("no trail, alive"), 0xFFFFFF),
    )

    def next_state(self, state: int, around: Sequence[int]) -> int:
        if BOUNDARY in around and (state in (7, 8) or state >= 13):
            return 0
        live = {each for each in around if each % 2}
        fires = self.base.fires(state % 2 == 1, self.counted(state, around))
        if state % 2:
            if fires and BOUNDARY not in around:
                return state
            return {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}.get(state, 0)
        if fires:
            return {4: 3, 6: 6, 8: 7}.get(state) or _inherited(live)
        match state:
            case 14:
                return 0
            case 16 if live or 14 in around:
                return 14
            case 24 if live or 14 in around or 18 in around:
                return 18
            case 18 | 20 | 22 if (following := {18: 22, 20: 18, 22: 20}[state]) in around:
                return following
        return state


def _inherited(parents: set[int]) -> int:
    """The state of a cell that is born in Super among live cells of these states."""
    largest = max(parents, default=1)
    if largest >= 9 and parents <= {largest, 3 if largest >= 13 else 7}:
        return largest
    return 13 if parents and all(state == 7 or state >= 13 for state in parents) else 1


class Investigator(Marked):
    """States 0 and 1 follow the base rule, and the others are fixtures that act on them."""

    NAME = "Investigator"
    STATES = (
        (Message("dead"), 0x000000),
        (Message("alive"), 0x00EC5B),
        (Message("kills, counts as alive"), 0x00C0FF),
        (Message("kills"), 0xFF3030),
        (Message("counts as alive"), 0xFFFFFF),
        (Message("counts as dead"), 0x4B4B4B),
        (Message("kills, counts as alive, blinks"), 0xFFB4FF),
        (Message("kills, blinks"), 0xB400B4),
        (Message("gives birth, counts as alive"), 0xFFDC78),
        (Message("gives birth"), 0xB47800),
        (Message("counts as alive, blinks"), 0xC8C8FF),
        (Message("counts as dead, blinks"), 0x5A5AA0),
        (Message("gives birth, counts as alive, blinks"), 0xC8FF96),
        (Message("gives birth, blinks"), 0x5A8C28),
        (Message("kills and gives birth"), 0xFF8000),
        (Message("counts as alive, but not alone"), 0x96FFE6),
        (Message("kills, counts as alive, but not alone"), 0x009682),
        (Message("counts for a birth"), 0xFFFF00),
        (Message("counts for a survival"), 0x3264FF),
        (Message("counts for a birth, blinks"), 0xC8C864),
        (Message("counts for a survival, blinks"), 0x7896C8),
    )
    KILLERS = frozenset([2, 3, 6, 7, 14, 16])
    CREATORS = frozenset([8, 9, 12, 13, 14])

    def counted(self, state: int, around: Sequence[int]) -> list[bool]:
        states = {1, 2, 4, 6, 8, 10, 12, 15, 16, *((18, 20) if state else (17, 19))}
        return [each in states for each in around]

    def next_state(self, state: int, around: Sequence[int]) -> int:
        if state > 1:
            return {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}.get(state, state)
        if state and not self.KILLERS.isdisjoint(around):
            return 0
        if not state and not self.CREATORS.isdisjoint(around):
            return 1
        if not state and (15 in around or 16 in around) and 1 not in around:
            return 0
        return int(self.base.fires(state == 1, self.counted(state, around)))


FAMILIES = {family.NAME.lower(): family for family in (History, Super, Investigator)}
