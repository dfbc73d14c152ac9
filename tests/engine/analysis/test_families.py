"""Identify and the census in the rules that are not Life-like."""

import random
from itertools import combinations

import pytest

import lifelab
from lifelab import Pattern, census, identify
from lifelab.analysis.clusters import clusters, folding
from lifelab.analysis.lab import finish
from lifelab.rule import Grid
from oracles import GOLLY_PATTERNS, require

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
R_PENTOMINO = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeInvestigator"])
def test_marked_rules_are_analysed_by_their_live_cells(rule):
    assert identify(Pattern(GLIDER, rule).advance(8)).apgcode == "xq4_153"
    assert census(Pattern(R_PENTOMINO, rule)) == census(Pattern(R_PENTOMINO))


def test_marks_change_nothing():
    marked = [(x, y, 3 + 2 * (x % 2)) for x, y in GLIDER] + [(9, 9, 4), (-3, 0, 2)]
    assert identify(Pattern(marked, "LifeHistory")) == identify(Pattern(GLIDER))


def test_a_boundary_acts_on_the_pattern_but_is_no_object():
    behind = Pattern([*GLIDER, (-9, -9, 6)], "LifeHistory")
    assert (identify(behind).kind, census(behind)) == ("spaceship", {"xq4_153": 1})
    walled = Pattern([*GLIDER, *((x, 12, 6) for x in range(30))], "LifeHistory")
    found = identify(walled)
    live = [walled.advance(found.lifespan + n) for n in (-1, 0, 100)]
    counts = [sum(pattern[cell] % 2 for cell in pattern) for pattern in live]
    assert found.kind == "methuselah"
    assert counts[0] != counts[1] == counts[2] == found.final_population
    assert identify(Pattern([(0, 0, 6)], "LifeHistory")).kind == "empty"


@pytest.mark.parametrize("distance", [1, 2, 10])
@pytest.mark.parametrize("side", [0, 70])
def test_clusters_are_the_connected_components(distance, side):
    chance, spread = random.Random(distance), 12 if distance < 10 else 35
    places = {
        (x + dx, y)
        for x, y in ([chance.randrange(-spread, spread - 1) for _ in "xy"] for _ in range(22))
        for dx in range(chance.randint(1, 2))
    }
    groups = {place: {place} for place in places}
    for a, b in combinations(places, 2):
        gaps = [abs(a[axis] - b[axis]) for axis in (0, 1)]
        if max(min(gap, side - gap) if side else gap for gap in gaps) <= distance:
            groups |= dict.fromkeys(joined := groups[a] | groups[b], joined)
    fold = folding(Grid("T", side, side) if side else None)
    found = finish(clusters(places, distance, fold))
    assert {frozenset(fold(*at) for at in group) for group in found} == set(
        map(frozenset, groups.values())
    )


def long_range(name):
    require(GOLLY_PATTERNS.is_dir(), "Golly's patterns")
    return lifelab.load(GOLLY_PATTERNS / "Larger-than-Life" / name)


@pytest.mark.parametrize(
    ("name", "period", "distance"), [("Jitterbug.rle", 40, 4), ("Butterfly.rle", 31, 9)]
)
def test_bugs_have_the_speeds_that_their_files_state(name, period, distance):
    found = identify(long_range(name))
    assert (found.kind, found.period, found.displacement) == ("spaceship", period, (distance, 0))


def test_bugs_that_will_meet_within_their_range_have_not_settled():
    bug = long_range("Jitterbug.rle")
    pair = bug | bug.flip("x").translate(200, 9)
    assert identify(pair).lifespan > 500
    assert census(bug | bug.translate(0, 80)) == {identify(bug).apgcode: 2}


def test_a_range_that_is_too_long_is_unknown_at_once():
    assert "range over 100" in identify(Pattern(GLIDER, "R500,C0,M1,S2..9,B3..4,NM")).reason


def test_circuits_that_nearly_touch_are_counted_apart():
    ring = lifelab.parse("x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!")
    clock = identify(ring)
    assert (clock.kind, clock.period) == ("oscillator", 6)
    assert census(ring | ring.translate(5, 0)) == {clock.apgcode: 2}
