import json
import random

import pytest

import lifelab
from lifelab.editor.panels.learn.matrix import EXAMPLE
from lifelab.editor.panels.learn.tour import STOPS
from lifelab.editor.panels.learn.why import changes_within
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.rule import Rule
from solutions import SOURCE


@pytest.fixture
def tab(new_tab):
    return new_tab("tab=learn")


def marked(tab, shape):
    return {mark.box[:2]: mark.label for mark in tab.marks("learn") if mark.shape == shape}


def matrix(tab, name):
    values = [int(item[""]["text"]) for item in tab.items(f"learn-{name}")]
    width = tab.elements[f"#learn-{name}"]["--columns"]
    return [values[at : at + width] for at in range(0, len(values), width)]


BLINKER = [(0, 0), (1, 0), (2, 0)]


def test_pointing_marks_and_counts_the_neighbours(tab):
    tab.start(Pattern(BLINKER))
    tab.hover(1, 1)
    assert tab.text("learn-reason") == "This cell has 3 live neighbours and is born."
    assert len(marked(tab, "fill")) == 8
    assert marked(tab, "none") == {(0, 0): "1", (1, 0): "2", (2, 0): "3"}
    tab.send("pointer_leave")
    tab.do("step")
    assert tab.text("learn-reason") == "This cell has 1 live neighbour and dies of underpopulation."


def test_neighbours_across_a_joined_edge_are_marked_where_they_are(tab):
    tab.start(Pattern([(2, -1), (2, 0), (2, 1)], "B3/S23:T5,5"))
    tab.hover(-2, 0)
    assert set(marked(tab, "none")) == {(2, -1), (2, 0), (2, 1)}


def test_a_tap_can_ask_without_drawing(tab):
    tab.start(Pattern(BLINKER))
    tab.send("learn.pointing", value=True)
    tab.tap(1, 0)
    assert (tab.population, tab.text("learn-reason")[-9:]) == (3, "survives.")
    tab.send("learn.pointing", value=False)
    tab.tap(1, 0)
    assert tab.population == 2


def test_the_preview_has_a_shape_for_births_and_another_for_deaths(tab):
    tab.start(Pattern(BLINKER))
    assert set(marked(tab, "plus")) == {(1, -1), (1, 1)}
    assert set(marked(tab, "cross")) == {(0, 0), (2, 0)}
    tab.send("learn.preview", value=False)
    assert not tab.marks("learn")


@pytest.mark.parametrize("edges", ["", ":P12,10", ":T12+3,10", ":K12*,10", ":S12", ":T0,10"])
@pytest.mark.parametrize("rule", ["B3/S23", "345/2/4", "B013/S25"])
def test_the_preview_of_a_part_agrees_with_a_step_of_the_whole(rule, edges):
    chance = random.Random(rule + edges)
    cells = [(x, y) for x in range(-6, 6) for y in range(-5, 5) if chance.random() < 0.4]
    pattern = Pattern(cells, rule + edges)
    after = pattern.advance(1)
    for box in Box(-8, -7, 6, 5), Box(-2, -2, 3, 3), Box(1, 2, 9, 9):
        inside = [(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)]
        births = [cell for cell in inside if pattern[cell] != 1 and after[cell] == 1]
        deaths = [cell for cell in inside if pattern[cell] == 1 and after[cell] != 1]
        assert changes_within(pattern, box) == (births, deaths, [])


@pytest.mark.parametrize("edges", ["", ":T16,14", ":T5,5"])
@pytest.mark.parametrize("rule", ["R3,C0,S5-20,B9-15", "LifeSuper", "WireWorld"])
def test_the_preview_reaches_as_far_as_the_rule_and_knows_which_states_live(rule, edges):
    rule, chance = Rule.parse(rule + edges), random.Random(rule + edges)
    x, y, width, height = rule.grid.box if rule.grid else Box(-8, -7, 16, 14)
    places = [(i, j) for i in range(x, x + width) for j in range(y, y + height)]
    pattern = Pattern([(*at, chance.choice([0, 0, 1, 3 % rule.states])) for at in places], rule)
    after, alive, box = pattern.advance(1), rule.transition.alive, Box(x, y, 4, 4)
    steps = {at: (pattern[at], after[at]) for at in places if box.contains(*at)}
    assert list(map(sorted, changes_within(pattern, box))) == [
        [at for at, (old, new) in steps.items() if old not in alive and new in alive],
        [at for at, (old, new) in steps.items() if old in alive and new not in alive],
        [at for at, (old, new) in steps.items() if old != new and {old, new} <= alive],
    ]


def test_the_matrix_opens_on_the_example_and_keeps_in_step_with_the_canvas(tab):
    tab.do("matrix")
    assert matrix(tab, "now") == EXAMPLE
    assert json.loads(tab.text("learn-next-list")) == [
        [1, 1, 0, 0],
        [0, 1, 0, 0],
        [0, 1, 0, 0],
        [1, 1, 0, 0],
    ]
    tab.send("learn.toggle", row="0", column="3")
    assert tab.pattern[1, -2] == 1
    tab.tap(-2, -2)
    now = matrix(tab, "now")
    assert now[0] == [0, 1, 0, 1]
    tab.do("step")
    assert matrix(tab, "now") == lifelab.step(now)


def test_rows_and_columns_come_and_go_at_the_end(tab):
    tab.send("learn.section", name="matrix")
    tab.send("learn.resize", rows="1")
    tab.send("learn.resize", columns="-1")
    assert matrix(tab, "now") == [*(row[:3] for row in EXAMPLE), [0, 0, 0]]
    assert str(tab.workspace.rule) == "B3/S23:P3,5"


def test_a_small_board_of_the_users_is_shown_as_it_is(tab):
    tab.start(Pattern([(0, 0)], "B3/S23:T3,1"))
    tab.send("learn.section", name="matrix")
    assert (matrix(tab, "now"), matrix(tab, "next")) == ([[0, 1, 0]], [[1, 1, 1]])


def test_the_tour_waits_to_be_started_and_gives_the_work_back(tab):
    tab.start(Pattern(BLINKER, "B36/S23"))
    tab.do("step")
    before = tab.pattern, tab.view.text, tab.workspace.player.speed
    tab.send("learn.section", name="tour")
    assert tab.pattern == before[0]
    for stop in STOPS:
        tab.send("learn.tour", by="1")
        assert tab.text("learn-tour-title") == stop.title
        tab.tap(0, 0)
    tab.send("learn.leave")
    assert (tab.pattern, tab.view.text, tab.workspace.player.speed) == before
    tab.do("back")
    assert set(tab.pattern.cells()) == set(BLINKER)


def test_each_task_of_the_tour_can_be_done_and_what_it_says_is_true(tab):
    def run_to(generation, outcome):
        start = tab.pattern
        assert tab.text("learn-tour-outcome") == ""
        tab.go_to(generation)
        assert outcome in tab.text("learn-tour-outcome")
        return start.tree, tab.pattern.tree

    tab.send("learn.section", name="tour")
    tab.send("learn.pointing", value=True)
    tab.send("learn.tour")
    run_to(1, "one generation")

    tab.send("learn.tour", by="1")
    assert tab.text("learn-tour-outcome") == ""
    tab.tap(6, 8)
    assert "still lifes" in tab.text("learn-tour-outcome")

    tab.send("learn.tour", by="1")
    start, end = run_to(2, "period is 2")
    tab.idle()
    assert start == end

    tab.send("learn.tour", by="1")
    assert tab.message == "" and not tab.shows("settled")
    start, end = run_to(4, "one cell right and one down")
    assert start.translate(1, 1) == end

    tab.send("learn.tour", by="1")
    _, end = run_to(40, "leaves a block")
    assert end.bounds[2:] == (2, 2)
    tab.send("learn.tour", edges="T")
    start, end = run_to(32, "for ever")
    assert start == end

    tab.send("learn.tour", by="1")
    start, end = run_to(60, "every 30 generations")
    assert end.population == start.population + 10


def check(tab, source):
    tab.send("learn.section", name="code")
    tab.send("learn.check", source=source)
    tab.run_worker("learner")
    if "learner" in tab.calls:  # It passed, and is being timed.
        speeds = json.dumps(["done", {"learner": 71.4, "engine": 1_234_567}])
        tab.send("reply", number=tab.calls.pop("learner")["number"], message=speeds)


def drive(tab, generations):
    for _ in range(generations):
        tab.run_worker("learner")
        tab.idle(1)


def test_a_failure_shows_its_name_and_which_cells_are_wrong(tab):
    check(tab, SOURCE.replace(" - m[r][c]", ""))
    assert tab.elements["#learn-failed"] == {"hidden": False, "data-mistake": "counts-itself"}
    for name, cell in ("expected", ("0", "dead")), ("got", ("1", "live wrong")):
        (row,) = tab.items(f"learn-{name}")
        assert [tuple(item[""].values()) for item in row[""]["items"]] == [cell, cell]


def test_a_pass_shows_its_speed_beside_the_engines(tab):
    check(tab, SOURCE)
    assert (tab.text("learn-your-speed"), tab.text("learn-engine-speed")) == ("71", "1,200,000")
    assert "17,000 times" in tab.text("learn-ratio")


def test_a_passing_function_drives_a_copy_of_the_board_and_says_so(tab):
    gun = tab.pattern
    check(tab, SOURCE)
    tab.send("learn.drive", on="board")
    start = tab.pattern
    assert start.population == gun.population and "under B3/S23:P60,33" in tab.message
    drive(tab, 3)
    assert tab.pattern == start.advance(3)
    late = tab.replies("learner")
    tab.send("learn.stop")
    tab.deliver(late)
    tab.idle()
    assert (tab.generation, tab.calls) == (3, {})
    tab.do("undo")
    assert tab.pattern == start
    tab.send("learn.leave")
    assert tab.pattern == gun


@pytest.mark.parametrize("stop", ["play", "escape", "clear", "step", "undo"])
def test_a_drive_is_in_sight_in_any_tab_and_ends_with_the_users_next_step(tab, stop):
    check(tab, SOURCE)
    tab.send("learn.drive", on="soup")
    tab.send("tab", name="library")
    drive(tab, 2)
    assert tab.shows("running") and tab.elements["[data-command=play]"]["aria-label"] == "Pause"
    late = tab.replies("learner")
    tab.do(stop)
    after = tab.state
    tab.deliver(late)
    tab.idle()
    assert not tab.shows("running") and not tab.workspace.player.playing
    assert (tab.state, tab.calls) == (after, {})


def test_editing_the_code_ends_its_pass_and_its_drive(tab):
    check(tab, SOURCE)
    tab.send("learn.drive", on="soup")
    tab.send("learn.code", source=SOURCE.replace("3", "4"))
    assert not tab.shows("learn-passed") and not tab.shows("running")
    assert tab.text("learn-status") == "The code has changed since this check."
    tab.send("learn.code", source=SOURCE)
    assert tab.shows("learn-passed")


def test_a_late_answer_never_overwrites_a_drawing(tab):
    check(tab, SOURCE)
    tab.send("learn.drive", on="soup")
    tab.tap(0, 0)
    drawn = tab.pattern
    drive(tab, 1)
    assert tab.pattern == drawn
    drive(tab, 1)
    assert tab.pattern == drawn.advance(1)


def test_a_pattern_too_large_for_a_learners_function_is_left_alone(tab):
    tab.start(Pattern([(0, 0), (500, 0)]))
    check(tab, SOURCE)
    tab.send("learn.drive", on="board")
    assert "Try a soup" in tab.message
    assert (tab.population, tab.calls) == (2, {})


def test_soups_for_the_code_leave_no_trace_in_recent(tab):
    tab.click(0, 0)
    drawing = tab.state
    check(tab, SOURCE)
    for _ in range(21):
        tab.send("learn.drive", on="soup")
    drive(tab, 1)
    assert len(tab.listed("recent")) == 1
    assert tab.reload().state == drawing


def test_where_marks_would_be_too_small_or_too_many_it_says_what_to_do(tab):
    tab.start(Pattern([(0, 0), (1000, 0)]))
    assert (tab.text("learn-preview-note"), marked(tab, "cross")) == (
        "Zoom in to see the marks.",
        {},
    )
    tab.start(Pattern([(x, y) for x in range(40) for y in range(40) if x % 3 and y % 3]))
    tab.do("play")
    assert tab.text("learn-preview-note") == "Pause to see the marks."
    tab.do("play")
    assert (tab.text("learn-preview-note"), tab.text("learn-deaths")) == ("", "0")


def test_a_typed_matrix_opens_and_a_wrong_one_changes_nothing(tab):
    tab.send("learn.section", name="matrix")
    tab.send("learn.typed_matrix", text="0 0 0\n1 1 1")
    assert (matrix(tab, "now"), matrix(tab, "next")) == ([[0] * 3, [1] * 3], [[0, 1, 0]] * 2)
    for text, cause in ("0 1\n0 1 1", "row 2"), ("1" * 13, "12 x 12"):
        tab.send("learn.typed_matrix", text=text)
        assert cause in tab.text("learn-typed-error") and tab.population == 3
    tab.send("learn.typed_matrix", text=".O\nOO")
    assert matrix(tab, "now") == [[0, 1], [1, 1]] and not tab.shows("learn-typed-error")


def test_the_function_is_named_and_another_can_be_picked(tab):
    check(tab, SOURCE + "def mine(m): return m")
    assert tab.text("learn-call") == "next_state(matrix)"
    assert [item[""]["value"] for item in tab.items("learn-function")] == ["next_state", "mine"]
    tab.send("learn.function", value="mine")
    tab.run_worker("learner")
    assert tab.elements["#learn-function"]["value"] == "mine" and tab.shows("learn-failed")


def test_the_exercise_decides_the_verdict_and_the_board_that_is_driven(tab):
    source = SOURCE.replace("n == 3 or", "n == 3 or n == 6 and not m[r][c] or")
    source = source.replace("next_state", "flat") + (
        "def next_state(m):\n"
        "    wide = [[row[-1], *row, row[0]] for row in [m[-1], *m, m[0]]]\n"
        "    return [row[1:-1] for row in flat(wide)[1:-1]]"
    )
    check(tab, source)
    assert tab.shows("learn-failed")
    tab.send("learn.rule", value="HighLife")
    tab.send("learn.edges", value="torus")
    assert not tab.shows("learn-failed")
    check(tab, source)
    tab.send("learn.drive", on="soup")
    start = tab.pattern
    drive(tab, 2)
    assert str(start.rule) == "B36/S23:T48,32" and tab.pattern == start.advance(2)


def test_nothing_is_checked_under_a_misspelt_rule(tab):
    tab.send("learn.section", name="code")
    tab.send("learn.rule", value="HighLfie")
    tab.send("learn.check", source=SOURCE)
    assert "HighLfie" in tab.text("learn-exercise-error") and not tab.calls


def test_a_class_is_checked_only_on_a_press_and_a_file_that_hangs_is_one_row(tab):
    sources = {"c.py": SOURCE, "b.py": "hangs", "a.py": SOURCE.replace(" - m[r][c]", "")}
    tab.send("learn.section", name="code")
    tab.send("learn.files", files=[{"name": n, "data": s.encode()} for n, s in sources.items()])
    assert len(tab.items("learn-submissions")) == 3 and not tab.calls
    tab.send("learn.check", source="")
    tab.run_worker("class")
    tab.deliver(tab.replies("class")[:1])  # it starts, and never answers
    tab.idle(31)
    tab.run_worker("class")
    assert tab.text("learn-class-status") == "1 of 3 passed" and not tab.shows("running")
    assert tab.text("learn-tally") == "counts-itself: 1, too-slow: 1"
    tab.send("learn.save_csv")
    assert tab.last["save_file"]["text"].splitlines()[3] == '"c.py","true","","next_state",""'
    tab.send("learn.close_files")
    assert tab.shows("learn-editor") and not tab.shows("learn-class")
