"""A pattern and its `.rule` file, in a browser."""

from playwright.sync_api import expect

from page.driving import command, enter, expect_board, paste, reload
from rule_files import drift

RLE = "x = 2, y = 1, rule = Drift\nAB!"


def test_a_pattern_waits_for_its_rule_which_then_outlives_a_reload(open_page):
    page = open_page()
    other = open_page("rle=o!", context=page.context)
    paste(page, RLE)
    expect(page.locator("#message")).to_contain_text("needs the file Drift.rule")
    expect_board(page, population=36)

    file = {"name": "Drift.rule", "mimeType": "text/plain", "buffer": drift().encode()}
    page.set_input_files("#file", file)
    expect_board(page, population=2)
    reload(page)
    expect(page.locator("#rule")).to_have_value("Drift")
    command(page, "step")
    expect_board(page, generation=1, population=2)

    enter(page, "#rule", "Life")
    paste(page, RLE.replace("AB", "ABA"))
    expect_board(page, generation=0, population=3)
    paste(other, RLE)
    expect(other.locator("#rule")).to_have_value("Drift")
