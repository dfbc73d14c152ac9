from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab.editor.marks import Mark, overlay
from lifelab.editor.view import Canvas, View
from lifelab.quadtree import Box

far = st.integers(-(2**200), 2**200)
ratios = st.sampled_from([Fraction(1), Fraction(5, 4), Fraction(2), Fraction(21, 8)])
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(far, far, st.integers(1, 2**100), st.integers(1, 500), ratios)
def test_fit_shows_all_with_a_margin_and_at_most_32_pixels_a_cell(x, y, width, height, ratio):
    box = Box(x, y, width, height)
    view = View.fitting(Canvas(801, 533, ratio), box)
    assert view.zoom <= 32
    assert view.x < box.x and view.box.right > box.right
    assert view.y < box.y and view.box.bottom > box.bottom


@quick
@given(far, st.lists(st.floats(0.5, 2), max_size=20), ratios)
def test_zooming_keeps_the_point_under_the_pointer_and_cells_crisp(x, factors, ratio):
    view = View.fitting(Canvas(800, 600, ratio), Box(x, -x, 90, 70))
    for factor in factors:
        before, view = view.point_at(123, 45), view.zoomed(factor, (123, 45))
        for old, new in zip(before, view.point_at(123, 45), strict=True):
            assert abs(new - old) * view.scale <= 1
        assert view.scale < 2 or view.scale.denominator == 1
        assert (view.x * view.scale).denominator == 1


def test_small_turns_of_the_wheel_add_up():
    view = View(Canvas(), (Fraction(0), Fraction(0)), Fraction(4), None)
    for _ in range(70):
        view = view.zoomed(1.01)
    assert view.zoom == 8


def test_the_view_is_told_in_decimals_however_far_out():
    centre = Fraction(10**30), Fraction(-1, 2)
    assert View(Canvas(), centre, Fraction(16), None).text == f"{10**30 - 25} -19.25 16"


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
    assert tab.editor.view.box.overlap(Box(0, 0, 36, 9)) == Box(0, 0, 36, 9)


def test_a_mark_far_larger_than_the_view_is_cut_to_it():
    view = View(Canvas(100, 100), (Fraction(0), Fraction(0)), Fraction(10), None)
    (layer,), _ = overlay([Mark(Box(-(10**400), 1, 10**401, 2))], view)
    assert layer.path == "M-16 60h132v20h-132z"
