"""Using the page through its handles."""

from playwright.sync_api import expect

GLIDER = "rle=bo$2bo$3o!"


def command(page, *names):
    for name in names:
        page.click(f"[data-command={name}]")


def expect_board(page, *, generation=None, population=None):
    for selector, value in ("#generation", generation), ("#population", population):
        if value is not None:
            expect(page.locator(selector)).to_have_attribute(
                "data-value", str(value), timeout=20_000
            )


def enter(page, selector, text):
    page.fill(selector, text)
    page.press(selector, "Enter")


def view(page):
    """The cell at the canvas's top left corner, and the CSS pixels a cell."""
    return tuple(map(float, page.get_attribute("#grid", "data-view").split()))


def point(page, x, y):
    """Where in the window the middle of a cell is."""
    (left, top, zoom), box = view(page), page.locator("#grid").bounding_box()
    return box["x"] + (x + 0.5 - left) * zoom, box["y"] + (y + 0.5 - top) * zoom


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end))
    page.mouse.up()


def flick(page, start, end):
    """A finger's drag that ends at full speed, however slow the machine is."""
    screen, began = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    (left, top), (right, bottom), moves = point(page, *start), point(page, *end), 6
    for step, type in enumerate(["touchStart", *["touchMove"] * moves, "touchEnd"]):
        at = {"x": left + (right - left) * step / moves, "y": top + (bottom - top) * step / moves}
        points = [] if type == "touchEnd" else [at]
        event = {"type": type, "touchPoints": points, "timestamp": began + step * 0.008}
        screen.send("Input.dispatchTouchEvent", event)


def paste(page, text):
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


def reload(page):
    """Once all is saved."""
    expect_saved(page, "yes")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-engine", "ready", timeout=60_000)


def expect_saved(page, state):
    expect(page.locator("html")).to_have_attribute("data-saved", state, timeout=20_000)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
