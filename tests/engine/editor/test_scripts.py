"""A pattern's script is obeyed, however the pattern comes in."""

from fractions import Fraction

import pytest

from lifelab import formats
from lifelab.formats import link

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
PALETTE = dict.fromkeys(["dead", "live", "fading", "old", "trail", "lines", "outside"], 0)


def post(script):
    return f"#C A glider.\n#C [[ {script} ]]\n{GLIDER}"


def play(tab, frames):
    """The generation after each frame."""
    seen = []
    for _ in range(frames):
        tab.skip(0.1)
        tab.frame()
        seen.append(tab.generation)
    return seen


def downloaded(tab):
    tab.send("download", format="rle")
    return tab.last["save_file"]["text"]


@pytest.fixture(params=["paste", "open", "link"])
def arrive(request, blank):
    def arrive(script):
        if request.param == "link":
            blank.navigate(f"rle=bo$2bo$3o![[ {script} ]]".replace(" ", "%20"))
        else:
            getattr(blank, request.param)(post(script))
        return blank

    return arrive


def test_it_plays_to_its_stop_in_steps_and_can_go_on(arrive):
    tab = arrive("AUTOSTART STEP 7 STOP 20")
    assert play(tab, 5) == [7, 14, 20, 20, 20] and "Stopped at generation 20" in tab.message
    tab.do("play")
    assert play(tab, 1) == [27]


def test_what_is_skipped_can_still_be_read_after_a_quick_stop(blank):
    blank.paste(post("AUTOSTART STOP 9 GRID"))
    for _ in range(9):
        play(blank, 1)
        blank.idle(0)
    assert blank.message.startswith("Stopped at generation 9") and "GRID" in blank.message
    blank.do("step")
    assert "Stopped" not in blank.message


def test_it_loops(arrive):
    tab = arrive("AUTOSTART LOOP 4")
    start = tab.cells
    assert play(tab, 8) == [1, 2, 3, 0] * 2 and tab.cells == start


def test_the_view_counts_from_the_middle_of_the_pattern(arrive):
    view = arrive("X 10 Y -4 ZOOM -2").view
    assert (view.centre, view.zoom) == ((Fraction(23, 2), Fraction(-5, 2)), Fraction(1, 2))


def test_what_the_script_leaves_unsaid_is_as_fitted(blank):
    blank.paste(GLIDER)
    fitted = blank.view
    blank.paste(post("Y 2"))
    assert (blank.view.centre[0], blank.view.zoom) == (fitted.centre[0], fitted.zoom)
    assert not blank.workspace.player.playing


def test_a_patterns_pace_and_following_end_with_it_and_its_pace_outlives_a_reload(blank):
    blank.do("slower")
    blank.paste(post("GPS 10 STEP 30 AUTOFIT AUTOSTART"))
    assert blank.text("speed-text") == "10 steps of 30 a second" and blank.parts.camera.following
    blank.paste(GLIDER)
    assert blank.text("speed-text") == "15 a second" and not blank.parts.camera.following
    blank.do("undo")
    assert blank.reload().text("speed-text") == "10 steps of 30 a second"
    assert not blank.workspace.player.playing


def test_reduced_motion_overrides_autostart_and_play(blank):
    blank.send("surroundings", palette=PALETTE, reduced_motion=True, apple=False)
    blank.paste(post("AUTOSTART"))
    assert play(blank, 2) == [0, 0] and "less motion" in blank.message
    blank.navigate("pattern=glider&play")
    assert play(blank, 2) == [0, 0]


def test_skipped_commands_are_named_and_a_changed_outcome_does_not_fade(arrive):
    tab = arrive("THEME 6 GRID ZOOM 8")
    assert tab.message == "Skipped in the script: THEME, GRID."
    tab = arrive("GRID PASTE 2o$2o! 9 9")
    tab.idle(60)
    assert "PASTE, the outcome differs" in tab.message and "GRID" in tab.message
    assert "faded" not in tab.elements["#message"]["class"]


@pytest.mark.parametrize("view", [None, (Fraction(7), Fraction(8), Fraction(9))])
def test_a_script_in_a_shared_link_neither_plays_nor_moves_the_view(new_tab, view):
    plain = new_tab(link.encode(formats.read(GLIDER), view))
    tab = new_tab(link.encode(formats.read(post("AUTOSTART ZOOM 2 X 50")), view))
    assert play(tab, 2) == [0, 0] and tab.view.text == plain.view.text


def test_a_link_can_ask_for_play_and_a_pace(new_tab):
    assert play(new_tab("pattern=glider&play&gps=20&step=5"), 2) == [5, 10]
    assert new_tab("pattern=glider&gps=x&step=0").text("speed-text") == "30 a second"


def test_a_loop_never_leaves_an_edit_behind(blank):
    blank.paste(post("LOOP 4"))
    blank.do("step", "step")
    blank.click(9, 9)
    blank.do("play")
    assert play(blank, 4) == [3, 2, 3, 2] and (9, 9) in blank.cells


def test_a_file_keeps_the_script_in_its_places_and_times(blank):
    blank.paste(post('THEME 6 X 1 STOP 50 LOOP 60 LABEL 0 0 8 "start"'))
    blank.go_to(8)
    text = downloaded(blank)
    assert '#C [[ THEME 6 X -1 STOP 42 LOOP 60 ]]\n#C [[ LABEL -2 -2 8 "start" ]]\n' in text
    blank.paste(text)
    assert blank.workspace.work.script.labels[0][:2] == (0, 0)
    assert blank.workspace.player.stop_at == 50


def test_a_script_that_is_stamped_is_not_obeyed(glider):
    glider.send("paste", text=post("AUTOSTART GPS 2"), onto=True)
    assert play(glider, 2) == [0, 0] and glider.text("speed-text") == "30 a second"
