"""The opening hint, the way to each tab, and the room that is left for the grid and the name."""

import pytest
from playwright.sync_api import expect

from lifelab.editor.panels.manager import TABS
from page.driving import expect_board

SIDEWAYS = (667, 375), (844, 390)
GRID_SHARE = "grid.clientWidth * grid.clientHeight / innerWidth / innerHeight"
IS_CUT = "(e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def test_the_hint_jumps_a_billion_generations_and_opens_its_showpieces(open_page):
    page = open_page()
    links = page.locator("#hint a").evaluate_all("(all) => all.map((link) => link.hash)")
    page.get_by_role("link", name="a virus").press("Enter")
    expect(page.locator("#name")).to_have_text("Virus")
    expect(page.locator("[data-command=play]")).to_have_attribute("data-action", "pause")
    assert links == ["#pattern=four-breeders", "#pattern=virus", "#pattern=spirals"]

    page = open_page()
    view = page.get_attribute("#grid", "data-view")
    page.get_by_role("button", name="Jump a billion generations").click()
    expect_board(page, generation=10**9, population=166_666_713)
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#grid")).to_have_attribute("data-view", view)


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_every_tab_has_a_way_in_and_the_name_is_whole_at_every_size(open_page, locale):
    page = open_page("pattern=gosper-glider-gun", touch=True, locale=locale)
    page.select_option("#edges", "torus")
    expect(page.locator("#size")).to_be_visible()
    for size in (1440, 900), (1280, 720), (1024, 768), (390, 844), *SIDEWAYS:
        resize(page, size)
        assert not page.locator("#name").evaluate(IS_CUT), size
        for name in (*TABS, "share", "help", "play", "draw", "clear"):
            expect(page.locator(f"[data-command={name}]")).to_be_in_viewport(ratio=0.99)


def test_the_narrowest_phone_keeps_its_tabs_in_sight_whatever_the_font(open_page):
    page = open_page(viewport=(320, 640), touch=True)
    page.evaluate("document.querySelector('#bottom').style.letterSpacing = '0.5em'")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for name in TABS:
        expect(page.locator(f"[data-command={name}]")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", SIDEWAYS)
def test_a_phone_on_its_side_keeps_most_of_its_screen_for_the_grid(open_page, axe, size):
    page = open_page(viewport=size, touch=True)
    assert page.evaluate(GRID_SHARE) > 0.6 and axe(page) == []
    page.tap("[data-command=analyse]")
    page.tap("#analyse-identify")
    for part in "identify", "kind", "facts":
        expect(page.locator(f"#analyse-{part}")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(GRID_SHARE) > 0.5 and axe(page) == []
