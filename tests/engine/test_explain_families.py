"""Each sentence of an explanation is parsed back, and held to the reference stepper."""

import random
import re
from itertools import product

import pytest

from lifelab import Pattern, Rule, explain, reference
from lifelab.rule.labels import state_label
from lifelab.teaching.explanation import Fate

TABLE = """@RULE Sample
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b={0,1,2}
0,1,a,b,0,2
1,a,a,b,2,0
2,1,a,b,1,1
"""
TREE = Rule.from_function(lambda state, around: max(around[0], around[2]) * (state < 2), 3)
WEIGHTED = "R2,C0,S2-9,B3-5,NW1000F02120019100212010003"
LONG = ["Bosco", "R2,C4,S2-5,9,B3,7-9,NN", "R3,C0,S4-9,B0-2,NB", WEIGHTED, "R11,C0,S9-30,B5-20,N+"]
NEAR = ["LifeHistory", "B2/S34HSuper", "LifeSuper", "LifeInvestigator", "W30", "W110History"]
NEAR += ["B2o3m/S2p34H", "B2-a3/S12i", "WireWorld", "Langtons-Loops", TABLE, TREE]


def soups(rule, grid, count=3):
    """Each has a few of the states, so that the rare ones do not always overrule the rest."""
    rule = Rule.parse(rule)
    rule = rule.with_grid(Rule.parse(f"Life:{grid}").grid)
    chance = random.Random(str(rule))
    for _ in range(count):
        states = [0, 0, 0, 1, 1, *chance.choices(range(rule.states), k=3)]
        cells = [(x, y, chance.choice(states)) for x, y in product(range(-3, 3), repeat=2)]
        yield Pattern(cells, rule, chance.randrange(2))


def seen(pattern, x, y):
    """The true states of a cell's neighbours, by their offsets."""
    rule, background = pattern.rule, pattern.rule.background(pattern.generation)
    places = {at: (x + at[0], y + at[1]) for at in rule.neighbours}
    if rule.grid:
        places = {at: rule.grid.seen_at(*place) for at, place in places.items()}
    return {at: pattern[place] ^ background if place else 0 for at, place in places.items()}


def listed(text):
    ranges = re.findall(r"(\d+)(?:\u2013(\d+))?", text)
    return {n for low, high in ranges for n in range(int(low), int(high or low) + 1)}


def check_claims(pattern, x, y, why):
    rule, around = pattern.rule.transition, seen(pattern, x, y)
    state = why.state ^ pattern.rule.background(pattern.generation)
    after = why.next_state ^ pattern.rule.background(pattern.generation + 1)
    states, count = list(around.values()), why.neighbours
    was, lives = state in rule.alive, after in rule.alive
    assert (why.fate is Fate.BORN) == (lives and not was)
    assert ("dies" in why.reason) == (was and not lives)
    if why.around:
        assert why.neighbours == sum(neighbour.alive for neighbour in why.around)
    if rule.KERNEL == "sums":
        assert why.neighbours == states.count(1)

    def result(changes):
        return rule.next_state(state, list((around | changes).values()))

    for sentence in why.summary, *why.details:
        said, values = sentence.template, sentence.values
        for name, true in ("old", state), ("state", state), ("new", after):
            assert values.get(name, true) in (true, state_label(rule, true))
        if "make the count" in said or "makes the count" in said:
            count = values["n"]
            assert count == rule.count(state, states)
        elif "when the count is" in said:
            assert ("survives" in said) == was
            assert (count in listed(values["counts"])) == lives
        elif "arranged as" in said:
            assert (values["own"] in values["taken"]) == lives
            hexagonal = "H" * (len(around) == 6)
            alone = Rule.parse(f"B{values['own']}/S{hexagonal}")
            assert alone.next_state(0, [at for at in around if around[at] == 1])
        elif "cells above" in said:
            assert values["digits"] == "".join(str(around[dx, -1] % 2) for dx in (-1, 0, 1))
        elif "in binary" in said:
            assert values["bits"][7 - values["bit"]] == str(values["value"]) == str(int(lives))
        elif "next to a boundary" in said:
            assert 6 in states and not lives
        elif "decides for it" in said:
            fixture = int(re.search(r"state (\d+)", values["fixture"])[1])
            assert fixture in states and rule.next_state(state, [fixture] * 8) == after
        elif "state 15 or 16" in said:
            assert {15, 16} & set(states) and 1 not in states and not lives
        elif "never changes" in said or "ignores its neighbours" in said:
            assert all(rule.next_state(state, [n] * len(states)) == after for n in range(7))
        elif "no trace" in said:
            assert after == 0
        elif "first row" in said:
            assert TABLE.splitlines()[values["line"] - 1] == values["row"]
            assert values["row"].startswith(str(state)) and values["row"].endswith(str(after))
        elif "No row" in said:
            assert after == state
        elif "just one" in said:
            matter = [
                name
                for name, at in (("N", (0, -1)), ("E", (1, 0)))
                if any(result({at: other}) != after for other in range(3))
            ]
            assert values.get("places", "") == ", ".join(matter)
        elif "its neighbours (C" in said:
            assert values["states"] == ",".join(map(str, [state, *states]))


@pytest.mark.parametrize("grid", ["P0", "P7,6", "T6,7"])
@pytest.mark.parametrize("rule", NEAR + LONG, ids=lambda rule: str(rule)[:20])
def test_every_claim_is_true(rule, grid):
    for pattern in soups(rule, grid, 1 if rule in LONG else 6):
        cells = {(x, y): state for x, y, state in pattern.tree.cells()}
        after = reference.step(cells, pattern.rule, pattern.generation)
        for x, y in product(range(-3, 3), repeat=2):
            why = explain(pattern, x, y)
            assert (why.state, why.next_state) == (pattern[x, y], after.get((x, y), 0))
            check_claims(pattern, x, y, why)


def text(rule, cells):
    return str(explain(Pattern(cells, rule), 0, 0))


def test_each_family_reads_as_sentences():
    assert text("W30", [(-1, -1)]) == (
        "The three cells above read 100, so this cell is born. 100 is 4 in binary, and bit 4 of 30 "
        "(00011110, counted from 0 at the right) is 1."
    )
    assert text("LifeHistory", [(0, 0, 3)]).endswith("It leaves marked, dead (state 4).")
    assert "on line 8: 0,1,a,b,0,2." in text(TABLE, [(1, 0)])
    assert "arranged as 2o" in text("B2m/SH", [(0, -1), (1, 0)])
    assert text("Bosco", [(0, 0), (5, 5)]) == (
        "This cell has 1 live neighbour and dies of underpopulation. It counts itself too, which "
        "makes the count 2. A live cell survives when the count is 34\u201358. Its neighbourhood "
        "has 120 cells, up to 5 away."
    )


@pytest.mark.parametrize(("grid", "count"), [("", 2), (":T1001,1001", 3), (":P1001,1001", 2)])
def test_a_million_neighbours_are_counted_but_not_listed(grid, count):
    pattern = Pattern([(-500, 0), (0, -500), (500, 500)], f"R500,C0,S2,B2{grid}")
    why = explain(pattern, 1, 0)
    assert (why.neighbours, why.next_state, why.around) == (count, count == 2, ())
