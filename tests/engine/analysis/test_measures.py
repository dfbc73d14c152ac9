"""The figures of `identify(measure=True)`, against stated values and a count over sets of cells."""

import html
import json
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import lifelab
from lifelab import Pattern, Rule, identify, library, reference
from lifelab.analysis import isotropic, measures
from lifelab.rule.lattice import IDENTITY
from lifelab.rule.lifelike import LifeLike
from oracles import GOLLY_PATTERNS, require

LEXICON = GOLLY_PATTERNS.parent / "Help" / "Lexicon"


def rle(body, rule="B3/S23"):
    return lifelab.parse(f"x = 0, y = 0, rule = {rule}\n{body}", markings=True)


def measured(pattern):
    return identify(pattern, measure=True).measures


@cache
def lexicon():
    """Each entry that has a diagram, by name: its text, and its first pattern."""
    require(LEXICON.exists(), "Golly's copy of the Life Lexicon")
    entries = {}
    for page in sorted(LEXICON.glob("lex_?.htm")):
        for entry in page.read_text("latin-1").split("<p><a name=")[1:]:
            if diagram := re.search(r'lexpatt:">(.*?)</a>', entry, re.S):
                name, text = re.search(r"<b>(.*?)</b>(.*)", entry, re.S).groups()
                text = " ".join(html.unescape(re.sub("<.*?>", "", text)).split())
                entries[name] = text, diagram[1].replace("$", "")
    return entries


def entry(name):
    return lifelab.parse(lexicon()[name][1].strip())


GLIDER, BLINKER = rle("bo$2bo$3o!"), rle("3o!")


def test_a_glider():
    found = measured(GLIDER)
    assert (found.populations, found.bounding_box, found.mod, found.heat) == ((5, 5), (3, 3), 2, 4)
    assert found.volatility is found.strict_volatility is found.period_map is None
    assert [*map(str, found.rule_range)] == [
        "B3aijn/S2ae3jnr",
        "B2ikn34-r5-n678/S0234-k5678",
    ]


def test_a_period_map_is_in_the_oscillators_place():
    found = measured(BLINKER.translate(-(10**30), 63))
    cells = {period: set(each.translate(10**30, -63)) for period, each in found.period_map.items()}
    assert cells == {1: {(1, 0)}, 2: {(0, 0), (2, 0), (1, -1), (1, 1)}}


def test_nothing_is_measured_unless_it_is_asked_for_and_repeats():
    assert identify(GLIDER).measures is None
    for name in "r-pentomino", "gosper-glider-gun":
        assert measured(library.find(name).pattern()) is None


# What the Lexicon and Golly's collection state


@pytest.mark.parametrize(
    ("stated", "figure", "least"),
    [
        (r"its minimum population of (\d+)", lambda m: m.populations[:1], 5),
        (r"its (\d+)x(\d+) bounding box", lambda m: sorted(m.bounding_box), 4),
    ],
)
def test_the_sizes_that_the_lexicon_states(stated, figure, least):
    found = {name: re.search(stated, text) for name, (text, _) in lexicon().items()}
    values = {name: sorted(map(int, match.groups())) for name, match in found.items() if match}
    assert len(values) >= least
    assert {name: [*figure(measured(entry(name)))] for name in values} == values


def test_the_least_populations_in_the_lexicons_names_of_spaceships():
    names = [name for name in lexicon() if re.fullmatch(r"\d+P\d+H\dV\d(\.\d)?", name)]
    assert len(names) > 10
    for name in names:
        assert measured(entry(name)).populations[0] == int(name.partition("P")[0]), name


@pytest.mark.parametrize("name", ["Achim's p16", "mazing", "phoenix", "tumbler", "volatility"])
def test_the_lexicons_oscillators_of_volatility_1(name):
    assert measured(entry(name)).volatility == 1


@pytest.mark.parametrize(
    "name", ["figure-8", "Kok's galaxy", "smiley", "pentadecathlon", "strict volatility"]
)
def test_the_lexicons_strictly_volatile_oscillators(name):
    assert measured(entry(name)).strict_volatility == 1


@pytest.mark.parametrize(
    ("name", "period_over_mod"),
    [
        *[("quad", 2), ("clock", 2), ("by flops", 2), ("almosymmetric", 2), ("Laputa", 2)],
        *[("tumbler", 2), ("LWSS", 2), ("pinwheel", 4), ("pulsar", 1), ("beacon", 1)],
    ],
)
def test_the_mods_of_the_stated_symmetries(name, period_over_mod):
    found = identify(entry(name), measure=True)
    assert found.period == period_over_mod * found.measures.mod


# A count over sets of cells

OBJECTS = {
    "across tiles": library.find("pentadecathlon").pattern().translate(60, -2),
    "queen bee shuttle": library.find("queen-bee-shuttle").pattern(),
    "three periods": library.find("pulsar").pattern()
    | BLINKER.translate(61, 61)
    | rle("2o$2o!").translate(-500, 0),
    "convoy": GLIDER | GLIDER.advance(1).translate(123, 0),
    "still life": rle("2o$obo$bo!"),
    "Generations photon": rle("2A$2B!", "/2/3"),
    "Generations oscillator": rle(".A$.2BA$A2B$2.A!", "/2/3"),
    "hexagons": rle("2o!", "B2/S34H"),
    "hexagonal ship": rle("o$obo$2bo$b2o$bo!", "B2o/S2m34H"),
    "von Neumann": rle("o$bo!", "B2/SV"),
    "isotropic": rle("bo$2bo$3o!", "B3/S2-i34q"),
    "B0 and S8": rle("3o!", "B0123478/S01234678"),
}


def phases_of(pattern, generations):
    return [
        {(x, y): state for x, y, state in pattern.advance(n).tree.cells()}
        for n in range(generations + 1)
    ]


@pytest.mark.parametrize("name", OBJECTS)
def test_each_figure_is_what_its_definition_gives(name):
    identity = identify(OBJECTS[name], measure=True)
    found, period = identity.measures, identity.period
    phases = phases_of(OBJECTS[name], period)
    histories = [[phase.get(at, 0) for phase in phases] for at in set().union(*phases)]
    assert found.populations == (min(map(len, phases)), max(map(len, phases)))
    changes = sum(h[n] != h[n + 1] for h in histories for n in range(period))
    assert found.heat == (changes / period or None)

    def shape(cells, symmetry=IDENTITY):
        turned = {symmetry(*at): state for at, state in cells.items()}
        left, top = map(min, zip(*turned, strict=True))
        return {(x - left, y - top, state) for (x, y), state in turned.items()}

    images = [shape(phases[0], each) for each in OBJECTS[name].rule.transition.symmetries]
    mod = min(n for n in range(1, period + 1) if shape(phases[n]) in images)
    assert found.mod == (None if identity.kind == "still life" else mod)

    def size(cells):
        return [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]

    if identity.kind == "spaceship":
        assert found.bounding_box == tuple(map(max, zip(*map(size, phases), strict=True)))
    else:
        assert [*found.bounding_box] == size(set().union(*phases))
    if identity.kind == "oscillator":
        shifts = range(1, period + 1)
        periods = Counter(min(d for d in shifts if h[d:-1] + h[:d] == h[:-1]) for h in histories)
        assert {p: cells.population for p, cells in found.period_map.items()} == periods
        assert found.volatility == pytest.approx(1 - periods[1] / len(histories))
        assert found.strict_volatility == periods[period] / len(histories)


@pytest.mark.parametrize("name", OBJECTS)
def test_it_works_at_both_ends_of_its_rule_range_and_not_a_condition_beyond(name):
    pattern, identity = OBJECTS[name], identify(OBJECTS[name], measure=True)
    least, greatest = identity.measures.rule_range
    pattern = pattern.translate(-pattern.bounds.x, -pattern.bounds.y)
    phases = phases_of(pattern, identity.period)

    def works(table):
        rule = Rule.of(LifeLike(table, least.states, least.suffix, "trial"))
        if [rule.background(n) for n in (0, 1)] != [pattern.rule.background(n) for n in (0, 1)]:
            return False
        steps = enumerate(pairwise(phases))
        return all(reference.step(before, rule, n) == after for n, (before, after) in steps)

    assert phases_of(pattern.with_rule(least), identity.period) == phases
    assert phases_of(pattern.with_rule(greatest), identity.period) == phases
    for numbers in isotropic._conditions(least.suffix != "H").values():
        condition = sum(1 << number for number in numbers)
        if condition & least.table:
            assert not works(least.table & ~condition)
        elif not condition & greatest.table and (least.states == 2 or 0 not in numbers):
            assert not works(greatest.table | condition)


def test_a_mod_counts_only_the_symmetries_of_the_rule():
    table = lifelab.Rule.parse("B3/S23").table ^ 1 << 0b111_110_010  # no blinker meets this
    lopsided = Rule.of(LifeLike(table, 2, "", "lopsided"))
    assert measured(BLINKER).mod == 1
    found = measured(BLINKER.with_rule(lopsided))
    assert (found.mod, found.heat, found.rule_range) == (2, 4, None)


# Other families and boards


def test_markings_are_not_measured():
    marked = rle("3A$$2B.D!", "LifeHistory")
    assert measured(marked) == measured(BLINKER)
    walled = measured(rle("3A4$F!", "LifeHistory"))
    assert (walled.populations, walled.bounding_box, walled.heat) == ((3, 3), (3, 3), 4)
    assert walled.rule_range is None


def test_a_table_and_a_long_range_have_no_rule_range():
    loop = measured(rle(".BA$C2.C$.2C!", "WireWorld"))
    assert (loop.populations, loop.heat, loop.volatility, loop.rule_range) == ((6, 6), 3, 1, None)
    bar = measured(rle("5o!", "R2,C0,M0,S4..4,B5..5,NM"))
    assert (bar.bounding_box, bar.mod, bar.heat, bar.rule_range) == ((5, 5), 1, 8, None)


def test_a_flashing_background_has_no_heat():
    found = identify(rle("o!", "B0/S"), measure=True)
    assert found.period == 2 and found.catagolue is None
    assert found.measures.heat is found.measures.volatility is None


def test_an_object_that_a_board_leaves_alone_is_measured_as_on_the_plane():
    over_the_seam = Pattern([(-10, 0), (9, 0), (8, 0)], "B3/S23:T20,20")
    assert measured(over_the_seam).facts() == measured(BLINKER).facts()
    pair = BLINKER | BLINKER.translate(0, 6)
    assert measured(pair.with_rule("B3/S23:P40,40")) == measured(pair)


def test_what_needs_the_edges_has_no_mod_no_rule_range_and_no_link():
    stripes = identify(
        Pattern([(x, y) for x in range(-2, 2) for y in (-2, 0)], "B3/S23:T4,4"), True
    )
    assert stripes.kind == "still life" and stripes.measures.populations == (8, 8)
    assert stripes.catagolue is stripes.measures.mod is stripes.measures.rule_range is None


def test_past_the_limits_the_identity_stands_and_says_why(monkeypatch):
    monkeypatch.setattr(measures, "MOST_TILES", 7)
    found = identify(GLIDER | GLIDER.translate(1000, 0), measure=True)
    assert (found.kind, found.measures) == ("spaceship", None)
    assert dict(found.facts())["Note"] == "the pattern is too large to measure over its period"


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        ("B3/S23", "b3s23"),
        ("23/36", "b36s23"),
        ("B2-a/S12", "b2-as12"),
        ("345/2/4", "g4b2s345"),
        ("B2/S34H", "b2s34h"),
        ("B2o/S2m34H", "b2os2m34h"),
        ("R5,C0,M1,S34..58,B34..45,NM", "r5b34t45s34t58"),
        ("R5,C0,M1,S34..58,B34..45,NC", None),
        ("WireWorld", None),
        ("W30", None),
    ],
)
def test_a_rules_name_on_catagolue(rule, name):
    assert isotropic.catagolue_name(Rule.parse(rule).transition) == name


def test_plain_data_and_facts():
    found = identify(BLINKER, measure=True)
    data = json.loads(json.dumps(found.to_dict()))
    assert data["catagolue"] == "https://catagolue.hatsya.com/object/xp2_7/b3s23"
    assert data["measures"]["period_map"] == {"1": 1, "2": 4}
    assert data["measures"]["rule_range"][0] == "B3i/S2i"
    assert dict(found.facts()).items() >= {"Cells": "3", "Heat": "4", "Volatility": "0.8"}.items()
    assert measures._decimal(0.9996) == "0.9996"
