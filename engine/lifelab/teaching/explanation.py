"""Why a cell lives or dies."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from lifelab.messages import Message
from lifelab.pattern import Pattern, checked
from lifelab.rule import Transition
from lifelab.rule.lifelike import LifeLike, Wolfram
from lifelab.rule.marked import Marked
from lifelab.teaching.reasons import lifelike, marked
from lifelab.teaching.reasons.decision import Decision, Fate

if TYPE_CHECKING:
    from lifelab.rule.long_range import LongRange
    from lifelab.rule.tables.table import Table

__all__ = ["Explanation", "Fate", "Neighbour", "explain"]

LISTED_RANGE = 10  # the longest at which an explanation lists the neighbours

REASONS = {
    Fate.SURVIVES: Message("survives"),
    Fate.BORN: Message("is born"),
    Fate.UNDERPOPULATION: Message("dies of underpopulation"),
    Fate.OVERPOPULATION: Message("dies of overpopulation"),
    Fate.STAYS_DEAD: Message("stays dead"),
    Fate.DIES: Message("dies"),
    Fate.FADES: Message("fades"),
    Fate.CHANGES: Message("changes state"),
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
    is truly alive. `around` is empty past a range of `LISTED_RANGE`.
    """

    neighbours: int
    state: int
    next_state: int
    reason: Message
    fate: Fate
    details: tuple[Message, ...]  # the clause of the rule that decides, then anything unusual
    around: tuple[Neighbour, ...]
    headline: Message | None = None  # the summary, where no count of neighbours decides

    @property
    def summary(self) -> Message:
        if self.headline:
            return self.headline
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

    transition, background = rule.transition, rule.background(pattern.generation)
    next_background = rule.background(pattern.generation + 1)

    def seen_at(dx: int, dy: int) -> tuple[int, int] | None:
        return grid.seen_at(x + dx, y + dy) if grid else (x + dx, y + dy)

    offsets = transition.neighbours if transition.radius <= LISTED_RANGE else ()
    cells = [seen_at(*offset) for offset in offsets]
    states = [pattern[cell] ^ background if cell else 0 for cell in cells]
    state = pattern[x, y] ^ background
    decision = _decide(transition, state, states, pattern, x, y)
    around = [
        Neighbour(*offset, cell, alive)
        for offset, cell, alive in zip(
            offsets, cells, _live(transition, state, states), strict=True
        )
        if offset in lifelike.ABOVE or not isinstance(transition.plain, Wolfram)
    ]

    reason, details = REASONS[decision.fate], [*decision.details]
    reach = transition.radius
    furthest = [(n.dx, n.dy) for n in around] or [(-reach, -reach), (reach, reach)]
    if any(seen_at(*offset) is None for offset in furthest):
        details.append(Message("All that lies beyond the border counts as dead."))
    if any(seen_at(dx, dy) not in (None, (x + dx, y + dy)) for dx, dy in furthest):
        details.append(Message("The edges are joined, so it has neighbours across the edge."))
    if background or next_background:
        reason = Message(
            "{reason} (the pattern is what differs from the background)", reason=reason
        )
        details.append(_background_note(background, next_background))
    return Explanation(
        neighbours=decision.neighbours,
        state=state ^ background,
        next_state=decision.next_state ^ next_background,
        reason=reason,
        fate=decision.fate,
        details=tuple(details),
        around=tuple(around),
        headline=decision.summary,
    )


def _decide(
    transition: Transition, state: int, around: list[int], pattern: Pattern, x: int, y: int
) -> Decision:
    """The larger families are imported only when they are explained."""
    if isinstance(transition, LifeLike):
        live = {at: each == 1 for at, each in zip(transition.neighbours, around, strict=True)}
        return lifelike.decide(transition, state, live)
    if isinstance(transition, Marked):
        return marked.decide(transition, state, around)
    if transition.KERNEL == "sums":
        from lifelab.teaching.reasons import long_range

        return long_range.decide(cast("LongRange", transition), state, pattern, x, y)
    from lifelab.teaching.reasons import table

    return table.decide(cast("Table", transition), state, around)


def _live(transition: Transition, state: int, around: list[int]) -> list[bool]:
    if isinstance(transition, Marked):
        return transition.counted(state, around)
    return list(map(transition.alive.__contains__, around))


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
