"""The page in a hexagonal rule, and turns and flips in any rule."""

from fractions import Fraction
from itertools import pairwise
from math import dist

import pytest

from lifelab import Pattern
from lifelab.editor.canvas.turning import SHEARED_TILES, reoriented
from lifelab.formats import link
from lifelab.quadtree import Box, Quadtree
from lifelab.render.tiling import SQUARES
from lifelab.rule.lattice import HEXAGONAL, SQUARE

RULE = "B2/S34H"
HOOK = f"rle=4o$3bo!&rule={RULE}"
TRIPOD = "MAPVQCqAKoAAABVAKoAqgAAAA"  # born of just one of north, west and south-east


def drawn(cells):
    """Where hexagons' centres are, from the middle of them all."""
    places = [complex(x - y / 2, y * 3**0.5 / 2) for x, y in cells]
    return [place - sum(places) / len(places) for place in places]


def rounded(places):
    return {(round(place.real, 3), round(place.imag, 3)) for place in places}


def on_screen(tab, cells):
    width, height, _ = tab.view.canvas
    return all(0 < x < width and 0 < y < height for x, y in (tab.point(*cell) for cell in cells))


def shape(pattern):
    return pattern.tree.translate(-pattern.bounds.x, -pattern.bounds.y)


@pytest.fixture
def hook(new_tab):
    return new_tab(HOOK)


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_a_click_hits_the_hexagon_under_it(new_tab, ratio):
    tab = new_tab(f"rle=o!&rule={RULE}")
    tab.send("resize", width=997, height=701, ratio=ratio)
    tab.send("wheel", point=(300.5, 17), pixels=-133)
    x, y = tab.point(-3, 4)
    for down in -0.55, -0.6:  # just inside its top corner, and just past it
        tab.send(
            "pointer_down",
            id=1,
            point=(x + 0.1, y + down * float(tab.view.zoom)),
            button=0,
            touch=False,
        )
        tab.send("pointer_up", id=1, cancelled=False)
    assert tab.cells == {(0, 0), (-3, 4), (-3, 3)}


def test_a_drag_leaves_no_gaps_between_hexagons(new_tab):
    tab = new_tab(f"rle=!&rule={RULE}")
    tab.drag((3, -3), (-3, 3))
    stroke = drawn(sorted(tab.cells, key=lambda cell: cell[1] - cell[0]))
    assert len(stroke) == 13
    assert all(abs(a - b) == pytest.approx(1) for a, b in pairwise(stroke))


def test_zoom_keeps_the_pointed_place_and_a_pan_follows_the_pointer(hook):
    place = hook.point(9, -7)
    hook.send("wheel", point=place, pixels=-300)
    assert dist(hook.point(9, -7), place) < 2
    hook.send("pointer_down", id=1, point=(100, 100), button=1, touch=False)
    hook.send("pointer_move", id=1, path=[(100, 250)])
    assert dist(hook.point(9, -7), (place[0], place[1] + 150)) < 3


def test_the_cursor_goes_straight_down_and_stays_in_sight(hook):
    hook.send("cursor", value=True)
    start = hook.parts.cursor.cell
    left, _ = hook.point(*start)
    hook.press(*["ArrowDown"] * 60)
    assert hook.point(*hook.parts.cursor.cell)[0] == pytest.approx(left, abs=0.1)
    assert on_screen(hook, [hook.parts.cursor.cell])
    hook.press(*["ArrowUp"] * 60)
    assert hook.parts.cursor.cell == start


def test_fit_shows_the_corners_of_a_rhombus(new_tab):
    tab = new_tab(f"rle=o!&rule={RULE}:T40,90")
    assert on_screen(tab, [(x, y) for x in (-20, 19) for y in (-45, 44)])


def test_follow_keeps_a_growing_pattern_on_screen(new_tab):
    tab = new_tab("rle=o!&rule=B1/S0123456H")
    tab.do("follow")
    tab.do(*["step"] * 40)
    assert on_screen(tab, tab.cells)


def test_random_cells_reach_every_corner_of_the_view(hook):
    hook.soup(100, 1)
    assert {hook.view.cell_at(x, y) for x in (0, 799) for y in (0, 599)} <= hook.cells


def test_far_from_the_origin_a_click_still_hits(new_tab):
    far, tab = 10**40 + 1, new_tab()
    tab.start(Pattern([(far, -far)], RULE))
    tab.send("pointer_down", id=1, point=(408, 314), button=0, touch=False)
    assert tab.cells == {(far, -far), (far + 1, 1 - far)}


def test_a_change_of_lattice_keeps_the_pattern_on_screen(new_tab):
    tab = new_tab("rle=o$o$o$o$o$o$o$o$o$o$o$o$o$o$o!")
    tab.send("resize", width=100, height=600, ratio=1)
    tab.do("zoom-in")
    tab.type("rule", RULE)
    assert tab.view.tiling is not SQUARES and on_screen(tab, tab.cells)
    tab.do("undo")
    assert tab.view.tiling is SQUARES and on_screen(tab, tab.cells)


def test_the_setting_gives_gollys_squares_and_turns_stay_hexagonal(hook):
    hook.type("hexagons", False)
    assert hook.view.tiling is SQUARES
    before = drawn(hook.cells)
    hook.do(*["rotate-right"] * 3)
    assert rounded(drawn(hook.cells)) == rounded(-place for place in before)


def test_a_link_keeps_its_view_and_one_made_among_squares_still_shows_its_cells(new_tab, hook):
    hook.send("wheel", point=(100, 500), pixels=-100)
    hook.do("share")
    assert new_tab(hook.fragment).view.text == hook.view.text
    in_a_corner = Fraction(-19), Fraction(16), Fraction(16)
    old = new_tab(link.encode(hook.pattern.to_document(), in_a_corner))
    assert on_screen(old, old.cells)


@pytest.mark.parametrize(
    ("command", "move"),
    [
        ("rotate-right", lambda place: place * complex(0.5, 3**0.5 / 2)),
        ("rotate-left", lambda place: place * complex(0.5, -(3**0.5) / 2)),
        ("flip-x", lambda place: -place.conjugate()),
        ("flip-y", lambda place: place.conjugate()),
    ],
)
@pytest.mark.parametrize("is_selected", [False, True])
def test_hexagons_turn_by_60_degrees_and_come_back(hook, command, move, is_selected):
    before = hook.cells
    if is_selected:
        hook.select((-1, -1), (6, 3))
    hook.do(command)
    assert rounded(drawn(hook.cells)) == rounded(map(move, drawn(before))) and not hook.message
    hook.do(*[command] * 5)
    assert hook.cells == before


@pytest.mark.parametrize("symmetry", [*HEXAGONAL.symmetries, *SQUARE.symmetries[1:]])
def test_a_tree_is_turned_as_its_cells_are(symmetry):
    cells = [(70 * x % 150, 31 * x % 140 - 9, 1 + x % 5) for x in range(40)]
    turned = Pattern(reoriented(Quadtree.from_cells(cells), symmetry), "/2/6H")
    assert shape(turned) == shape(Pattern([(*symmetry(x, y), s) for x, y, s in cells], "/2/6H"))


def test_too_many_hexagons_to_turn_are_left_as_they_are(new_tab):
    tab = new_tab()
    tab.start(many := Pattern([(64 * i, 0) for i in range(SHEARED_TILES + 1)], RULE))
    tab.do("rotate-right")
    assert tab.pattern == many and f"{SHEARED_TILES:,} tiles" in tab.message


@pytest.mark.parametrize(
    ("command", "remark"), [("rotate-left", "120°"), ("flip-x", "tilted"), ("flip-y", "")]
)
def test_a_tripod_takes_the_nearest_symmetry_that_it_has(new_tab, command, remark):
    tab = new_tab()
    tab.start(soup := Pattern.random(8, 8, seed=3, rule=TRIPOD))
    tab.do(command)
    assert remark in tab.message and bool(remark) == bool(tab.message)
    assert shape(tab.pattern) != shape(soup)
    assert tab.pattern.populations(8) == soup.populations(8)


def test_a_turn_that_the_rule_lacks_has_to_be_asked_for_twice(new_tab):
    tab = new_tab("rle=3o!&rule=W30")
    tab.do("rotate-right")
    assert tab.pattern.bounds == Box(0, 0, 3, 1) and "Press again" in tab.message
    tab.do("rotate-right")
    assert tab.pattern.bounds == Box(1, -1, 1, 3) and "run differently" in tab.message


def test_recent_has_a_picture_of_hexagons(hook):
    hook.click(0, 1)
    hook.idle()
    hook.sheet("files")
    assert "l" in hook.items("recent")[0][".thumbnail .live"]["d"]


def test_trails_are_left_in_hexagons(new_tab):
    tab = new_tab(f"rle=2o!&rule={RULE}")
    tab.type("colouring", "trails")
    tab.parts.display.palette |= {"trail": 0x0000FF}
    tab.parts.display.picture()
    tab.do("step")
    pixels = tab.parts.display.picture().rgba()

    def red(cell):
        x, y = map(int, tab.point(*cell))
        return pixels[4 * (800 * y + x)]

    assert red((0, -1)) == 0 < red((0, 0)) < red((5, 5)) == 255
