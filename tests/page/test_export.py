from PIL import Image, ImageColor, ImageSequence
from playwright.sync_api import expect

from lifelab import library
from page.driving import command, expect_board, view


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.suggested_filename, Image.open(download.value.path())


def live_cells(page, image):
    """The cells whose middles have the live colour in a picture of the view."""
    (left, top, zoom), box = view(page), page.locator("#grid").bounding_box()
    size = round(image.width / (box["width"] / zoom))
    colour = page.evaluate("getComputedStyle(document.body).getPropertyValue('--cell-live')")
    live, pixels = ImageColor.getrgb(colour), image.convert("RGB").load()

    def middles(start, length):
        cells = range(int(start) - 1, int(start + length / size) + 1)
        places = ((cell, int((cell + 0.5 - start) * size)) for cell in cells)
        return [(cell, place) for cell, place in places if 0 <= place < length]

    columns, rows = middles(left, image.width), middles(top, image.height)
    return {(x, y) for x, px in columns for y, py in rows if pixels[px, py] == live}


def test_a_png_and_a_gif_hold_the_engines_cells(open_page, axe):
    page = open_page("pattern=pentadecathlon", viewport=(1200, 800), device_scale_factor=2)
    pattern = library.find("pentadecathlon").pattern()
    command(page, "step", "share")
    expect_board(page, generation=1)

    name, png = saved(page, "#export-png")
    assert (name, png.format) == ("Pentadecathlon.png", "PNG")
    assert png.width == round(2 * page.locator("#grid").bounding_box()["width"])
    assert live_cells(page, png) == set(pattern.advance(1).cells())

    page.fill("#export-length", "15")
    page.fill("#export-step", "3")
    page.select_option("#export-rate", "5")
    name, gif = saved(page, "#export-gif")
    assert (name, gif.info["loop"], gif.info["duration"]) == ("Pentadecathlon.gif", 0, 200)
    assert [live_cells(page, frame) for frame in ImageSequence.Iterator(gif)] == [
        set(pattern.advance(generation).cells()) for generation in range(1, 16, 3)
    ]
    expect_board(page, generation=1)

    page.fill("#export-length", "1e6")
    page.click("#export-gif")
    expect(page.locator("#export-error")).to_contain_text("a GIF may have 600")
    assert axe(page) == []


def test_a_long_recording_can_be_stopped_and_another_made(open_page):
    page = open_page("pattern=maze")
    command(page, "share")
    page.fill("#export-length", "1e12")
    page.fill("#export-step", "1e11")
    page.click("#export-gif")
    expect(page.locator("#export-progress")).to_have_attribute("value", "0.1")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#export-progress")).to_be_hidden()

    page.fill("#export-length", "4")
    page.fill("#export-step", "1")
    assert saved(page, "#export-gif")[1].n_frames == 4
