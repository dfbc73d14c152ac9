"""The work outlives a reload, a link and the worker, and the page says when it cannot start."""

import re

import pytest
from playwright.sync_api import expect

from oracles import ROOT
from page.driving import GLIDER, command, drag, enter, expect_board, point


def test_a_reload_restores_the_work_and_a_link_does_not_replace_it(open_page, wait_until_ready):
    page = open_page(GLIDER)
    drag(page, (-8, 6), (-6, 6))
    enter(page, "#generation", "100")
    expect_board(page, generation=100, population=8)
    assert "#" not in page.url
    page.reload()
    wait_until_ready(page)
    expect_board(page, generation=100, population=8)

    page.evaluate("location.hash = 'rle=2o$2o!'")
    expect_board(page, generation=0, population=4)
    page.evaluate("location.hash = 'v1=eJwzMNA'")
    expect(page.locator("#message")).to_contain_text("damaged")
    page.click("[popovertarget=files]")
    page.click("#recent [data-event=reopen]")
    expect_board(page, generation=100, population=8)


def test_blocked_storage_gets_a_notice(open_page):
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    page = open_page(GLIDER, before=lambda page: page.add_init_script(block))
    page.mouse.click(*point(page, 5, 5))
    expect(page.locator("#message")).to_contain_text("full or blocked")
    expect_board(page, population=6)


def test_a_worker_killed_in_mid_run_comes_back_with_the_work(open_page):
    page = open_page(GLIDER)
    drag(page, (-8, 6), (-6, 6))
    enter(page, "#generation", "1000")
    command(page, "play")
    expect(page.locator("#generation")).to_have_attribute("data-value", re.compile(r"10[3-9]\d"))
    page.evaluate("document.querySelector('script[worker]').xworker.terminate()")
    expect(page.locator("#message")).to_contain_text("started again", timeout=30_000)
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    assert int(page.get_attribute("#generation", "data-value")) >= 1000
    page.mouse.click(*point(page, 8, -6))
    expect_board(page, population=9)


def test_an_embedded_page_has_the_grid_and_play_alone(open_page):
    page = open_page(f"{GLIDER}&embed", viewport=(480, 360))
    expect(page.get_by_role("button")).to_have_count(1)
    assert page.locator("#grid").bounding_box() == {"x": 0, "y": 0, "width": 480, "height": 360}
    command(page, "play")
    expect(page.locator("#generation")).not_to_have_attribute("data-value", "0")


@pytest.mark.parametrize(
    "path", ["vendor/pyodide/pyodide.asm.wasm", "engine.zip", "vendor/pyscript/core.js"]
)
def test_a_failed_load_says_so(open_page, own_site, problems, path):
    del own_site.files[path]
    page = open_page(server=own_site, ready=False)
    expect(page.locator("html")).to_have_attribute("data-engine", "failed", timeout=20_000)
    expect(page.locator("#message")).to_contain_text("reload")
    problems.clear()


def test_the_unbuilt_page_says_how_to_run_it(chromium):
    with chromium.new_page(locale="en-US") as page:
        page.goto((ROOT / "index.html").as_uri())
        expect(page.locator("html")).to_have_attribute("data-engine", "failed")
        expect(page.locator("#message")).to_contain_text("make serve")
