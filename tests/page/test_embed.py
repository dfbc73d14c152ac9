"""The page in a frame of another site's page, and on the full screen."""

import pytest
from playwright.sync_api import expect

from page.driving import GLIDER, centre, command, expect_board, view


@pytest.fixture
def framed(open_page, own_site):
    """Gives a long page with Share's embed code at its top, and the frame."""

    def framed(fragment, attributes='allow="fullscreen"', **options):
        source = f"{own_site.url}#{fragment}&amp;embed"
        own_site.files["host.html"] = (
            '<!doctype html><meta name="viewport" content="width=device-width">'
            f'<iframe src="{source}" width="360" height="300" {attributes}></iframe>'
            '<div style="height: 4000px"></div>'
        ).encode()
        page = open_page(server=own_site, ready=False, **options)
        page.goto(f"{own_site.url}host.html")
        frame = page.frames[1]
        frame.wait_for_selector("html[data-engine=ready]")
        return page, frame

    return framed


def test_an_embed_steps_resets_and_opens_in_lifelab(framed, axe, own_site):
    page, frame = framed(GLIDER)
    names = [each.get_attribute("data-command") for each in frame.get_by_role("button").all()]
    assert names == ["fit", "full-screen", "reset", "play", "step"]
    command(frame, "step", "step")
    expect(frame.locator("#generation")).to_have_value("2")
    command(frame, "reset")
    expect_board(frame, generation=0)
    assert axe(frame) == []

    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in Lifelab").click()
    expect(opened.value).to_have_url(f"{own_site.url}#{GLIDER}")


def test_the_wheel_scrolls_the_host_and_zooms_with_ctrl(framed):
    page, frame = framed(GLIDER, attributes="")
    first = frame.get_attribute("#grid", "data-view")
    page.mouse.move(*centre(frame, "#grid"))
    page.mouse.wheel(0, 40)
    page.wait_for_function("scrollY > 0")
    assert frame.get_attribute("#grid", "data-view") == first
    page.keyboard.down("Control")
    page.mouse.wheel(0, -240)
    expect(frame.locator("#grid")).not_to_have_attribute("data-view", first)


def test_one_finger_scrolls_the_host_and_two_zoom(framed):
    page, frame = framed(GLIDER, touch=True, viewport=(390, 844))
    (x, y), first = centre(frame, "#grid"), frame.get_attribute("#grid", "data-view")
    browser = page.context.new_cdp_session(page)

    def swipe(fingers):
        for step in range(11):
            points = [{"x": x + a + b * step, "y": y + dy * step} for a, b, dy in fingers]
            kind = "touchMove" if step else "touchStart"
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    zoom = view(frame)[2]
    swipe([(-20, -6, 0), (20, 6, 0)])
    expect(frame.locator("#grid")).not_to_have_attribute("data-view", first)
    assert view(frame)[2] > zoom
    swipe([(0, 0, -10)])
    page.wait_for_function("scrollY > 0")


def test_the_full_screen_has_the_grid_and_a_way_out(open_page):
    page = open_page(GLIDER)
    expect(page.locator("[data-command=full-screen]")).to_be_hidden()
    page.click("button[popovertarget=settings][aria-label=Settings]")
    page.click("#enter-full-screen")
    expect(page.locator("#top")).to_be_hidden()
    command(page, "full-screen")
    expect(page.locator("#top")).to_be_visible()
    page.keyboard.press("Shift+Enter")
    expect(page.locator("[data-command=full-screen]")).to_have_attribute("aria-pressed", "true")
