from playwright.sync_api import expect

from lifelab import library
from page.driving import expect_board, point


def test_search_open_and_stamp_by_mouse_and_by_keyboard(open_page):
    page = open_page("tab=library")
    cards = page.locator("#panel-library li")
    drawn = cards.filter(has=page.locator(".thumbnail path[d^=M]"))
    expect(drawn).to_have_count(sum(len(library.in_group(g)[:4]) for g in library.GROUPS))
    expect(page.locator("#panel-library")).to_contain_text("Life Lexicon")

    page.get_by_role("button", name="Show all 10: Guns").press("Enter")
    expect(cards).to_have_count(10)
    expect(page.locator("#library-group")).to_have_value("guns")
    expect(cards.first.locator(".library-open")).to_be_focused()
    page.select_option("#library-group", "")

    page.fill("#library-search", "pulsar")
    expect(cards.first).to_contain_text("Period 3John Conway")
    cards.first.locator(".library-open").click()
    expect_board(page, population=48)

    page.fill("#library-search", "glider")
    expect(cards.first.locator(".library-name")).to_have_text("Glider")
    for key in "ArrowDown", "Tab", "ArrowDown", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#grid")).to_be_focused()
    for key in *["ArrowRight"] * 10, "Enter":
        page.keyboard.press(key)
    expect_board(page, population=53)


def test_stamp_by_touch_in_japanese(open_page, axe):
    page = open_page("pattern=block&tab=library", viewport=(390, 844), touch=True, locale="ja")
    page.fill("#library-search", "どんぐり")
    expect(page.locator("#library-count")).to_have_text("2件")
    assert axe(page) == []
    page.get_by_role("button", name="「どんぐり」を盤面に配置").tap()
    expect(page.locator("#grid")).to_be_focused()
    page.touchscreen.tap(*point(page, 0, 3))
    expect_board(page, population=11)


def test_the_extras_are_downloaded_only_when_wanted(open_page):
    page = open_page()
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.evaluate("location.hash = 'pattern=acorn'")
    expect_board(page, population=7)
    assert not any(url.endswith("library.zip") for url in asked)
    page.evaluate("location.hash = 'pattern=snark'")
    expect_board(page, population=54)
    assert sum(url.endswith("library.zip") for url in asked) == 1
