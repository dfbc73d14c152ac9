"""Saving, deleting, making room, and storage that is full or damaged."""

import json
import time
from base64 import b64decode

import pytest

from driver import Browser, recoverable
from lifelab.editor.editor import Editor
from lifelab.editor.persistence import eviction, journal, listing
from lifelab.render.thumbnails import thumbnail
from oracles import ROOT


def names(tab, which):
    return [name for name, _ in tab.listed(which)]


def stored_bytes(browser):
    return sum(map(len, browser.records.values()))


def test_a_save_is_pictured_at_once_and_no_picture_is_held_once_files_is_closed(glider):
    glider.sheet("files")
    glider.send("save", name="Mine")
    [row] = glider.items("saved")
    assert row[".thumbnail .live"]["d"] == thumbnail(glider.pattern.tree)["live"]
    glider.sheet("files", shown=False)
    glider.click(9, 9)
    assert not glider.parts.listing.thumbnails


def test_a_reload_restores_the_cells_the_rule_the_generation_the_selection_and_the_view(glider):
    glider.type("rule", "B36/S23:T20,10")
    glider.select((0, 0), (1, 1))
    glider.go_to(77)
    glider.do("zoom-out")
    assert glider.saved == "pending"
    glider.idle()
    assert glider.saved == "yes"
    before = glider.state, glider.view.text, glider.parts.selection.box
    assert (glider.reload().state, glider.view.text, glider.parts.selection.box) == before


def test_a_reload_starts_from_a_checkpoint(glider):
    glider.click(9, 9)
    glider.go_to(1000)
    glider.workspace.simulation.checkpoint()
    glider.do("zoom-out")
    glider.idle()
    assert list(glider.reload().workspace.run.checkpoints) == [1000]


def test_a_library_patterns_name_is_stored_untranslated(glider):
    glider.send("library.open", id="block")
    glider.reload().send("language", catalogue={"Block": "ブロック"})
    assert glider.text("name") == "ブロック" == names(glider, "recent")[0]


def test_an_edit_adds_only_the_tiles_that_it_changed(new_tab):
    tab = new_tab("rule=B3/S23:T1024,1024")
    tab.do("random", *["zoom-in"] * 5)
    tab.idle()
    before = dict(tab.browser.records)
    tab.draw({(0, 0), (1, 1)})
    tab.do("flip-x", "flip-x")
    logs = {key: value for key, value in tab.browser.records.items() if "/log/" in key}
    assert all(logs[key] == value for key, value in before.items() if "/log/" in key)
    sizes = [len(logs[key]) for key in logs if key not in before]
    assert [size < 2000 for size in sizes] == [True, True, False, True]


def test_a_long_log_is_compacted_and_loses_nothing(blank, monkeypatch):
    monkeypatch.setattr(journal, "_MOST_CHUNKS", 4)
    states = [blank.state] + [blank.click(x, 0) or blank.state for x in range(11)]
    assert sum(f"{blank.history_entry}/log/" in key for key in blank.browser.records) <= 4
    assert blank.reload().undo_all()[:12] == states[::-1]


def test_a_save_names_the_work_and_later_edits_leave_it_alone(glider):
    glider.do("step")
    saved = glider.state
    glider.send("save", name="<mine>")
    assert (glider.text("name"), glider.message) == ("<mine>", "Saved in this browser.")
    assert "persist" in glider.last
    ((name, id),) = glider.listed("saved")
    for _ in range(2):
        glider.click(5, 5)
        edited = glider.state
        glider.send("reopen", id=id)
        assert (name, glider.state) == ("<mine>", saved)
    glider.do("undo")
    assert glider.state == edited


def test_saving_again_makes_no_twin_but_other_work_of_that_name_is_left_alone(glider):
    for name in "A", "A", "":
        glider.click(5, 5)
        glider.reload().send("save", name=name)
    assert (names(glider, "saved"), names(glider, "deleted")) == (["A"], ["A", "A"])
    glider.open("3o!")
    glider.send("save", name="A")
    assert names(glider, "saved") == ["A", "A"]


@pytest.mark.parametrize("by", ["undo", "restore"])
def test_deleting_a_save_can_be_undone(glider, by):
    glider.send("save", name="A")
    ((_, id),) = glider.listed("saved")
    glider.send("delete", id=id)
    assert (names(glider, "saved"), names(glider, "deleted")) == ([], ["A"])
    glider.do("undo") if by == "undo" else glider.reload().send("restore", id=id)
    assert (names(glider.reload(), "saved"), names(glider, "deleted")) == (["A"], [])


def test_a_deleted_entry_comes_back_with_an_edit_and_not_with_a_zoom(glider):
    glider.click(5, 5)
    glider.send("delete", id=glider.listed("recent")[0][1])
    glider.do("zoom-in", "step")
    glider.idle()
    assert names(glider, "recent") == []
    glider.click(6, 6)
    assert names(glider, "recent") == ["Untitled"]


def test_what_is_deleted_goes_for_good_on_request_or_after_a_month(glider, monkeypatch):
    def save_and_delete():
        glider.send("save", name="A")
        ((_, id),) = glider.listed("saved")
        glider.send("delete", id=id)
        return lambda: any(id in key for key in glider.browser.records)

    is_stored = save_and_delete()
    glider.send("purge")
    assert not is_stored()
    is_stored, now = save_and_delete(), time.time()
    for days in 29, 31:
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 24 * 60 * 60)
        glider.reload().do("step")
        glider.idle()
        assert is_stored() == (days == 29)


def test_refused_writes_are_in_sight_lose_nothing_meanwhile_and_are_made_later(glider, browser):
    browser.is_full = True
    glider.click(5, 5)
    drawn = glider.state
    glider.send("save", name="A")
    assert glider.saved == "no" and "full or blocked" in glider.message
    glider.do("clear")
    glider.restart_worker()
    glider.do("undo")
    assert (glider.state, glider.saved) == (drawn, "no")
    glider.send("download")
    assert glider.last["save_file"]["filename"] == "A.rle"
    browser.make_room()
    assert glider.saved == "yes" and glider.reload().state == drawn


def test_a_refused_save_does_not_replace_the_earlier_one(glider, browser):
    glider.send("save", name="A")
    browser.is_full = True
    glider.send("save", name="A")
    assert names(glider.reload(), "saved") == ["A"]


def test_when_the_sites_data_is_cleared_the_open_work_is_written_again(glider, browser):
    glider.click(5, 5)
    drawn = glider.state
    browser.records.clear()
    glider.send("storage", news="lost")
    assert glider.reload().state == drawn


def test_a_new_worker_takes_up_a_link_where_it_was(glider):
    glider.go_to(10**6)
    glider.restart_worker()
    assert glider.generation == 10**6 and "started again" in glider.message


def test_news_of_a_restart_outlasts_the_verdict_that_the_pattern_has_settled(glider):
    glider.go_to(1000)
    glider.restart_worker()
    glider.idle()
    assert glider.parts.notices.settled and "started again" in glider.message


@pytest.mark.parametrize("part", ["entry/", "/present", "/log/"])
def test_damaged_storage_does_not_stop_the_page_or_hide_other_work(glider, browser, part):
    glider.click(5, 5)
    whole = glider.state
    glider.do("clear")
    glider.click(1, 1)
    for key, value in browser.records.items():
        if part in key and glider.history_entry in key:
            browser.records[key] = value[:-9]
    assert glider.reload().state == whole


def test_room_is_made_from_what_was_only_opened_and_only_then_from_drawings(new_tab, browser):
    def soup(name, *, is_edited=False):
        tab.open("x = 0, y = 0, rule = B3/S23:T256,256\n!", name)
        tab.select((-128, -128), (127, 127))
        tab.do("fill")
        if not is_edited:
            tab.open(tab.pattern.to_text(), name)
            tab.parts.index.purge(tab.parts.trail.behind[-1])
        tab.idle()
        tab.idle()

    elsewhere, tab = new_tab("rule=B3/S23:T256,256"), new_tab("rle=o!")
    elsewhere.do("random")  # There is room for five such soups.
    browser.quota = 2 * 5.5 * elsewhere.parts.index.entries[elsewhere.history_entry].size
    soup("saved")
    tab.send("save", name="saved")
    soup("drawn", is_edited=True)
    for number in range(4):
        soup(f"opened {number}")
    assert names(tab, "recent") == ["opened 3", "opened 2", "drawn", "Untitled"]
    assert not tab.message
    for number in range(3):
        soup(f"drawn {number}", is_edited=True)
    assert names(tab, "recent") == ["drawn 2", "drawn 1", "drawn 0", "Untitled"]
    assert "oldest drawings have left Recent: 1" in tab.message
    assert names(tab, "saved") == ["saved"] and stored_bytes(browser) < browser.quota


def test_a_full_browser_costs_only_what_can_be_made_again(glider, new_tab, browser):
    glider.click(5, 5)
    glider.open("3o!")
    visitor = new_tab("pattern=pulsar")
    visitor.idle()
    visitor.close()
    before = recoverable(browser)
    glider.send("storage", news="full")
    assert recoverable(browser) == before
    assert not any(visitor.history_entry in key for key in browser.records)


def test_scratch_work_does_not_pile_up(new_tab, browser, monkeypatch):
    monkeypatch.setattr(eviction, "SCRATCH_WORKS", 3)
    for _ in range(8):
        tab = new_tab("pattern=block")
        tab.idle()
        tab.idle()
        tab.close()
    assert sum(key.startswith("entry/") for key in browser.records) == 3 + 1


def test_older_entries_are_a_press_away(glider, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_LENGTH", 2)
    glider.reload()
    for length in range(1, 4):
        glider.open(f"{length}o!")
    glider.sheet("files")
    assert len(glider.items("recent")) == 2 and glider.shows("older")
    glider.send("show_older")
    assert len(glider.items("recent")) == 3 and not glider.shows("older")


def test_events_that_come_while_storage_is_read_wait_their_turn(glider):
    glider.click(5, 5)
    glider.do("clear")
    for name in "undo", "undo", "step":
        glider.editor.handle({"type": "command", "name": name})
    assert glider.workspace.population == 0
    glider.work()
    assert (glider.population, glider.generation) == (5, 1)


def test_a_sample_of_this_format_opens_for_ever():
    browser = Browser()
    for key, value in json.loads((ROOT / "tests/data/storage-2.json").read_text("utf-8")).items():
        browser.records[key] = b64decode(value["base64"]) if isinstance(value, dict) else value
    tab = browser.open()
    assert (names(tab, "saved"), names(tab, "recent")) == (["名前"], ["名前", "名前 (undone)"])
    assert tab.workspace.work.comments == ("a comment",) and tab.workspace.run.checkpoints
    steps = [(tree.population, rule, generation) for tree, rule, generation in tab.undo_all()]
    assert steps == [
        (5, "B36/S23", 100),
        (7, "B36/S23", 4),
        (7, "B3/S23", 4),
        (5, "B3/S23", 4),
        (5, "B3/S23", 0),
    ]
    browser.close()


def test_a_bug_in_opening_stored_work_does_not_keep_the_page_from_starting():
    editor = Editor()
    editor.recover()
    update = editor.update()
    assert {"type": "ready"} in update["effects"]
    assert update["elements"]["#population"]["text"] == "36"
    assert "went wrong" in update["elements"]["#message"]["text"]
    editor.close()


def test_a_reload_of_the_untouched_gun_is_a_first_visit_and_of_anything_else_is_not(new_tab):
    tab = new_tab()
    tab.idle()
    assert tab.reload().shows("hint") and tab.session == ""
    tab.do("step")
    assert not tab.reload().shows("hint") and tab.generation == 1


def test_the_open_work_can_be_opened_from_recent_just_as_its_log_is_compacted(blank, monkeypatch):
    monkeypatch.setattr(journal, "_MOST_CHUNKS", 3)
    for x in range(8):
        blank.click(x, 0)
        blank.send("reopen", id=blank.history_entry)
    assert [tree.population for tree, _, _ in blank.reload().undo_all()[:9]] == [*range(8, -1, -1)]
