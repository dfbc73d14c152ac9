"""Pictures of hexagons, held to plain geometry: a place belongs to the nearest centre."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from math import dist, floor, sqrt
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lifelab import Pattern, Rule
from lifelab.quadtree import Box
from lifelab.render.hexagons import HEXAGONS
from lifelab.render.screen import Screen
from lifelab.render.style import Style
from lifelab.render.thumbnails import thumbnail
from lifelab.render.tiling import Viewport
from lifelab.render.view import CanvasSize, View
from lifelab.universe import open_universe
from lifelab.wasm.plain import PlainMachine

ROW = sqrt(3) / 2
RULE = "34/2/5H"
OUTSIDE = 9
near = st.integers(-9, 9)
cells = st.lists(st.tuples(near, near, st.integers(1, 4)), max_size=80)
places = st.fractions(-6, 6, max_denominator=50)
boxes = st.builds(Box, near, near, st.integers(1, 5), st.integers(1, 5))


def centre(x, y):
    return x + 0.5 - y / 2, (y + 0.5) * ROW


def nearest(across, down):
    """The cell with the nearest centre, and how far away its edge is."""
    row = floor(down / ROW)
    column = floor(across + row / 2)
    around = product(range(column - 2, column + 3), range(row - 1, row + 2))
    (first, cell), (second, _), *_ = sorted((dist(centre(*c), (across, down)), c) for c in around)
    return cell, (second**2 - first**2) / 2


def under_pixels(view, shift=0):
    """Each pixel's cell and its distance from an edge in pixels, in reading order."""
    x, y, zoom = float(view.x - shift), float(view.y + shift), float(view.scale)
    left, top = x - (y - 0.5) / 2, y * ROW
    for j, i in product(range(view.canvas.height), range(view.canvas.width)):
        cell, inset = nearest(left + (i + 0.5) / zoom, top + (j + 0.5) / zoom)
        yield (cell[0] + shift, cell[1] - shift), inset * zoom


def view_of(x, y, zoom, width=30, height=24):
    return View(
        CanvasSize(width, height), (Fraction(x), Fraction(y)), Fraction(zoom), None, HEXAGONS
    )


def states_in(pattern, viewport, machine=None):
    with open_universe(pattern.rule) as universe, Screen(machine) as screen:
        universe.load(pattern.tree)
        return screen.states(universe, viewport, OUTSIDE)


def polygons(path):
    """The corners of each figure in an SVG path of M, l, h and v."""
    for figure in path.split("z")[:-1]:
        corners, x, y = [], 0, 0
        for command, numbers in re.findall(r"([Mlhv])([^Mlhv]+)", figure):
            steps = [*map(float, numbers.split())]
            dx, dy = {"h": [*steps, 0], "v": [0, *steps]}.get(command, steps)
            x, y = x + dx, y + dy
            corners.append((x, y))
        yield corners


def encloses(path, x, y):
    edges = (edge for corners in polygons(path) for edge in pairwise([*corners, corners[0]]))
    crossed = (
        a + (y - b) * (c - a) / (d - b) > x for (a, b), (c, d) in edges if (b > y) != (d > y)
    )
    return sum(crossed) % 2 == 1


@settings(max_examples=25)
@given(
    cells,
    st.sampled_from(["", ":T19,19", ":P0,19"]),
    places,
    places,
    st.sampled_from([2, 3, 4, 7, 16]),
    st.booleans(),
)
def test_a_pixel_shows_the_nearest_hexagon(cells, grid, x, y, zoom, far):
    shift = 10**30 + 1 if far and not grid else 0
    pattern = Pattern(cells, RULE + grid).translate(shift, -shift)
    view, board = view_of(x * 2 + shift, y * 2 - shift, zoom), pattern.rule.grid
    doubt = 0.01 if zoom >= 4 else 0.6  # small cells are rectangles
    drawn = states_in(pattern, view.viewport)
    for state, (cell, inset) in zip(drawn, under_pixels(view, shift), strict=True):
        if inset > doubt:
            assert state == (OUTSIDE if board and not board.contains(*cell) else pattern[cell])
            assert view.box.contains(*cell)


@pytest.mark.parametrize("zoom", [3, 6])
def test_the_kernels_run_as_plain_python(zoom):
    pattern, viewport = (
        Pattern.random(7, 7, seed=1, rule="B2/S34H:T7,7"),
        view_of(2, 2, zoom).viewport,
    )
    assert states_in(pattern, viewport, PlainMachine()) == states_in(pattern, viewport)


@pytest.mark.parametrize("width", [1, 2, 3])
def test_grid_lines_follow_the_edges(width):
    view = view_of(0, 0, 20, 60, 50)
    style = replace(Style(), dead=0, lines=0xFFFFFF, line_width=width)
    with open_universe(Rule.parse(RULE)) as universe, Screen() as screen:
        rgba = screen.draw(universe, view.viewport, style).rgba()
    assert set(rgba[3::4]) == {255} and rgba[0::4] == rgba[1::4] == rgba[2::4]
    for red, (_, inset) in zip(rgba[::4], under_pixels(view), strict=True):
        assert red == 0 if inset > width / 2 + 1 else red > 127 or inset > width / 2 - 0.5
    assert sum(rgba[::4]) / 255 / (60 * 50) == pytest.approx(2 * width / 20, rel=0.15)


@settings(max_examples=40)
@given(near, near, st.sampled_from([Fraction(2, 3), Fraction(7, 8), 1, 2, 5, 64, 1000, 10**40]))
def test_zoomed_out_one_cell_still_shows_in_its_place(i, j, cells_a_pixel):
    x, y = int(i * cells_a_pixel), int(j * cells_a_pixel)
    view = view_of(0, 0, 1 / Fraction(cells_a_pixel), 50, 40)
    drawn = states_in(Pattern([(x, y)], RULE), view.viewport)
    lit = [(at % 50 - 24.5, at // 50 - 19.5) for at, state in enumerate(drawn) if state]
    place = [length / cells_a_pixel for length in centre(x, y)]
    assert lit and all(dist(pixel, place) < 4 for pixel in lit)


@given(places, places, st.floats(0, 30), st.floats(0, 24))
def test_the_pointer_is_in_the_nearest_hexagon(x, y, px, py):
    view = view_of(x, y, 6)
    cell, inset = nearest(view.x - (view.y - 0.5) / 2 + px / 6, view.y * ROW + py / 6)
    assert view.cell_at(px, py) == cell or inset < 0.01


@given(st.tuples(near, near), st.tuples(near, near))
def test_a_line_has_no_gaps(start, end):
    line = [start, *HEXAGONS.line(start, end)]
    assert line[-1] == end
    assert all(dist(centre(*a), centre(*b)) == pytest.approx(1) for a, b in pairwise(line))


@settings(max_examples=25)
@given(boxes, st.sampled_from([2, 10]))
def test_an_outline_holds_the_cells_of_its_box_and_no_others(box, zoom):
    view = view_of(0, 0, zoom, 400, 400)
    figure, *middle, _ = HEXAGONS.figures(view.viewport)(box)
    left, top = float(view.x - (view.y - 0.5) / 2), view.y * ROW
    assert encloses(figure, *middle)
    for cell in product(range(box.x - 1, box.right + 1), range(box.y - 1, box.bottom + 1)):
        x, y = centre(*cell)
        assert encloses(HEXAGONS.outline(*box, 1, False), x, y) == box.contains(*cell)
        assert encloses(figure, (x - left) * zoom, (y - top) * zoom) == box.contains(*cell)


def test_a_figure_far_larger_than_the_view_is_cut_to_it():
    viewport = Viewport(Fraction(0), Fraction(0), Fraction(10), 100, 100, HEXAGONS)
    figure, *_ = HEXAGONS.figures(viewport)(Box(-(10**400), 1, 10**401, 2))
    assert len(figure) < 5000 and encloses(figure, 0, 15) and encloses(figure, 100, 15)


RING = [(1, 0), (2, 1), (2, 2), (1, 2), (0, 1), (0, 0)]  # round (1, 1)


def assert_shows_the_ring(path, frame):
    left, top, width, height = map(float, frame.split())
    assert (left + width / 2, top + height / 2) == pytest.approx(centre(1, 1), abs=0.01)
    for cell in product(range(-1, 4), repeat=2):
        assert encloses(path, *centre(*cell)) == (cell in RING)


def test_a_thumbnail_is_of_hexagons():
    ring = Pattern(RING, RULE).translate(10**30, 7)
    picture = thumbnail(ring.tree, ring.rule)
    assert_shows_the_ring(picture["live"], picture["frame"])
    assert {len(corners) for corners in polygons(picture["live"])} == {6}


def test_a_notebook_shows_hexagons():
    svg = ElementTree.fromstring(Pattern(RING, RULE)._repr_svg_())
    assert_shows_the_ring(svg[-1].get("d"), svg.get("viewBox"))


@pytest.mark.parametrize("name", ["ring.png", "ring.gif"])
def test_a_saved_picture_shows_hexagons(tmp_path, name):
    Pattern(RING, "B/S2H").save(tmp_path / name, **({"generations": 2} if "gif" in name else {}))
    image = Image.open(tmp_path / name).convert("L")
    assert image.size == (48, 47)
    for i, j in product(range(48), range(47)):
        cell, inset = nearest(-0.5 + (i + 0.5) / 16, -ROW / 6 + (j + 0.5) / 16)
        assert (image.getpixel((i, j)) == 0) == (cell in RING) or inset < 0.01


def test_a_thumbnail_has_a_rules_own_colours_for_each_theme():
    marked = Pattern([(0, 0, 1), (1, 0, 2), (2, 0, 2), (3, 0, 4)], "LifeHistory")
    picture = thumbnail(marked.tree, marked.rule)
    coloured = {key: path for key, path in picture.items() if key.startswith("#")}
    assert [path.count("M") for path in coloured.values()] == [1, 2, 1]
    assert picture["live"] == picture["dying"] == ""
    light, dark = (bytes.fromhex(colour[1:]) for colour in next(iter(coloured)).split())
    assert max(light) == light[1] < dark[1] == max(dark)  # green, and darker on white


def test_a_text_picture_tells_many_states_apart():
    assert str(Pattern([(0, 0, 25), (2, 0, 1), (1, 1, 10)], "LifeSuper")) == "25  .  1\n . 10  ."
    assert str(Pattern([(0, 0, 25), (2, 0, 1)], "/2/30")) == "#.O"
