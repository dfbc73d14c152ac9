"""Every panel and sheet is accessible in both themes, both languages and both sizes."""

import pytest
from playwright.sync_api import expect

from page.driving import command, enter

SIZES = {"desktop": {"viewport": (1440, 900)}, "phone": {"viewport": (390, 844), "touch": True}}
TABS = "library", "learn", "analyse", "search", "python"
SHEETS = "about", "board", "soup", "files", "settings"
LOOKS = [("light", "en"), ("dark", "en"), ("dark", "ja"), ("light", "ja")]

# A control in a label is as large as its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select, summary")]
    .map((control) => control.closest("label") ?? control)
    .filter((control) => control.checkVisibility())
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 100))"""


def tour(page):
    """Brings each part of the page into sight in turn, and yields its name."""
    page.locator("#grid").press("ControlOrMeta+a")
    enter(page, "#rule", "B9")
    expect(page.locator("#rule-error")).to_be_visible()
    yield "the grid, with a selection and an error"

    for sheet in (*SHEETS, "help", "share"):
        page.click(f"[popovertarget={sheet}]" if sheet in SHEETS else f"[data-command={sheet}]")
        expect(page.locator(f"#{sheet}")).to_be_focused()
        if sheet == "share":
            page.wait_for_selector("#panel-export[data-ready]")
        yield sheet
        page.keyboard.press("Escape")

    command(page, "library")
    for tab in TABS:
        page.click(f"#tab-{tab}")
        page.wait_for_selector(f"#panel-{tab}[data-ready]")
        yield tab
    page.click("#side-head > button")


def set_language(page, language):
    page.select_option("#language", language, force=True)
    expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.parametrize("size", SIZES)
def test_axe_finds_no_violation(open_page, axe, size):
    page = open_page("rle=bo$2bo$3o!&rule=B3/S23:T30,20", **SIZES[size])
    found = []
    for part in tour(page):
        for theme, language in LOOKS if part in TABS else LOOKS[::2]:
            page.emulate_media(color_scheme=theme)
            set_language(page, language)
            found += [f"{part}, {theme}, {language}: {violation}" for violation in axe(page)]
        if size == "phone":
            found += [f"{part}: too small: {target}" for target in page.evaluate(SMALL_TARGETS)]
    assert not found, "\n".join(found)


def test_a_button_is_wide_enough_for_a_finger_whatever_the_font(open_page):
    page = open_page(**SIZES["phone"])
    page.click("[popovertarget=files]")
    page.evaluate("for (const each of document.querySelectorAll('button')) each.style.fontSize = 0")
    assert page.evaluate(SMALL_TARGETS) == []


def test_the_language_follows_the_browser_and_the_switch(open_page, wait_until_ready):
    page = open_page(locale="ja-JP")
    expect(page.get_by_role("button", name="再生", exact=True)).to_be_visible()
    enter(page, "#rule", "B9")
    expect(page.locator("#rule-error")).to_contain_text("近傍が 9 個")

    page.click("[popovertarget=settings]")
    page.select_option("#language", "en")
    expect(page.locator("#name")).to_have_text("Gosper glider gun")
    page.reload()
    wait_until_ready(page)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_keyboard_moves_a_cursor_that_speaks_and_leaves_a_field_its_keys(open_page):
    page = open_page("rle=bo$2bo$3o!")
    page.focus("[data-command=clear]")
    for key in "Tab", "ArrowRight", "ArrowRight", "ArrowDown", "t":
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_have_text("column 3, row 2, alive, 2 neighbours")
    page.keyboard.press("g")
    expect(page.locator("#generation")).to_be_focused()
    page.keyboard.type("1e3 + 1\n")
    expect(page.locator("#generation")).to_have_value("1,001")
