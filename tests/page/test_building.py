"""Building in a browser: the double click and tap, the keys with Space, the bar and its sheet."""

import pytest
from playwright.sync_api import expect

from lifelab import Pattern, census, parse
from lifelab.formats import link
from page.driving import GLIDER, command, enter, expect_board, point, press, reload
from page.test_access import LOOKS, SMALL_TARGETS, set_language

PHONE = {"viewport": (390, 844), "touch": True}
# As they stand, these two destroy each other. With the first a generation on, they make a pond.
FIRST, SECOND = parse("bo$2bo$3o!"), parse("bo$2bo$3o!").flip("x").translate(10, 1)
POND = "xs8_6996"


def link_to(pattern):
    return "rle=" + "".join(pattern.to_text().splitlines()[-1:])


def shared(page):
    command(page, "share")
    expect(page.locator("#link")).not_to_have_value("")
    return Pattern.from_document(link.decode(page.input_value("#link").partition("#")[2]).document)


def double_tap(page, cell):
    """With the times of a real one, however slow the machine is."""
    touch, (x, y) = page.context.new_cdp_session(page), point(page, *cell)
    began = page.evaluate("Date.now() / 1000")
    for step, type in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] if type == "touchStart" else []
        event = {"type": type, "touchPoints": points, "timestamp": began + step * 0.06}
        touch.send("Input.dispatchTouchEvent", event)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_two_actions_retime_a_glider_into_a_synthesis(open_page, by):
    assert (FIRST | SECOND).advance(100).population == 0
    page = open_page(link_to(FIRST | SECOND), **(PHONE if by == "touch" else {}))
    if by == "mouse":
        page.mouse.dblclick(*point(page, 1, 0))
        press(page, "Control+Space")
    else:
        double_tap(page, (1, 0))
        page.tap("[data-command=advance-selection]")
    expect(page.locator("#measures")).to_have_text("3 \u00d7 3 at 0, 1 population 5")
    expect_board(page, generation=0, population=10)
    reload(page)
    built = shared(page)
    assert built == FIRST.advance() | SECOND and census(built) == {POND: 1}


def test_the_keys_and_the_sheet(open_page, axe):
    page = open_page(GLIDER, permissions=["clipboard-read", "clipboard-write"])
    page.keyboard.down("Shift")
    page.mouse.move(*point(page, 6, 0))
    page.mouse.down()
    page.mouse.move(*point(page, 9, 4))
    page.mouse.move(*point(page, 9, 0))
    expect(page.locator("#offset")).to_have_text("dx 3, dy 0")
    page.mouse.up()
    page.keyboard.up("Shift")
    expect_board(page, population=9)
    page.mouse.move(*point(page, 1, 0))
    press(page, "o", "Shift+Space", "ControlOrMeta+c")
    expect_board(page, generation=0, population=11)

    reload(page)
    press(page, "v")
    expect(page.locator("#clips button")).to_be_visible()
    assert not axe(page)
    page.click("#clips button")
    expect(page.locator("html")).to_have_attribute("data-hand", "carrying")
    press(page, "Shift+G")
    expect(page.locator("#place")).to_be_focused()
    enter(page, "#place", "1e3, -20")
    expect(page.locator("#grid")).to_be_focused()
    press(page, "Enter")
    expect(page.locator("#selection-corner")).to_have_text("at 1000, -20")
    expect_board(page, population=16)


def test_on_a_phone_the_bar_is_one_row_and_all_is_accessible(open_page, axe):
    page = open_page(GLIDER, **PHONE)
    press(page, "ControlOrMeta+a")
    page.tap("[data-command=copy]")
    bar, grid = (page.locator(each).bounding_box() for each in ("#selection", "#grid"))
    assert bar["height"] < grid["height"] / 10

    found = []
    for opener, opened in ("[data-command=move]", "[data-command=paste-mode]"), (None, "#clips li"):
        if opener:
            page.tap(opener)
        else:
            page.tap("[data-command=escape]")
            page.tap("#selection [popovertarget=build]")
        expect(page.locator(opened)).to_be_visible()
        for theme, language in LOOKS[::2]:
            page.emulate_media(color_scheme=theme)
            set_language(page, language)
            found += axe(page) + page.evaluate(SMALL_TARGETS)
    assert not found
