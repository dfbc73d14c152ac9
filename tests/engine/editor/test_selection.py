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
    assert (glider.state, glider.parts.selection.box) == (before, Box(-1, 0, 6, 3))


def test_dragging_a_selection_moves_it_and_undo_brings_both_back(glider, cells_of):
    glider.select((0, 0), (2, 2))
    glider.drag((1, 1), (3, 0), (6, -2))
    assert (glider.cells, glider.parts.selection.box) == (cells_of(GLIDER, 5, -3), Box(5, -3, 3, 3))
    glider.do("undo")
    assert (glider.cells, glider.parts.selection.box) == (cells_of(GLIDER), Box(0, 0, 3, 3))


def test_what_is_cut_is_rle_and_is_pasted_where_the_preview_is(glider, cells_of):
    glider.press("Mod+A", "Mod+X", "Escape")
    text = glider.last["copy"]["text"]
    assert (text.split("\n")[:2], glider.cells) == (["x = 3, y = 3, rule = B3/S23", GLIDER], set())
    glider.paste(text)
    glider.send("pointer_move", id=1, path=[glider.point(7, 5)])
    preview = {mark.box[:2] for mark in glider.parts.selection.marks() if mark.shape == "solid"}
    assert (preview, glider.cells) == (cells_of(GLIDER, 6, 4), set())
    glider.click(7, 5)
    assert glider.cells == preview


def test_other_text_is_opened_unless_the_user_is_selecting(glider, cells_of):
    glider.paste("3o!")
    assert glider.cells == cells_of("3o!")
    glider.do("select")
    glider.paste("o!")
    glider.press("ArrowDown", "ArrowDown", "Enter")
    assert glider.cells == cells_of("3o2$bo!")


def test_escape_drops_what_is_carried_and_changes_nothing(glider):
    before = glider.state
    glider.press("Mod+A", "M", "ArrowLeft", ">", "Escape")
    assert (glider.state, glider.parts.selection.floating) == (before, None)


def test_cells_are_not_moved_off_a_board(new_tab):
    tab = new_tab("rle=5o!&rule=B3/S23:P12,3")
    before = tab.state
    tab.press("Mod+A", ">")
    assert (tab.state, tab.message) == (before, "that would put cells outside the board")


def test_a_seed_and_a_density_give_the_same_fill_again(glider):
    glider.select((-10, -8), (9, 7))
    glider.soup(25, "7")
    first = glider.cells
    glider.do("clear-inside", "fill")
    assert glider.cells == first
    assert 60 < len(first) < 100 and all(
        glider.parts.selection.box.contains(*cell) for cell in first
    )


def test_random_covers_a_board_and_clear_keeps_the_view(new_tab):
    tab = new_tab("rule=B3/S23:T30,20")
    tab.soup(100, "")
    view = tab.view.text
    assert len(tab.cells) == 600
    tab.do("clear")
    assert (tab.cells, tab.view.text) == (set(), view)


def test_a_piece_of_a_vast_pattern_costs_no_more_than_its_tree(glider):
    glider.open("x = 3, y = 3\nb2o$2o$bo!")
    glider.type("generation", "2^100")
    glider.press("Mod+A", ">", "X")
    assert glider.population == 116 and glider.parts.selection.box.width > 2**98


def test_backspace_clears_a_selection_and_otherwise_goes_back(glider):
    glider.go_to(4)
    glider.press("Backspace")
    assert glider.generation == 3
    glider.press("Mod+A", "Backspace")
    assert (glider.generation, glider.cells) == (3, set())


def test_undo_while_carrying_a_paste_undoes_only_that(glider):
    glider.click(8, 8)
    drawn = glider.state
    glider.send("paste", text="3o!", onto=True)
    glider.press("Mod+Z")
    assert (glider.state, glider.elements["html"]["data-hand"], glider.message) == (
        drawn,
        "idle",
        "",
    )


def test_a_selection_that_is_dragged_again_takes_only_its_own_cells(glider, cells_of):
    glider.draw({(6, 0), (7, 0)})
    glider.select((0, 0), (2, 2))
    glider.drag((1, 1), (7, 1))
    glider.do("flip-x", "flip-x")
    glider.drag((7, 1), (7, 6))
    assert glider.cells == {(6, 0), (7, 0)} | cells_of(GLIDER, 6, 5)


def test_a_new_selection_over_dropped_cells_takes_them_all(glider):
    glider.click(6, 0)
    glider.select((0, 0), (2, 2))
    glider.drag((1, 1), (7, 1))
    glider.press("Escape")
    glider.drag((6, 0), (8, 2))
    glider.drag((7, 1), (7, 6))
    assert min(y for _, y in glider.cells) == 5


def test_after_a_carry_shift_and_an_arrow_select_at_the_cursor(glider):
    glider.send("cursor", value=True)
    glider.press("Shift+ArrowRight", "Shift+ArrowDown", "M", *["ArrowRight"] * 6, "Enter")
    x, y = glider.parts.cursor.cell
    glider.press("Shift+ArrowRight")
    assert glider.parts.selection.box == Box(x, y, 2, 1)


def test_the_hint_to_put_cells_down_lasts_as_long_as_they_are_carried(glider):
    glider.press("Mod+A", "M", "ArrowLeft")
    assert "put the cells down" in glider.message
    glider.send("pointer_down", id=1, point=glider.point(5, 5), button=0, touch=False)
    glider.send("pointer_up", id=1, cancelled=False)
    assert glider.message == ""


def test_a_typed_density_counts_for_the_dice_and_a_bad_one_fills_nothing(new_tab):
    tab = new_tab("rule=B3/S23:T10,10")
    tab.sheet("soup")
    tab.soup("1,5", "")
    assert "does “1,5” mean 15?" in tab.text("density-error") and tab.population == 0
    tab.type("density", "100")
    tab.do("random")
    assert tab.population == 100


def test_no_key_edits_the_board_behind_a_sheet(glider):
    glider.click(5, 5)
    before = glider.state
    glider.press("Mod+A")
    glider.sheet("files")
    glider.press("Backspace", "Delete", "X", "Mod+Z", "T")
    assert glider.state == before
    glider.send("delete", id=glider.history_entry)
    glider.press("Mod+Z")
    assert (glider.state, len(glider.items("recent"))) == (before, 1)
