import re

import pytest

from lifelab import formats, library
from lifelab.quadtree import Quadtree
from lifelab.render.thumbnails import thumbnail


@pytest.fixture
def tab(new_tab):
    return new_tab("rle=2o$2o!&tab=library")


def cards(tab):
    return [card for section in tab.items("library-sections") for card in section["ul"]["items"]]


def listed(tab):
    return [card[".library-open"]["data-id"] for card in cards(tab)]


def covered(path):
    return {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", path)}


def test_a_thumbnail_is_the_cells_in_the_middle_of_a_square():
    tree = formats.read("x = 9, y = 2, rule = /2/3\n2A5.AB$.2B!").tree.translate(-(2**70), 60)
    picture = thumbnail(tree)
    assert covered(picture["live"]) == {(0, 0), (1, 0), (7, 0)}
    assert covered(picture["dying"]) == {(8, 0), (1, 1), (2, 1)}
    assert picture["frame"] == "0 -3.5 9 9"
    assert thumbnail(Quadtree())["live"] == ""


def test_every_thumbnail_is_drawn_in_the_background(tab):
    drawn = {}
    for group in library.GROUPS.keys() - {"families"}:
        tab.type("library.group", group)
        assert not tab.parts.scheduler.foreground
        tab.idle()
        pictures = (covered(card[".thumbnail .live"]["d"]) for card in cards(tab))
        drawn.update(zip(listed(tab), pictures, strict=True))
    for entry in filter(lambda entry: entry.preview, library.entries()):
        assert len(drawn.pop(entry.id)) <= 56 * 56 and len(entry.preview) < 4000
    assert drawn == {
        entry.id: {(x, y) for x, y, state in entry.pattern().tree.cells() if state == 1}
        for entry in library.entries()
        if entry.group != "families" and not entry.preview
    }


def test_a_card_shows_the_speed(tab):
    tab.type("library.search", "weekender")
    facts = [fact[""]["text"] for fact in cards(tab)[0][".library-facts"]["items"]]
    assert facts[:2] == ["Period 7", "2c/7 orthogonal"]


@pytest.mark.parametrize("by", ["card", "link"])
def test_a_showpiece_plays_at_its_own_speed_and_is_followed(tab, by):
    if by == "card":
        tab.send("library.open", id="four-breeders")
    else:
        tab.navigate("pattern=four-breeders")
    player = tab.workspace.player
    assert (player.playing, player.step, tab.parts.camera.following) == (True, 8, True)
    assert tab.view.shows(tab.pattern.bounds) and tab.message == ""


def test_the_list_narrows_by_group_and_by_words(tab):
    tab.type("library.search", " ")
    titles = [section["h3"]["text"] for section in tab.items("library-sections")]
    assert titles == list(library.GROUPS.values())
    tab.type("library.group", "guns")
    assert listed(tab) == [gun.id for gun in library.in_group("guns")]
    tab.type("library.search", "simkin")
    assert (listed(tab), tab.text("library-count")) == (["simkin-glider-gun"], "1 pattern")
    tab.type("library.search", "acorn")
    assert listed(tab) == [] and "in another" in tab.text("library-count")
    tab.type("library.group", "")
    assert listed(tab)[0] == "acorn"


def test_opening_brings_the_patterns_rule_and_can_be_undone(tab):
    before = tab.state
    tab.send("library.open", id="highlife-bomber")
    assert tab.state == (library.find("highlife-bomber").pattern().tree, "B36/S23", 0)
    tab.do("undo")
    assert tab.state == before


def test_a_stamp_adds_to_the_board(tab, cells_of):
    tab.send("library.stamp", id="glider")
    tab.click(6, 5)
    assert tab.cells == cells_of("2o$2o!") | cells_of("bo$2bo$3o!", 5, 4)


def test_a_stamp_from_another_rule_gets_a_warning_or_if_it_cannot_fit_a_refusal(tab):
    tab.send("library.stamp", id="brians-brain-ship")
    assert "needs the states of Brian's Brain" in tab.message
    assert tab.parts.selection.floating is None
    tab.send("library.stamp", id="highlife-replicator")
    assert tab.message == "Replicator is made for HighLife, not for this rule."
    assert tab.parts.selection.floating is not None


def test_a_stamp_on_a_bounded_board_of_its_own_rule_gets_no_warning(tab):
    tab.type("rule", "B3/S23:T40,40")
    tab.send("library.stamp", id="glider")
    assert "made for" not in tab.message


def test_the_advice_to_open_it_instead_ends_when_it_is_taken(tab):
    tab.send("library.stamp", id="brians-brain-ship")
    tab.send("library.open", id="brians-brain-ship")
    assert tab.message == ""
