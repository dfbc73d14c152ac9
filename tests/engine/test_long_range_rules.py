"""The notations and the neighbourhoods of Larger than Life."""

import pickle
from itertools import product

import pytest

from lifelab import Rule
from lifelab.errors import LimitError, RuleError
from lifelab.rule import presets
from lifelab.rule.long_range.mask import SHAPES

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
DEFINITIONS = {
    "M": lambda r, x, y: True,
    "N": lambda r, x, y: abs(x) + abs(y) <= r,
    "C": lambda r, x, y: x * x + y * y <= r * r + r,
    "2": lambda r, x, y: x * x + y * y <= r * r,
    "B": lambda r, x, y: (x + y) % 2 == 1,
    "D": lambda r, x, y: (x + y) % 2 == 0,
    "+": lambda r, x, y: x * y == 0,
    "X": lambda r, x, y: abs(x) == abs(y),
    "*": lambda r, x, y: x * y == 0 or abs(x) == abs(y),
    "#": lambda r, x, y: 1 in (abs(x), abs(y)),
    "H": lambda r, x, y: abs(x - y) <= r,
    "A": lambda r, x, y: x * y == 0 or x == y,
    "3": lambda r, x, y: (x == 0 > y) or (y == 0 > x) or (x == y > 0),
}


@pytest.mark.parametrize(("shape", "radius"), list(product(SHAPES, (2, 3, 8))))
def test_a_shape_has_its_cells_and_their_symmetries(shape, radius):
    rule = Rule.parse(f"R{radius},C0,S1,B1,N{shape}").transition
    square = [(x, y) for y, x in product(range(-radius, radius + 1), repeat=2) if x or y]
    cells = [cell for cell in square if DEFINITIONS[shape](radius, *cell)]
    assert (list(rule.neighbours), len(rule.neighbours)) == (cells, len(cells))
    assert [(x, r.dy) for r in rule.mask.runs() for x in range(r.first, r.last + 1)] == cells
    assert (rule.lattice.name == "hexagonal") == (shape in "HA3")
    kept = [s for s in rule.lattice.symmetries if {s(*cell) for cell in cells} == set(cells)]
    assert list(rule.symmetries) == kept


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("5,34,45,34,58", BOSCO),
        ("R5,C2,S33-57,B34-45", BOSCO),
        ("r5, c1, m0, s33..57, b34..45, nm", BOSCO),
        ("R5,C0,S40-57,33-39,B34\u201345,NM", BOSCO),
        ("R5,C0,S33-57,B34-45,N@" + "F" * 30, BOSCO),
        ("R5,C0,S34-58,B34-45,NW" + "1" * 121, BOSCO),
        ("R6,C2,S46-80,B47-61", "R6,C0,M0,S46..80,B47..61,NM"),
        ("R3,C2,S0,7-12,B8,12-14,N2", "R3,C0,S0,7-12,B8,12-14,N2"),
        ("R2,C3,M1,S3,5,B,NM", "R2,C3,S2,4,B"),
        ("R2,C0,M1,S0..0,B25..25,NM", None),
        ("R2,C2,S2,B3,N@891A91h", "R2,C0,S2,B3,N@891a91H"),
        ("R1,C0,S1-2,B3,NW0810080A850A081008", "R1,C0,S1-2,B3,NW0810080a850a081008"),
        ("1,3,3,3,4", "B3/S23"),
        ("R1,C0,M1,S1..1,B1..1,NN", "B1/S0V"),
        ("R2,C3,S,B2,N@03b9c0", None),
    ],
)
def test_a_rule_is_the_same_in_any_notation(text, spelling):
    rule = Rule.parse(text)
    again = Rule.parse(str(rule))
    assert str(rule) == str(again) == (spelling or text)
    assert rule == again == pickle.loads(pickle.dumps(rule))
    assert hash(rule) == hash(again)


def test_a_mask_with_an_empty_rim_has_a_smaller_range():
    assert Rule.parse("R2,C0,S2-3,B3,N@0399c0") == Rule.parse("Life")


@pytest.mark.parametrize("name", presets.LONG_RANGE)
def test_a_named_rule_knows_its_name(name):
    assert Rule.parse(name).name == name


def test_weights_are_signed_and_the_cell_may_have_one():
    rule = Rule.parse("R1,C3,S2-4,B5,NW1234a9005").transition
    assert rule.count(0, [1, 1, 0, 0, 1, 2]) == 1 + 2 - 1
    assert rule.count(1, [0, 0, 0, 0, 0, 1]) == -2 + 5
    assert rule.counts_to_live(1) == (range(2, 5),)
    assert [rule.next_state(state, [0, 0, 0, 0, 0, 1]) for state in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R501,C0,S1,B1", "from 1 to 500"),
        ("R0,C0,S1,B1", "from 1 to 500"),
        ("R2,C257,S1,B1", "256 states"),
        ("R2,C0,S25,B1", "25 neighbours"),
        ("R2,C0,S5-3,B1", "5-3 run backwards"),
        ("R2,C0,S1", "write a Larger than Life rule as"),
        ("R2,C0,S1,B1,NL", "triangular"),
        ("R2,C0,S1,B1,N@891891L", "triangular"),
        ("R3,C2,M0,S24..31,B24..28,NG", "Gaussian"),
        ("R1,C4,S1,B1,NW123401323,012A", "state weights"),
        ("R2,C0,S1,B1,NQ", "after N comes"),
        ("R2,C0,S1,B1,N@89189", "6 hexadecimal digits at this range, not 5"),
        ("R2,C3,S1,B0", "needs a bounded board"),
        *((f"{BOSCO}:{grid}", "does not run on the grid") for grid in ["K20,20*", "T20+1,20"]),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


def test_only_a_mask_that_is_both_large_and_ragged_is_refused():
    def weights(radius, digits):
        cells = (2 * radius + 1) ** 2
        return f"R{radius},C0,S1,B1,NW{(digits * cells)[:cells]}"

    assert Rule.parse(weights(127, "123")).transition.radius == 127
    assert Rule.parse(weights(500, "12")).transition.radius == 500
    with pytest.raises(LimitError, match="at most 65,536 times"):
        Rule.parse(weights(128, "123"))
