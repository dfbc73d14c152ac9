"""Rule tables, by the row that matches; and trees, by the neighbours that make a difference."""

from collections.abc import Iterator, Sequence

from lifelab.messages import Message
from lifelab.rule.labels import state_label
from lifelab.rule.tables.neighbourhoods import PERMUTE
from lifelab.rule.tables.table import Table
from lifelab.teaching.reasons.decision import Decision, Fate, change

_LONGEST_ROW = 200  # characters, with a comment
_COMPASS = {
    (0, -1): "N",
    (1, -1): "NE",
    (1, 0): "E",
    (1, 1): "SE",
    (0, 1): "S",
    (-1, 1): "SW",
    (-1, 0): "W",
    (-1, -1): "NW",
}


def decide(rule: Table, state: int, around: Sequence[int]) -> Decision:
    after = rule.next_state(state, around)
    if state == after:
        fate = Fate.SURVIVES if state else Fate.STAYS_DEAD
    else:
        fate = Fate.CHANGES if state and after else Fate.DIES if state else Fate.BORN
    summary = change(state_label(rule, state), state_label(rule, after))
    details = tuple(_details(rule, state, around, after))
    return Decision(after, sum(map(bool, around)), fate, details, summary)


def _details(rule: Table, state: int, around: Sequence[int], after: int) -> Iterator[Message]:
    if reason := rule.reason(state, around):
        yield reason
        return
    if not rule.rows:
        yield Message("This rule is a decision tree, which has no rows to quote.")
        yield _what_matters(rule, state, around, after)
    elif row := rule.matching_row(state, around):
        line, text = row[0], row[1][:_LONGEST_ROW]
        yield Message("The first row that matches is on line {line}: {row}.", line=line, row=text)
        if rule.rows.symmetry == PERMUTE:
            yield Message("A row matches the neighbours in any order.")
        elif rule.rows.symmetry != "none":
            yield Message("A row also matches by the symmetry {name}.", name=rule.rows.symmetry)
    else:
        yield Message("No row of the table matches, so the cell stays as it is.")
    yield Message(
        "The cell and its neighbours (C,{places}) are {states}.",
        places=",".join(map(_COMPASS.__getitem__, rule.neighbours)),
        states=",".join(map(str, (state, *around))),
    )


def _what_matters(rule: Table, state: int, around: Sequence[int], after: int) -> Message:
    def matters(place: int) -> bool:
        others = ([*around[:place], other, *around[place + 1 :]] for other in range(rule.states))
        return any(rule.next_state(state, each) != after for each in others)

    if places := [_COMPASS[at] for place, at in enumerate(rule.neighbours) if matters(place)]:
        return Message(
            "Another state in just one of these neighbours could change the result: {places}.",
            places=", ".join(places),
        )
    return Message("No change to just one neighbour would change the result.")
