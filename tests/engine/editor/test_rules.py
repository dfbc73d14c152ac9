import pytest

from lifelab.editor import edges


def test_a_bad_rule_changes_nothing_and_its_error_is_shown_at_the_field(glider):
    before = glider.state
    glider.type("rule", "B9/S23")
    assert glider.state == before
    assert glider.last["notice"]["field"] == "rule" and "B9/S23" in glider.message
    glider.type("rule", "b36s23")
    assert (glider.elements["#rule"], glider.message) == ({"value": "B36/S23"}, "")
    assert glider.elements["#preset"] == {"value": "HighLife"}


@pytest.mark.parametrize("kind", ["infinite", *edges.KINDS])
def test_every_kind_of_edge_keeps_the_cells_and_a_preset_keeps_the_edges(glider, kind):
    glider.type("generation", "4000")
    glider.type("edges", kind)
    glider.type("preset", "Day & Night")
    assert glider.elements["#edges"] == {"value": kind}
    assert (len(glider.cells), glider.editor.rule.name) == (5, "Day & Night")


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
    assert list(tab.editor.pattern.tree.cells()) == [(0, 0, 1), (1, 0, 2)]


def test_the_page_says_what_b0_shows_on_the_plane(glider):
    glider.type("rule", "B0/S2")
    assert "differ" in glider.message
