"""The Analyse tab, driven as the page drives it."""

import random
import re
from itertools import product

import pytest

import lifelab
from lifelab import Pattern, library
from lifelab.editor import Editor
from lifelab.editor.panels.analyse import graph, watch
from lifelab.quadtree import Box
from lifelab.render.thumbnails import thumbnail


def editor_with(pattern, *, tab=True):
    editor = Editor()
    editor.panel("analyse")
    editor.open(library.find(pattern).pattern() if isinstance(pattern, str) else pattern)
    if tab:
        editor.handle({"type": "tab", "name": "analyse"})
    editor.finish()
    return editor


def send(editor, event, **data):
    editor.handle({"type": "panel", "panel": "analyse", "event": event, "data": data})


def identified(editor):
    send(editor, "identify")
    editor.finish()
    return view(editor)["result"]


def view(editor):
    return editor.panel("analyse").view()


def go_to(editor, generation):
    editor.go_to(generation)
    editor.work()
    editor.finish()


def marked(editor):
    return {mark.box for mark in editor.panel("analyse").marks()}


def test_the_census_has_names_counts_and_thumbnails():
    result = identified(editor_with("r-pentomino"))
    assert (result["kind"], dict(result["facts"])["Lifespan"]) == ("methuselah", "1,103")
    block = result["rows"][0]
    assert (block["name"], block["count"]) == (library.find("block").name, "8")
    assert block["thumbnail"] == thumbnail(library.find("block").pattern().tree)


def test_a_gun_lists_its_output():
    result = identified(editor_with("gosper-glider-gun"))
    assert [(row["code"], row["count"]) for row in result["rows"]] == [("xq4_153", "1")]
    assert (result["kind"], result["choosable"]) == ("gun", False)


def test_choosing_a_row_goes_to_its_objects_and_follows_them():
    editor = editor_with("r-pentomino")
    identified(editor)
    send(editor, "choose", code="xq4_153")
    editor.finish()
    assert editor.generation == 1103
    for generation in 1103, 1104, 1105, 1106, 1120:
        go_to(editor, generation)
        editor.show_box(editor.pattern.tree.bounds)
        assert [editor.pattern.crop(*box).population for box in marked(editor)] == [5] * 6
    go_to(editor, 1000)
    assert not marked(editor)


def test_choosing_a_row_again_takes_the_marks_off():
    editor = editor_with("block")
    identified(editor)
    send(editor, "choose", code="xs4_33")
    assert marked(editor) == {Box(-1, -1, 4, 4)}
    send(editor, "choose", code="xs4_33")
    assert not marked(editor)


def test_marks_follow_a_ship_round_a_torus():
    editor = editor_with(library.find("glider").pattern().with_rule("B3/S23:T40,40"))
    identified(editor)
    send(editor, "choose", code="xq4_153")
    go_to(editor, 1620)
    editor.show_box(editor.rule.grid.box)
    assert [editor.pattern.crop(*box).population for box in marked(editor)] == [5]


def test_a_selection_is_identified_alone_on_the_plane():
    pattern = lifelab.parse("bo7b2o$2bo6b2o$3o!").with_rule("B3/S23:P40,40")
    editor = editor_with(pattern)
    editor.selection = Box(*pattern.bounds[:2], 3, 3)
    assert dict(identified(editor)["facts"])["Speed"] == "c/4 diagonal"


def test_what_a_selection_would_leave_cannot_be_shown_on_the_board():
    editor = editor_with("r-pentomino")
    editor.selection = Box(0, 0, 3, 3)
    assert not identified(editor)["choosable"]


def test_cancelling_and_editing_leave_no_answer():
    editor = editor_with("acorn")
    send(editor, "identify")
    assert not view(editor)["#analyse-busy"]["hidden"]
    send(editor, "cancel")
    editor.finish()
    assert view(editor)["#analyse-busy"]["hidden"] and view(editor)["#analyse-result"]["hidden"]

    assert identified(editor)
    editor.edit(Pattern([(0, 0)]))
    editor.work()
    assert view(editor)["#analyse-result"]["hidden"]


def test_the_r_pentomino_is_said_to_settle_at_1103_and_not_before():
    editor = editor_with("r-pentomino", tab=False)
    for generation in 1, 500, 1101, 1102:
        go_to(editor, generation)
        assert editor.notice is None
    go_to(editor, 1103)
    assert editor.notice == (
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
        ("x = 0, y = 0\n!", None),
    ],
)
def test_a_jump_past_the_settling_is_told_when_it_was(pattern, notice):
    editor = editor_with(lifelab.parse(pattern), tab=False)
    go_to(editor, 10**9)
    assert editor.notice == notice


def test_the_notice_is_given_once_and_a_gun_gets_none():
    editor = editor_with("blinker")
    go_to(editor, 2)
    assert "period 2" in editor.notice
    editor.notify(None)
    go_to(editor, 3)
    editor.open(library.find("gosper-glider-gun").pattern())
    go_to(editor, 10**6)
    assert editor.notice is None


def test_a_crowded_board_is_watched_once_it_has_thinned(monkeypatch):
    monkeypatch.setattr(watch, "BUDGET", watch.BUDGET._replace(cells=1000))
    chance, places = random.Random(0), product(range(-32, 32), repeat=2)
    soup = Pattern([place for place in places if chance.random() < 0.5], "B3/S23:P64,64")
    editor = editor_with(soup, tab=False)
    for generation in 1, 100, 20_000:
        go_to(editor, generation)
    assert f"at generation {lifelab.identify(soup).lifespan:,}" in editor.notice


def test_the_watch_keeps_only_a_little_ahead_of_the_board():
    editor = editor_with("rabbits", tab=False)
    go_to(editor, 1)
    assert 0 < editor.panel("analyse")._watch._lab.age < 7000


def test_the_watch_rests_while_the_board_is_paused_or_too_crowded(monkeypatch):
    editor = editor_with("puffer-train", tab=False)
    go_to(editor, 2**20)
    assert editor.panel("analyse")._watch._lab.work == 0

    monkeypatch.setattr(watch, "_WORK_A_TURN", 1 << 24)
    editor = editor_with("r-pentomino", tab=False)
    go_to(editor, 2000)
    assert editor.notice is None
    for generation in range(2001, 2010):
        go_to(editor, generation)
    assert "1,103" in editor.notice


def heights(picture):
    """The curve's points as {x: y}."""
    numbers = [int(number) for number in re.findall(r"\d+", picture["line"].split("H")[0])]
    return dict(zip(numbers[::2], numbers[1::2], strict=True))


def test_the_graph_fills_in_what_a_jump_passed_over():
    editor = editor_with("r-pentomino")
    start = editor.pattern
    go_to(editor, 100)
    populations = [start.advance(generation).population for generation in range(101)]
    picture, peak = view(editor)["graph"], max(populations)
    assert (picture["first"], picture["last"], picture["peak"]) == ("0", "100", str(peak))
    assert heights(picture) == {
        10 * generation: graph.HEIGHT - population * graph.HEIGHT // peak
        for generation, population in enumerate(populations)
    }


def test_the_graph_stays_small_however_long_the_run():
    editor = editor_with("gosper-glider-gun")
    go_to(editor, 2**80)
    picture = view(editor)["graph"]
    assert 128 <= len(heights(picture)) <= 256
    assert picture["last"] == "1.208e24"
    go_to(editor, 2**79)
    assert view(editor)["now"].startswith("M500 ")
