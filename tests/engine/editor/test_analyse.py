"""The Analyse tab, driven as the page drives it."""

import gc
import random
import re
import weakref
from itertools import product

import pytest

import lifelab
from lifelab import Pattern, library
from lifelab.editor.panels.analyse import graph, settling
from lifelab.quadtree import Box
from lifelab.render.thumbnails import thumbnail


@pytest.fixture
def tab_with(new_tab):
    def tab_with(pattern, *, is_open=True):
        tab = new_tab("tab=analyse" if is_open else "")
        pattern = library.find(pattern).pattern() if isinstance(pattern, str) else pattern
        tab.start(pattern)
        return tab

    return tab_with


def identified(tab):
    """The facts that Identify gives."""
    tab.send("analyse.identify")
    return {fact["dt"]["text"]: fact["dd"]["text"] for fact in tab.items("analyse-facts")}


def go_to(tab, generation):
    tab.go_to(generation)
    tab.idle()
    tab.idle()


def marked(tab):
    return {mark.box for mark in tab.marks("analyse")}


def settled(tab):
    return tab.text("settled")


def test_the_census_has_names_counts_and_thumbnails(tab_with):
    tab = tab_with("r-pentomino")
    assert (identified(tab)["Lifespan"], tab.text("analyse-kind")) == ("1,103", "methuselah")
    row, block = tab.items("analyse-rows")[0], library.find("block")
    assert (row[".name"]["text"], row[".count"]["text"]) == (block.name, "8")
    assert row[".thumbnail .live"]["d"] == thumbnail(block.pattern().tree)["live"]


def test_a_gun_lists_its_output(tab_with):
    tab = tab_with("gosper-glider-gun")
    identified(tab)
    (row,) = tab.items("analyse-rows")
    assert (row["code"]["text"], row[".count"]["text"]) == ("xq4_153", "1")
    assert tab.text("analyse-kind") == "gun" and row["button"]["disabled"]


def test_choosing_a_row_goes_to_its_objects_and_follows_them(tab_with):
    tab = tab_with("r-pentomino")
    identified(tab)
    tab.send("analyse.choose", code="xq4_153")
    assert tab.generation == 1103
    for generation in 1103, 1104, 1105, 1106, 1120:
        go_to(tab, generation)
        tab.parts.camera.show_box(tab.pattern.tree.bounds)
        assert [tab.pattern.crop(*box).population for box in marked(tab)] == [5] * 6
    go_to(tab, 1000)
    assert not marked(tab)


def test_choosing_a_row_again_takes_the_marks_off(tab_with):
    tab = tab_with("block")
    identified(tab)
    tab.send("analyse.choose", code="xs4_33")
    assert marked(tab) == {Box(-1, -1, 4, 4)}
    tab.send("analyse.choose", code="xs4_33")
    assert not marked(tab)


def test_marks_follow_a_ship_round_a_torus(tab_with):
    tab = tab_with(library.find("glider").pattern().with_rule("B3/S23:T40,40"))
    identified(tab)
    tab.send("analyse.choose", code="xq4_153")
    go_to(tab, 1620)
    tab.parts.camera.show_box(tab.workspace.rule.grid.box)
    assert [tab.pattern.crop(*box).population for box in marked(tab)] == [5]


def test_a_selection_is_identified_alone_on_the_plane(tab_with):
    pattern = lifelab.parse("bo7b2o$2bo6b2o$3o!").with_rule("B3/S23:P40,40")
    tab = tab_with(pattern)
    tab.parts.selection.select(Box(*pattern.bounds[:2], 3, 3))
    assert identified(tab)["Speed"] == "c/4 diagonal"


def test_what_a_selection_would_leave_cannot_be_shown_on_the_board(tab_with):
    tab = tab_with("r-pentomino")
    tab.parts.selection.select(Box(0, 0, 3, 3))
    assert identified(tab) and not tab.shows("analyse-choose")


def test_a_selection_with_nothing_in_it_is_passed_over(tab_with):
    tab = tab_with("glider")
    tab.select((8, 8), (9, 9))
    assert tab.text("analyse-identify") == "Identify the pattern"
    assert identified(tab)["Speed"] == "c/4 diagonal"


def test_after_reset_no_row_looks_chosen(tab_with):
    tab = tab_with("r-pentomino")
    identified(tab)
    tab.send("analyse.choose", code="xs4_33")
    assert tab.items("analyse-rows")[0]["button"]["aria-pressed"]
    tab.do("reset")
    assert not tab.items("analyse-rows")[0]["button"]["aria-pressed"]


def test_cancelling_and_editing_leave_no_answer(tab_with):
    tab = tab_with("acorn")
    tab.send("analyse.identify", finish=False)
    assert tab.shows("analyse-busy")
    tab.send("analyse.cancel")
    assert not tab.shows("analyse-busy") and not tab.shows("analyse-result")

    assert identified(tab) and tab.shows("analyse-result")
    tab.click(9, 9)
    assert not tab.shows("analyse-result")


def test_the_r_pentomino_is_said_to_settle_at_1103_and_not_before(tab_with):
    tab = tab_with("r-pentomino", is_open=False)
    for generation in 1, 500, 1101, 1102:
        go_to(tab, generation)
        assert not settled(tab)
    go_to(tab, 1103)
    assert settled(tab) == (
        "The pattern began to repeat at generation 1,103, with period 2, spaceships aside."
    )


@pytest.mark.parametrize(
    ("pattern", "notice"),
    [
        ("6bo$2o$bo3b3o!", "The pattern died out at generation 130."),
        ("2o$o!", "The pattern froze at generation 1."),
        ("ob2o$3o$bo!", "The pattern froze at generation 148, spaceships aside."),
        ("3o$obo$obo!", "The pattern began to repeat at generation 173, with period 2."),
        ("bo$2bo$3o!", "The pattern is nothing but spaceships."),
        ("bo8bo$2bo$3o!", "Only spaceships were left at generation 1."),
        ("x = 0, y = 0\n!", ""),
    ],
)
def test_a_jump_past_the_settling_is_told_when_it_was(tab_with, pattern, notice):
    tab = tab_with(lifelab.parse(pattern), is_open=False)
    go_to(tab, 10**9)
    assert settled(tab) == notice


def test_that_it_has_settled_stays_in_sight_for_as_long_as_it_is_so(tab_with):
    tab = tab_with("blinker")
    go_to(tab, 2)
    tab.do("share", "step")
    tab.idle(60)
    assert tab.shows("settled") and "period 2" in settled(tab) == tab.text("analyse-settled")
    tab.do("reset")
    assert not tab.shows("settled")
    go_to(tab, 2)
    tab.send("learn.tour")
    assert (settled(tab), tab.message) == ("", "")


def test_a_gun_never_settles(tab_with):
    tab = tab_with("gosper-glider-gun")
    go_to(tab, 10**6)
    assert not settled(tab)


def test_a_crowded_board_is_watched_once_it_has_thinned(tab_with, monkeypatch):
    monkeypatch.setattr(settling, "BUDGET", settling.BUDGET._replace(cells=1000))
    chance, places = random.Random(0), product(range(-32, 32), repeat=2)
    soup = Pattern([place for place in places if chance.random() < 0.5], "B3/S23:P64,64")
    tab = tab_with(soup, is_open=False)
    for generation in 1, 100, 20_000:
        go_to(tab, generation)
    assert f"at generation {lifelab.identify(soup).lifespan:,}" in settled(tab)


def test_the_watch_keeps_only_a_little_ahead_of_the_board(tab_with):
    tab = tab_with("rabbits", is_open=False)
    go_to(tab, 1)
    assert 0 < tab.parts.panels["analyse"]._watcher._lab.age < 7000


def test_the_watch_rests_while_the_board_is_paused_or_too_crowded(tab_with, monkeypatch):
    tab = tab_with("puffer-train", is_open=False)
    go_to(tab, 2**20)
    assert tab.parts.panels["analyse"]._watcher._lab.work == 0

    monkeypatch.setattr(settling, "_WORK_A_TURN", 1 << 24)
    tab = tab_with("r-pentomino", is_open=False)
    go_to(tab, 2000)
    assert not settled(tab)
    for generation in range(2001, 2010):
        go_to(tab, generation)
    assert "1,103" in settled(tab)


def test_an_edit_frees_the_watch_at_once(tab_with, request):
    tab = tab_with("r-pentomino", is_open=False)
    tab.do("step")
    gc.disable()
    request.addfinalizer(gc.enable)
    search = weakref.ref(tab.parts.panels["analyse"]._watcher._search)
    tab.click(9, 9)
    assert search() is None


def heights(tab):
    """The curve's points as {x: y}."""
    line = tab.elements["#analyse-line"]["d"].split("H")[0]
    numbers = [int(number) for number in re.findall(r"\d+", line)]
    return dict(zip(numbers[::2], numbers[1::2], strict=True))


def test_the_graph_fills_in_what_a_jump_passed_over(tab_with):
    tab = tab_with("r-pentomino")
    start = tab.pattern
    go_to(tab, 100)
    populations = [start.advance(generation).population for generation in range(101)]
    peak = max(populations)
    labels = [tab.text(f"analyse-{name}") for name in ("first", "last", "peak")]
    assert labels == ["0", "100", f"Peak {peak}"]
    assert heights(tab) == {
        10 * generation: graph.HEIGHT - population * graph.HEIGHT // peak
        for generation, population in enumerate(populations)
    }


def test_a_peak_is_exact_or_else_says_that_it_is_not(tab_with):
    tab = tab_with("acorn")
    tab.go_to(5206)
    assert tab.text("analyse-peak") == "Peak at least 633"
    tab.idle()
    assert tab.text("analyse-peak") == "Peak 1,057"


def test_the_graph_stays_small_however_long_the_run(tab_with):
    tab = tab_with("gosper-glider-gun")
    go_to(tab, 2**80)
    assert 128 <= len(heights(tab)) <= 256
    assert tab.text("analyse-last") == "1.208e24"
    go_to(tab, 2**79)
    assert tab.elements["#analyse-now"]["d"].startswith("M500 ")


def test_that_it_has_settled_is_told_even_over_another_notice(tab_with):
    tab = tab_with("r-pentomino")
    tab.go_to(1200)
    tab.send("notice", text="The link is copied.", error=False)
    tab.idle()
    assert "1,103" in tab.message


def test_a_pattern_that_has_settled_is_not_called_a_methuselah(tab_with):
    tab = tab_with("r-pentomino")
    tab.go_to(1103)
    assert identified(tab) == {"Settled as": "25 objects", "Final population": "116"}
    assert tab.text("analyse-kind") == "settled"


def test_it_says_what_it_looked_at_however_far_the_board_runs_on(tab_with):
    tab = tab_with("pulsar")
    tab.go_to(7)
    identified(tab)
    tab.go_to(1000)
    assert tab.text("analyse-subject") == "The whole pattern, at generation 7"
    tab.parts.selection.select(Box(-2, -2, 20, 30))
    identified(tab)
    assert tab.text("analyse-subject") == "The selection alone (20 x 30), at generation 1,000"


def test_an_oscillator_has_its_figures_a_map_and_a_link_and_a_ship_no_map(tab_with):
    tab = tab_with("blinker")
    facts = identified(tab)
    assert (facts["Bounding box"], facts["Mod"], facts["Least rule"]) == ("3 x 3", "1", "B3i/S2i")
    assert tab.elements["#analyse-catagolue"]["href"].endswith("/object/xp2_7/b3s23")
    keys = [key[""]["text"] for key in tab.elements["#analyse-map ul"]["items"]]
    paths = [each["path"]["d"] for each in tab.elements["#analyse-map g"]["items"]]
    assert keys == ["Period 2 (4)", "Period 1 (1)"] and paths[1] == "M1 1h1v1h-1z"
    tab.start(library.find("glider").pattern())
    assert identified(tab)["Heat"] == "4" and not tab.shows("analyse-map")


def test_the_identity_is_shown_before_it_is_measured_and_outlasts_a_cancel(tab_with):
    tab = tab_with("pulsar")
    tab.send("analyse.identify", finish=False)
    task = tab.parts.scheduler._tasks["identify"].steps
    while not tab.parts.panels["analyse"]._analysis:
        next(task)
    tab.send("analyse.cancel")
    labels = [fact["dt"]["text"] for fact in tab.items("analyse-facts")]
    assert tab.shows("analyse-result") and "Period" in labels and "Heat" not in labels


def test_a_forum_post_holds_what_was_identified_and_opens_again(tab_with):
    tab = tab_with(lifelab.parse("#N [/code]\nx = 0, y = 0, rule = B36/S23\nbo7b2o$2bo6b2o$3o!"))
    tab.parts.selection.select(Box(0, 0, 3, 3))
    identified(tab)
    tab.do("step")
    tab.send("analyse.post")
    post = tab.last["copy"]["text"]
    assert post.startswith("[code]\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n[/code]\nKind: spa")
    assert "\nHeat: 4\n" in post and post.endswith("/xq4_153/b36s23]Catagolue[/url]\n")
    assert lifelab.parse(post) == lifelab.parse("bo$2bo$3o!").with_rule("B36/S23")
