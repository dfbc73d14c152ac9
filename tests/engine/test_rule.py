import copyreg
import pickle

import pytest

import oracles
from lifelab import Pattern
from lifelab.errors import LimitError, RuleError
from lifelab.rule import LIFE, PRESETS, Rule, neighbourhood
from pictures import picture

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
        ("R5,C0,M1,S34..58,B34..45,NM:K100,100*", "Larger than Life"),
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


def test_hexagonal_letters_give_the_equal_map_rule():
    assert Rule.parse("B3o/S234-o6H") == Rule.parse("MAPARcQfgR+AP4AfyDuCPqAwQ")
    assert str(Rule.parse("b2omp/s3-m4poH")) == "B2/S3op4opH"


@pytest.mark.parametrize(
    ("text", "count"), [("Life", 8), ("B2o/S2m34H", 12), ("B1/S1V", 8), ("W90", 2), ("W30", 1)]
)
def test_a_rule_knows_its_symmetries(text, count):
    rule = Rule.parse(text)
    soup = Pattern.random(9, 9, 0.4, seed=1, rule=rule)

    def turned(pattern, symmetry):
        return Pattern([symmetry(*cell) for cell in pattern], rule)

    kept = [
        symmetry
        for symmetry in rule.transition.lattice.symmetries
        if turned(soup, symmetry).advance(2) == turned(soup.advance(2), symmetry)
    ]
    assert (rule.transition.symmetries, len(kept)) == (tuple(kept), count)


def test_rule_30_writes_its_generations_downwards():
    assert Pattern([(0, 0)], "Rule 30").advance(3).tree == picture(
        "...O... ..OOO.. .OO..O. OO.OOOO"
    ).tree.translate(-3, 0)


def test_an_odd_wolfram_rule_runs_on_a_board_alone():
    assert Pattern([], "W1:P3,2").advance().population == 6
    for text in "W1", "W255:T0,9":
        with pytest.raises(RuleError, match="needs a bounded board"):
            Rule.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B4/S345L", "triangular"),
        ("B13/S0LE", "triangular"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("JvN29", "von Neumann machines"),
        ("Nobili32:T9", "von Neumann machines"),
        ("W256", "W0 to W255"),
        ("Evoloop", "Evoloop.rule"),
    ],
)
def test_what_is_not_run_is_refused_by_name(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


def test_a_rule_that_the_first_release_pickled():
    pickled = copyreg.__newobj__(Rule)
    pickled.__setstate__(
        {"table": LIFE.table, "states": 2, "suffix": "", "spelling": "B3/S23", "grid": None}
    )
    assert pickled == LIFE == pickle.loads(pickle.dumps(LIFE))
