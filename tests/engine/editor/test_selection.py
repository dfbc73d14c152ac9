import pytest

from lifelab.quadtree import Box

GLIDER = "bo$2bo$3o!"


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("rotate-right", "o$obo$2o!"),
        ("rotate-left", "b2o$obo$2bo!"),
        ("flip-x", "bo$o$3o!"),
        ("flip-y", "3o$2bo$bo!"),
        ("clear-outside", GLIDER),
    ],
)
def test_a_selection_changes_in_place(glider, cells_of, command, result):
    glider.click(8, 8)
    glider.select((0, 0), (2, 2))
    glider.do(command)
    assert glider.cells - {(8, 8)} == cells_of(result)
    assert ((8, 8) in glider.cells) == (command != "clear-outside")


def test_four_turns_of_an_uneven_box_end_where_they_began(glider):
    before = glider.state
    glider.select((-1, 0), (4, 2))
    glider.do(*["rotate-right"] * 4)
    assert (glider.state, glider.editor.selection) == (before, Box(-1, 0, 6, 3))


def test_dragging_a_selection_moves_it_and_undo_brings_both_back(glider, cells_of):
    glider.select((0, 0), (2, 2))
    glider.drag((1, 1), (3, 0), (6, -2))
    assert (glider.cells, glider.editor.selection) == (cells_of(GLIDER, 5, -3), Box(5, -3, 3, 3))
    glider.do("undo")
    assert (glider.cells, glider.editor.selection) == (cells_of(GLIDER), Box(0, 0, 3, 3))


def test_what_is_cut_is_rle_and_is_pasted_where_the_preview_is(glider, cells_of):
    glider.press("Mod+A", "Mod+X", "Escape")
    text = glider.last["copy"]["text"]
    assert (text.split("\n")[:2], glider.cells) == (["x = 3, y = 3, rule = B3/S23", GLIDER], set())
    glider.send("paste", text=text)
    glider.send("pointer_move", id=1, path=[glider.point(7, 5)])
    preview = {mark.box[:2] for mark in glider.editor.hand.marks() if mark.shape == "solid"}
    assert (preview, glider.cells) == (cells_of(GLIDER, 6, 4), set())
    glider.click(7, 5)
    assert glider.cells == preview


def test_other_text_is_opened_unless_the_user_is_selecting(glider, cells_of):
    glider.send("paste", text="3o!")
    assert glider.cells == cells_of("3o!")
    glider.do("select")
    glider.send("paste", text="o!")
    glider.press("ArrowDown", "ArrowDown", "Enter")
    assert glider.cells == cells_of("3o2$bo!")


def test_escape_drops_what_is_carried_and_changes_nothing(glider):
    before = glider.state
    glider.press("Mod+A", "M", "ArrowLeft", ">", "Escape")
    assert (glider.state, glider.editor.hand.piece) == (before, None)


def test_cells_are_not_moved_off_a_board(new_tab):
    tab = new_tab("rle=5o!&rule=B3/S23:P12,3")
    before = tab.state
    tab.press("Mod+A", ">")
    assert (tab.state, tab.message) == (before, "that would put cells outside the board")


def test_a_seed_and_a_density_give_the_same_fill_again(glider):
    glider.select((-10, -8), (9, 7))
    glider.send("soup", density="25", seed="7")
    first = glider.cells
    glider.do("clear-inside", "fill")
    assert glider.cells == first
    assert 60 < len(first) < 100 and all(glider.editor.selection.contains(*cell) for cell in first)


def test_random_covers_a_board_and_clear_keeps_the_view(new_tab):
    tab = new_tab("rule=B3/S23:T30,20")
    tab.send("soup", density="100", seed="")
    view = tab.editor.view
    assert len(tab.cells) == 600
    tab.do("clear")
    assert (tab.cells, tab.editor.view) == (set(), view)


def test_a_piece_of_a_vast_pattern_costs_no_more_than_its_tree(glider):
    glider.send("open", data="x = 3, y = 3\nb2o$2o$bo!")
    glider.type("generation", "2^100")
    glider.press("Mod+A", ">", "X")
    assert glider.editor.population == 116 and glider.editor.selection.width > 2**98
