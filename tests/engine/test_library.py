"""The library's cells and stated facts, held to `identify`, Golly and the conformance data."""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from itertools import pairwise
from math import lcm

import pytest

import lifelab
from lifelab import library
from lifelab.errors import LifeError
from oracles import ROOT, bgolly, cases, result

ENTRIES = library.entries()
KINDS = "still life", "oscillator", "spaceship", "gun", "puffer", "methuselah"
JAPANESE = {
    english: japanese
    for path in ROOT.glob("static/locales/ja/*.json")
    for english, japanese in json.loads(path.read_text(encoding="utf-8")).items()
}


def each(*kinds):
    chosen = [entry for entry in ENTRIES if entry.kind in kinds]
    return pytest.mark.parametrize("entry", chosen, ids=lambda entry: entry.id)


def unmarked(entry):
    """Golly's population includes the markings."""
    plain = lifelab.parse(entry.pattern().to_text("rle"))
    return entry._replace(cells=plain.to_text("rle"), rule=str(plain.rule))


def as_map(rule):
    bits = f"{rule.table:0512b}"[::-1]
    return "MAP" + b64encode(int(bits, 2).to_bytes(64)).decode().rstrip("=")


def algorithm_of(rule):
    if rule.transition.radius > 1:
        return "Larger than Life"
    if rule.table is None:
        return "RuleLoader"
    return "Generations" if rule.states > 2 else "QuickLife"


@pytest.fixture
def golly(tmp_path):
    """Golly's run of an entry: the pattern at the end, and the population at each generation."""

    def run(entry, generations):
        start, end = tmp_path / "start.rle", tmp_path / "end.rle"
        pattern = entry.pattern()
        text = pattern.to_text("rle")
        if pattern.rule.suffix == "H":  # Golly 3.3 has no hexagonal letters
            text = text.replace(str(pattern.rule), as_map(pattern.rule))
        start.write_text(text, encoding="utf-8")
        options = "-a", algorithm_of(pattern.rule), "-s", "/usr/share/golly/Rules/"
        printed = bgolly(*options, "-m", generations, "-i", 1, "-o", end, start)
        counts = re.findall(r"^[\d,]+: ([\d,]+)$", printed, re.MULTILINE)
        return lifelab.load(end, markings=True), [int(count.replace(",", "")) for count in counts]

    return run


def test_every_id_that_was_released_still_opens_the_same_cells():
    released = (ROOT / "tests/data/library-ids.txt").read_text(encoding="utf-8").split()
    digests = {entry.id: result(entry.pattern().tree)["digest"] for entry in ENTRIES}
    assert digests == dict(zip(released[::2], released[1::2], strict=True))


def test_there_are_over_a_hundred_distinct_patterns_in_all_the_groups():
    assert len(ENTRIES) > 100
    assert {entry.group for entry in ENTRIES} == set(library.GROUPS)
    for field in ("id", "name", "description", "apgcode"):
        values = [value for entry in ENTRIES if (value := getattr(entry, field))]
        assert len(set(values)) == len(values), field
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", entry.id) for entry in ENTRIES)


def test_every_entry_is_translated_and_found_by_its_japanese_name_in_any_language():
    texts = {text for entry in ENTRIES for text in (entry.name, entry.description)}
    assert texts - JAPANESE.keys() == set()
    assert all(JAPANESE[entry.name] in (entry.name, *entry.aliases) for entry in ENTRIES)


def test_a_pattern_carries_its_name_and_credit():
    glider = library.find("glider").pattern()
    assert sorted(glider.cells()) == [(0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]
    assert (glider.name, glider.comments[-1]) == ("Glider", "Found by Richard Guy in 1970")
    assert library.find("acorn").credit == "Found by Charles Corderman"
    assert library.find("hat").credit == "Found in 1971"
    assert library.find("block").credit is None


def test_an_id_may_be_typed_in_capitals_and_an_unknown_one_is_named():
    assert library.find("LWSS").id == "lwss"
    with pytest.raises(LifeError, match="'glidr'"):
        library.find("glidr")


def test_every_object_of_the_conformance_data_has_a_name():
    for case in cases("objects"):
        if "apgcode" in case:
            entry = library.by_apgcode(case["apgcode"])
            assert (entry.kind, entry.period) == (case["kind"], case["period"])
            assert library.search(case["name"])[0] == entry
        assert all(map(library.by_apgcode, case.get("census", ())))
    assert library.by_apgcode("xs0_0") is None


def test_an_apgcode_of_the_first_release_still_finds_its_pattern():
    photon = library.find("star-wars-photon")
    assert library.by_apgcode("xq1_55_33") is library.by_apgcode("xq1_11_66_22") is photon
    assert library.search("xq1_55_33") == [photon]


@pytest.mark.parametrize("entry", library.in_group("families"), ids=lambda entry: entry.id)
def test_golly_runs_a_pattern_of_another_family_alike(entry, golly):
    end, _ = golly(entry, 160)
    assert result(end.tree) == result(entry.pattern().advance(160).tree)


def test_a_pattern_keeps_its_markings():
    assert library.find("r-pentomino-history").pattern().tree.max_state == 5


@pytest.mark.parametrize(
    ("id", "output", "arrivals"), [("wireworld-diodes", (25, 5), 0), ("wireworld-xor", (21, 4), 2)]
)
def test_a_circuit_stops_the_electrons_that_it_says(id, output, arrivals):
    """Each has a clock that sends four in 40 generations."""
    circuit = library.find(id).pattern()
    assert sum((*output, 1) in circuit.advance(n).tree.cells() for n in range(40)) == arrivals


@each(*KINDS)
def test_identify_finds_what_is_stated(entry):
    found = lifelab.identify(entry.pattern())
    for fact in ("kind", "period", "speed", "lifespan", "apgcode"):
        assert getattr(found, fact) == getattr(entry, fact), fact


def test_of_the_classics_only_endless_growth_goes_without_a_kind():
    for entry in library.classics():
        if entry.kind not in KINDS:
            stated = entry.kind, entry.period, entry.lifespan, entry.apgcode
            assert stated == ("unknown", None, None, None)
            pattern = entry.pattern()
            assert pattern.advance(255).tree.bounds.width > pattern.advance(63).tree.bounds.width


@each("still life", "oscillator", "spaceship")
def test_golly_brings_it_back_after_its_period(entry, golly):
    end, _ = golly(entry, entry.period)
    assert result(end.tree) == result(entry.pattern().tree)


@each("gun", "puffer")
def test_golly_shows_it_growing_steadily_with_its_period(entry, golly):
    stride = lcm(entry.period, 6)  # The blinkers and pulsars left behind have periods too.
    _, populations = golly(entry, 6000 + 3 * stride)
    gains = {b - a for a, b in pairwise(populations[6000::stride])}
    assert len(gains) == 1 and min(gains) > 0


@each("methuselah")
def test_golly_shows_its_population_settled_by_its_lifespan(entry, golly):
    _, populations = golly(unmarked(entry), entry.lifespan + 60)
    settled = populations[entry.lifespan :]
    assert settled[:-12] == settled[12:]
    unsettled = populations[entry.lifespan - 4 :]
    assert unsettled[:-12] != unsettled[12:]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("glider", "glider"),
        ("  GOSPER gun ", "gosper-glider-gun"),
        ("r pentomino", "r-pentomino"),
        ("koks", "koks-galaxy"),
        ("fishhook", "eater-1"),
        ("ekstrom", "fireship"),
        ("xq4_6frc", "lwss"),
        ("p15", "pentadecathlon"),
        ("b2/s", "seeds-moon"),
        ("グライダー", "glider"),
        ("ぐらいだー", "glider"),
        ("ｸﾞﾗｲﾀﾞｰ", "glider"),
        ("ドングリ", "acorn"),
        ("ゴスパー\u3000銃", "gosper-glider-gun"),
        ("ＬＷＳＳ", "lwss"),  # noqa: RUF001
    ],
)
def test_search_puts_what_was_meant_first(text, first):
    assert library.search(text, JAPANESE)[0].id == first


def test_search_takes_groups_periods_and_years_and_needs_every_word():
    assert set(library.search("振動子", JAPANESE)) >= set(library.in_group("oscillators"))
    assert {entry.period for entry in library.search("p3")} == {3}
    assert {entry.id for entry in library.search("gosper 1971")} == {
        "twin-bees-shuttle",
        "new-gun",
        "puffer-1",
        "glider-eater",
    }
    assert library.search("glider zebra") == []
    assert library.search("") == list(ENTRIES)


@pytest.mark.parametrize(
    ("texts", "speeds"),
    [
        (("c/2", "C / 2", "2c/4", "1c/2", "ｃ／２"), {"c/2 orthogonal"}),  # noqa: RUF001
        (("c/4", "c/4 diagonal", "diagonal c/4", "斜め c/4"), {"c/4 diagonal"}),
        (("c/5",), {"c/5 orthogonal", "c/5 diagonal"}),
        (("2c/5",), {"2c/5 orthogonal"}),
        (("(2,1)c/6", "(1, 2)c/6", "2,1c/6"), {"(2,1)c/6"}),
        (("c/9", "c/0", "0c/0"), set()),
    ],
)
def test_search_finds_all_that_move_at_a_speed_and_no_others(texts, speeds):
    for text in texts:
        found = library.search(text, JAPANESE)
        assert set(found) == {entry for entry in ENTRIES if entry.speed in speeds}, text


@pytest.mark.parametrize("text", ["p30", "period 30", "Period-30", "p 30", "周期30", "30周期"])
def test_search_takes_a_period_however_it_is_written(text):
    assert set(library.search(text, JAPANESE)) == {each for each in ENTRIES if each.period == 30}


@pytest.mark.parametrize("entry", ENTRIES[::7], ids=lambda entry: entry.id)
def test_search_finds_a_card_by_all_of_its_words_in_either_language(entry):
    texts = entry.name, entry.description, *entry.facts
    in_japanese = [getattr(text, "localised", lambda _: "")(JAPANESE) for text in texts]
    assert entry in library.search(" ".join(texts))
    assert entry in library.search(" ".join(in_japanese), JAPANESE)


def test_the_library_is_read_from_a_zip(tmp_path):
    archive = shutil.make_archive(tmp_path / "engine", "zip", ROOT / "engine")
    script = (
        f"import sys; sys.path.insert(0, {archive!r}); from lifelab import library;"
        "print(library.__file__, library.find('acorn').pattern().population)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.startswith(archive) and printed.endswith(" 7\n")
