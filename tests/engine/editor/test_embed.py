"""An embed keeps its pattern in view."""

import pytest

from lifelab.editor.canvas.action import core
from lifelab.quadtree import Box


@pytest.fixture
def embed(new_tab):
    def embed(fragment):
        tab = new_tab(f"{fragment}&embed")
        tab.send("resize", width=480, height=308, ratio=1)
        return tab

    return embed


def stepping(tab, generations, every=1):
    for _ in range(0, generations, every):
        tab.parts.timeline.step(every)
        tab.work()
        tab.idle(0)
        yield tab.pattern.tree


@pytest.mark.parametrize(
    "link",
    [
        "pattern=glider",
        "rle=o$obo$2bo$b2o$bo!&rule=B2o/S2m34H",
        "rle=2A$2B!&rule=/2/3",
        "rle=bo$2bo$3o!&rule=B3/S23:T16,16",
        "pattern=puffer-train",
    ],
)
def test_what_travels_stays_in_view_and_reset_brings_the_first_view_back(embed, link):
    tab = embed(link)
    first = tab.view.text
    for tree in stepping(tab, 240, every=3):
        assert tab.view.shows(core(tree, tree.bounds))
    tab.do("reset")
    assert tab.view.text == first


def test_a_ship_keeps_its_size(embed):
    tab = embed("pattern=glider")
    assert len({tab.view.zoom for _ in stepping(tab, 200)}) == 1


@pytest.mark.parametrize("name", ["gosper-glider-gun", "pentadecathlon"])
def test_a_gun_and_an_oscillator_keep_their_view(embed, name):
    tab = embed(f"pattern={name}")
    first = tab.view.text
    assert {tab.view.text for _ in stepping(tab, 300, every=2)} == {first}


def test_a_methuselah_gets_room_but_its_gliders_are_let_go(embed):
    tab = embed("pattern=r-pentomino")
    *_, tree = stepping(tab, 2000, every=10)
    assert tab.view.crop(tree).population == 116 - 6 * 5


def test_a_view_that_was_put_on_a_detail_stays_until_fit(embed):
    tab = embed("pattern=glider")
    tab.parts.camera.show_box(Box(500, 500, 9, 9))
    tab.parts.camera.pan(1, 0)
    chosen = tab.view.text
    assert {tab.view.text for _ in stepping(tab, 40)} == {chosen}
    tab.do("fit")
    assert all(tab.view.shows(tree.bounds) for tree in stepping(tab, 200, every=4))


def test_the_whole_page_does_not_follow_unasked(new_tab):
    tab = new_tab("pattern=glider")
    first = tab.view.text
    assert {tab.view.text for _ in stepping(tab, 200, every=4)} == {first}
