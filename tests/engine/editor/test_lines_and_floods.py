"""The Line tool and the flood fill, by pointer, by finger and by keyboard."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lifelab import Pattern, limits, parse
from lifelab.editor.canvas import flood
from lifelab.editor.page import notices
from lifelab.quadtree import Box
from pictures import picture

RING = picture(".OOO. O...O .OOO.")


def by_drag(tab, **options):
    tab.do("line")
    tab.drag((0, 0), (7, -5), (4, 2), **options)


def by_two_taps(tab):
    tab.do("line")
    tab.tap(0, 0)
    tab.tap(4, 2)


def by_shift(tab):
    tab.send("pointer_down", id=1, point=tab.point(0, 0), button=0, touch=False, shift=True)
    tab.hover(7, -5)
    tab.hover(4, 2)
    tab.send("pointer_up", id=1, cancelled=False)


def by_keys(tab):
    tab.send("place", text="0 0")
    tab.press("Shift+D", "T", *["ArrowRight"] * 4, "ArrowDown", "ArrowDown", "T")


@pytest.mark.parametrize(
    "draw", [by_drag, lambda tab: by_drag(tab, touch=True), by_two_taps, by_shift, by_keys]
)
def test_a_line_is_straight_and_one_step(new_tab, draw):
    tab = new_tab("rle=o!")
    draw(tab)
    assert tab.reload().pattern == picture("O.... .OO.. ...OO")
    tab.do("undo")
    assert tab.cells == {(0, 0)}


def test_a_line_is_shown_with_its_offset_until_it_is_cancelled(glider):
    before = glider.state
    for cancel in "Escape", "Mod+Z", "S":
        glider.do("line")
        glider.click(5, 5)
        glider.hover(7, 3)
        preview = [mark.box[:2] for mark in glider.parts.cursor.marks()]
        assert (preview, glider.text("offset")) == ([(5, 5), (6, 4), (7, 3)], "dx 2, dy -2")
        assert glider.can_undo
        glider.press(cancel)
        assert (glider.state, glider.shows("measures"), glider.message) == (before, False, "")


def test_a_line_has_the_pens_state_stops_at_the_edge_and_erases_itself(new_tab):
    tab = new_tab("rule=WireWorld:P6,6")
    tab.press("Shift+D", ".", "[")
    tab.drag((0, 0), (5, 0))
    assert tab.pattern.tree == picture("222", "WireWorld").tree
    tab.drag((0, 0), (5, 0))
    assert tab.population == 0


def test_too_long_a_line_is_refused(glider):
    glider.press("Shift+D", "T")
    glider.send("place", text="1e30, 0")
    glider.editor.overlay()
    glider.press("T")
    assert f"{limits.LINE_CELLS:,}" in glider.message and glider.population == 5


def test_a_flood_fills_an_outline_as_one_step_even_on_a_double_click(new_tab):
    tab = new_tab()
    tab.start(RING)
    before, box = tab.state, tab.pattern.bounds
    tab.do("flood")
    tab.double_click(box.x + 2, box.y + 1)
    assert tab.reload().population == RING.population + 3
    tab.do("undo")
    assert tab.state == before


@pytest.mark.parametrize("link", ["rle=3o$o$3o!", "rle=3o$o$3o!&rule=B3/S23:P0,12", "rle=!"])
@pytest.mark.parametrize("cell", [(1, 1), (-9, 1)])
def test_an_open_region_is_not_filled(new_tab, link, cell):
    tab = new_tab(link)
    before = tab.state
    tab.send("place", text=str(cell))
    tab.press("U", "T")
    assert "not enclosed" in tab.message and tab.state == before


def test_a_selection_encloses_a_region(glider):
    glider.select((-1, -1), (3, 3))
    glider.press("U")
    glider.tap(3, 3)
    assert glider.population == 25


def test_a_large_flood_can_be_stopped_and_a_vast_one_is_refused(new_tab, monkeypatch):
    monkeypatch.setattr(notices, "_AT_ONCE", -1)
    tab = new_tab("rule=B3/S23:T600,600")
    tab.press("U")
    tab.send("key", name="T", finish=False)
    tab.press("Escape")
    assert tab.population == 0
    tab.press("T")
    assert tab.population == 360_000
    tab.start(parse("x = 1, y = 1, rule = B3/S23:T5000,5\no!"))
    tab.send("place", text="9 0")
    tab.press("T")
    assert f"{limits.FLOOD_SIDE:,}" in tab.message


def region(pattern, cell, sides, room):
    """The cells that a flood reaches within some room, found one at a time."""
    found = [cell]
    for x, y in found:
        around = [(x + dx, y + dy) for dx, dy in sides]
        found += [
            at
            for at in around
            if at not in found and room.contains(*at) and pattern[at] == pattern[cell]
        ]
    return found


places = st.tuples(st.integers(-4, 3), st.integers(-4, 3))


@settings(max_examples=60, suppress_health_check=list(HealthCheck), deadline=None)
@given(st.integers(0, 999), places, st.sampled_from(["/2/3", "/2/3H", "/2/3:T8,8", "/2/3:P0,8"]))
def test_a_flood_reaches_what_a_plain_search_does(blank, monkeypatch, seed, cell, rule):
    monkeypatch.setattr(flood, "_WINDOWS", (3, 6, 64))
    dying = Pattern.random(8, 8, 0.2, -seed - 1000).tree.map_states([0, 2])
    pattern = Pattern(Pattern.random(8, 8, 0.4, seed).tree.union(dying).translate(-4, -4), rule)
    sides = [(0, 1), (1, 0), (0, -1), (-1, 0), *([(1, 1), (-1, -1)] if "H" in rule else [])]
    grid, room = pattern.rule.grid, Box(-5, -5, 10, 10)
    cells = region(pattern, cell, sides, grid.across(room) if grid else room)
    is_open = any(-5 in at or 4 in at for at in cells)
    blank.workspace.start(pattern, "opened")
    blank.do("flood")
    blank.click(*cell)
    painted = [] if is_open else [(*at, int(pattern[cell] != 1)) for at in cells]
    assert blank.pattern.tree == pattern.tree.with_cells(painted)
    assert ("not enclosed" in blank.message) == is_open
