"""Why a cell lives or dies."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lifelab.messages import Message
from lifelab.pattern import Pattern, checked
from lifelab.rule import Rule


class Fate(Enum):
    SURVIVES = auto()
    BORN = auto()
    UNDERPOPULATION = auto()
    OVERPOPULATION = auto()
    STAYS_DEAD = auto()
    DIES = auto()  # of neither too few neighbours nor too many, as can happen outside Life
    FADES = auto()  # a Generations cell that is already dying


REASONS = {
    Fate.SURVIVES: Message("survives"),
    Fate.BORN: Message("is born"),
    Fate.UNDERPOPULATION: Message("dies of underpopulation"),
    Fate.OVERPOPULATION: Message("dies of overpopulation"),
    Fate.STAYS_DEAD: Message("stays dead"),
    Fate.DIES: Message("dies"),
    Fate.FADES: Message("fades"),
}


class Neighbour(NamedTuple):
    """What a cell sees in one direction. `cell` is None past a dead border."""

    dx: int
    dy: int
    cell: tuple[int, int] | None
    alive: bool


@dataclass(frozen=True)
class Explanation:
    """One cell's next step.

    `state` and `next_state` are what the pattern holds, now and a generation on. Under B0 on the
    plane that is the difference from the background, while `neighbours` and `reason` speak of what
    is truly alive.
    """

    neighbours: int
    state: int
    next_state: int
    reason: Message
    fate: Fate
    details: tuple[Message, ...]  # the clause of the rule that decides, then anything unusual
    around: tuple[Neighbour, ...]

    @property
    def summary(self) -> Message:
        if self.neighbours == 1:
            return Message("This cell has 1 live neighbour and {reason}.", reason=self.reason)
        return Message(
            "This cell has {count} live neighbours and {reason}.",
            count=self.neighbours,
            reason=self.reason,
        )

    def __str__(self) -> str:
        return " ".join((self.summary, *self.details))


def explain(pattern: Pattern, x: int, y: int) -> Explanation:
    """Count the live neighbours of the cell at (x, y), and say what becomes of it and why."""
    rule = checked(pattern).rule
    grid = rule.grid
    if grid is not None and not grid.contains(x, y):
        outside = Message("It lies outside the board, where nothing ever lives.")
        return Explanation(0, 0, 0, REASONS[Fate.STAYS_DEAD], Fate.STAYS_DEAD, (outside,), ())

    background = rule.background(pattern.generation)
    next_background = rule.background(pattern.generation + 1)
    around = []
    for dx, dy in rule.neighbours:
        cell = (x + dx, y + dy) if grid is None else grid.seen_at(x + dx, y + dy)
        alive = cell is not None and pattern[cell] ^ background == 1
        around.append(Neighbour(dx, dy, cell, alive))
    live = {(neighbour.dx, neighbour.dy) for neighbour in around if neighbour.alive}
    state = pattern[x, y] ^ background
    next_state = rule.next_state(state, live)

    fate = _fate(rule, state, next_state, len(live))
    reason, details = REASONS[fate], [_clause(rule, state, len(live))]
    if state == 1 and next_state > 1:
        details.append(Message("It takes a while to fade, and no longer counts as a neighbour."))
    if any(neighbour.cell is None for neighbour in around):
        details.append(Message("All that lies beyond the border counts as dead."))
    if any(n.cell not in (None, (x + n.dx, y + n.dy)) for n in around):
        details.append(Message("The edges are joined, so it has neighbours across the edge."))
    if background or next_background:
        reason = Message(
            "{reason} (the pattern is what differs from the background)", reason=reason
        )
        details.append(_background_note(background, next_background))
    return Explanation(
        neighbours=len(live),
        state=state ^ background,
        next_state=next_state ^ next_background,
        reason=reason,
        fate=fate,
        details=tuple(details),
        around=tuple(around),
    )


def _fate(rule: Rule, state: int, next_state: int, neighbours: int) -> Fate:
    if state > 1:
        return Fate.FADES
    if next_state == 1:
        return Fate.SURVIVES if state else Fate.BORN
    if state == 0:
        return Fate.STAYS_DEAD
    survivable = _counts(rule, rule.neighbours, 1).sometimes
    if survivable and neighbours < survivable[0]:
        return Fate.UNDERPOPULATION
    if survivable and neighbours > survivable[-1]:
        return Fate.OVERPOPULATION
    return Fate.DIES


class _Counts(NamedTuple):
    """The counts of neighbours that leave a cell alive: in some arrangement, and in every one."""

    sometimes: list[int]
    always: list[int]


@lru_cache(maxsize=16)
def _counts(rule: Rule, neighbours: tuple[tuple[int, int], ...], state: int) -> _Counts:
    """Equal rules can differ in the neighbours that they count, so those are in the key."""
    counts = _Counts([], [])
    for count in range(len(neighbours) + 1):
        arrangements = combinations(neighbours, count)
        lives = [rule.next_state(state, live) == 1 for live in arrangements]
        if any(lives):
            counts.sometimes.append(count)
        if all(lives):
            counts.always.append(count)
    return counts


def _clause(rule: Rule, state: int, neighbours: int) -> Message:
    """The part of the rule that applies to a cell in this state."""
    if state > 1:
        return Message("A fading cell moves on to its next state, whatever its neighbours do.")
    sometimes, always = _counts(rule, rule.neighbours, state)
    if neighbours in sometimes and neighbours not in always:
        return Message("In this rule it matters where the neighbours are, not only how many.")
    if not sometimes:
        if state:
            return Message("In this rule no cell survives.")
        return Message("In this rule no cell is born.")
    counts = _one_of(sometimes)
    if sometimes != always:
        counts = Message("{counts} (for some counts, only in certain places)", counts=counts)
    if state:
        return Message("A live cell survives when the count is {counts}.", counts=counts)
    return Message("A dead cell is born when the count is {counts}.", counts=counts)


def _one_of(counts: list[int]) -> str:
    *others, last = map(str, counts)
    return Message("{others} or {last}", others=", ".join(others), last=last) if others else last


def _background_note(background: int, next_background: int) -> Message:
    if not background:
        return Message(
            "In this rule the endless background is born too, so the next generation shows the "
            "dead cells."
        )
    if next_background:
        return Message("The endless background is alive, so the cells shown are the dead ones.")
    return Message(
        "The endless background is alive, so the cells shown are the dead ones. It dies in the "
        "next generation, which shows the live cells again."
    )
