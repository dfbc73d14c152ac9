"""The page in rules other than Life: the palette, changing rule, markings, and all else."""

import pytest

from lifelab import Pattern, Rule, library
from lifelab.editor import commands
from lifelab.editor.panels.learn import SECTIONS
from lifelab.editor.panels.manager import TABS
from lifelab.rule import presets
from lifelab.teaching.checker.exercise import Exercise

MANY = "@RULE Many\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,255\n"
FAMILIES = ["LifeHistory", "LifeSuper", "LifeInvestigator", "W30", "W31:P40,40", "B2o/S2mH"]
FAMILIES += ["WireWorld", "Langtons-Ant:T40,40", MANY, "Bosco", "ModernArt:T40,40"]
FAMILIES += ["R500,C0,S1-5,B900-999"]


def start(tab, rule, states):
    """A row of cells in those states."""
    tab.workspace.start(Pattern([(x, 0, s) for x, s in enumerate(states)], rule), "opened")
    tab.do("fit")


def row(tab, length):
    return [tab.pattern[x, 0] for x in range(length)]


def test_the_palette_names_each_state_and_is_absent_with_two(glider):
    assert not glider.shows("pen-field")
    glider.type("rule", "LifeHistory")
    swatches = glider.items("swatches")
    assert [each[".name"]["text"] for each in swatches[:3]] == ["dead", "alive", "history"]
    assert [each["input"]["checked"] for each in swatches] == [n == 1 for n in range(7)]
    assert glider.elements["#pen-field"] == {"hidden": False, "data-names": "always"}
    start(glider, MANY, [1])
    assert len(glider.items("swatches")) == 256
    assert glider.elements["#pen-field"]["data-names"] == "never"


def test_a_click_paints_the_pens_state_or_erases_a_cell_that_has_it(glider):
    start(glider, "LifeHistory", [1, 3, 2])
    glider.type("pen", "3")
    glider.draw([(0, 0), (1, 0)])
    glider.type("pen", "0")
    glider.click(2, 0)
    assert row(glider, 3) == [3, 0, 0]
    glider.type("rule", "Life")
    glider.click(1, 0)
    assert row(glider, 3) == [1, 1, 0]


def test_keys_choose_the_pen_and_the_state_under_the_pointer_is_named(glider):
    start(glider, "LifeHistory", [1, 4, 6])
    glider.press(",", ",", ".", ",")
    assert glider.elements["#pen"]["value"] == 6
    glider.hover(1, 0)
    glider.press("K")
    assert glider.elements["#pen"]["value"] == 4
    assert glider.text("cell-state") == glider.last["say"]["text"] == "marked, dead (state 4)"


@pytest.mark.parametrize(
    ("old", "new", "after", "said"),
    [
        ("LifeHistory", "HighLife", [1, 0, 1, 0, 1, 0], "markings were removed: 5. Some acted"),
        ("LifeHistory", "LifeSuper", [1, 2, 3, 4, 5, 6], ""),
        ("LifeHistory", "LifeInvestigator", [1, 0, 1, 0, 1, 0], "removed: 5"),
        ("LifeHistory", "Star Wars", [1, 0, 1, 0, 1, 0], "removed: 5"),
        ("LifeHistory", "WireWorld", [1, 0, 1, 0, 1, 0], "removed: 5"),
        ("LifeInvestigator", "LifeHistory", [1, 0, 0, 0, 0, 0], "may now run differently"),
        ("Lava", "LifeHistory", [1, 0, 0, 0, 0, 0], "lacks were removed: 5"),
        ("Langtons-Loops", "Life", [1] * 6, "plain live cells: 5"),
        ("Langtons-Loops", "WireWorld", [1, 2, 3, 0, 0, 0], "lacks were removed: 3"),
    ],
)
def test_a_change_of_rule_keeps_what_it_can_and_says_what_it_cannot(glider, old, new, after, said):
    start(glider, old, range(1, 7))
    before = glider.state
    glider.type("rule", new)
    assert row(glider, 6) == after
    assert said in glider.message and bool(said) == bool(glider.message)
    glider.do("undo")
    assert glider.state == before


def test_one_command_turns_the_markings_on_and_off(new_tab):
    tab = new_tab("rle=bo$2bo$3o!&rule=B36/S23:T20,20")
    plain = tab.pattern.advance(8)
    tab.press("H")
    assert tab.elements["[data-command=markings]"]["aria-pressed"]
    tab.go_to(8)
    marked = tab.state
    assert marked[1] == "B36/S23History:T20,20" and tab.population > 5
    tab.do("markings")
    assert tab.state == (plain.tree, str(plain.rule), 8) and "differently" not in tab.message
    tab.do("undo")
    assert tab.state == marked


@pytest.mark.parametrize("rule", ["Star Wars", "WireWorld", "Bosco"])
def test_a_rule_that_takes_no_markings_says_so(glider, rule):
    glider.type("rule", rule)
    before = glider.state
    glider.do("markings")
    assert glider.state == before and "markings go with" in glider.message


def test_the_menu_has_every_named_rule_once(glider):
    groups = "generations", "marked", "table", "wolfram", "long-range"
    lists = [glider.items("presets"), *(glider.items(f"{group}-rules") for group in groups)]
    assert sorted(item[""]["value"] for items in lists for item in items) == sorted(presets.NAMED)
    assert all(Rule.parse(item[""]["value"]).states == 2 for item in lists[0])


def test_a_table_that_the_page_was_given_joins_the_menu_under_its_own_name(glider):
    assert not glider.shows("given-rules")
    glider.open(MANY.replace("Many", "WireWorld"), "WireWorld.rule")
    (option,) = glider.items("given-rules")
    assert glider.elements["#preset"]["value"] == option[""]["value"]
    glider.type("preset", "WireWorld")
    assert glider.workspace.rule.states == 4
    glider.type("preset", option[""]["value"])
    assert glider.workspace.rule.states == 256


@pytest.mark.parametrize("name", presets.WOLFRAM | presets.TABLES | presets.LONG_RANGE)
def test_the_first_visits_gun_gives_way_to_an_example_that_does_something(new_tab, name):
    tab = new_tab()
    gun = tab.state
    tab.type("preset", name)
    example = tab.pattern
    assert tab.elements["#preset"]["value"] == name and tab.message.startswith("Opened")
    tab.go_to(7)
    assert tab.population and tab.pattern.tree != example.tree
    assert gun in tab.undo_all()


def test_passing_through_the_menu_brings_the_gun_back(new_tab):
    tab = new_tab()
    gun = tab.state
    for name in "HighLife", "WireWorld", "Rule 30", "Seeds", "Life":
        tab.type("preset", name)
    assert (tab.state, tab.text("name")) == (gun, "Gosper glider gun")


def test_other_cells_stay_and_an_example_is_offered(glider):
    glider.type("preset", "Rule 30")
    glider.do("step", "back")
    assert glider.population == 5 and glider.shows("example")
    glider.send("example")
    assert glider.pattern.tree == library.find("rule-30").pattern().tree
    assert not glider.shows("example")


def test_edges_that_a_family_does_not_take_say_so(glider):
    glider.type("edges", "klein")
    glider.type("preset", "Bosco's Rule")
    assert "does not run on the grid" in glider.message and glider.workspace.rule.grid is None
    glider.type("edges", "sphere")
    assert "does not run on the grid" in glider.message and glider.workspace.rule.grid is None
    glider.type("rule", "W31:P20,20")
    glider.type("edges", "infinite")
    assert "needs a bounded board" in glider.message


def test_a_life_pattern_is_stamped_among_markings_without_a_warning(glider):
    glider.do("markings", "library")
    glider.send("library.stamp", id="glider")
    assert "made for" not in glider.message


def test_the_live_cells_settle_and_are_identified_under_their_trail(glider):
    glider.do("markings", "identify")
    assert glider.text("analyse-kind") == "spaceship"
    glider.go_to(40)
    glider.idle()
    assert "nothing but spaceships" in glider.text("settled")


def test_the_tour_claims_nothing_of_another_rule(glider):
    glider.do("learn")
    glider.send("learn.section", name="tour")
    glider.send("learn.tour")
    glider.do("markings", "step")
    assert "set in Life" in glider.text("learn-tour-outcome")


def test_the_check_takes_a_table_and_refuses_a_long_range(glider):
    glider.do("learn")
    glider.send("learn.section", name="code")
    glider.type("learn.rule", "WireWorld")
    assert not glider.shows("learn-exercise-error")
    assert Exercise.parse("WireWorld").next_state([[1, 3, 2]]) == [[2, 1, 3]]
    glider.type("learn.rule", "Bosco")
    assert "nearest neighbours" in glider.text("learn-exercise-error")


def test_why_shows_a_tables_states_and_marks_what_changes(glider):
    start(glider, "WireWorld", [2, 1, 3, 3])
    glider.do("learn")
    glider.hover(2, 0)
    assert "(state 3) to" in glider.text("learn-reason")
    assert [cell[""]["text"] for cell in glider.items("learn-block")][3:6] == ["1", "3", "3"]
    assert glider.elements["#learn-others b"]["text"] == "3"


@pytest.mark.parametrize(
    ("rule", "frames"),
    [("R2,C0,S,B0-3:T20,20", 4), ("R2,C0,S0-24,B0-3:T20,20", 30), ("LifeHistory", 30)],
)
def test_with_reduced_motion_only_a_rule_that_flashes_is_slowed(new_tab, rule, frames):
    now = [0.0]
    tab = new_tab(clock=lambda: now[0])
    start(tab, rule, [1])
    tab.workspace.player.reduced_motion = True
    tab.do("play")
    for _ in range(60):
        now[0] += 1 / 60
        tab.frame()
    assert frames <= tab.generation <= frames + 1


@pytest.mark.slow
@pytest.mark.parametrize("rule", FAMILIES, ids=lambda rule: rule[:16])
def test_every_command_and_panel_works_or_says_why_not(glider, rule):
    """Any exception but a LifeError fails it, and so does listing a million neighbours."""
    tab, rule = glider, Rule.parse(rule)
    tab.send("resize", width=200, height=150, ratio=1)
    tab.send("cursor", value=True)

    def use(event, **fields):
        start(tab, rule, [1, 1, rule.states - 1, 0, 1])
        tab.hover(1, 0)
        tab.send(event, finish=False, **fields)
        for _ in range(3):
            tab.frame()
            tab.work()
        tab.editor.overlay()
        tab.parts.display.picture()

    for name in commands.BY_NAME:
        use("command", name=name)
    for name in TABS:
        use("tab", name=name)
        use("generation", value="3")
    use("tab", name="learn")
    for name in SECTIONS:
        use("learn.section", name=name)
    use("learn.rule", value=rule.spelling)
    use("library.stamp", id="glider")
    use("colouring", value="trails")
    use("export.png")
    use("export.gif", generations="2", step="1", rate="5", seamless=False)
    assert rule.transition.radius < 500 or "_offsets" not in vars(rule.neighbours)
