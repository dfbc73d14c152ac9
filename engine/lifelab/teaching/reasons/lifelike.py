"""Life and its kin, which go by the count and perhaps the arrangement; and Wolfram's rules."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from lifelab.messages import Message
from lifelab.rule import neighbourhood
from lifelab.rule.lattice import Offset
from lifelab.rule.lifelike import LifeLike, Wolfram
from lifelab.teaching.reasons.decision import (
    Decision,
    Fate,
    by_count,
    counts_clause,
    fading,
    one_of,
)

ABOVE = (-1, -1), (0, -1), (1, -1)


def decide(rule: LifeLike, state: int, live: Mapping[Offset, bool]) -> Decision:
    next_state = rule.next_state(state, [live[at] for at in rule.neighbours])
    if isinstance(rule, Wolfram):
        return _wolfram(rule, state, next_state, [live[at] for at in ABOVE])
    count = sum(live.values())
    sometimes, always = _counts(rule.table, rule.suffix, state == 1)
    if state <= 1 and count in sometimes and count not in always:
        where = Message("In this rule it matters where the neighbours are, not only how many.")
        details = where, *_letters(rule, state, [at for at in live if live[at]])
    else:
        counts = one_of(sometimes)
        if sometimes != always:
            counts = Message("{counts} (for some counts, only in certain places)", counts=counts)
        details = (counts_clause(state, counts),)
    fate = by_count(state, next_state, count, sometimes)
    return Decision(next_state, count, fate, details + fading(state, next_state))


class _Counts(NamedTuple):
    """The counts of neighbours that leave a cell alive: in some arrangement, and in every one."""

    sometimes: list[int]
    always: list[int]


@lru_cache(maxsize=16)
def _counts(table: int, suffix: str, is_alive: bool) -> _Counts:
    counts = _Counts([], [])
    for count in range(len(neighbourhood.NEIGHBOURS[suffix]) + 1):
        outcomes = _outcomes(table, is_alive, neighbourhood.with_count(count, suffix))
        if 1 in outcomes:
            counts.sometimes.append(count)
        if 0 not in outcomes:
            counts.always.append(count)
    return counts


def _outcomes(table: int, is_alive: bool, neighbourhoods: frozenset[int]) -> set[int]:
    return {(table >> (n | neighbourhood.CENTRE * is_alive)) & 1 for n in neighbourhoods}


def _letters(rule: LifeLike, state: int, live: list[Offset]) -> tuple[Message, ...]:
    """The arrangement's letter and those that the rule takes, if its letters tell the whole."""
    shapes = neighbourhood.by_letter(len(live), rule.suffix)
    outcomes = {letter: _outcomes(rule.table, state == 1, each) for letter, each in shapes.items()}
    if not shapes or any(len(each) > 1 for each in outcomes.values()):
        return ()
    own = next(letter for letter in shapes if neighbourhood.number(live) in shapes[letter])
    taken = one_of([f"{len(live)}{letter}" for letter in shapes if outcomes[letter] == {1}])
    names = {"own": f"{len(live)}{own}", "taken": taken}
    if state:
        return (Message("These are arranged as {own}, and a cell survives {taken}.", **names),)
    return (Message("These are arranged as {own}, and a cell is born of {taken}.", **names),)


def _wolfram(rule: Wolfram, state: int, next_state: int, above: list[bool]) -> Decision:
    if state:
        stays = Message("A live cell always stays, so that each row records one generation.")
        return Decision(1, sum(above), Fate.SURVIVES, (stays,), Message("This cell stays alive."))
    digits, number = "".join("01"[alive] for alive in above), int(rule.spelling[1:])
    lookup = Message(
        "{digits} is {bit} in binary, and bit {bit} of {number} ({bits}, counted from 0 at the "
        "right) is {value}.",
        digits=digits,
        bit=int(digits, 2),
        number=number,
        bits=f"{number:08b}",
        value=next_state,
    )
    reason = Message("is born") if next_state else Message("stays dead")
    summary = Message(
        "The three cells above read {digits}, so this cell {reason}.", digits=digits, reason=reason
    )
    fate = Fate.BORN if next_state else Fate.STAYS_DEAD
    return Decision(next_state, sum(above), fate, (lookup,), summary)
