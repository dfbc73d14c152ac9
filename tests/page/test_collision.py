"""Two gliders from the library are set on each other, run, scrubbed back and shared."""

import re

from playwright.sync_api import expect

from lifelab import Pattern, library
from lifelab.formats import link
from page.driving import command, expect_board, point, press

STAMP = "#panel-library [data-event='library.stamp'][data-id=glider]"
PAST_THE_CRASH = re.compile(r"^([5-9]\d|\d{3,})$")


def expect_hand(page, state):
    expect(page.locator("html")).to_have_attribute("data-hand", state)


def check_link(page, open_page, first, second):
    """The gliders' middles were put on those cells, and the second was turned twice."""
    expect(page.locator("#link")).to_have_value(re.compile("#v1="))
    fragment = page.url.partition("#")[2]
    shared = Pattern.from_document(link.decode(fragment).document)

    def placed(glider, x, y):
        return glider.translate(x - 1 - glider.bounds.x, y - 1 - glider.bounds.y)

    glider = library.find("glider").pattern()
    start = placed(glider, *first) | placed(glider.rotate(2), *second)
    assert start.advance(50).population != 10, "the gliders miss each other"
    assert 0 < shared.generation < 50 and shared == start.advance(shared.generation)
    expect_board(open_page(fragment), generation=shared.generation, population=shared.population)


def test_by_mouse(open_page):
    page = open_page()
    command(page, "clear", "library")
    for cell, turns in ((12, -1), 0), ((20, 8), 2):
        page.locator(STAMP).first.click()
        expect_hand(page, "carrying")
        command(page, *["rotate-right"] * turns)
        page.mouse.click(*point(page, *cell))
        expect_hand(page, "selected")
    command(page, "play")
    expect(page.locator("#generation")).to_have_attribute("data-value", PAST_THE_CRASH)
    command(page, "play")
    page.click("#timeline", position={"x": 60, "y": 18})
    expect(page.locator("#generation")).not_to_have_attribute("data-value", PAST_THE_CRASH)
    command(page, "share")
    check_link(page, open_page, (12, -1), (20, 8))


def test_by_keyboard_alone(open_page):
    page = open_page()

    def tab_to(selector, key="Tab"):
        for _ in range(60):
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            press(page, key)
        raise AssertionError(f"{key} does not reach {selector}")

    tab_to("[data-command=clear]")
    press(page, "Enter", "l")
    page.wait_for_selector("#panel-library[data-ready]")
    tab_to("#library-search")
    page.keyboard.type("xq4_153")
    expect(page.locator(".library-name")).to_have_text(["Glider"])
    for moves in [], [">", ">", *["ArrowRight"] * 8, *["ArrowDown"] * 9]:
        tab_to(STAMP)
        press(page, "Enter")
        expect(page.locator("#grid")).to_be_focused()
        press(page, *moves, "Enter")
        expect_hand(page, "selected")
    press(page, "Enter")
    expect(page.locator("#generation")).to_have_attribute("data-value", PAST_THE_CRASH)
    press(page, "Enter")
    tab_to("#timeline")
    press(page, "Home")
    expect_board(page, generation=0, population=10)
    press(page, "ArrowRight")
    expect_board(page, generation=1)
    tab_to("[data-command=share]", "Shift+Tab")
    press(page, "Enter")
    check_link(page, open_page, (18, 4), (26, 13))
