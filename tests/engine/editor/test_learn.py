import json
import random

import pytest

import lifelab
from lifelab.editor import Editor
from lifelab.editor.panels.learn.matrix import EXAMPLE
from lifelab.editor.panels.learn.tour import STOPS
from lifelab.editor.panels.learn.why import changes_within
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.teaching import practice
from solutions import SOURCE


class Tab:
    """The Learn tab of an editor, and what the page has been told to show in it."""

    def __init__(self):
        self.editor, self.shown, self.posted = Editor(), {}, []
        self.handle(type="tab", name="learn")
        self.panel = self.editor.panel("learn")

    def handle(self, **event):
        self.editor.handle(event)
        self.settle()

    def settle(self):
        self.editor.finish()
        update = self.editor.update()
        self.shown |= update["panels"].get("learn", {})
        self.posted += [e["data"] for e in update["effects"] if e.get("panel") == "learn"]

    def send(self, event, **data):
        self.handle(type="panel", panel="learn", event=event, data=data)

    def open(self, cells, rule="B3/S23"):
        self.editor.open(Pattern(cells, rule))
        self.command("fit")

    def command(self, name):
        self.handle(type="command", name=name)

    def point_of(self, x, y):
        view = self.editor.view
        return [float((x - view.x + 0.5) * view.zoom), float((y - view.y + 0.5) * view.zoom)]

    def hover(self, x, y):
        self.handle(type="pointer_move", id=1, path=[self.point_of(x, y)])

    def tap(self, x, y):
        self.handle(type="pointer_down", id=1, point=self.point_of(x, y), button=0, touch=True)
        self.handle(type="pointer_up", id=1)

    def text(self, name):
        return self.shown[f"#learn-{name}"]["text"]

    def marked(self, shape):
        return {mark.box[:2]: mark.label for mark in self.panel.marks() if mark.shape == shape}


@pytest.fixture
def tab():
    tab = Tab()
    yield tab
    tab.editor.close()


BLINKER = [(0, 0), (1, 0), (2, 0)]


def test_pointing_marks_and_counts_the_neighbours(tab):
    tab.open(BLINKER)
    tab.hover(1, 1)
    assert tab.text("reason") == "This cell has 3 live neighbours and is born."
    assert len(tab.marked("fill")) == 8
    assert tab.marked("none") == {(0, 0): "1", (1, 0): "2", (2, 0): "3"}
    tab.handle(type="pointer_leave")
    tab.command("step")
    assert tab.text("reason") == "This cell has 1 live neighbour and dies of underpopulation."


def test_neighbours_across_a_joined_edge_are_marked_where_they_are(tab):
    tab.open([(2, -1), (2, 0), (2, 1)], "B3/S23:T5,5")
    tab.hover(-2, 0)
    assert set(tab.marked("none")) == {(2, -1), (2, 0), (2, 1)}


def test_a_tap_can_ask_without_drawing(tab):
    tab.open(BLINKER)
    tab.send("pointing", value=True)
    tab.tap(1, 0)
    assert (tab.editor.population, tab.text("reason")[-9:]) == (3, "survives.")
    tab.send("pointing", value=False)
    tab.tap(1, 0)
    assert tab.editor.population == 2


def test_the_preview_has_a_shape_for_births_and_another_for_deaths(tab):
    tab.open(BLINKER)
    assert set(tab.marked("plus")) == {(1, -1), (1, 1)}
    assert set(tab.marked("cross")) == {(0, 0), (2, 0)}
    tab.send("preview", value=False)
    assert not list(tab.panel.marks())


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
        assert changes_within(pattern, box) == (births, deaths)


def test_the_matrix_opens_on_the_example_and_keeps_in_step_with_the_canvas(tab):
    tab.command("matrix")
    assert tab.shown["matrices"]["now"] == EXAMPLE
    assert json.loads(tab.text("next-list")) == [
        [1, 1, 0, 0],
        [0, 1, 0, 0],
        [0, 1, 0, 0],
        [1, 1, 0, 0],
    ]
    tab.send("toggle", row=0, column=3)
    assert tab.editor.pattern[1, -2] == 1
    tab.tap(-2, -2)
    now = tab.shown["matrices"]["now"]
    assert now[0] == [0, 1, 0, 1]
    tab.command("step")
    assert tab.shown["matrices"]["now"] == lifelab.step(now)


def test_rows_and_columns_come_and_go_at_the_end(tab):
    tab.send("section", name="matrix")
    tab.send("resize", rows="1")
    tab.send("resize", columns="-1")
    assert tab.shown["matrices"]["now"] == [*(row[:3] for row in EXAMPLE), [0, 0, 0]]
    assert str(tab.editor.rule) == "B3/S23:P3,5"


def test_a_small_board_of_the_users_is_shown_as_it_is(tab):
    tab.open([(0, 0)], "B3/S23:T3,1")
    tab.send("section", name="matrix")
    assert tab.shown["matrices"] == {"now": [[0, 1, 0]], "next": [[1, 1, 1]]}


def test_the_tour_waits_to_be_started_and_gives_the_work_back(tab):
    tab.open(BLINKER, "B36/S23")
    tab.command("step")
    editor = tab.editor
    before = editor.pattern, editor.view.text, editor.player.speed
    tab.send("section", name="tour")
    assert editor.pattern == before[0]
    for stop in STOPS:
        tab.send("tour", by="1")
        assert tab.text("tour-title") == stop.title
        tab.tap(0, 0)
    tab.send("give-back")
    assert (editor.pattern, editor.view.text, editor.player.speed) == before
    tab.command("back")
    assert set(editor.pattern.cells()) == set(BLINKER)


def test_each_task_of_the_tour_can_be_done_and_what_it_says_is_true(tab):
    def run_to(generation, outcome):
        start = tab.editor.pattern
        assert tab.text("tour-outcome") == ""
        tab.editor.go_to(generation)
        tab.settle()
        assert outcome in tab.text("tour-outcome")
        return start.tree, tab.editor.pattern.tree

    tab.send("section", name="tour")
    tab.send("pointing", value=True)
    tab.send("tour")
    run_to(1, "one generation")

    tab.send("tour", by="1")
    assert tab.text("tour-outcome") == ""
    tab.tap(6, 8)
    assert "still lifes" in tab.text("tour-outcome")

    tab.send("tour", by="1")
    start, end = run_to(2, "period is 2")
    assert start == end

    tab.send("tour", by="1")
    start, end = run_to(4, "one cell right and one down")
    assert start.translate(1, 1) == end

    tab.send("tour", by="1")
    _, end = run_to(40, "leaves a block")
    assert end.bounds[2:] == (2, 2)
    tab.send("tour", edges="T")
    start, end = run_to(32, "for ever")
    assert start == end

    tab.send("tour", by="1")
    start, end = run_to(60, "every 30 generations")
    assert end.population == start.population + 10


def check(tab, source):
    tab.send("section", name="code")
    tab.send("checking", started=True)
    tab.send("checked", report=json.dumps(practice.check_source(source)))


def answer(tab):
    tab.send("stepped", result=json.dumps(practice.step(SOURCE, tab.posted.pop())))


def test_a_failure_shows_its_name_and_which_cells_are_wrong(tab):
    check(tab, SOURCE.replace(" - m[r][c]", ""))
    assert tab.shown["#learn-failed"] == {"hidden": False, "data-mistake": "counts-itself"}
    assert tab.shown["pictures"]["expected"] == [[["0", False], ["0", False]]]
    assert tab.shown["pictures"]["got"] == [[["1", True], ["1", True]]]


def test_a_pass_shows_its_speed_beside_the_engines(tab):
    check(tab, SOURCE)
    tab.send("raced", learner=71.4, engine=1_234_567)
    assert (tab.text("your-speed"), tab.text("engine-speed")) == ("71", "1,200,000")
    assert "17,000 times" in tab.text("ratio")


def test_a_passing_function_drives_the_board_until_it_is_stopped(tab):
    gun = tab.editor.pattern
    check(tab, SOURCE)
    tab.send("drive", on="board")
    start = tab.editor.pattern
    assert start.population == gun.population
    for _ in range(3):
        answer(tab)
    assert tab.editor.pattern == start.advance(3)
    tab.send("stop")
    answer(tab)
    assert (tab.editor.generation, tab.posted) == (3, [])
    tab.command("undo")
    assert tab.editor.pattern == start
    tab.send("give-back")
    assert tab.editor.pattern == gun


def test_a_late_answer_never_overwrites_a_drawing_or_another_pattern(tab):
    check(tab, SOURCE)
    tab.send("drive", on="soup")
    tab.tap(0, 0)
    drawn = tab.editor.pattern
    answer(tab)
    assert tab.editor.pattern == drawn
    tab.open(BLINKER)
    answer(tab)
    assert (set(tab.editor.pattern.cells()), tab.posted) == (set(BLINKER), [])


def test_a_pattern_too_large_for_a_learners_function_is_left_alone(tab):
    tab.open([(0, 0), (500, 0)])
    check(tab, SOURCE)
    tab.send("drive", on="board")
    assert "Try a soup" in tab.editor.notice
    assert (tab.editor.population, tab.posted) == (2, [])


@pytest.mark.parametrize("draws_and_returns", [False, True])
def test_a_reload_after_a_lesson_opens_the_users_own_work(new_tab, draws_and_returns):
    browser = new_tab("rle=3o!")
    browser.click(1, 1)
    browser.do("step")
    work = browser.state
    browser.do("matrix")
    if draws_and_returns:
        browser.click(0, 0)
        browser.send("panel", panel="learn", event="give-back", data={})
    browser.idle()
    assert new_tab(storage=browser.storage, own_id=browser.remembered["id"]).state == work


def test_where_marks_would_be_too_small_or_too_many_it_says_what_to_do(tab):
    tab.open([(0, 0), (1000, 0)])
    assert (tab.text("preview-note"), tab.marked("cross")) == ("Zoom in to see the marks.", {})
    tab.open([(x, y) for x in range(40) for y in range(40) if x % 3 and y % 3])
    tab.command("play")
    assert tab.text("preview-note") == "Pause to see the marks."
    tab.command("play")
    assert (tab.text("preview-note"), tab.text("deaths")) == ("", "0")
