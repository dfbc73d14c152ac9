"""The quick test agrees with the careful search whenever it answers."""

from collections import Counter

import pytest

from lifelab import LimitError, Pattern, census, library, parse
from lifelab.analysis.lab import Lab, Moment, finish
from lifelab.analysis.objects import counts, objects
from lifelab.analysis.quick import QuickTest
from lifelab.analysis.settling import fate
from lifelab.soups.batch import QUICK_SLICES
from lifelab.soups.layouts import soup
from lifelab.wasm.plain import PlainMachine

GLIDER, BLOCK = parse("bo$2bo$3o!"), parse("2o$2o!")


def quickly(pattern, machine=None, slices=64):
    with QuickTest(pattern.rule, machine) as test:
        return finish(test.settle(Moment(pattern.tree, pattern.generation), slices))


def assert_agrees(pattern):
    codes, earliest, latest = quickly(pattern)
    with Lab(pattern.rule) as lab:
        ash = finish(fate(lab, Moment(pattern.tree, pattern.generation)))
        assert Counter(codes) == counts(finish(objects(lab, ash.bodies)))
    assert earliest <= ash.settled.generation <= latest


def together(*placed):
    return Pattern((x + dx, y + dy) for pattern, dx, dy in placed for x, y in pattern)


@pytest.mark.parametrize(
    ("rule", "symmetry"),
    [
        ("B3/S23", "D8_1"),
        ("B36/S125", "D2_+1"),
        ("B368/S245", "C1"),
        ("B3/S2-i34q", "C4_1"),
        ("B2/S34H", "C2_4"),
        ("23/3/3", "C1"),
        ("B017/S1", "C1"),
    ],
)
def test_soups_in_each_family(rule, symmetry):
    for number in range(3):
        assert_agrees(soup(f"quick{number}", symmetry, rule).advance(number))


@pytest.mark.parametrize(
    "code",
    [
        "xs6_39c",  # an aircraft carrier's halves do not touch, and need each other
        "xs10_32qr",  # a block on a table
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xp15_4r4z4r4",
        "xp8_gk2gb3z11",
        "xq4_27deee6",  # with sparks
    ],
)
def test_an_object_in_several_parts_is_one(code):
    assert quickly(parse(code)).codes == [code]


@pytest.mark.parametrize("lane", range(-7, 9))
def test_a_glider_that_hits_or_just_misses_a_distant_block(lane):
    assert_agrees(together((GLIDER, 0, 0), (BLOCK, 60 + lane, 60)))


@pytest.mark.parametrize("delay", range(0, 24, 3))
def test_gliders_whose_paths_cross(delay):
    other = Pattern((-x, y) for x, y in GLIDER)
    assert_agrees(together((GLIDER, 0, 0), (other, 100 + delay, -delay)))


def test_a_search_has_ample_slices_for_a_long_life():
    lidka = library.find("lidka")
    _, earliest, latest = quickly(lidka.pattern(), slices=QUICK_SLICES // 4)
    assert earliest <= lidka.lifespan <= latest


def test_nothing_leaves_nothing():
    assert quickly(Pattern()).codes == quickly(parse("2o!")).codes == []


def test_it_sees_a_long_period():
    assert quickly(parse("xp160_3v/B3/S2-i34q")).codes == ["xp160_3v"]


def test_it_does_not_vouch_for_a_common_period_that_is_too_long():
    ids = "pentadecathlon", "twin-bees-shuttle"
    pair = together(*((library.find(id).pattern(), 100 * n, 0) for n, id in enumerate(ids)))
    assert quickly(pair) is None and census(pair).total() == 2


@pytest.mark.parametrize("rule", ["B2/S", "B34/S34"])
def test_an_explosion_is_given_up_on(rule):
    with pytest.raises(LimitError, match="did not settle"):
        quickly(soup("boom", rule=rule))


@pytest.mark.slow
def test_the_kernels_run_as_plain_python():
    pattern = together((GLIDER, 20, 20), (BLOCK, 8, 8))
    assert quickly(pattern, PlainMachine()) == quickly(pattern)
