import re

import pytest

from lifelab import formats, library
from lifelab.quadtree import Quadtree
from lifelab.render.thumbnails import thumbnail


@pytest.fixture
def tab(new_tab):
    return new_tab("rle=2o$2o!&tab=library")


def ask(tab, event, **data):
    tab.send("panel", panel="library", event=event, data=data)
    return tab.editor.panel("library").view()


def listed(view):
    return [id for section in view["sections"] for id in section["ids"]]


def covered(path):
    return {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", path)}


def test_a_thumbnail_is_the_cells_in_the_middle_of_a_square():
    tree = formats.read("x = 9, y = 2, rule = /2/3\n2A5.AB$.2B!").tree.translate(-(2**70), 60)
    picture = thumbnail(tree)
    assert covered(picture["live"]) == {(0, 0), (1, 0), (7, 0)}
    assert covered(picture["dying"]) == {(8, 0), (1, 1), (2, 1)}
    assert picture["frame"] == "0.0 -3.5 9 9"
    assert thumbnail(Quadtree())["live"] == ""


def test_every_thumbnail_is_drawn_in_the_background_and_those_in_sight_first(tab):
    in_sight = listed(ask(tab, "search", value=""))
    assert not tab.editor.jobs.foreground
    tab.editor.finish()
    drawn = [each["data"] for each in tab.editor.update()["effects"] if each["type"] == "panel"]
    assert [each["id"] for each in drawn[: len(in_sight)]] == in_sight
    assert {each["id"]: covered(each["picture"]["live"]) for each in drawn} == {
        entry.id: {(x, y) for x, y, state in entry.pattern().tree.cells() if state == 1}
        for entry in library.entries()
    }


def test_the_list_narrows_by_group_and_by_words(tab):
    sections = ask(tab, "search", value=" ")["sections"]
    assert [section["group"] for section in sections] == list(library.GROUPS)
    assert listed(ask(tab, "group", value="guns")) == [gun.id for gun in library.in_group("guns")]
    view = ask(tab, "search", value="simkin")
    assert (listed(view), view["#library-count"]["text"]) == (["simkin-glider-gun"], "1 pattern")
    view = ask(tab, "search", value="acorn")
    assert listed(view) == [] and "in another" in view["#library-count"]["text"]
    assert listed(ask(tab, "group", value=""))[0] == "acorn"


def test_opening_brings_the_patterns_rule_and_can_be_undone(tab):
    before = tab.state
    ask(tab, "open", id="highlife-bomber")
    assert tab.state == (library.find("highlife-bomber").pattern().tree, "B36/S23", 0)
    tab.do("undo")
    assert tab.state == before


def test_a_stamp_adds_to_the_board(tab, cells_of):
    ask(tab, "stamp", id="glider")
    tab.click(6, 5)
    assert tab.cells == cells_of("2o$2o!") | cells_of("bo$2bo$3o!", 5, 4)


def test_a_stamp_from_another_rule_gets_a_warning_or_if_it_cannot_fit_a_refusal(tab):
    ask(tab, "stamp", id="brians-brain-ship")
    assert "needs the states of Brian's Brain" in tab.message
    assert tab.editor.hand.piece is None
    ask(tab, "stamp", id="highlife-replicator")
    assert tab.message == "Replicator is made for HighLife, not for this rule."
    assert tab.editor.hand.piece is not None


def test_a_stamp_on_a_bounded_board_of_its_own_rule_gets_no_warning(tab):
    tab.type("rule", "B3/S23:T40,40")
    ask(tab, "stamp", id="glider")
    assert "made for" not in tab.message
