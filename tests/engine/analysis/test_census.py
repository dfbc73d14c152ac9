import random
from collections import Counter
from itertools import product

import pytest

import lifelab
from lifelab import LifeError, LimitError, Pattern, census, identify
from oracles import bgolly, cases

OBJECTS = {case["name"]: case for case in cases("objects")}


def picture(text, rule="B3/S23"):
    rows = text.split()
    cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "O"]
    return Pattern(cells, rule)


@pytest.mark.parametrize("name", [name for name, case in OBJECTS.items() if "growth" not in case])
def test_the_conformance_censuses(name):
    case = OBJECTS[name]
    expected = case["census"] if "census" in case else {case["apgcode"]: 1}
    assert census(lifelab.parse(case["rle"])) == Counter(expected)


def test_a_traffic_light_is_four_blinkers():
    assert census(picture("OOO .O.")) == {"xp2_7": 4}


def test_objects_side_by_side_are_counted_apart():
    assert census(picture("OO.OO OO.OO ..... OO.OO OO.OO")) == {"xs4_33": 4}


def test_a_block_that_holds_a_table_up_is_part_of_it():
    on_table = picture("""
        ..OO
        ..OO
        ....
        OOOO
        O..O""")
    assert census(on_table) == {"xs10_32qr": 1}
    assert census(on_table | picture("OO OO").translate(2, -3)) == {"xs10_32qr": 1, "xs4_33": 1}


def test_a_still_life_that_falls_into_pieces_but_not_into_two():
    triple = picture("""
        ......OO
        ..O.O..O
        .O.OO.O.
        .O....OO
        OO.OO...
        ...OO.OO
        OO....O.
        .O.OO.O.
        O..O.O..
        OO......""")
    assert identify(triple).kind == "still life"
    assert census(triple) == {"xs6_bd": 2, "xs8_32qk": 2, "xs4_33": 1}


def test_gliders_in_close_file_are_counted_one_by_one():
    glider = picture(".O. ..O OOO")
    assert census(glider | glider.translate(5, 5) | glider.translate(10, 10)) == {"xq4_153": 3}


@pytest.mark.parametrize("grid", ["T12,10", "T12+3,10", "K12*,10", "C12,12", "S12"])
def test_an_object_that_lies_on_a_seam_is_whole(grid):
    board = Pattern(rule=f"B3/S23:{grid}")
    top = board.rule.grid.box.y
    loaf = picture(".OO. O..O .O.O ..O.").translate(-1, top - 2)
    on_seam = board.replace(cells=[board.rule.grid.seen_at(x, y) for x, y in loaf.cells()])
    assert census(on_seam) == {"xs7_2596": 1}


def test_an_object_that_leans_on_the_border_is_counted_as_it_stands():
    table_and_block = picture("O..O.OO OOOO.OO", "B3/S23:P20,20").translate(-5, 8)
    assert census(table_and_block) == {"xs6_9f": 1, "xs4_33": 1}


def test_a_generations_code_has_a_layer_for_each_bit():
    assert census(Pattern([(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)], "/2/3")) == {"xq1_03_3": 1}


def test_what_never_settles_has_no_census():
    with pytest.raises(LifeError, match="never settles"):
        census(lifelab.parse(OBJECTS["Gosper glider gun"]["rle"]))
    with pytest.raises(LimitError, match="1,000,000 cells"):
        census(lifelab.parse("1000001o!"))


def run_by_golly(pattern, generations, folder):
    """bgolly forgets the position when it writes RLE, so a block far away marks it."""
    mark = picture("OO OO").translate(-9000, -8000)
    (folder / "in.rle").write_text((pattern | mark).to_text("rle"))
    bgolly("-m", generations, "-o", folder / "out.rle", folder / "in.rle")
    return set(lifelab.load(folder / "out.rle").cells()) - {(0, 0), (0, 1), (1, 0), (1, 1)}


def islands(cells):
    cells = set(cells)
    while cells:
        island = [cells.pop()]
        for x, y in island:
            near = {(x + i, y + j) for i, j in product((-1, 0, 1), repeat=2)} & cells
            cells -= near
            island += near
        yield island


def holds_only_its_ash(soup, generation, folder):
    """Golly's view, in which ash has a period that divides 120 and ships fly at c/4 or c/2."""
    now, late, later = (run_by_golly(soup, generation + n, folder) for n in (0, 2400, 2520))
    wound_back = late & later
    for dx, dy in [*product((-30, 30), repeat=2), (60, 0), (-60, 0), (0, 60), (0, -60)]:
        for ship in islands(late - later):
            if all((x + dx, y + dy) in later for x, y in ship):
                wound_back |= {(x - 20 * dx, y - 20 * dy) for x, y in ship}
    return now == wound_back


@pytest.mark.parametrize("seed", range(8))
def test_soups_settle_when_and_as_golly_says(seed, tmp_path):
    chance = random.Random(seed)
    soup = Pattern(place for place in product(range(16), repeat=2) if chance.random() < 0.5)
    lifespan, counted = identify(soup).lifespan, census(soup)
    assert holds_only_its_ash(soup, lifespan, tmp_path)
    assert not holds_only_its_ash(soup, lifespan - 1, tmp_path)

    def shape(cells):
        left, top = min(x for x, _ in cells), min(y for _, y in cells)
        return frozenset((x - left, y - top) for x, y in cells)

    shapes = Counter(map(shape, islands(run_by_golly(soup, lifespan + 2400, tmp_path))))
    for name in "block", "blinker", "beehive", "loaf", "boat", "tub", "glider":
        example = lifelab.parse(OBJECTS[name]["rle"])
        forms = [example.advance(age).rotate(turns) for age, turns in product(range(4), repeat=2)]
        expected = sum(shapes[form] for form in {shape(list(form.cells())) for form in forms})
        assert counted[OBJECTS[name]["apgcode"]] == expected, name
