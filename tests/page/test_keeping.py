"""The work outlives a reload, a link, a second tab, the worker and storage that fails."""

import json
import re

import pytest
from playwright.sync_api import expect

import lifelab
from oracles import ROOT
from page.driving import (
    GLIDER,
    command,
    drag,
    enter,
    expect_board,
    expect_saved,
    point,
    press,
    reload,
)

RELEASED = json.loads((ROOT / "tests/data/released-edfa8ac.json").read_text("utf-8"))
KILL_WORKER = "document.querySelector('script[worker]').xworker.terminate()"


def files(page):
    page.click("[popovertarget=files]")


def test_a_reload_restores_the_work_and_its_undo_and_a_link_does_not_replace_it(open_page):
    page = open_page(GLIDER)
    drag(page, (-8, 6), (-6, 6))
    enter(page, "#generation", "100")
    expect_board(page, generation=100, population=8)
    assert "#" not in page.url
    reload(page)
    expect_board(page, generation=100, population=8)
    command(page, "undo", "undo")
    expect_board(page, generation=0, population=5)
    command(page, "redo", "redo")

    page.evaluate("location.hash = 'rle=2o$2o!'")
    expect_board(page, generation=0, population=4)
    page.go_back()
    expect_board(page, generation=100, population=8)
    page.go_forward()
    expect_board(page, generation=0, population=4)
    files(page)
    page.dblclick("#recent li button")
    expect_board(page, generation=100, population=8)

    page.evaluate("location.hash = 'v1=eJwzMNA'")
    reload(page)
    expect(page.locator("#message")).to_contain_text("damaged")
    expect_board(page, generation=100, population=8)


def test_a_work_whose_lock_is_slow_opens_though_another_read_falls_due(open_page):
    page = open_page(GLIDER)
    drag(page, (-8, 6), (-6, 6))
    expect_saved(page, "yes")
    page.evaluate("location.hash = 'rle=2o$2o!'")
    expect_board(page, population=4)
    reload(page)
    page.evaluate("""() => {
        const request = navigator.locks.request.bind(navigator.locks);
        navigator.locks.request = (...all) =>
            new Promise((resolve) => setTimeout(resolve, 3000)).then(() => request(...all));
    }""")
    page.mouse.click(*point(page, 5, 5))  # Two seconds on, the editor reads what storage holds.
    page.go_back()
    expect_board(page, population=8)


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_second_tab_takes_a_copy_and_a_reload_does_not(open_page, request, browser):
    first = open_page(GLIDER, browser=request.getfixturevalue(browser))
    drag(first, (-8, 6), (-6, 6))
    reload(first)
    drag(first, (-8, -6), (-6, -6))
    expect_saved(first, "yes")
    second = open_page(context=first.context)
    enter(second, "#generation", "40")
    expect_board(second, generation=40, population=11)
    files(second)
    expect(second.locator("#recent li")).to_have_count(2)
    first.bring_to_front()
    press(first, "ControlOrMeta+a", "Delete")
    expect(second.locator("#recent li").first).to_contain_text("Population 0")
    for page, population in (second, 11), (first, 0):
        reload(page)
        expect_board(page, population=population)


def test_a_double_click_deletes_one_save_and_that_can_be_undone(open_page):
    asked = "StorageManager.prototype.persist = async () => (window.askedToPersist = true)"
    page = open_page(GLIDER, before=lambda page: page.add_init_script(asked))
    files(page)
    saves = page.locator("#saved li strong")
    for name in "A", "B", "B":
        enter(page, "#save-name", name)
        expect(page.locator("#name")).to_have_text(name)
    expect(saves).to_have_text(["B", "A"])
    assert page.evaluate("askedToPersist")
    page.dblclick("#saved [data-event=delete]", delay=60)
    expect(saves).to_have_text(["A"])
    page.locator("#files").get_by_role("button", name="Undo").click()
    expect(saves).to_have_text(["B", "A"])


def test_what_the_first_release_stored_is_moved_whole(open_page):
    page = open_page(GLIDER)
    page.evaluate("(old) => Object.assign(localStorage, old)", RELEASED["local_storage"])
    page = open_page("tab=python", context=page.context)
    expect_board(page, generation=40, population=91)
    expect(page.locator("#python-code .cm-content")).to_contain_text(RELEASED["code"][0])
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /1:|v1/.test(key))")
    reload(page)
    page.click("#tab-learn")
    page.click("#learn-to-code")
    expect(page.locator("#learn-editor .cm-content")).to_contain_text(RELEASED["code"][1])
    for link in RELEASED["links"]:
        files(page)
        expect(page.locator("#saved li strong")).to_have_text(RELEASED["saved"][::-1])
        page.locator("#saved li", has_text=link["name"]).locator("button").first.click()
        expect_board(page, generation=link["generation"], population=link["population"])


def is_warned_on_leaving(page):
    dialogs = []
    page.once("dialog", lambda dialog: dialogs.append(dialog.type) or dialog.dismiss())
    page.evaluate("location.reload()")
    page.wait_for_timeout(500)
    return dialogs == ["beforeunload"]


def test_with_site_data_blocked_the_work_is_offered_and_not_left_unwarned(open_page, no_site_data):
    page = open_page(f"{GLIDER}&tab=python", context=no_site_data)
    expect_saved(page, "no")
    expect(page.locator("#unsaved")).to_be_hidden()
    page.mouse.click(*point(page, 5, 5))
    page.locator("#python-code [contenteditable=true]").fill("mine")
    command(page, "clear")
    expect(page.locator("#save-state .no")).to_be_visible()
    page.locator("#restart").dispatch_event("click")
    expect(page.locator("#message")).to_contain_text("started again", timeout=30_000)
    command(page, "undo")
    expect_board(page, population=6)

    def downloaded(name):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download the {name}").click()
        return download.value.path().read_text()

    assert (lifelab.parse(downloaded("pattern")).population, downloaded("code")) == (6, "mine")
    assert is_warned_on_leaving(page)


def test_full_storage_stays_in_sight_and_all_is_written_once_there_is_room(
    open_page, own_profile, site
):
    with own_profile(locale="en-US", service_workers="block") as context:
        devtools, origin = context.new_cdp_session(context.pages[0]), site.url.split("/some")[0]
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1 << 20})
        page = open_page("rule=B3/S23:T4096,4096", context=context)
        command(page, "random")
        expect_saved(page, "no")
        command(page, "step")
        expect_board(page, generation=1)
        expect(page.locator("#unsaved")).to_contain_text("full or blocked")
        assert is_warned_on_leaving(page)
        population = page.get_attribute("#population", "data-value")
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        reload(page)
        expect_board(page, generation=1, population=population)
        expect(page.locator("#unsaved")).to_be_hidden()


def test_an_embed_is_still_one_after_its_worker_is_restarted(open_page):
    page = open_page(f"{GLIDER}&embed=1", viewport=(480, 360))
    page.evaluate(KILL_WORKER)
    expect(page.locator("#message")).to_contain_text("started again", timeout=30_000)
    expect(page.get_by_role("link", name="Open in Lifelab")).to_be_visible()
    expect(page.locator("#tools")).to_be_hidden()
    assert page.evaluate("indexedDB.databases()") == []


def test_a_worker_killed_in_mid_run_comes_back_with_the_work(open_page):
    page = open_page(GLIDER)
    drag(page, (-8, 6), (-6, 6))
    enter(page, "#generation", "1000")
    command(page, "play")
    expect(page.locator("#generation")).to_have_attribute("data-value", re.compile(r"10[3-9]\d"))
    page.evaluate(KILL_WORKER)
    expect(page.locator("#message")).to_contain_text("started again", timeout=30_000)
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    assert int(page.get_attribute("#generation", "data-value")) >= 1000
    command(page, "reset")
    page.mouse.click(*point(page, 8, -6))
    expect_board(page, generation=0, population=9)


def test_the_unbuilt_page_says_how_to_run_it(chromium):
    with chromium.new_page(locale="en-US") as page:
        page.goto((ROOT / "index.html").as_uri())
        expect(page.locator("html")).to_have_attribute("data-engine", "failed")
        expect(page.locator("#message")).to_contain_text("make serve")
