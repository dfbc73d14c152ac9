"""Whatever was drawn can be got back from the page, also after a reload."""

import pytest

from driver import recoverable
from lifelab.console import script
from oracles import ROOT

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
DIEHARD = {(6, 0), (0, 1), (1, 1), (1, 2), (5, 2), (6, 2), (7, 2)}


@pytest.fixture
def drawn(blank):
    blank.draw(GLIDER)
    return blank


def test_a_drawing_made_in_mid_run_outlives_reset(new_tab):
    tab = new_tab()
    tab.go_to(50)
    tab.press("Mod+A", "Delete", "Escape")
    tab.draw(GLIDER)
    drawing = tab.state
    tab.go_to(60)
    tab.do("reset")
    assert tab.message == "Your edit at generation 50 is left behind. Undo leads back to it."
    assert drawing in tab.reload().undo_all()


def test_a_drawing_outlives_back_and_step(drawn):
    drawn.go_to(5)
    drawn.click(9, 9)
    drawing = drawn.state
    drawn.do("back", "step")
    assert "left behind" in drawn.message
    drawn.reload().do("undo", "undo")
    assert drawn.state == drawing


def test_reset_after_a_reload_goes_back_past_a_later_edit(drawn):
    drawn.go_to(100)
    drawn.click(20, 20)
    drawn.reload().do("reset")
    assert (drawn.cells, drawn.generation) == (GLIDER, 0)


def test_the_bare_address_opens_what_undo_brought_back(drawn, new_tab):
    drawn.do("clear", "undo")
    assert new_tab().cells == GLIDER


def test_a_drawing_that_has_died_out_is_in_recent_and_empty_boards_are_not(blank):
    blank.draw(DIEHARD)
    blank.go_to(130)
    blank.do("clear", "clear")
    blank.open("3o!", "row")
    (row, _), (name, id) = blank.reload().listed("recent")
    blank.send("reopen", id=id)
    blank.do("reset")
    assert (row, name, blank.cells) == ("row", "Untitled", DIEHARD)


def test_two_tabs_on_one_drawing_each_keep_their_own(drawn, new_tab):
    other = new_tab()
    other.go_to(40)
    at_forty = other.state
    drawn.press("Mod+A", "Delete", "Escape")
    drawn.draw(DIEHARD)
    assert other.reload().state == at_forty
    other.do("reset")
    assert (drawn.reload().cells, other.reload().cells) == (DIEHARD, GLIDER)


def test_a_tab_that_only_looks_adds_nothing_to_recent_and_keeps_what_it_saw(drawn, new_tab):
    other = new_tab()
    other.idle()
    drawn.click(9, 9)
    assert other.reload().cells == GLIDER and len(other.listed("recent")) == 1


def test_many_drawings_in_one_tab_evict_nothing(drawn, new_tab):
    other = new_tab()
    for number in range(23):
        other.do("clear")
        other.click(number, 0)
        other.idle()
    assert drawn.reload().cells == GLIDER and len(drawn.listed("recent")) == 24


def test_a_script_leaves_the_drawing_its_own_entry(drawn, new_tab, monkeypatch):
    monkeypatch.setattr(script, "SECONDS_PER_SHOW", 0)
    drawn.send("python.run", source=(ROOT / "static/examples/pinwheel.py").read_text())
    drawn.run_worker("script")
    assert drawn.reload().population == 80 and len(drawn.listed("recent")) == 2
    assert new_tab().cells == GLIDER
    drawn.do("undo")
    assert drawn.cells == GLIDER


@pytest.mark.parametrize("command", ["clear", "random"])
def test_the_tour_gives_the_drawing_back_whatever_was_done_in_it(drawn, command):
    drawn.send("tab", name="learn")
    drawn.send("learn.tour")
    drawn.do(command)
    assert drawn.shows("learn-leave")
    drawn.send("learn.tour", by="1")
    drawn.send("learn.leave")
    assert drawn.cells == GLIDER


@pytest.mark.parametrize("goes_back", [False, True])
def test_the_address_opens_the_users_own_work_and_not_a_lessons(drawn, new_tab, goes_back):
    drawn.send("learn.tour")
    drawn.send("learn.tour", by="1")
    drawn.click(6, 8)
    task = drawn.state
    if goes_back:
        drawn.send("learn.leave")
    assert new_tab().cells == GLIDER and task in recoverable(drawn.browser)


def test_a_reload_in_a_lesson_opens_the_users_own_work_unless_the_lesson_was_edited(drawn):
    drawn.do("matrix", "step")
    assert drawn.reload().cells == GLIDER
    drawn.do("matrix")
    drawn.click(0, 0)
    edited = drawn.state
    assert drawn.reload().state == edited
    drawn.send("learn.leave")
    assert drawn.cells == GLIDER


def test_cells_lifted_in_a_lesson_stay_in_it(drawn):
    drawn.do("matrix", "select-all", "move")
    drawn.send("learn.leave")
    drawn.press("Enter")
    assert drawn.cells == GLIDER and drawn.workspace.player.playing


@pytest.mark.parametrize("is_playing", [False, True])
def test_a_run_that_goes_on_after_sharing_outlives_a_reload_with_its_past(drawn, is_playing):
    drawn.go_to(7)
    drawn.do(*["play"] * is_playing, "share")
    assert drawn.fragment
    drawn.do(*["play"] * (not is_playing))
    drawn.frame()
    drawn.do("play")
    assert (drawn.fragment, drawn.reload().generation) == ("", 8)
    drawn.do("reset")
    assert drawn.cells == GLIDER


def test_a_reload_at_a_link_that_was_just_shared_keeps_the_past_and_the_link(drawn):
    drawn.go_to(7)
    drawn.do("share")
    link = drawn.fragment
    assert drawn.reload().reload().fragment == link
    drawn.do("reset")
    assert (drawn.cells, drawn.fragment) == (GLIDER, "")


def test_a_cut_link_shows_its_error_over_the_drawing(drawn):
    drawn.navigate("v1=eJwzMNA")
    assert drawn.reload().cells == GLIDER and "cut short" in drawn.message


def test_a_link_never_replaces_the_drawing_and_is_listed_once_edited(drawn, new_tab):
    drawn.reload("rle=2o$2o!").do("step")
    assert new_tab().cells == GLIDER and len(drawn.listed("recent")) == 1
    drawn.click(5, 5)
    assert drawn.fragment == "" and len(drawn.listed("recent")) == 2
    drawn.do("undo", "undo", "undo")
    assert drawn.cells == GLIDER


@pytest.mark.slow
def test_ten_vast_soups_and_their_edits_fit(new_tab):
    tab, states = new_tab("rule=B3/S23:T4096,4096"), []
    tab.do(*["zoom-in"] * 5)
    for _ in range(10):
        tab.do("random", "flip-x")
        tab.reload().draw({(0, 0), (1, 1)})
        tab.idle()
        states.append(tab.state)
    assert sum(map(len, tab.browser.records.values())) < 10 * 2 * 2.2e6
    for (_, id), state in zip(tab.reload().listed("recent"), reversed(states), strict=True):
        tab.send("reopen", id=id)
        assert tab.state == state


@pytest.mark.slow
def test_an_edit_of_a_pattern_that_has_grown_vast_is_stored_whole(new_tab):
    tab = new_tab("rle=2o$obo$bo!&rule=B2/S")
    tab.do("zoom-out")
    tab.go_to(3000)
    tab.send("cursor", value=True)
    tab.press("T")
    edited = tab.state
    assert tab.population > 10**6 and tab.reload().state == edited


def test_undo_and_redo_outlive_reloads_across_works(drawn):
    steps = [
        lambda: drawn.go_to(8),
        lambda: drawn.type("rule", "HighLife"),
        lambda: drawn.do("clear"),
        lambda: drawn.click(3, 3),
        lambda: drawn.open("3o!"),
        lambda: drawn.do("step"),
    ]
    states = [drawn.state] + [step() or drawn.state for step in steps]
    for command, expected in ("undo", states[-2::-1]), ("redo", states[1:]):
        for state in expected:
            drawn.reload().do(command)
            assert drawn.state == state
            drawn.idle()


def test_edits_that_were_undone_and_drawn_over_are_in_recent(drawn):
    drawn.do("undo", "undo")
    drawn.click(9, 9)
    _, (name, id) = drawn.reload().listed("recent")
    drawn.send("reopen", id=id)
    assert (name, drawn.cells) == ("Untitled (undone)", GLIDER)


def test_a_work_that_was_wholly_undone_opens_from_recent_as_it_was_drawn(drawn):
    drawn.undo_all()
    drawn.do("step")
    ((_, id),) = drawn.listed("recent")
    drawn.send("reopen", id=id)
    assert drawn.cells == GLIDER


def test_a_stroke_is_stored_as_it_ends(blank):
    blank.drag((0, 0), (3, 0), (3, 3))
    assert blank.saved == "yes" and blank.reload().population == 7


def test_the_tour_does_not_go_on_over_the_users_own_work(drawn):
    drawn.send("tab", name="learn")
    drawn.send("learn.section", name="tour")
    drawn.send("learn.tour")
    drawn.do("undo")
    assert drawn.cells == GLIDER and not drawn.shows("learn-tour-stop")


def test_the_bare_address_after_a_link_opens_the_drawing_in_the_same_tab_too(drawn):
    drawn.navigate("rle=2o$2o!")
    drawn.do("step")
    assert drawn.reload("").cells == GLIDER


def test_a_matrix_that_was_typed_in_the_lesson_is_kept(drawn):
    drawn.send("learn.typed_matrix", text="1 1 0\n0 1 1")
    typed = drawn.state
    assert drawn.reload().state == typed and drawn.population == 4
    drawn.send("learn.leave")
    assert drawn.cells == GLIDER and typed in recoverable(drawn.browser)
