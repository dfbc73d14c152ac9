"""A smoke test in WebKit, Safari's engine, which Selenium drives through the page's handles."""

import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageColor
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

import lifelab
from lifelab.formats import link
from oracles import cases, require

# Selenium's own driver for WebKitGTK calls something that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module")
def display():
    """A virtual screen, since WebKitGTK has no headless mode."""
    require(shutil.which("Xvfb"), "Xvfb (Debian's xvfb package)")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="module")
def webkit(display, site):
    driver = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    require(driver and browser, "WebKitGTK (Debian's webkit2gtk-driver package)")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options=options, service=service) as page:
        page.set_window_size(1400, 950)
        yield page


def find(page, selector):
    return page.find_element("css selector", selector)


def wait_for(page, selector):
    message = f"nothing matches {selector}"
    WebDriverWait(page, 45, 0.1).until(lambda _: find(page, selector), message)


def visit(page, address):
    page.get("about:blank")
    page.get(address)
    wait_for(page, "html:not([data-engine=loading])")
    state = find(page, "html").get_dom_attribute("data-engine")
    assert state == "ready", find(page, "#message").get_property("textContent")


@pytest.mark.parametrize(("data", "id"), [("far", "gosper-gun-odd"), ("rules", "hensel-08")])
def test_a_long_jump_and_a_hensel_soup_end_with_gollys_population(webkit, site, tmp_path, data, id):
    [case] = (case for case in cases(data) if case["id"] == id)
    (tmp_path / "start.rle").write_text(case["rle"])
    visit(webkit, f"{site.url}#rle=3o!")
    assert find(webkit, "html").get_dom_attribute("data-kernel") == "wasm"
    find(webkit, "[popovertarget=files]").click()
    find(webkit, "input#file").send_keys(str(tmp_path / "start.rle"))
    wait_for(webkit, "#population:not([data-value='3'])")

    field = find(webkit, "input#generation")
    field.click()
    field.send_keys(Keys.CONTROL, "a")
    field.send_keys(str(case["generations"]), Keys.ENTER)
    wait_for(webkit, f"#generation[data-value='{case['generations']}']")
    assert find(webkit, "#population").get_dom_attribute("data-value") == str(case["population"])


def cells_on_screen(page):
    """By the pixels that are of a live cell's very colour, as the buttons' icons are dark too."""
    grid = find(page, "canvas#grid")
    inside_lines = float(grid.get_dom_attribute("data-view").split()[2]) - 1
    live = ImageColor.getrgb(grid.value_of_css_property("--cell-live").strip())
    picture = Image.open(io.BytesIO(page.get_screenshot_as_png())).convert("RGB")
    counts = {colour: count for count, colour in picture.getcolors(picture.width * picture.height)}
    return round(counts.get(live, 0) / inside_lines**2)


def test_a_shared_link_is_read_before_python_and_then_drawn_on(webkit, own_site):
    pattern = lifelab.parse("#N Five\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
    with own_site.holding():
        webkit.get(f"{own_site.url}#{link.encode(pattern.to_document())}")
        wait_for(webkit, "html[data-engine=loading] #population[data-value='5']")
        assert find(webkit, "#name").get_property("textContent") == "Five"
    wait_for(webkit, "html[data-engine=ready]")
    pointer = webdriver.ActionChains(webkit)
    pointer.move_to_element_with_offset(find(webkit, "canvas#grid"), 200, -100).click().perform()
    wait_for(webkit, "#population[data-value='6']")
    WebDriverWait(webkit, 45).until(lambda _: cells_on_screen(webkit) == 6, "not six cells")
