"""Input goes where the user means it to."""

import re

import pytest
from playwright.sync_api import expect

from page.driving import GLIDER, centre, command, drag, enter, expect_board, paste, point, press

TORUS = f"{GLIDER}&rule=B3/S23:T50,30"


def retype(page, selector, text):
    page.click(selector)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def test_what_is_typed_in_each_field_counts_before_the_next_click(open_page):
    page, tried = open_page("rule=345/2/4:T20,20", permissions=["clipboard-write"]), set()

    def type_in(selector, text):
        tried.add(selector)
        retype(page, selector, text)

    def close_sheet():
        page.mouse.click(*point(page, 9, 9))
        expect(page.locator(".sheet:popover-open")).to_have_count(0)

    type_in("#pen", "3")
    drag(page, (0, 0), (2, 0))
    expect_board(page, population=3)
    command(page, "step")
    expect_board(page, generation=1, population=0)  # State 3 is the last, and gives no births.

    type_in("#generation", "10")
    command(page, "step")
    expect_board(page, generation=11)

    type_in("#rule", "B3/S012345678:T20,20")
    page.mouse.click(*point(page, 5, 5))
    command(page, "step")
    expect_board(page, generation=12, population=1)

    page.click("#size")
    for selector, text in ("#board-width", "30"), ("#board-height", "22"), ("#board-shift", "2"):
        type_in(selector, text)
    close_sheet()
    expect(page.locator("#rule")).to_have_value("B3/S012345678:T30+2,22")

    for selector, text in ("#seed", "7"), ("#density", "100"):
        page.click("[popovertarget=soup]")
        type_in(selector, text)
        close_sheet()
    command(page, "random")
    expect(page.locator("#message")).to_contain_text("density 100%, seed 7")

    page.click("#tools [popovertarget=build]")
    type_in("#place", "99, 0")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.locator("#place-error")).to_contain_text("outside the board")
    press(page, "Escape")

    page.click("[popovertarget=files]")
    type_in("#save-name", "Mine")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#name")).to_have_text("Mine")
    for text, population in ("3o!", 3), ("4o!", 4):
        page.click("#pasted")
        page.keyboard.type(text)
        page.get_by_role("button", name="Open the text").click()
        expect_board(page, population=population)
        page.click("[popovertarget=files]")
    press(page, "Escape")

    command(page, "share")
    type_in("#export-length", "1e6")
    type_in("#export-step", "2")
    page.click("#export-gif")
    expect(page.locator("#export-error")).to_contain_text("500,000 frames")
    page.click("#export-more summary")
    type_in("#export-count", "3")
    type_in("#export-apart", "7")
    with page.expect_download() as strip:
        page.click("#export-strip")
    assert re.findall(r">(\d+)</text>", strip.value.path().read_text()) == ["0", "7", "14"]
    press(page, "Escape")

    command(page, "library")
    type_in("#library-search", "pulsar")
    expect(page.locator(".library-name").first).to_have_text("Pulsar")
    page.click(".library-open")
    expect_board(page, population=48)

    fields = page.locator(
        "textarea, input:not([readonly], [type=range], [type=checkbox], [type=radio], [type=file])"
    )
    assert set(fields.evaluate_all("(all) => all.map(({ id }) => `#${id}`)")) == tried | {"#pasted"}


def test_a_misspelt_rule_stays_with_its_error_through_a_click(open_page):
    page = open_page(GLIDER)
    for typed in "HighLfie", "HihgLife":
        retype(page, "#rule", typed)
        command(page, "play")
        expect(page.locator("#rule-error")).to_contain_text(f"'{typed}': did you mean HighLife?")
        expect(page.locator("#rule")).to_have_value(typed)
    page.click("#rule")
    press(page, "Escape")
    expect(page.locator("#rule")).to_have_value("B3/S23")
    expect(page.locator("#rule-error")).to_be_hidden()


@pytest.mark.parametrize("touch", [False, True])
def test_a_press_that_closes_a_sheet_does_nothing_else(open_page, touch):
    page = open_page(GLIDER, **({"touch": True, "viewport": (820, 1100)} if touch else {}))
    hit = page.touchscreen.tap if touch else page.mouse.click
    for opener in "[data-command=share]", "[popovertarget=settings]":
        for place in point(page, -12, 12), centre(page, "[data-command=clear]"):
            hit(*centre(page, opener))
            expect(page.locator(".sheet:popover-open")).to_have_count(1)
            hit(*place)
            expect(page.locator(".sheet:popover-open")).to_have_count(0)
    hit(*centre(page, "[data-command=step]"))
    expect_board(page, generation=1, population=5)
    hit(*centre(page, "[data-command=undo]"))
    expect(page.locator("[data-command=undo]")).to_have_attribute("aria-disabled", "true")


def test_a_control_that_was_used_with_the_pointer_gives_the_keys_back(open_page):
    page = open_page(f"{GLIDER}&tab=library", permissions=["clipboard-read", "clipboard-write"])
    page.click("#preset")
    press(page, "ArrowDown", "Enter")
    expect(page.locator("#rule")).to_have_value("B36/S23")
    press(page, "Space")
    expect_board(page, generation=1)
    press(page, "r")
    expect_board(page, generation=0)
    press(page, *["ControlOrMeta+z"] * 3)
    expect(page.locator("#rule")).to_have_value("B3/S23")

    page.click("#preset")
    press(page, "ArrowUp", "Escape")
    page.evaluate("navigator.clipboard.writeText('7o!')")
    press(page, "ControlOrMeta+v")
    expect_board(page, population=7)

    page.click("#edges")
    press(page, "Escape", "Space")  # The menu closes with no choice made.
    expect_board(page, generation=1)

    for control in ".library-open", "#tab-analyse", "#analyse-identify", "#speed":
        page.click(control)
        press(page, "r")
        expect_board(page, generation=0)
        press(page, "Space")
        expect_board(page, generation=1)

    press(page, "g")
    expect(page.locator("#generation")).to_be_focused()
    page.keyboard.type("10\n")
    expect(page.locator("#grid")).to_have_attribute("aria-busy", "false")
    press(page, "Escape", "Space")
    expect_board(page, generation=11)


def test_a_menu_that_is_used_by_keyboard_keeps_the_keys_and_the_board_its_size(open_page):
    page = open_page(TORUS)
    page.focus("#edges")
    for key, edges in ("ArrowDown", "tube"), ("ArrowUp", "torus"):
        press(page, *[key] * 5)
        expect(page.locator("#edges")).to_have_value(edges)
    expect(page.locator("#rule")).to_have_value("B3/S23:T50,30")


def test_a_width_that_is_abandoned_does_not_come_back(open_page):
    page = open_page(f"{GLIDER}&rule=B3/S23:T20,20")
    page.click("#size")
    retype(page, "#board-width", "77")
    press(page, "Escape")
    expect(page.locator("#board")).to_be_hidden()
    expect(page.locator("#rule")).to_have_value("B3/S23:T20,20")
    enter(page, "#rule", "B3/S23:T50,30")
    page.click("#size")
    expect(page.locator("#board-width")).to_have_value("50")
    expect(page.locator("#board-height")).to_have_value("30")


def test_the_enter_that_ends_a_conversion_commits_nothing(open_page):
    page = open_page(GLIDER)
    retype(page, "#generation", "5")
    page.dispatch_event("#generation", "keydown", {"key": "Enter", "keyCode": 229})
    page.keyboard.type("0\n")
    expect_board(page, generation=50)
    command(page, "undo")
    expect_board(page, generation=0)


def test_a_double_click_on_save_a_gif_makes_one(open_page):
    page, downloads = open_page(GLIDER), []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    command(page, "share")
    with page.expect_download():
        page.dblclick("#export-gif", delay=80)
    expect(page.locator("#export-recording")).to_be_hidden()
    assert downloads == ["pattern.gif"]


def test_a_copy_is_begun_by_the_press_itself_and_its_link_can_be_pasted(open_page):
    during = """const { write } = Clipboard.prototype;
        Clipboard.prototype.write = function (items) {
            window.wroteDuring = event?.type;
            return write.call(this, items);
        };"""
    options = {"permissions": ["clipboard-read", "clipboard-write"]}
    page = open_page(GLIDER, before=lambda page: page.add_init_script(during), **options)
    command(page, "step", "share")
    expect(page.locator("#message")).to_have_text("The link is copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    assert (link, page.evaluate("wroteDuring")) == (page.url, "click")
    press(page, "Escape")
    command(page, "clear")
    press(page, "ControlOrMeta+c")
    expect(page.locator("#message")).to_contain_text("no live cells")
    assert page.evaluate("navigator.clipboard.readText()") == link
    paste(page, link)
    expect_board(page, generation=1, population=5)


@pytest.mark.parametrize("fragment", ["", "pattern=gosper-glider-gun"])
def test_at_1280_pixels_the_name_is_whole(open_page, fragment):
    page = open_page(fragment, viewport=(1280, 720))
    if fragment:
        page.select_option("#edges", "torus")
        expect(page.locator("#size")).to_be_visible()
    expect(page.locator("#name")).to_have_text(re.compile("glider gun"))
    assert page.eval_on_selector("#name", "(name) => name.scrollWidth === name.clientWidth")
