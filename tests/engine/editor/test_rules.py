import pytest

from lifelab.editor.workspace.rules import EDGES


def test_a_bad_rule_changes_nothing_and_its_error_is_shown_at_the_field(glider):
    before = glider.state
    glider.type("rule", "B9/S23")
    assert glider.state == before
    assert "B9/S23" in glider.text("rule-error") and "B9/S23" in glider.message
    glider.type("rule", "b36s23")
    assert (glider.elements["#rule"]["value"], glider.message) == ("B36/S23", "")
    assert glider.elements["#preset"]["value"] == "HighLife"


@pytest.mark.parametrize("kind", ["infinite", *EDGES])
def test_every_kind_of_edge_keeps_the_cells_and_a_preset_keeps_the_edges(glider, kind):
    glider.type("generation", "4000")
    glider.type("edges", kind)
    glider.type("preset", "Day & Night")
    assert glider.elements["#edges"] == {"value": kind}
    assert (len(glider.cells), glider.workspace.rule.name) == (5, "Day & Night")


@pytest.mark.parametrize(
    ("kind", "form", "grid"),
    [
        ("dead", {"width": "7", "height": "4"}, "P7,4"),
        ("torus", {"width": "30", "height": "20", "shift": "-5", "side": "y"}, "T30,20-5"),
        ("torus", {"width": "30", "height": "0"}, "T30,0"),
        ("klein", {"width": "30", "height": "20", "shift": "1", "side": "x"}, "K30*+1,20"),
        ("sphere", {"width": "9"}, "S9"),
    ],
)
def test_the_board_takes_its_size_from_the_form(glider, kind, form, grid):
    glider.type("edges", kind)
    glider.send("board", **form)
    assert glider.elements["#rule"]["value"] == f"B3/S23:{grid}"


def test_cells_that_a_smaller_board_loses_are_told_of(glider):
    glider.type("rule", "B3/S23:P2,2")
    assert len(glider.cells) == 1 and "removed: 4" in glider.message


def test_states_that_a_rule_lacks_are_dropped(new_tab):
    tab = new_tab("rle=ABC!&rule=345/2/4")
    tab.type("rule", "/2/3")
    assert list(tab.pattern.tree.cells()) == [(0, 0, 1), (1, 0, 2)]


def test_the_page_says_what_b0_shows_on_the_plane(glider):
    glider.type("rule", "B0/S2")
    assert "differ" in glider.message


def test_a_misspelt_rule_stays_with_its_error_until_it_is_mended_or_abandoned(glider):
    for typed in "HighLfie", "HihgLife":
        glider.type("rule", typed)
        glider.do("play", "play", "zoom-in")
        assert "did you mean HighLife?" in glider.text("rule-error") == glider.message
        assert glider.elements["#rule"] == {"value": typed, "aria-invalid": True}
    glider.send("abandon")
    assert (glider.elements["#rule"]["value"], glider.message) == ("B3/S23", "")


def test_a_rules_error_ends_when_another_pattern_opens(glider):
    glider.type("rule", "nonsense")
    glider.open("3o!")
    assert glider.elements["#rule"]["value"] == "B3/S23" and not glider.text("rule-error")


def test_passing_through_the_edges_menu_changes_neither_the_size_nor_the_cells(new_tab):
    tab = new_tab("rle=o60bo!&rule=B3/S23:T70,30")
    before = tab.state
    for kind in *list(EDGES)[2:], *reversed(EDGES), "infinite", "dead", "torus":
        tab.type("edges", kind)
    assert tab.state == before


def test_passing_through_the_rule_menu_loses_no_fading_cell(new_tab):
    tab = new_tab("rle=ABC!&rule=345/2/4")
    before = tab.state
    for name in "Brian's Brain", "Life", "Star Wars":
        tab.type("preset", name)
    assert tab.state == before


def test_a_typed_name_that_drops_the_board_says_so(new_tab):
    tab = new_tab("rule=B3/S23:T50,30")
    tab.type("rule", "HighLife")
    assert tab.message == "The edges are now infinite. To keep the board, type B36/S23:T50,30."


def test_putting_a_b0_pattern_on_a_board_says_what_changes(new_tab):
    tab = new_tab("rle=3o!&rule=B0/S2")
    tab.type("edges", "torus")
    assert "runs differently" in tab.message


def test_an_error_of_a_sheet_that_has_closed_is_shown_as_a_notice(new_tab):
    tab = new_tab("rule=B3/S23:T50,30")
    tab.sheet("board")
    tab.send("board", width="wide", height="3")
    assert "“wide”" in tab.text("board-error") and "faded" in tab.elements["#message"]["class"]
    tab.sheet("board", shown=False)
    assert "“wide”" in tab.message and "faded" not in tab.elements["#message"]["class"]
