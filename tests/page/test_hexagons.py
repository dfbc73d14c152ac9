"""Hexagons in the page."""

import io

from PIL import Image
from playwright.sync_api import expect

from page.driving import view


def centre(page, x, y):
    left, top, zoom = view(page)
    across, down = (x + 0.5 - left) * zoom, (y + 0.5 - top) * zoom
    return {"x": across - down / 2, "y": down * 3**0.5 / 2}


def test_a_click_fills_a_hexagon_and_the_setting_brings_back_squares(open_page, wait_until_ready):
    page = open_page("rle=2o!&rule=B2/S34H", color_scheme="light")
    grid = page.locator("#grid")
    grid.click(position=centre(page, -4, 9))
    expect(page.locator("#population")).to_have_text("3")
    expect(page.locator("html")).to_have_attribute("data-saved", "yes")
    picture = Image.open(io.BytesIO(grid.screenshot())).convert("L")
    x, y = centre(page, -4, 9).values()
    zoom = view(page)[2]
    # It reaches up to its top corner, but not into a square's corners.
    above, corner = (x, y - 0.4 * zoom), (x + 0.4 * zoom, y - 0.5 * zoom)
    assert picture.getpixel(above) < 100 < picture.getpixel(corner)

    hexagonal = grid.get_attribute("data-view")
    page.locator("#hexagons").evaluate("box => box.click()")
    expect(grid).not_to_have_attribute("data-view", hexagonal)
    squares = grid.get_attribute("data-view")
    page.reload()
    wait_until_ready(page)
    expect(grid).to_have_attribute("data-view", squares)
