from itertools import pairwise

import pytest

from lifelab.quadtree import Box
from lifelab.render.tiling import SQUARES

GLIDER = "bo$2bo$3o!"


def test_a_press_toggles_a_cell_at_once(glider):
    glider.send("pointer_down", id=1, point=glider.point(5, 5), button=0, touch=False)
    assert (5, 5) in glider.cells
    assert glider.elements["#population"]["data-value"] == "6"


def test_a_drag_paints_with_the_state_of_its_first_cell_and_is_undone_as_one(glider, cells_of):
    glider.drag((0, 2), (5, 2), (5, 0))
    assert glider.cells == {(1, 0), (2, 1)}
    glider.do("undo")
    assert glider.cells == cells_of(GLIDER)


@pytest.mark.parametrize("end", [(9, 2), (-3, 11), (-7, -7), (0, -4), (1, 0)])
def test_a_line_has_no_gaps(end):
    cells = [(0, 0), *SQUARES.line((0, 0), end)]
    assert cells[-1] == end
    assert all(max(abs(x - u), abs(y - v)) == 1 for (x, y), (u, v) in pairwise(cells))


def test_drawing_works_while_the_pattern_runs(glider):
    glider.do("play")
    glider.frame()
    glider.click(8, 8)
    assert glider.workspace.player.playing and (8, 8) in glider.cells and glider.generation == 1


def test_what_is_outside_a_board_cannot_be_drawn_on(new_tab):
    tab = new_tab("rule=B3/S23:T4,4")
    tab.drag((-5, 0), (5, 0))
    assert tab.cells == {(-2, 0), (-1, 0), (0, 0), (1, 0)}


def test_the_pen_draws_any_state_of_the_rule(new_tab):
    tab = new_tab("rule=345/2/4")
    tab.type("pen", "3")
    tab.click(1, 1)
    assert tab.pattern.tree[1, 1] == 3
    tab.type("pen", "4")
    assert "from 0 to 3" in tab.message


def test_the_middle_button_and_the_pan_tool_move_the_view_and_not_the_cells(glider):
    before, left = glider.state, glider.view.x
    glider.drag((0, 0), (2, 0), button=1)
    glider.do("pan")
    glider.drag((0, 0), (3, 0))
    assert (glider.state, glider.view.x) == (before, left - 5)


def test_a_finger_taps_and_draws_but_two_fingers_pinch(glider, cells_of):
    glider.drag((5, 5), touch=True)
    glider.drag((5, 7), (7, 7), touch=True)
    drawn = cells_of(GLIDER) | {(5, 5), (5, 7), (6, 7), (7, 7)}
    for id, x in (1, 300), (2, 500):
        glider.send("pointer_down", id=id, point=(x, 300), button=0, touch=True)
    for id, x in (1, 350), (2, 450):
        glider.send("pointer_move", id=id, path=[(x, 300)])
    glider.send("pointer_up", id=1, cancelled=False)
    glider.send("pointer_move", id=2, path=[(100, 100)])
    glider.send("pointer_up", id=2, cancelled=False)
    assert (glider.cells, glider.view.zoom) == (drawn, 16)


def test_the_cell_cursor_moves_toggles_and_speaks(glider):
    glider.send("cursor", value=True)
    assert glider.last["say"]["text"] == "column 1, row 1, dead, 5 neighbours"
    glider.press("ArrowRight", "ArrowRight", "ArrowDown", "T")
    assert glider.last["say"]["text"] == "column 3, row 2, alive, 2 neighbours"
    glider.press(*["ArrowLeft"] * 60)
    assert glider.view.box.contains(-57, 2)


def test_shift_and_arrows_select(glider):
    glider.send("cursor", value=True)
    glider.press("Shift+ArrowRight", "Shift+ArrowUp", "Shift+ArrowUp")
    assert glider.parts.selection.box == Box(1, -1, 2, 3)
    assert glider.elements["#selection-size"]["text"] == "2 \N{MULTIPLICATION SIGN} 3"


def test_without_the_cursor_arrows_pan(glider):
    left = glider.view.x
    glider.press("ArrowRight")
    assert glider.view.x == left + 2
