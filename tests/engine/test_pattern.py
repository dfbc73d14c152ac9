import pickle
from xml.etree import ElementTree

import pytest

import lifelab
from lifelab import FormatError, LifeError, Pattern
from pictures import picture

GLIDER = picture("""
    .O.
    ..O
    OOO""")


def test_a_blinker_turns():
    assert picture("... OOO ...").advance() == picture(".O. .O. .O.")


def test_its_measures():
    moved = GLIDER.translate(-5, 2**70).advance(4)
    assert (moved.generation, moved.population, str(moved.rule)) == (4, 5, "B3/S23")
    assert moved.bounds._asdict() == {"x": -4, "y": 2**70 + 1, "width": 3, "height": 3}
    assert (moved[-3, 2**70 + 1], moved[0, 0], Pattern().bounds) == (1, 0, None)
    assert list(GLIDER.cells()) == list(GLIDER) == [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def test_patterns_compare_hash_and_pickle():
    same = GLIDER.advance(4).translate(-1, -1).replace(name="Glider")
    others = [GLIDER.translate(1, 0), GLIDER.with_rule("HighLife"), GLIDER.advance()]
    assert len({GLIDER, same, *others}) == 4
    copy = pickle.loads(pickle.dumps(same))
    assert (copy, copy.generation, copy.name) == (GLIDER, 4, "Glider")
    with pytest.raises(AttributeError):
        copy.generation = 0


def test_errors_pickle():
    copy = pickle.loads(pickle.dumps(FormatError("{what} is wrong", line=3, what="{this}")))
    assert (type(copy), copy.line, str(copy)) == (FormatError, 3, "line 3: {this} is wrong")


def test_it_prints_as_a_picture():
    assert str(GLIDER) == ".O.\n..O\nOOO"
    assert repr(GLIDER).endswith(str(GLIDER))
    assert str(Pattern([(0, 0, 2)], "/2/3:P3,2")) == "...\n.2."
    assert "1,000,003 x 3" in str(GLIDER | GLIDER.translate(10**6, 0))


def test_turning_flipping_cropping_and_joining():
    shape = picture("OOO O..").translate(7, -3)
    assert shape.rotate() == picture("OO .O .O").translate(7, -3)
    assert shape.rotate(-1) == shape.rotate(3) == picture("O. O. OO").translate(7, -3)
    assert shape.flip("x") == picture("OOO ..O").translate(7, -3)
    assert shape.flip("y") == picture("O.. OOO").translate(7, -3)
    assert GLIDER.crop(1, 1, 2, 2) == picture("... ..O .OO")
    assert GLIDER | picture("O") == picture("OO. ..O OOO")


@pytest.mark.parametrize(
    ("pattern", "marks"), [(GLIDER, 3), (Pattern(), 0), (Pattern([(0, 0), (2**80, 2**79)]), 2)]
)
def test_a_notebook_gets_svg(pattern, marks):
    paths = ElementTree.fromstring(pattern._repr_svg_()).findall("{*}path")
    assert sum(path.get("d").count("M") for path in paths) == marks


def test_no_cell_is_lost_in_silence():
    with pytest.raises(LifeError, match="outside the board"):
        GLIDER.with_rule("Life:T2")
    with pytest.raises(LifeError, match="state 2"):
        picture("O2", "/2/3").with_rule("Life")


@pytest.mark.parametrize(
    "call", [lifelab.identify, lifelab.census, lambda p: lifelab.explain(p, 0, 0)]
)
def test_a_matrix_in_place_of_a_pattern_is_named(call):
    with pytest.raises(LifeError, match="expected a Pattern, but got list"):
        call([[1, 1], [1, 1]])


def test_the_universe_grows_in_time():
    start = lifelab.parse("2o$2o3$5bo$6bo$4b3o!")
    assert start.advance(4000) == lifelab.parse("2o$2o1003$1005bo$1006bo$1004b3o!")
