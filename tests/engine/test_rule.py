import pickle

import pytest

import oracles
from lifelab.errors import LimitError, RuleError
from lifelab.rule import PRESETS, Rule, neighbourhood

SPELLINGS = {
    "B3/S23": ["23/3", "b3s23", "S23/B3", "s32b3", " B3 / S23 ", "B3/23", "Life", "conway's life"],
    "B3/S": ["/3", "b3s", "B3"],
    "B/S23": ["23/", "S23"],
    "B/S": ["/", "bs"],
    "B36/S23": ["high life", "B63_S32", "\uff2236/\uff3323"],
    "B3678/S34678": ["Day & Night", "day and night", "DayNight"],
    "B2-a/S12": ["B2ceikn/S1ce2", "12/2-a"],
    "B2/S34H": ["b2/s34h", "34/2H"],
    "B14/S12V": ["12/14v"],
    "345/2/4": ["B2/S345/4", "B2/S345/C4", "b2s345/g4", "Star Wars"],
    "/2/3": ["BriansBrain", "Brian\u2019s Brain", "B2/S/3"],
    "12/13/4V": ["B13/S12V/4", "B13/S12/C4V"],
    "MAPAzLRBw/3": ["MAPAzLRBw==/3"],
    "B3/S23:T30,30": ["Life:t30", "23/3:T30+30,30"],
    "B3/S23:S9": ["B3/S23:s9"],
}


@pytest.mark.parametrize(("canonical", "others"), SPELLINGS.items())
def test_every_spelling_gives_the_same_rule(canonical, others):
    for text in (canonical, *others):
        rule = Rule.parse(text)
        assert (str(rule), rule) == (canonical, Rule.parse(canonical))
        assert pickle.loads(pickle.dumps(rule)) == rule


@pytest.mark.parametrize(
    "text",
    [
        "B1e2ack3-aceijkq4-zqjrnewa5-rayen6cn/S2ek4-eqnr",
        "B2cek3cekai4cekainy/S2ceka3-y4twzcekai",
        *(f"B3/S23:{grid}" for grid in ["K21*+1,15", "K20*+3,15", "K20", "K20,16*-1", "T20-25,15"]),
        *(f"B3/S23:{grid}" for grid in ["T0,0", "T20+3", "P0,7", "C20", ""]),
    ],
)
def test_a_rule_is_spelt_as_golly_spells_it(text, tmp_path):
    (tmp_path / "in.rle").write_text(f"x = 1, y = 1, rule = {text}\no!\n")
    oracles.bgolly("-m", 0, "-o", tmp_path / "out.rle", tmp_path / "in.rle")
    assert f"rule = {Rule.parse(text)}\n" in (tmp_path / "out.rle").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "9 neighbours"),
        ("B5/S23V", "5 neighbours"),
        ("B2z/S23", "'2z'"),
        ("B2a/S12H", "'2a'"),
        ("23/3/257", "256 states"),
        ("23/3/1", "256 states"),
        ("/02/3", "B0 needs a bounded board"),
        ("MAPAzLR", "86, 22 or 6"),
        ("R5,C0,M1,S34..58,B34..45,NM:T100,100", "Larger than Life"),
        ("WireWorld", "'WireWorld'"),
        ("", "unknown rule"),
        (None, "not a rule"),
        *((f"B3/S23:{grid}", "not a grid") for grid in ["Q20,20", "S20,10", "C0,5", "T0+1,5"]),
        *((f"B3/S23:{grid}", "not a grid") for grid in ["T9+1,9+1", "K8*,8*", "K8*,8+1", "P8*,8"]),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="100,000 x 100,000"):
        Rule.parse("B3/S23:T100000")


@pytest.mark.parametrize("count", range(1, 8))
def test_hensel_letters_share_out_the_arrangements_of_a_count(count):
    shapes = [n for letter in neighbourhood.by_letter(count, "").values() for n in letter]
    assert sorted(shapes) == sorted(neighbourhood.with_count(count, ""))


def test_presets_know_their_names():
    assert [Rule.parse(name).name for name in PRESETS] == list(PRESETS)


def test_counts_are_given_only_where_the_count_decides():
    assert Rule.parse("B36/S23").counts == ({3, 6}, {2, 3})
    assert Rule.parse("B2-a/S12").counts is None
