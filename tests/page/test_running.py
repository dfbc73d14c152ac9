"""The wiring from the controls to the engine and back to the canvas."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

import lifelab
from oracles import GOLLY_PATTERNS, require
from page.driving import (
    GLIDER,
    centre,
    command,
    drag,
    enter,
    expect_board,
    flick,
    paste,
    point,
    view,
)


def test_drawing_stepping_and_playing(open_page):
    page = open_page(device_scale_factor=2)
    expect(page.locator("html")).to_have_attribute("data-kernel", "wasm")
    expect_board(page, generation=0, population=36)
    command(page, "clear")
    drag(page, (3, 4), (12, 4))
    expect_board(page, population=10)

    def is_dark(x, y):
        picture = Image.open(io.BytesIO(page.screenshot(scale="css"))).convert("L")
        return picture.getpixel(point(page, x, y)) < 128

    assert [is_dark(x, 4) for x in (2, 3, 12, 13)] == [False, True, True, False]
    page.keyboard.press("Space")
    expect_board(page, generation=1, population=24)
    page.keyboard.press("Enter")
    expect(page.locator("#generation")).to_have_attribute("data-value", re.compile(r"\d\d"))
    command(page, "play", "reset")
    expect_board(page, generation=0, population=10)


def test_the_example_matrix_is_pasted_stepped_and_saved(open_page):
    page = open_page()
    paste(page, "[[1, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 1], [1, 1, 0, 1]]")
    expect(page.locator("#rule")).to_have_value("B3/S23:P4,4")
    command(page, "step")
    page.click("[popovertarget=files]")
    page.select_option("#format", "matrix")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert re.sub(r"\D", "", download.value.path().read_text()) == "1100010001001100"

    page.fill("#pasted", "x = 3, y = 2\n3o$\n2?!")
    page.get_by_role("button", name="Open the text").click()
    expect(page.locator("#files-error")).to_contain_text("line 3")
    expect_board(page, generation=1, population=6)


def test_a_file_jumps_exactly_and_escape_stops_a_long_jump(open_page):
    path = next(GOLLY_PATTERNS.rglob("Turing-Machine-3-state.rle"), None)
    require(path, "Golly's pattern collection")
    page = open_page()
    page.set_input_files("#file", path)
    expect_board(page, population=lifelab.load(path).population)
    enter(page, "#generation", "2^20")
    expect_board(page, generation=2**20, population=36_550)

    command(page, "clear")
    enter(page, "#rule", "B2/S:T500,500")
    command(page, "random")
    enter(page, "#generation", "1e15")
    expect(page.locator("#jump")).to_be_visible()
    expect(page.locator("#grid")).to_have_attribute("aria-busy", "true")
    page.keyboard.press("Escape")
    expect(page.locator("#grid")).to_have_attribute("aria-busy", "false")
    assert 0 < int(page.get_attribute("#generation", "data-value")) < 10**15


def test_rules_edges_the_wheel_and_a_dropped_file(open_page):
    page = open_page(GLIDER)
    enter(page, "#rule", "B9/S23")
    expect(page.locator("#rule-error")).to_contain_text("B9/S23")
    page.select_option("#preset", "HighLife")
    page.select_option("#edges", "klein")
    page.click("#size")
    expect(page.locator("#board-width")).to_have_value("64")
    enter(page, "#board-width", "10")
    expect(page.locator("#rule")).to_have_value("B36/S23:K10*,48")
    expect(page.locator("#rule-error")).to_be_hidden()
    page.keyboard.press("Escape")

    before, place = page.get_attribute("#grid", "data-view"), point(page, -4, 9)
    page.mouse.move(*place)
    page.mouse.wheel(0, -240)
    expect(page.locator("#grid")).not_to_have_attribute("data-view", before)
    assert view(page)[2] == 2 * float(before.split()[2])
    expect(page.locator("#cell")).to_have_text("-4, 9")

    transfer = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["#N <b>Row</b>\\n#C Seven cells.\\n7o!"], "row.rle"));
            return transfer;
        }"""
    )
    page.dispatch_event("#bottom", "drop", {"dataTransfer": transfer})
    expect(page.locator("#name")).to_have_text("<b>Row</b>")
    page.click("#title")
    expect(page.locator("#comments")).to_have_text("Seven cells.")


def test_the_system_clipboard_takes_rle_and_gives_it_back(open_page):
    page = open_page(GLIDER, permissions=["clipboard-read", "clipboard-write"])
    command(page, "select")
    drag(page, (0, 0), (2, 2))
    page.keyboard.press("ControlOrMeta+c")
    expect(page.locator("#message")).to_have_text("Copied as RLE.")
    assert "bo$2bo$3o!" in page.evaluate("navigator.clipboard.readText()")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("html")).to_have_attribute("data-hand", "carrying")
    page.mouse.click(*point(page, 9, 5))
    expect_board(page, population=10)


def test_a_finger_draws_and_two_pinch(open_page):
    page = open_page(GLIDER, viewport=(390, 844), touch=True)
    screen = page.context.new_cdp_session(page)

    def touch(*moments):
        kinds = ["touchStart"] + ["touchMove"] * (len(moments) - 1) + ["touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    page.touchscreen.tap(*point(page, -2, -3))
    expect_board(page, population=6)
    touch([point(page, -2, 5)], [point(page, 4, 5)])
    expect_board(page, population=13)
    halved = round(view(page)[2] / 2)  # A cell is a whole number of pixels.
    touch([(95, 300), (295, 300)], [(120, 300), (270, 300)], [(145, 300), (245, 300)])
    expect(page.locator("#grid")).to_have_attribute("data-view", re.compile(f" {halved}$"))
    expect_board(page, population=13)


def test_the_tap_after_a_quick_stroke_counts(open_page):
    page = open_page(GLIDER, viewport=(390, 844), touch=True)
    step = centre(page, "[data-command=step]")
    flick(page, (-4, 6), (5, 6))
    page.touchscreen.tap(*step)
    expect_board(page, generation=1, population=5 + 3 * 8)


def test_firefox_draws_and_jumps(open_page, firefox):
    page = open_page(GLIDER, browser=firefox)
    expect(page.locator("html")).to_have_attribute("data-kernel", "wasm")
    drag(page, (-8, 6), (-6, 6))
    expect_board(page, population=8)
    enter(page, "#generation", "1e9")
    expect_board(page, generation=10**9, population=8)


def test_the_deepest_tree_fits_on_the_browsers_stack(open_page):
    page = open_page(GLIDER)
    enter(page, "#generation", "2^1020")
    expect_board(page, generation=2**1020)
    command(page, "fit", "step")
    expect_board(page, generation=2**1020 + 1, population=5)


def test_after_a_click_the_keys_go_back_to_the_grid(open_page):
    page = open_page(GLIDER)
    command(page, "fit")
    page.keyboard.press("Space")
    expect_board(page, generation=1)
