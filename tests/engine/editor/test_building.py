"""Re-timing, paste modes, picking an object, the measures, and the tray of clips."""

import json

import pytest

from lifelab import Pattern, library, limits, parse
from lifelab.editor.page import notices
from lifelab.quadtree import Box
from pictures import picture

GLIDER = parse("bo$2bo$3o!")
BLOCK = parse("2o$2o!")
SOUP = Pattern.random(16, 12, seed=1).translate(-8, -6)
FAMILIES = [
    *("B3/S23", "B3/S23:T16,12", "B3/S23:K16*,12", "B3/S23:P0,12", "345/2/4", "LifeHistory"),
    *("B2/S34H", "R2,C0,S5-9,B6-7", "WireWorld", "B0123478/S01234678", "B03/S23:T16,12"),
]


@pytest.fixture
def showing(new_tab):
    def showing(pattern):
        tab = new_tab()
        tab.workspace.start(pattern, "opened")
        tab.do("zoom-out")
        return tab

    return showing


def measures(tab):
    ids = "selection-size", "selection-corner", "selection-population", "offset"
    return " | ".join(filter(None, map(tab.text, ids))).replace("\N{MULTIPLICATION SIGN}", "x")


def check_one_step(tab, before):
    """The last edit outlives a reload, with its selection, and one Undo takes it back."""
    after = tab.state, tab.parts.selection.box
    assert (tab.reload().state, tab.parts.selection.box) == after
    tab.do("undo")
    assert tab.state == before != after[0]


# Re-timing


@pytest.mark.parametrize("rule", FAMILIES)
@pytest.mark.parametrize("key", ["Mod+Space", "Shift+Space"])
def test_one_side_of_the_box_runs_alone_and_the_other_stays(showing, rule, key):
    tab, box = showing(SOUP.with_rule(rule)), Box(-8, -3, 9, 7)
    before, tree = tab.state, tab.pattern.tree
    tab.select((-8, -3), (0, 3))
    tab.press(key)
    inside, outside = (Pattern(part, rule) for part in (tree.crop(box), tree.erase(box)))
    inside, outside = (inside.advance(), outside) if "Mod" in key else (inside, outside.advance())
    assert tab.pattern.tree == outside.tree.erase(box).union(inside.tree.crop(box))
    assert (tab.generation, tab.parts.selection.box) == (0, box)
    check_one_step(tab, before)


def test_a_drawn_box_cuts_off_what_is_born_outside_and_says_so(glider):
    glider.select((-1, -1), (2, 2))
    glider.do("advance-selection")
    assert glider.pattern == GLIDER.advance().crop(-1, -1, 4, 4)
    assert glider.message == "Cells born outside the selection were left out: 1."


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T12,12", "LifeHistory"])
def test_a_box_that_fits_goes_along_with_its_cells(showing, rule):
    glider, block = GLIDER.with_rule(rule), BLOCK.translate(-5, 1)
    tab = showing(glider | block)
    tab.select((-1, -1), (4, 4))
    tab.press("Shift+S", *["Mod+Space"] * 20)
    assert tab.pattern == glider.advance(20) | block
    assert tab.parts.selection.box == glider.advance(20).bounds


def test_where_space_flashes_a_step_is_two_generations(showing):
    soup = SOUP.with_rule("B03/S23")
    tab = showing(soup)
    tab.go_to(1)
    tab.press("Mod+A", "Mod+Space")
    assert (tab.pattern, tab.generation) == (soup.advance(3), 1)
    assert "2 generations" in tab.message


def test_carried_cells_step_without_touching_the_board(glider):
    before = glider.state
    glider.send("paste", text="3o!", onto=True)
    glider.hover(8, 8)
    glider.do("advance-selection")
    assert (glider.state, glider.parts.selection.floating.box) == (before, Box(8, 7, 1, 3))
    glider.do("rewind-selection", "rewind-selection")
    glider.press("Enter")
    assert glider.cells == set(GLIDER) | {(8, 7), (8, 8), (8, 9)}
    check_one_step(glider, before)


@pytest.mark.parametrize(
    "pattern",
    [
        GLIDER,
        GLIDER.with_rule("B3/S23:T20,20"),
        GLIDER | GLIDER.rotate(2).translate(9, 8),  # which are about to collide
        parse("2bo4bo$2ob4ob2o$2bo4bo!"),
        parse("x = 2, y = 2, rule = /2/3\n2A$2B!"),
        parse("x = 2, y = 1, rule = B2/S34H\n2o!"),
        parse("x = 3, y = 3, rule = B0123478/S01234678\nbo$2bo$3o!"),
        parse("x = 3, y = 3, rule = WireWorld\n.AB.$C2.C$.2C!"),
        parse("x = 3, y = 3, rule = R1,C0,S2-3,B3\nbo$2bo$3o!"),
    ],
    ids=lambda pattern: f"{pattern.rule} {pattern.population}",
)
def test_periodic_cells_step_back(showing, pattern):
    tab = showing(pattern.advance(7).replace(generation=0))
    tab.press("Mod+A", *["Shift+A"] * 6)
    before = tab.state
    tab.do("rewind-selection")
    assert (tab.pattern, tab.generation) == (pattern, 0)
    check_one_step(tab, before)


def test_stepping_back_leaves_the_markings_where_they_are(showing):
    marks = Pattern([(0, 0, 4), (-3, -3, 2), (6, 0, 6)], "LifeHistory")
    tab = showing(marks | GLIDER.advance(4).replace(generation=0).translate(0, 1))
    tab.press("Mod+A", *["Shift+A"] * 4)
    assert tab.pattern == marks | GLIDER.translate(0, 1)


def test_a_long_search_for_the_period_lets_the_cells_be_carried_meanwhile(glider, monkeypatch):
    monkeypatch.setattr(notices, "_AT_ONCE", -1)
    glider.press("Mod+A", "M")
    glider.send("key", name="Shift+A", finish=False)
    assert "Looking for the period" in glider.message
    glider.press("ArrowRight")
    glider.press("Enter")
    assert glider.pattern.advance() == GLIDER.translate(1, 0)


@pytest.mark.parametrize(
    ("link", "keys", "why"),
    [
        ("rle=3o!", ["Mod+Space"], "select some cells first"),
        ("rle=3o!", ["Shift+Space"], "select some cells first"),
        ("rle=3o!", ["Mod+A", "Shift+Space"], "no live cells outside"),
        ("rle=3o!", ["Mod+A", "M", "Shift+Space"], "put the cells down first"),
        ("rle=3o!", ["Shift+ArrowUp", "Shift+ArrowDown", "Delete", "A"], "no live cells in the"),
        ("rle=2o!", ["Mod+A", "M", "A"], "die out"),
        ("rle=b2o$2o$bo!", ["Mod+A", "Shift+A"], "do not repeat"),
        ("rle=3o!&rule=B03/S23:T9,9", ["Mod+A", "M", "A"], "cannot run alone"),
        ("rle=3o!&rule=B3/S23:P9,1", ["Mod+A", "Shift+A"], "outside the board"),
    ],
)
def test_what_cannot_be_stepped_says_why(new_tab, link, keys, why):
    tab = new_tab(link)
    tab.press(*keys[:-1])
    before = tab.state
    tab.press(keys[-1])
    assert why in tab.message and tab.state == before


# Paste modes


@pytest.mark.parametrize(
    ("presses", "label", "result"),
    [(0, "OR", "OOOO"), (1, "XOR", ".OOO"), (2, "Copy", "O.OO"), (3, "OR", "OOOO")],
)
def test_paste_modes(new_tab, presses, label, result):
    tab = new_tab("rle=2obo!")
    before = tab.state
    tab.send("paste", text="obo!", onto=True)
    tab.press(*["Shift+M"] * presses)
    tab.click(1, 0)
    assert (tab.pattern, tab.elements["[data-command=paste-mode]"]["text"]) == (
        picture(result),
        label,
    )
    check_one_step(tab, before)


def test_xor_goes_by_the_bits_of_two_states(showing):
    tab = showing(picture("O23.4", "/2/5"))
    tab.send("paste", text=picture("22O3O", "/2/5").to_text(), onto=True)
    tab.do("paste-mode")
    tab.click(2, 0)
    assert tab.pattern == picture("3.234", "/2/5")


def test_cells_that_were_put_down_as_xor_give_back_what_they_erased(glider):
    glider.send("paste", text=GLIDER.to_text(), onto=True)
    glider.do("paste-mode")
    glider.hover(1, 1)
    tones = [mark.tone for mark in glider.parts.selection.marks() if mark.shape == "solid"]
    assert tones == ["dead"] * 5
    glider.click(1, 1)
    assert glider.population == 0
    glider.do("select")
    glider.drag((1, 1), (7, 1))
    assert glider.pattern == GLIDER | GLIDER.translate(6, 0)


# Picking an object


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize("tool", ["draw", "select", "pan"])
@pytest.mark.parametrize("cell", [(1, 0), (1, 1)])
def test_a_double_click_selects_an_object_and_leaves_no_trace(showing, tool, cell, touch):
    tab = showing((GLIDER | BLOCK.translate(6, 0)).with_rule("LifeHistory"))
    tab.do("next-state", tool)
    before, steps = tab.state, len(tab.workspace.history.past)
    tab.double_click(*cell, touch=touch)
    tab.idle()
    for _ in "before", "after a reload":
        history = tab.workspace.history
        assert (tab.state, tab.parts.selection.box) == (before, Box(0, 0, 3, 3))
        assert (len(history.past), history.future, history.undone) == (steps, [], [])
        tab.reload()


def test_a_double_click_does_not_run_the_pattern_again_from_its_start(glider, monkeypatch):
    glider.go_to(8)
    before = glider.state
    monkeypatch.setattr(glider.workspace.simulation, "advance", lambda *_: 0)
    glider.double_click(3, 2)
    assert (glider.state, glider.parts.selection.box) == (before, Box(2, 2, 3, 3))


def test_quick_clicks_in_empty_space_or_on_two_cells_are_drawing(glider):
    glider.double_click(3, 1)
    glider.draw([(1, 0), (2, 0)])
    glider.send("double_click")
    assert (glider.cells, glider.parts.selection.box) == (set(GLIDER) ^ {(1, 0), (2, 0)}, None)


def test_an_object_is_whole_in_every_phase(showing):
    oscillator = library.find("pentadecathlon").pattern()
    tab = showing(oscillator | BLOCK.translate(0, 20))
    tab.do("select")
    for generation in range(15):
        tab.go_to(generation)
        tab.double_click(*next(tab.pattern.cells()))
        assert tab.parts.selection.box == oscillator.advance(generation).bounds


def test_an_object_is_moved_without_others_that_lie_in_its_box(showing):
    hook, block = parse("9o$o$o$o$o$o$o$o$o!"), BLOCK.translate(6, 6)
    tab = showing(hook | block)
    tab.hover(0, 0)
    tab.press("O", "M", "ArrowLeft", "Enter")
    assert tab.pattern == hook.translate(-1, 0) | block


def test_a_vast_object_is_refused_and_a_small_one_in_a_vast_pattern_is_not(showing):
    tab = showing(GLIDER | Pattern.random(400, 400, seed=1).translate(40, 0))
    tab.send("place", text="1, 0")
    tab.do(*["zoom-in"] * 4, "select-object")
    assert tab.parts.selection.box == GLIDER.bounds
    tab.send("place", text="200, 200")
    tab.double_click(200, 200)
    assert f"{limits.OBJECT_CELLS:,}" in tab.message and not tab.workspace.history.past


# Measures, and going to a cell


def test_the_measures_follow_the_selection_a_drag_and_a_run(glider):
    assert not glider.shows("measures")
    glider.select((-2, -1), (2, 2))
    assert measures(glider) == "5 x 4 | at -2, -1 | population 5"
    glider.send("pointer_down", id=1, point=glider.point(1, 1), button=0, touch=False)
    glider.hover(4, -1)
    assert measures(glider) == "5 x 4 | at 1, -3 | population 5 | dx 3, dy -2"
    glider.send("pointer_up", id=1, cancelled=False)
    glider.go_to(1)
    assert measures(glider) == "5 x 4 | at 1, -3 | population 4"


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *[(text, (100, -20)) for text in ("100,-20", " 100 -20", "(100, -20)", "x=100 y=-20")],
        ("x: 100, y: \N{MINUS SIGN}20", (100, -20)),
        ("\uff11\uff10\uff10、-20", (100, -20)),
        ("100,200", (100, 200)),
        ("1,000, 2,000", (1000, 2000)),
        ("1,000 2,000", (1000, 2000)),
        ("-2^100 , 1e6", (-(2**100), 10**6)),
    ],
)
def test_going_to_a_cell_puts_it_in_the_middle_under_the_cursor(glider, text, cell):
    glider.press("Shift+F", "Shift+G")
    glider.send("place", text=text)
    glider.press("T")
    assert (glider.view.central_cell, glider.view.zoom) == (cell, 32)
    assert glider.cells == set(GLIDER) | {cell}


@pytest.mark.parametrize("text", ["", "7", "1,2,3", "1.5, 2", "here", "9, 0"])
def test_what_is_no_cell_of_the_board_stays_in_its_field_with_the_reason(new_tab, text):
    tab = new_tab("rule=B3/S23:T10,10")
    tab.press("Shift+G")
    tab.send("place", text=text)
    assert "cell" in tab.text("place-error") and tab.elements["#place"]["value"] == text


def test_going_to_a_cell_takes_carried_cells_there_by_their_corner(glider):
    glider.press("Mod+A", "M", "Shift+G")
    glider.send("place", text="500, 40")
    glider.press("Enter")
    assert glider.pattern == GLIDER.translate(500, 40)


# Clips


def copy(tab, text):
    tab.open(text)
    tab.press("Mod+C")


def carried(tab, place):
    tab.send("paste_clip", id=tab.clips()[place])
    return tab.parts.selection.floating.tree.population


def test_clips_are_shared_by_tabs_and_outlive_a_reload(new_tab):
    first, second = new_tab(), new_tab()
    copy(first, "3o!")
    copy(second, "4o!")
    first.send("paste", text="5o!", onto=True)
    copy(second, "3o!")
    assert first.reload().clips() == second.clips()
    assert [carried(first, -1) for _ in range(3)] == [4, 5, 3]


def test_the_oldest_clips_make_way_and_all_can_be_forgotten(blank, browser):
    for length in range(1, limits.CLIPS + 3):
        copy(blank, f"{length}o!")
    assert len([key for key in browser.records if key.startswith("clip/")]) == 2 * limits.CLIPS
    assert carried(blank, -1) == 3
    gone = blank.clips()[0]
    blank.send("clear_clips")
    blank.send("paste_clip", id=gone)
    assert blank.message == "that clip is no longer kept"
    assert not [key for key in browser.records if key.startswith("clip/")]


def test_clips_work_while_storage_refuses_them(blank, browser):
    browser.is_full = True
    copy(blank, "3o!")
    assert carried(blank, 0) == 3


def test_a_stored_clip_opens_beside_damaged_ones_and_those_of_other_versions(blank, browser):
    entry = {"time": 1, "id": "a", "width": 3, "height": 1, "population": 3, "thumbnail": {}}
    others = {"clip/1/entry/b/": "{", "clip/1/entry/c/": "[]", "clip/2/entry/d/": "{}"}
    browser.records |= {"clip/1/entry/a/": json.dumps(entry), "clip/1/text/a/": "3o!", **others}
    assert (blank.clips(), carried(blank, 0)) == (["a"], 3)


def test_a_clip_of_another_rule_says_so(blank):
    copy(blank, "x = 3, y = 1, rule = B36/S23\n3o!")
    blank.open("o!")
    assert carried(blank, 0) == 3 and "HighLife" in blank.message


def test_a_script_has_the_selection(glider):
    printed = []
    for _ in "with none", "with one":
        glider.send("tab", name="python")
        glider.send("python.run", source="selection and sorted(selection)")
        glider.run_worker("script")
        printed.append(glider.text("python-printed"))
        glider.select((0, 0), (2, 1))
    assert printed == ["", "[(1, 0), (2, 1)]\n"]
