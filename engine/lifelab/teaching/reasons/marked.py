"""History, Super and Investigator: the base rule's reason, unless a marking overrules it."""

from collections.abc import Collection, Sequence

from lifelab.messages import Message
from lifelab.rule.labels import state_label
from lifelab.rule.marked import BOUNDARY, Investigator, Marked
from lifelab.teaching.reasons import lifelike
from lifelab.teaching.reasons.decision import Decision, Fate, change


def decide(rule: Marked, state: int, around: Sequence[int]) -> Decision:
    live = dict(zip(rule.neighbours, rule.counted(state, around), strict=True))
    base = lifelike.decide(rule.base, int(state in rule.alive), live)
    after = rule.next_state(state, around)
    if isinstance(rule, Investigator):
        return _among_fixtures(rule, state, after, around, base)
    old, new = state_label(rule, state), state_label(rule, after)
    if state == BOUNDARY:
        return _overruled(
            base, after, Fate.STAYS_DEAD, old, new, Message("A boundary never changes.")
        )
    if BOUNDARY in around and state in rule.alive:
        cause = Message("It is next to a boundary, which kills every live cell that it touches.")
        return _overruled(base, after, Fate.DIES, old, new, cause)
    if BOUNDARY in around and state and not after:
        cause = Message("It is next to a boundary, which erases this mark.")
        return _overruled(base, after, Fate.STAYS_DEAD, old, new, cause)
    if after == state or (after == 1 and not state):
        return base._replace(next_state=after)
    if state in rule.alive:
        note = Message("It leaves {new}.", new=new) if after else Message("It leaves no trace.")
    elif after not in rule.alive:
        note = Message("Its label goes from {old} to {new}.", old=old, new=new)
    elif after == 1:
        note = Message("The new cell covers {old}.", old=old)
    elif state in (4, 8):
        note = Message("The mark stays with it, as {new}.", new=new)
    else:
        note = Message("The states of its live neighbours make it {new}.", new=new)
    return base._replace(next_state=after, details=(*base.details, note))


def _among_fixtures(
    rule: Investigator, state: int, after: int, around: Sequence[int], base: Decision
) -> Decision:
    def next_to(states: Collection[int]) -> str:
        return next((state_label(rule, each) for each in around if each in states), "")

    old, new = state_label(rule, state), state_label(rule, after)
    if state > 1:
        fate = Fate.STAYS_DEAD if after == state else Fate.CHANGES
        return _overruled(base, after, fate, old, new, Message("A fixture ignores its neighbours."))
    if state and (killer := next_to(rule.KILLERS)):
        cause = Message("It is next to a fixture that decides for it: {fixture}.", fixture=killer)
        return _overruled(base, after, Fate.DIES, old, new, cause)
    if not state and (creator := next_to(rule.CREATORS)):
        cause = Message("It is next to a fixture that decides for it: {fixture}.", fixture=creator)
        return _overruled(base, after, Fate.BORN, old, new, cause)
    if after != base.next_state:
        cause = Message("Next to state 15 or 16, a birth needs a neighbour in state 1.")
        return _overruled(base, after, Fate.STAYS_DEAD, old, new, cause)
    counted = zip(around, rule.counted(state, around), strict=True)
    if fixtures := sum(counts and each > 1 for each, counts in counted):
        note = Message("Fixtures that count as live neighbours here: {count}.", count=fixtures)
        return base._replace(details=(*base.details, note))
    return base


def _overruled(
    base: Decision, after: int, fate: Fate, old: str, new: str, cause: Message
) -> Decision:
    return Decision(after, base.neighbours, fate, (cause,), change(old, new))
