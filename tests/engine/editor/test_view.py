from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import Pattern
from lifelab.editor.canvas.action import core
from lifelab.editor.canvas.overlay import Mark, overlay
from lifelab.quadtree import Box
from lifelab.render.shades import Shades
from lifelab.render.view import CanvasSize, View
from lifelab.universe.base import Window

far = st.integers(-(2**200), 2**200)
ratios = st.sampled_from([Fraction(1), Fraction(5, 4), Fraction(2), Fraction(21, 8)])
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(far, far, st.integers(1, 2**100), st.integers(1, 500), ratios)
def test_fit_shows_all_with_a_margin_and_at_most_32_pixels_a_cell(x, y, width, height, ratio):
    box = Box(x, y, width, height)
    view = View.fitting(CanvasSize(801, 533, ratio), box)
    assert view.zoom <= 32
    assert view.x < box.x and view.box.right > box.right
    assert view.y < box.y and view.box.bottom > box.bottom


@quick
@given(far, st.lists(st.floats(0.5, 2), max_size=20), ratios)
def test_zooming_keeps_the_point_under_the_pointer_and_cells_crisp(x, factors, ratio):
    view = View.fitting(CanvasSize(800, 600, ratio), Box(x, -x, 90, 70))
    for factor in factors:
        before, view = view.point_at(123, 45), view.zoomed(factor, (123, 45))
        for old, new in zip(before, view.point_at(123, 45), strict=True):
            assert abs(new - old) * view.scale <= 1
        assert view.scale < 2 or view.scale.denominator == 1
        assert (view.x * view.scale).denominator == 1


def test_small_turns_of_the_wheel_add_up():
    view = View(CanvasSize(), (Fraction(0), Fraction(0)), Fraction(4), None)
    for _ in range(70):
        view = view.zoomed(1.01)
    assert view.zoom == 8


def test_the_view_is_told_in_decimals_however_far_out():
    centre = Fraction(10**30), Fraction(-1, 2)
    assert View(CanvasSize(), centre, Fraction(16), None).text == f"{10**30 - 25} -19.25 16"


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_a_click_hits_the_cell_under_it_at_any_pixel_ratio(new_tab, ratio):
    tab = new_tab("rle=o!")
    tab.send("resize", width=997, height=701, ratio=ratio)
    tab.send("wheel", point=(300.5, 17), pixels=333)
    tab.click(-7, -3)
    assert tab.cells == {(0, 0), (-7, -3)}


def test_a_fitted_view_stays_fitted_when_the_panel_takes_room(new_tab):
    tab = new_tab()
    tab.send("resize", width=300, height=600, ratio=1)
    assert tab.view.box.overlap(Box(0, 0, 36, 9)) == Box(0, 0, 36, 9)


def test_a_mark_far_larger_than_the_view_is_cut_to_it():
    view = View(CanvasSize(100, 100), (Fraction(0), Fraction(0)), Fraction(10), None)
    (layer,), _ = overlay([Mark(Box(-(10**400), 1, 10**401, 2))], view)
    assert layer.path == "M-16 60h132v20h-132z"


def test_follow_leaves_the_view_alone_while_cells_are_drawn(blank):
    blank.do("follow")
    for point in [blank.point(x, 0) for x in range(3)]:
        blank.send("pointer_down", id=1, point=point, button=0, touch=False)
        blank.send("pointer_up", id=1, cancelled=False)
    assert blank.cells == {(0, 0), (1, 0), (2, 0)}


@pytest.mark.parametrize("command", ["reset", "clear"])
def test_after_a_long_run_reset_and_clear_leave_a_view_to_draw_in(new_tab, command):
    tab = new_tab()
    tab.go_to(10**6)
    tab.do("fit", "zoom-out", command)
    assert tab.view.zoom >= 8 and all(tab.view.box.contains(*cell) for cell in tab.cells)


def test_a_jump_keeps_the_action_in_view_and_leaves_out_what_has_escaped(new_tab):
    tab = new_tab("pattern=acorn")
    tab.go_to(5206)
    in_view = sum(tab.view.box.contains(*cell) for cell in tab.cells)
    assert 633 - 13 * 5 <= in_view < tab.population == 633 and tab.view.zoom >= 2


def test_a_jump_leaves_alone_a_view_that_the_user_has_placed_on_something(new_tab):
    tab = new_tab()
    tab.do("zoom-in")
    before = tab.view.text
    tab.go_to(10**6)
    tab.idle()
    assert tab.view.text == before


@pytest.mark.parametrize("generation", [10**4, 10**9])
def test_a_jump_keeps_a_gun_in_view_and_not_its_whole_stream(new_tab, generation):
    tab = new_tab()
    before = tab.view.text
    tab.go_to(generation)
    tab.idle()
    assert tab.view.text == before


@pytest.mark.parametrize("id", ["glider", "lwss", "puffer-train", "block-laying-switch-engine"])
def test_a_jump_goes_along_with_what_moves(new_tab, id):
    tab = new_tab(f"pattern={id}")
    tab.go_to(10**6)
    tab.idle()
    seen = tab.view.crop(tab.pattern.tree)
    assert tab.view.zoom >= 0.5 and seen.difference(tab.pattern.advance(6).tree).population


def test_a_jump_shows_the_ash_of_a_large_soup_and_not_its_gliders(new_tab):
    tab = new_tab()
    tab.start(Pattern.random(400, 400, seed=1))
    tab.do("zoom-in", "zoom-in", "fit")
    tab.go_to(10**6)
    tab.idle()
    assert tab.population > 2000 and tab.pattern.bounds.width > 10**5
    assert core(tab.pattern.tree, tab.pattern.bounds).width < 1500 and tab.view.zoom > 0.3


def test_a_jump_shows_all_of_what_fills_the_plane(new_tab):
    tab = new_tab("pattern=max")
    tab.go_to(10**6)
    tab.idle()
    assert tab.view.shows(tab.pattern.bounds)


def test_a_view_that_was_panned_stays_and_the_page_says_how_to_find_the_pattern(new_tab):
    tab = new_tab("pattern=glider")
    tab.drag((0, 0), (3, 0), button=1)
    before = tab.view.text
    tab.go_to(10**6)
    assert tab.view.text == before and "Fit (F) shows it" in tab.message
    tab.do("reset")
    assert tab.view.shows(tab.pattern.bounds)


def test_a_small_pattern_has_room_on_a_phone_too(new_tab):
    tab = new_tab("pattern=r-pentomino")
    tab.send("resize", width=390, height=560, ratio=1)
    assert tab.view.box.width >= 40


def test_a_small_pattern_opens_with_room_to_run_and_fit_takes_it_away(new_tab):
    tab = new_tab("pattern=r-pentomino")
    assert tab.view.box.width >= 50
    tab.do("fit")
    assert tab.view.zoom == 32


@pytest.mark.parametrize("colouring", ["age", "trails"])
def test_age_and_trails_outlast_a_zoom_while_paused(new_tab, colouring):
    tab = new_tab()
    tab.type("colouring", colouring)
    tab.parts.display.palette |= {"old": 0xFF0000, "trail": 0x0000FF}

    def colours():
        return set(memoryview(tab.parts.display.picture().rgba()).cast("I"))

    for _ in range(8):
        tab.do("step")
        before = colours()
    tab.do("zoom-out")
    assert colours() == before and len(before) > 4
    for _ in range(2):
        tab.do(*["zoom-out"] * 3)
        colours()
    tab.do(*["zoom-in"] * 10)
    colours()
    tab.do(*["zoom-out"] * 3)
    assert colours() == before


@pytest.mark.parametrize("shrinks", [(0, 0), (0, 1), (2, 0), (1, 3)])
def test_a_new_window_takes_each_shade_from_its_place_in_the_old(shrinks):
    old, new = Window(-8, 8, 9, 7, shrinks[0]), Window(-16, 0, 20, 21, shrinks[1])
    shades = Shades("age", 0, old, bytes(range(1, 64)))

    def shade(x, y):
        column, row = x - old.x >> old.shrink, y - old.y >> old.shrink
        return 1 + 9 * row + column if 0 <= column < 9 and 0 <= row < 7 else 0

    side = 1 << new.shrink
    expected = [shade(new.x + i * side, new.y + j * side) for j in range(21) for i in range(20)]
    assert list(shades.seen_through(new)) == expected and any(expected)


def test_a_wolfram_rule_opens_with_room_below(new_tab):
    assert new_tab("rle=o!&rule=W30").view.shows(Box(-99, 0, 199, 100))
