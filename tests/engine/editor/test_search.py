"""The Search tab."""

import csv
import json

import pytest

import lifelab
from driver import recoverable


def open_search(tab, workers=2):
    tab.send("tab", name="search")
    tab.send("search.workers", value=str(workers))
    tab.idle()
    return tab


def start(tab, seed="k_open", symmetry="C1"):
    tab.send("search.start", symmetry=symmetry, seed=seed)
    return tab


def work(tab, rounds):
    """The workers answer in the opposite order to that of their soups."""
    for _ in range(rounds):
        for worker in sorted(tab.calls, reverse=True):
            tab.run_worker(worker)
    tab.idle()
    return tab


def soups(tab):
    return int(tab.elements["#search-soups"]["data-value"])


def rows(tab):
    return [(row["code"]["text"], int(row[""]["data-count"])) for row in tab.items("search-rows")]


def stored(tab):
    return [key for key in tab.browser.records if key.startswith("haul/")]


@pytest.fixture
def searched(glider):
    """A tab whose two workers have searched 1 + 4 soups each, and are still running."""
    return work(start(open_search(glider)), 2)


def test_the_table_is_the_haul_of_the_first_soups_with_the_rarest_first(searched):
    haul = lifelab.search(10)
    assert (soups(searched), rows(searched)) == (10, haul.rarest_first())
    block = searched.items("search-rows")[-1]
    assert block[".name"]["text"] == "Block" and block[".thumbnail .live"]["d"].count("M") == 4
    assert searched.elements["#search-longest button"] == {
        "data-id": haul.longest_lived[0].removeprefix("k_open"),
        "text": f"{haul.longest_lived[1]:,} generations",
    }
    assert searched.text("search-rate").endswith(" a second")


def test_a_later_batch_waits_for_an_earlier_one(glider):
    tab = start(open_search(glider))
    tab.run_worker("search 1")
    tab.idle()
    assert soups(tab) == 0 and not tab.shows("search-table")


def test_stop_ends_the_workers_and_continue_misses_no_soup(searched):
    searched.run_worker("search 0")
    searched.send("search.toggle")
    assert not searched.calls and not searched.shows("running")
    searched.send("search.toggle")
    work(searched, 1)
    assert rows(searched) == lifelab.search(soups(searched)).rarest_first()


def test_it_goes_on_in_sight_while_the_tab_is_closed_and_the_board_is_edited(searched):
    searched.send("tab", name="")
    searched.click(9, 9)
    searched.type("rule", "HighLife")
    searched.do("escape")
    work(searched, 1)
    assert searched.shows("running")
    assert rows(open_search(searched)) == lifelab.search(42).rarest_first()
    searched.send("stop_code")
    assert not searched.calls


def test_a_script_beside_the_search_is_shown_and_stopped_first(searched):
    searched.send("tab", name="python")
    searched.send("python.run", source="while True: pass")
    assert "search" not in searched.elements["#running span"]["text"]
    searched.send("stop_code")
    assert sorted(searched.calls) == ["search 0", "search 1"]


def test_the_number_of_workers_can_change_on_the_way(searched):
    searched.send("search.workers", value="1")
    assert [*work(searched, 1).calls] == ["search 0"]
    searched.send("search.workers", value="3")
    assert len(searched.calls) == 3


def test_rows_stay_in_order_while_the_user_is_choosing_one(searched):
    before = [code for code, _ in rows(searched)]
    searched.send("search.hold", value=True)
    census = lifelab.search(soups(work(searched, 1))).census
    assert rows(searched) == [(code, census[code]) for code in before] and len(census) > len(before)
    searched.send("search.hold", value=False)
    searched.idle()
    assert rows(searched) == lifelab.search(soups(searched)).rarest_first()


def test_a_row_opens_its_soup_as_another_work_and_marks_the_object(searched):
    searched.click(9, 9)
    drawing = searched.state
    searched.send("search.object", code="xs6_39c")
    searched.idle()
    soup = lifelab.soup("k_open4")
    assert searched.pattern == soup.advance(lifelab.identify(soup).lifespan)
    [box] = {mark.box for mark in searched.marks("search")}
    marked = searched.pattern.replace(cells=searched.pattern.tree.crop(box))
    assert lifelab.identify(marked).apgcode == "xs6_39c" and searched.view.box.overlap(box) == box
    pressed = [
        row["button"] for row in searched.items("search-rows") if row["button"]["aria-pressed"]
    ]
    assert [button["data-code"] for button in pressed] == ["xs6_39c"]
    searched.do("reset")
    assert searched.pattern == soup and not searched.marks("search")
    assert drawing in recoverable(searched.browser) and drawing in searched.undo_all()


def test_the_haul_outlives_a_reload(searched):
    before = rows(searched)
    tab = open_search(searched.reload())
    assert (rows(tab), tab.text("search-toggle"), tab.calls) == (before, "Continue", {})


def test_a_record_of_the_first_layout_still_opens(browser):
    haul = {"soups": 2, "census": {"xs4_33": 9}, "first_soup": {"xs4_33": 1}, "unsettled": [0]}
    record = {"search": ["B3/S23", "C1", "a"], "haul": haul | {"longest": [[1, 70, 70]]}}
    browser.records["haul/1/a/2"] = json.dumps(record | {"unsettled": 1, "time": 1})
    browser.records |= {"haul/1/b/1": "{", "haul/1/c/1": "[]", "haul/1/d/1": json.dumps(record)}
    tab = open_search(browser.open())
    assert (soups(tab), rows(tab)) == (2, [("xs4_33", 9)])


def test_two_tabs_on_one_search_leave_the_longer_haul(searched):
    other = open_search(searched.browser.open(), workers=1)
    other.send("search.toggle")
    work(searched, 1)
    assert soups(work(other, 1)) == 11
    third = open_search(searched.browser.open())
    assert rows(third) == lifelab.search(42).rarest_first() and len(stored(third)) == 1


def test_an_earlier_haul_is_kept_until_delete_is_pressed_twice(searched):
    first = rows(searched)
    work(start(searched, "", "D8_1"), 1)
    new, old = (option[""] for option in searched.items("search-hauls"))
    assert new["text"].startswith("B3/S23 · D8_1 · k_") and old["text"] == "B3/S23 · C1 · k_open"
    searched.send("search.delete")
    assert len(stored(searched)) == 2
    searched.send("search.delete")
    searched.idle()
    assert (len(stored(searched)), rows(searched), searched.calls) == (1, first, {})


def test_the_csv_has_every_object_and_runs_nothing(glider):
    tab = work(start(open_search(glider), '=1+"1",'), 1)
    tab.send("search.save_csv")
    table = list(csv.DictReader(tab.last["save_file"]["text"].removeprefix("\ufeff").splitlines()))
    haul = lifelab.search(2, '=1+"1",')
    assert [(row["apgcode"], int(row["count"])) for row in table] == haul.rarest_first()
    assert {row["apgcode"]: int(row["first_soup"]) for row in table} == haul.first_soup
    assert {row["seed"] for row in table} == {'\'=1+"1",'}


def test_soups_that_explode_are_counted_and_can_be_opened(new_tab):
    tab = work(start(open_search(new_tab("rule=B2/S"))), 1)
    assert tab.text("search-unsettled-count") == "2" and not tab.shows("search-longest")
    tab.send("search.soup", id=tab.items("search-unsettled-soups")[1][""]["data-id"])
    assert tab.pattern == lifelab.soup("k_open1", rule="B2/S")


def test_a_symmetry_that_the_rule_lacks_is_refused_by_name(new_tab):
    tab = start(open_search(new_tab("rule=B2/S34H")), symmetry="D8_1")
    assert "does not have the symmetry D8_1" in tab.message and not tab.calls


def test_a_worker_that_crashes_stops_the_search_and_keeps_the_haul(searched):
    number = searched.calls["search 0"]["number"]
    searched.send("reply", number=number, message='["crashed", "MemoryError"]')
    assert searched.text("search-error").endswith("MemoryError") and soups(searched) == 10
    assert searched.text("search-toggle") == "Continue"
