import pytest

from driver import Browser
from lifelab.editor.workspace.player import SPEEDS
from lifelab.errors import LifeError
from lifelab.numerals import parse_generation, readable

GLIDER = "bo$2bo$3o!"


@pytest.mark.parametrize(
    ("text", "generation"),
    [
        ("1000", 1000),
        (" 1,000 ", 1000),
        ("1e6", 10**6),
        ("1E30", 10**30),
        ("2.5e3", 2500),
        ("2^30", 2**30),
        ("2**70+1", 2**70 + 1),
        ("+30", 130),
        ("-1", 99),
        ("+2^4", 116),
        ("\uff11\uff12", 12),
    ],
)
def test_a_generation_as_it_is_typed(text, generation):
    assert parse_generation(text, current=100) == generation


@pytest.mark.parametrize("text", ["", "soon", "1.5", "2^", "1e", "9^9^9", "1e999999999", "2^1024"])
def test_what_is_not_a_generation_is_refused(text):
    with pytest.raises(LifeError):
        parse_generation(text, current=0)


def test_long_numbers_are_shortened_for_the_eye_alone(glider):
    glider.type("generation", "2^60")
    assert glider.elements["#generation"] == {"value": "1.152e18", "data-value": str(2**60)}
    assert readable(1234567) == "1,234,567"


def test_a_jump_is_exact_forwards_and_back(glider, cells_of):
    glider.type("generation", "1e30")
    assert glider.cells == cells_of(GLIDER, 10**30 // 4, 10**30 // 4)
    glider.type("generation", "8")
    glider.do(*["back"] * 4)
    assert (glider.generation, glider.cells) == (4, cells_of(GLIDER, 1, 1))
    glider.type("generation", "-5")
    assert (glider.generation, glider.message) == (4, "there is nothing before generation 0")


def test_escape_stops_a_jump_at_a_whole_generation(new_tab):
    tab = new_tab("rule=B2/S:T200,200")
    tab.soup(35, "1")
    start = tab.pattern
    tab.type("generation", "1e15", finish=False)
    assert tab.elements["#grid"]["aria-busy"]
    tab.work()
    tab.send("key", name="Escape", finish=False)
    assert not tab.elements["#grid"]["aria-busy"]
    assert tab.pattern.tree == start.advance(tab.generation).tree


def test_a_file_opened_during_a_jump_stays_as_it_was_loaded(new_tab, cells_of):
    tab = new_tab("rle=2o$obo$3o$bo!&rule=B2/S:T300,300")
    tab.type("generation", "1e15", finish=False)
    tab.open(f"#CXRLE Pos=0,0 Gen=7\nx = 3, y = 3\n{GLIDER}")
    tab.idle()
    assert (tab.generation, tab.cells, tab.workspace.player.playing) == (7, cells_of(GLIDER), False)


def test_neither_a_large_jump_nor_a_played_frame_makes_a_tree(new_tab, monkeypatch):
    gun = new_tab()
    monkeypatch.setattr(gun.workspace.simulation.universe, "tree", None)
    gun.type("generation", "1e9")
    gun.do("play")
    gun.frame()
    assert gun.generation == 10**9 + 1


def played(speed, frame_rate, rule="B3/S23", reduced_motion=False):
    """The generations that two seconds of play come to."""
    now = 0.0
    tab = Browser().open(f"rle=o!&rule={rule}", clock=lambda: now)
    tab.type("speed", str(SPEEDS.index(speed)))
    tab.workspace.player.reduced_motion = reduced_motion
    for _ in range(5):
        tab.workspace.play()
    for _ in range(2 * frame_rate):
        now += 1 / frame_rate
        tab.frame()
    tab.close()
    return tab.generation


@pytest.mark.parametrize("frame_rate", [60, 144])
@pytest.mark.parametrize("speed", [1, 15, 60, 60 << 20])
def test_play_keeps_its_speed_on_any_screen_however_often_it_is_pressed(speed, frame_rate):
    assert played(speed, frame_rate) == pytest.approx(2 * speed, rel=0.02, abs=1)


def test_with_reduced_motion_a_flashing_rule_flashes_under_three_times_a_second():
    assert played(60, 60, "B0/S:T8,8", reduced_motion=True) < 2 * 3 * 2
    assert played(60, 60, "B3/S23:T8,8", reduced_motion=True) >= 119


def test_undo_and_redo_go_through_runs_edits_rules_and_loads(glider):
    deeds = [
        lambda: glider.type("generation", "100"),
        lambda: glider.do("fit") or glider.click(22, 22),
        lambda: glider.do("step"),
        lambda: glider.type("rule", "HighLife"),
        lambda: glider.type("edges", "torus"),
        lambda: glider.send("board", width="5", height="4"),
        lambda: glider.do("random"),
        lambda: glider.open("3o!"),
        lambda: glider.do("clear"),
    ]
    states = [glider.state]
    for deed in deeds:
        deed()
        states.append(glider.state)
    assert len(set(states)) == len(states)
    for command, expected in ("undo", states[-2::-1]), ("redo", states[1:]):
        assert [glider.do(command) or glider.state for _ in deeds] == expected


def test_going_back_crosses_an_edit_and_reset_goes_to_the_very_start(glider, cells_of):
    glider.type("generation", "8")
    glider.drag((-5, 0), (-3, 0))
    glider.type("generation", "12")
    glider.type("generation", "8")
    assert len(glider.cells) == 8
    glider.do("back")
    assert len(glider.cells) == 5
    glider.do("undo", "reset")
    assert (glider.generation, glider.cells) == (0, cells_of(GLIDER))


def test_scrubbing_is_one_step_of_undo_and_the_timeline_holds_still(glider, cells_of):
    glider.type("generation", "4000")
    for notch in 900, 3, 500:
        glider.type("timeline", str(notch))
        assert glider.elements["#timeline"]["value"] == notch
    assert glider.cells == cells_of(GLIDER, 500, 500)
    glider.do("undo")
    assert glider.generation == 4000


def test_going_back_starts_from_a_checkpoint(glider, monkeypatch):
    session = glider.workspace.simulation
    glider.type("generation", "1000")
    session.checkpoint()
    glider.type("generation", "1010")
    asked, advance = [], session.advance
    monkeypatch.setattr(
        session, "advance", lambda n, seconds: asked.append(n) or advance(n, seconds)
    )
    glider.do("back")
    assert (glider.generation, asked[0]) == (1009, 9)


def test_history_stays_within_its_budget_and_keeps_the_latest(new_tab):
    tab = new_tab("rule=B3/S23:T256,256")
    workspace, said = tab.workspace, set()
    workspace.budget = 200_000
    tab.select((-128, -128), (127, 127))
    for _ in range(40):
        tab.do("step")
        workspace.simulation.checkpoint()
        before = tab.state
        tab.do("fill")
        said.add(tab.message)
        assert workspace.history.bytes(workspace.run) <= 200_000
    tab.do("undo")
    assert tab.state == before and 5 < len(workspace.history.past) < 79
    assert "Undo is full, so its oldest steps were dropped." in said
    tab.do("reset")
    assert (tab.generation, tab.population) == (0, 0)


def test_follow_keeps_a_ship_in_sight(glider):
    glider.do("follow")
    for generation in "100", "1e9":
        glider.type("generation", generation)
        assert all(glider.view.box.contains(*cell) for cell in glider.cells)
    assert glider.view.zoom == 32


def test_a_pattern_that_outgrows_the_memory_stops_at_its_last_good_generation(new_tab):
    tab = new_tab("rle=2o$obo$3o$bo!&rule=B2/S", ceiling=2 << 20)
    start = tab.pattern
    tab.type("generation", "1e9")
    assert "does not fit" in tab.message and not tab.elements["#grid"]["aria-busy"]
    assert tab.generation > 0 and tab.population == start.advance(tab.generation).population


@pytest.mark.parametrize("text", ["1,5", "1.000", "12.000.000", "1 5", "1,0000", "+1,5", "2^1,5"])
def test_a_mark_that_may_be_a_decimal_point_gets_a_question(text):
    with pytest.raises(LifeError, match=r"mean \d+\?"):
        parse_generation(text, current=0)


@pytest.mark.parametrize(
    "text", ["1,00,000", "100 000", "100'000", "1.000e5", "1_00_000", "1e5 + 0"]
)
def test_marks_between_thousands_are_no_doubt(text):
    assert parse_generation(text, current=0) == 100_000


def test_entering_the_rounded_number_that_the_field_shows_changes_nothing(glider):
    glider.go_to(2**60)
    glider.type("generation", glider.elements["#generation"]["value"])
    assert glider.generation == 2**60


def test_play_pressed_as_a_typed_jump_begins_plays_from_its_end(new_tab):
    tab = new_tab("rule=B2/S:T300,300")
    tab.soup(35, 1)
    tab.type("generation", "20000", finish=False)
    assert tab.workspace.player.jumping
    tab.send("command", name="play", action="play")
    assert tab.workspace.player.playing and tab.generation == 20000


@pytest.mark.parametrize("step", [lambda tab: tab.click(0, 0), lambda tab: tab.do("clear")])
def test_undoing_a_step_made_in_a_jump_gives_the_board_before_it(new_tab, step):
    tab = new_tab("rule=B2/S:T200,200")
    tab.soup(35, 1)
    tab.type("generation", "1e15", finish=False)
    before = tab.state
    step(tab)
    tab.do("undo")
    assert tab.state == before
