"""The palette, the markings and the rule menu, in a browser."""

import pytest
from playwright.sync_api import expect

from page.driving import GLIDER, command, enter, expect_board, point, press
from page.test_access import LOOKS, SIZES, SMALL_TARGETS, set_language


def test_a_swatch_is_chosen_by_pointer_or_keys_and_the_pointer_names_its_state(open_page):
    page = open_page(GLIDER)
    expect(page.locator("#pen-field")).to_be_hidden()
    command(page, "markings")
    page.get_by_role("radio", name="marked, dead").click()
    page.mouse.click(*point(page, 5, 5))
    expect(page.locator("#cell")).to_have_text("5, 5 marked, dead (state 4)")
    press(page, "Space")  # the swatch has given the keys back
    expect_board(page, generation=1)
    page.get_by_role("radio", checked=True).press("ArrowDown")
    expect(page.locator("#pen")).to_have_value("5")

    enter(page, "#rule", "2/2/256")
    enter(page, "#pen", "250")
    expect(page.get_by_role("radio", checked=True)).to_have_value("250")
    expect(page.get_by_role("radio", checked=True)).to_be_in_viewport()


def test_the_menu_takes_a_newcomer_from_the_gun_to_an_example_and_undo_back(open_page):
    page = open_page()
    page.select_option("#preset", "Rule 30")
    expect(page.locator("#name")).to_have_text("Rule 30")
    expect(page.locator("#rule")).to_have_value("W30")
    command(page, "undo")
    expect(page.locator("#name")).to_have_text("Gosper glider gun")


@pytest.mark.parametrize("size", SIZES)
def test_axe_finds_no_violation_in_the_palette(open_page, axe, size):
    page, found = open_page(GLIDER, **SIZES[size]), []
    for rule, states in ("LifeInvestigator", 21), ("WireWorld", 4), ("2/2/40", 40):
        enter(page, "#rule", rule)
        expect(page.get_by_role("radio")).to_have_count(states)
        for theme, language in LOOKS[::2]:
            page.click("#unfold")
            page.emulate_media(color_scheme=theme)
            set_language(page, language)
            found += [f"{rule}, {theme}: {violation}" for violation in axe(page)]
        if size == "phone":
            found += [f"{rule}: too small: {target}" for target in page.evaluate(SMALL_TARGETS)]
    assert not found, "\n".join(found)
