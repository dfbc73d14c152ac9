"""Catagolue's codes beyond Life: hexagons, Generations and the limit on size."""

import pytest

import lifelab
from lifelab import Pattern, census, identify
from lifelab.errors import FormatError
from lifelab.formats.apgcode import cells_of
from pictures import picture

PHOTON = [(x, y, x + 1) for x in range(3) for y in range(2)]


def orientations(pattern):
    for symmetry in pattern.rule.transition.symmetries:
        cells = [(*symmetry(x, y), state) for x, y, state in pattern.tree.cells()]
        yield Pattern(cells, pattern.rule)


def test_a_hexagonal_object_has_one_code_in_all_twelve_orientations():
    assert {identify(picture(rows, "B2/S34H")).apgcode for rows in ("OO", "O. .O")} == {"xp2_3"}
    hook = picture("OOOO ...O", "B/S0123456H")
    turned = list(orientations(hook))
    assert len({each.tree for each in turned}) == 12
    assert len({identify(each).apgcode for each in turned}) == 1


def test_a_square_flip_of_hexagons_is_another_object():
    assert identify(picture("O. .O", "B3/S01H")).apgcode == "xs2_3"
    assert identify(picture(".O O.", "B3/S01H")).apgcode == "xs2_14"


def test_dying_states_count_down_as_on_catagolue():
    for photon in orientations(Pattern(PHOTON, "345/2/4")):
        assert identify(photon).apgcode == "xq1_11_66_22"


@pytest.mark.parametrize("rule", ["/2/3", "/2/4", "/2/9", "/2/70", "/2/256"])
def test_a_generations_code_opens_as_its_object(rule):
    states = lifelab.Rule.parse(rule).states
    ship = Pattern([(x, y, x + 1) for x in range(states - 1) for y in range(2)], rule)
    code = identify(ship).apgcode
    opened = lifelab.parse(f"{code}/{rule}")
    assert (opened.population, identify(opened).apgcode) == (ship.population, code)
    assert cells_of(code, ship.rule) == opened.tree and not cells_of("ov_q1", ship.rule)


@pytest.mark.parametrize(
    "text",
    [
        "https://catagolue.hatsya.com/object/xq1_11_66_22/g4b2s345",
        "XQ1_11_66_22/G4B2S345/",
        "xq1_11_66_22/345/2/4",
        "xq1_11_66_22/B2/S345/C4",
        "xq1_11_66_22/StarWars",
        "xq1_55_66/345/2/4",  # with plain states, as the first release wrote them
    ],
)
def test_the_photon_is_read_with_its_rule_in_any_spelling(text):
    assert lifelab.parse(text) == Pattern([(y, x, s) for x, y, s in PHOTON], "345/2/4")


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("b2s34h", "B2/S34H"),
        ("g3b2s34h", "34/2/3H"),
        ("b2-as12/C1", "B2-a/S12"),
        ("B36/S23", "B36/S23"),
    ],
)
def test_the_rule_of_an_address(path, rule):
    assert str(lifelab.parse(f"xp2_3/{path}").rule) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xq1_11_66_22", "write its rule after it"),
        ("xq1_11_66_22/g3b2s", "rule /2/3, which lacks its states"),
        ("xq1_11_/g3b2s", "cut short"),
        ("xq1_1y_3/g3b2s", "cut short"),
        ("xq1" + "_1" * 11 + "/g3b2s", "damaged"),
    ],
)
def test_layers_that_cannot_be_read_say_why(text, cause):
    with pytest.raises(FormatError, match=cause):
        lifelab.parse(text)


@pytest.mark.parametrize(("height", "prefix"), [(198, "xs395_"), (199, "ov_s396")])
def test_the_limit_is_40000_cells_with_a_border(height, prefix):
    corner = [(x, 0) for x in range(198)] + [(0, y) for y in range(height)]
    [code] = census(Pattern(corner, "B/S0123"))
    assert code.startswith(prefix)


def test_a_long_diagonal_of_hexagons_has_the_code_of_its_row():
    row, diagonal = ([(i, i * slope) for i in range(300)] for slope in (0, 1))
    assert census(Pattern(row, "B/S012H")) == census(Pattern(diagonal, "B/S012H"))
