"""A pixel shows the cell under its centre."""

from dataclasses import replace
from fractions import Fraction
from math import floor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lifelab import Pattern
from lifelab.render.screen import Screen
from lifelab.render.style import Style
from lifelab.render.tiling import Viewport
from lifelab.universe import open_universe
from lifelab.wasm.plain import PlainMachine
from pictures import picture

DEAD, LIVE, OLD, LINES, OUTSIDE = 0xFFFFFF, 0x102030, 0x00AA00, 0xEEDDCC, 0x808182
# States 0 to 4 of a rule with five. The dying ones go 0, 1/4 and 1/2 of the way to DEAD.
STATES = [DEAD, LIVE, 0xFF7F03, 0xFF9F42, 0xFFBF81]
STYLE = Style(DEAD, LIVE, dying=0xFF7F03, old=OLD, trail=0x0000FF, lines=LINES, outside=OUTSIDE)
near = st.integers(-40, 39)
cells = st.lists(st.tuples(near, near, st.integers(1, 4)), max_size=60)
fractions = st.integers(-400, 100).map(lambda eighths: Fraction(eighths, 8) + Fraction(1, 997))
grids = st.sampled_from(["", ":T81,80", ":P0,80"])


def rows_of(frame):
    data = frame.rgba()
    pixels = [int.from_bytes(data[at : at + 3], "big") for at in range(0, len(data), 4)]
    assert set(data[3::4]) == {255}
    return [pixels[at : at + frame.width] for at in range(0, len(pixels), frame.width)]


def drawn(pattern, viewport, style=STYLE, machine=None):
    with open_universe(pattern.rule) as universe, Screen(machine) as screen:
        universe.load(pattern.tree)
        return rows_of(screen.draw(universe, viewport, style))


@given(cells, grids, fractions, fractions, st.sampled_from([1, Fraction(3, 2), 7]), st.booleans())
def test_zoomed_in(cells, grid, x, y, zoom, far):
    shift = 10**30 if far and not grid else 0
    pattern = Pattern(cells, f"23/3/5{grid}").translate(shift, -shift)
    x, y = x + shift, y - shift

    def colour(i, j):
        cell = floor(x + Fraction(2 * i + 1, 2) / zoom), floor(y + Fraction(2 * j + 1, 2) / zoom)
        if pattern.rule.grid and not pattern.rule.grid.contains(*cell):
            return OUTSIDE
        return STATES[pattern[cell]]

    expected = [[colour(i, j) for i in range(40)] for j in range(30)]
    assert drawn(pattern, Viewport(x, y, Fraction(zoom), 40, 30)) == expected


@example([(0, 24, 1)], ":T81,80", 40)
@given(cells.filter(bool), grids, st.sampled_from([2, 3, 8, 40, 64, 1000, 10**40]))
def test_zoomed_out_a_pixel_shows_that_something_lives_there(cells, grid, cells_a_pixel):
    pattern, corner = Pattern(cells, f"23/3/5{grid}"), Fraction(-26 * cells_a_pixel)
    rows = drawn(pattern, Viewport(corner, corner, Fraction(1, cells_a_pixel), 52, 52))
    lit = {(i, j) for j, row in enumerate(rows) for i, c in enumerate(row) if c in STATES[1:]}
    wanted = {(26 + x // cells_a_pixel, 26 + y // cells_a_pixel) for x, y in pattern.cells()}

    def all_near(these, those):
        return all(any(max(abs(i - k), abs(j - m)) <= 3 for k, m in those) for i, j in these)

    assert all_near(wanted, lit)
    assert all_near(lit, wanted)


@pytest.mark.parametrize("machine", [None, PlainMachine()])
def test_grid_lines_take_the_first_pixels_of_each_cell(machine):
    rows = drawn(
        picture("O. .O"), Viewport(0, 0, Fraction(3), 6, 6), replace(STYLE, line_width=1), machine
    )
    letters = {LINES: "+", LIVE: "O", DEAD: "."}
    assert ["".join(map(letters.get, row)) for row in rows] == [
        "++++++",
        "+OO+..",
        "+OO+..",
        "++++++",
        "+..+OO",
        "+..+OO",
    ]


def blinker_frames(colouring, generations):
    blinker = picture("... OOO ...")
    with open_universe(blinker.rule) as universe, Screen() as screen:
        universe.load(blinker.tree)
        for step in generations:
            universe.advance(step)
            yield rows_of(
                screen.draw(universe, Viewport(0, 0, 1, 3, 3), replace(STYLE, colouring=colouring))
            )


def test_age_tells_a_cell_that_stays_from_one_that_is_new():
    *_, before, after = blinker_frames("age", [1] * 60 + [0])
    assert after == before
    assert after[1] == [LIVE, OLD, LIVE]


def test_a_trail_is_left_where_a_cell_has_died():
    first, second = blinker_frames("trails", [0, 1])
    assert first[0] == [DEAD] * 3
    assert second[0] == [DEAD, LIVE, DEAD]
    red, green, blue = second[1][0].to_bytes(3, "big")
    assert red == green < 0x80 and blue == 0xFF, "most of the way from DEAD to the trail's blue"


def test_a_screen_names_the_host_that_runs_its_kernels():
    with Screen() as compiled, Screen(PlainMachine()) as plain:
        assert (compiled.host, plain.host) == ("wasm", "python")


@pytest.mark.parametrize("machine", [None, PlainMachine()])
@pytest.mark.parametrize("first", [-11, 10**30 - 1])
def test_every_tenth_line_is_stronger(machine, first):
    style = replace(STYLE, line_width=1, has_major_lines=True)
    rows = drawn(Pattern(), Viewport(first, first, Fraction(2), 24, 4), style, machine)
    letters = {LINES: "+", 0xD3C6B9: "#", DEAD: "."}
    assert ["".join(map(letters.get, row)) for row in rows] == [
        "++#+++++++++++++++++++#+",
        "+.#.+.+.+.+.+.+.+.+.+.#.",
        "########################",
        "+.#.+.+.+.+.+.+.+.+.+.#.",
    ]
