"""The Python tab's half beside the board."""

import pytest

import lifelab
from lifelab.console import script

GLIDER = lifelab.parse("bo$2bo$3o!")
ANIMATION = "for n in range(1, 6): show(board.translate(10**6 * n, 0))"


@pytest.fixture
def tab(new_tab, monkeypatch):
    monkeypatch.setattr(script, "SECONDS_PER_SHOW", 0)
    return new_tab("rle=bo$2bo$3o!&tab=python")


def run(tab, source):
    tab.send("python.run", source=source)
    tab.run_worker("script")


def test_output_and_an_error_with_its_line(tab):
    run(tab, "print(board.population)\n1 / 0")
    assert (tab.text("python-printed"), tab.text("python-line")) == ("5\n", "Go to line 2")
    assert "ZeroDivisionError" in tab.text("python-error")
    assert tab.text("python-status") == "Ended with an error" and not tab.shows("running")


def test_all_that_one_run_shows_is_one_step_to_undo_which_restores_the_view(tab):
    tab.do("zoom-out")
    before = tab.state, tab.view.text
    run(tab, ANIMATION)
    far = GLIDER.translate(5 * 10**6, 0)
    assert tab.pattern == far and tab.view.box.overlap(far.bounds) == far.bounds
    run(tab, "show(Pattern())")
    tab.do("undo")
    assert tab.pattern == far
    tab.do("undo")
    assert (tab.state, tab.view.text) == before


@pytest.mark.parametrize("stop", ["play", "escape", "clear", "step", "undo"])
def test_an_animation_is_in_sight_in_any_tab_and_ends_with_the_users_next_step(tab, stop):
    tab.send("python.run", source=ANIMATION)
    replies = tab.replies("script")
    tab.deliver(replies[:3])
    tab.send("tab", name="")
    assert tab.shows("running") and tab.elements["[data-command=play]"]["aria-label"] == "Pause"
    tab.do(stop)
    after = tab.state
    tab.deliver(replies[3:])
    assert tab.state == after and tab.last["terminate"]["worker"] == "script"
    assert not tab.shows("running") and not tab.workspace.player.playing


def test_the_board_can_be_used_while_a_script_has_shown_nothing(tab):
    tab.send("python.run", source="show(Pattern())")
    tab.click(7, 7)
    tab.do("play")
    assert tab.shows("running") and tab.workspace.player.playing
    drawn = tab.state
    tab.run_worker("script")
    tab.do("undo")
    assert tab.state == drawn


def test_lifted_cells_end_when_a_script_shows_something(tab):
    tab.send("python.run", source="show(Pattern([(0, 0)]))")
    tab.press("Mod+A", "M")
    tab.run_worker("script")
    assert tab.elements["html"]["data-hand"] == "idle" and "put the cells" not in tab.message
