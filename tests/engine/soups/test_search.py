"""Soups, hauls, and the search that makes one from the other."""

import json
import os
import pickle
import re
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from multiprocessing import get_all_start_methods

import pytest

from lifelab import LifeError, Rule, RuleError, census, identify
from lifelab.soups import batch, searching
from lifelab.soups.layouts import LAYOUTS, soup
from lifelab.soups.searching import search
from oracles import ROOT

EXPECTED = json.loads((ROOT / "tests/data/soups.json").read_text("utf-8"))


@pytest.fixture
def shared_out(monkeypatch):
    """However short a search is, it goes to other processes."""
    monkeypatch.setattr(searching, "_SHORT_SECONDS", 0)


def test_a_thousand_soups_leave_what_lifelib_found():
    haul = search(EXPECTED["soups"], EXPECTED["seed"], workers=1)
    assert haul.census == EXPECTED["census"] and isinstance(haul.census, Counter)
    assert (haul.first_soup, haul.unsettled) == (EXPECTED["first_soup"], [])


def test_each_soup_leaves_what_lifelib_found():
    found = [search(1, EXPECTED["seed"], start=n).census for n in range(len(EXPECTED["each"]))]
    assert found == EXPECTED["each"]


def test_a_soup_is_its_seeds_hash_with_the_high_bit_on_the_left():
    digest = sha256("種7".encode()).digest()
    assert set(soup("種7")) == {
        (x, y) for y in range(16) for x in range(16) if digest[2 * y + x // 8] & (128 >> x % 8)
    }


@pytest.mark.parametrize(
    ("symmetry", "size", "images"),
    [
        ("C2_4", (16, 32), [lambda x, y: (15 - x, 31 - y)]),
        ("C4_1", (31, 31), [lambda x, y: (30 - y, x)]),
        ("D2_+1", (16, 31), [lambda x, y: (x, 30 - y)]),
        ("D4_+4", (32, 32), [lambda x, y: (31 - x, y), lambda x, y: (x, 31 - y)]),
        ("D8_1", (31, 31), [lambda x, y: (30 - x, y), lambda x, y: (y, x)]),
    ],
)
def test_a_symmetric_soup_has_its_symmetry_and_half_its_cells_alive(symmetry, size, images):
    soups = [set(soup(str(seed), symmetry)) for seed in range(40)]
    assert all({image(*cell) for cell in cells} == cells for cells in soups for image in images)
    assert set().union(*soups) == {(x, y) for x in range(size[0]) for y in range(size[1])}
    assert sum(map(len, soups)) / 40 / size[0] / size[1] == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("symmetry", LAYOUTS)
def test_the_first_soup_of_an_object_does_leave_it(symmetry):
    haul = search(20, "first", symmetry=symmetry.lower())
    code, _ = haul.rarest_first()[0]
    assert haul.soup_of(code) == soup(f"first{haul.first_soup[code]}", symmetry)
    assert code in census(haul.soup_of(code))


@pytest.mark.parametrize("rule", ["B3/S23:T24,24", "LifeHistory", "StateInvestigator"])
def test_any_rule_with_a_census_can_be_searched(rule):
    haul = search(3, "any", rule)
    settled = [n for n in range(3) if n not in haul.unsettled]
    assert settled and haul.rule == Rule.parse(rule)
    assert haul.census == sum((census(soup(f"any{n}", rule=rule)) for n in settled), Counter())


def test_a_soup_that_the_quick_test_cannot_vouch_for_is_searched_carefully(monkeypatch):
    expected = search(4, "care")
    monkeypatch.setattr(batch.quick.QuickTest, "_load", lambda *_: False)
    haul = search(4, "care", workers=1)
    assert (haul.to_dict(), haul.longest_lived) == (expected.to_dict(), expected.longest_lived)


def test_soups_that_explode_are_listed_as_unsettled():
    haul = search(5, rule="Seeds", start=10)
    assert (haul.soups, haul.unsettled, haul.census) == (5, [10, 11, 12, 13, 14], {})
    assert haul.longest_lived is None


def test_the_longest_lived_soup_is_exact():
    lives = {f"long{n}": identify(soup(f"long{n}")).lifespan for n in range(12)}
    assert search(12, "long").longest_lived == max(lives.items(), key=lambda item: item[1])


def test_hauls_add_up_in_any_order_and_pickle():
    parts = [pickle.loads(pickle.dumps(search(10, start=start))) for start in (20, 0, 10)]
    whole = search(30)
    assert sum(parts) == whole and list(sum(parts).census) == list(whole.census)
    assert repr(whole).startswith("<Haul: 30 soups of B3/S23 C1, ")


def test_hauls_of_different_seeds_remember_which_soup_was_whose():
    haul = search(5, "one") + search(5, "two")
    assert haul.soups == 10 and {origin.seed for origin in haul.origins.values()} == {"one", "two"}
    assert all(code in census(haul.soup_of(code)) for code in haul.census)


def test_a_notebook_shows_the_rarest_objects_and_the_seed_as_text():
    haul = search(3, "<b>")
    rows = re.findall("<tr><td>(.*?)</td></tr>", haul._repr_html_())
    pictures, names, codes, _, seeds = zip(*(row.split("</td><td>") for row in rows), strict=True)
    assert [*codes] == [code for code, _ in haul.rarest_first()] and "Block" in names
    assert all("<img" in each for each in pictures) and seeds[-1] == "&lt;b&gt;0"


def test_hauls_of_different_rules_do_not_add_up():
    with pytest.raises(LifeError, match="same rule and symmetry"):
        search(1) + search(1, rule="HighLife")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"symmetry": "D8_4"}, LifeError, "'D8_4' is not one of the symmetries C1, C2_4"),
        ({"rule": "B2/S34H", "symmetry": "C4_1"}, RuleError, "symmetry C4_1, only C1, C2_4"),
        ({"rule": "B3/S23:T20,20", "symmetry": "D8_1"}, RuleError, "at least 31 x 31"),
        ({"count": -1}, LifeError, "count is a whole number"),
        ({"count": 1e3}, LifeError, "count is a whole number"),
        ({"workers": 0}, LifeError, "workers is a whole number, 1 or more"),
        ({"seed": None}, LifeError, "a seed is text"),
    ],
)
def test_a_search_that_cannot_be_is_refused_by_name(options, error, words):
    with pytest.raises(error, match=words):
        search(**options)


def test_the_haul_is_the_same_whatever_the_number_of_workers(shared_out):
    assert search(60, rule="HighLife", workers=3) == search(60, rule="HighLife", workers=1)


@pytest.mark.slow
@pytest.mark.parametrize("method", get_all_start_methods())
def test_a_script_needs_no_main_guard(tmp_path, method):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing, lifelab.soups.searching as searching\n"
        f"multiprocessing.set_start_method({method!r})\n"
        "searching._SHORT_SECONDS = 0\n"
        "print(searching.search(40, workers=2))\n"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT / "engine")}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert (done.stdout, done.stderr) == (f"{search(40, workers=1)}\n", "")


def test_ctrl_c_keeps_the_haul_so_far(monkeypatch):
    def interrupted(soups, numbers):
        if numbers.start > 3:
            raise KeyboardInterrupt
        return batch.search_batch(soups, numbers)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as caught:
        patch.setattr(searching, "search_batch", interrupted)
        search(10**30, workers=1)
    assert caught.value.haul.soups > 3 and caught.value.haul == search(caught.value.haul.soups)


def test_the_progress_bar_is_shown_only_where_it_is_wanted(monkeypatch, capsys):
    monkeypatch.setattr("lifelab.soups.progress._DELAY_SECONDS", 0)
    search(5)
    assert capsys.readouterr() == ("", "")
    search(5, progress=True)
    output, errors = capsys.readouterr()
    assert not output and "0/5" in errors and errors.endswith(" \r")
