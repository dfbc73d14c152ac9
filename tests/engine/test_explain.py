import random

import pytest

from lifelab.pattern import Pattern
from lifelab.rule import Rule
from lifelab.teaching.explanation import explain


def picture(text, rule="B3/S23", generation=0):
    """Rows joined by '/', with the middle of a 3 x 3 at (0, 0)."""
    rows = text.split("/")
    cells = [
        (x - 1, y - 1, ".O2".index(cell))
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell != "."
    ]
    return Pattern(cells, rule, generation)


@pytest.mark.parametrize(
    ("text", "rule", "neighbours", "next_state", "reason"),
    [
        ("O../.O./..O", "B3/S23", 2, 1, "survives"),
        ("OOO/.../...", "B3/S23", 3, 1, "is born"),
        ("O../.O./...", "B3/S23", 1, 0, "dies of underpopulation"),
        ("OOO/OO./...", "B3/S23", 4, 0, "dies of overpopulation"),
        ("OO./.../...", "B3/S23", 2, 0, "stays dead"),
        ("OOO/.O./...", "B3/S45", 3, 0, "dies of underpopulation"),
        ("OOO/.O./...", "B3/S24", 3, 0, "dies"),
        ("OO./.O./...", "B2/S", 2, 0, "dies"),
        ("OO./.O./...", "B3/S2-a3", 2, 0, "dies"),
        ("OOO/OOO/OOO", "B3/S23V", 4, 0, "dies of overpopulation"),
        ("..O/.O./O..", "B2/S2H", 0, 0, "dies of underpopulation"),
        ("222/OO./...", "23/3/3", 1, 2, "dies of underpopulation"),
        ("OOO/.2./...", "23/3/3", 3, 0, "fades"),
        (".../.O./...", "B3/S23:T1,1", 8, 0, "dies of overpopulation"),
    ],
)
def test_the_reason(text, rule, neighbours, next_state, reason):
    why = explain(picture(text, rule), 0, 0)
    assert (why.neighbours, why.next_state, why.reason) == (neighbours, next_state, reason)


def test_it_reads_as_sentences():
    assert str(explain(picture("O../.O./..O"), 0, 0)) == (
        "This cell has 2 live neighbours and survives. "
        "A live cell survives when the count is 2 or 3."
    )
    assert "where the neighbours are" in str(explain(picture("OO./.O./...", "B3/S2-a3"), 0, 0))


def test_the_edges_decide_who_the_neighbours_are():
    text = "..O/..O/..O"
    walled, wrapped = (explain(picture(text, f"B3/S23:{kind}3,3"), -1, 0) for kind in "PT")
    assert (walled.neighbours, wrapped.neighbours) == (0, 3)
    assert [neighbour.cell for neighbour in walled.around].count(None) == 3
    assert {n.cell for n in wrapped.around if n.alive} == {(1, -1), (1, 0), (1, 1)}
    assert "border" in str(walled)
    assert "across the edge" in str(wrapped)


def test_nothing_is_born_outside_a_board():
    why = explain(picture("..O/..O/..O", "B3/S23:P3,3"), 2, 0)
    assert (why.next_state, why.reason) == (0, "stays dead")


def test_a_live_background_counts_as_neighbours_and_is_mentioned():
    why = explain(picture("O../.../...", "B0/S7", generation=1), 0, 0)
    assert (why.neighbours, why.state, why.next_state) == (7, 0, 1)
    assert why.reason.startswith("survives")
    assert "background" in why.reason


@pytest.mark.parametrize("edges", ["", "P6,5", "T6,5", "T6+1,5", "K6*,5", "C6,5", "S5", "T0,5"])
@pytest.mark.parametrize(
    "rule", ["B3/S23", "B2-a3/S12i", "B2/S13V", "B24/S35H", "345/2/4", "B013/S25", "B036/S238"]
)
def test_the_next_state_is_the_engines(rule, edges):
    rule = Rule.parse(f"{rule}:{edges}".rstrip(":"))
    chance = random.Random(str(rule))
    cells = [(x, y, chance.randrange(rule.states)) for x in range(-2, 3) for y in range(-2, 3)]
    pattern = Pattern(cells, rule)
    for _ in range(2):
        after = pattern.advance(1)
        for x in range(-5, 6):
            for y in range(-5, 6):
                why = explain(pattern, x, y)
                assert (why.state, why.next_state) == (pattern[x, y], after[x, y]), (x, y)
        pattern = after
