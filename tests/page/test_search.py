"""The Search tab, with real workers."""

import csv
import re

from playwright.sync_api import expect

import lifelab
from page.test_access import SMALL_TARGETS


def table(page):
    return page.eval_on_selector_all(
        "#search-rows li",
        "rows => rows.map(row => [row.querySelector('code').textContent, +row.dataset.count])",
    )


def test_a_search_is_run_kept_and_followed_to_a_soup(open_page, wait_until_ready, axe):
    page = open_page("tab=search", viewport=(390, 844), touch=True)
    page.fill("#search-seed", "k_open")
    page.keyboard.press("Enter")
    expect(page.locator("#search-soups")).to_have_attribute(
        "data-value", re.compile(r"\d{3}"), timeout=60_000
    )
    page.tap("#search-toggle")
    expect(page.locator("#search-toggle")).to_have_text("Continue")
    soups = int(page.get_attribute("#search-soups", "data-value"))
    expected = [[*row] for row in lifelab.search(soups, workers=1).rarest_first()]
    page.wait_for_selector("html[data-saved=yes]", state="attached")

    page.reload()
    wait_until_ready(page)
    expect(page.locator("#search-rows li")).to_have_count(min(len(expected), 50))
    assert table(page) == expected[:50]
    assert axe(page) == [] and page.evaluate(SMALL_TARGETS) == []

    with page.expect_download() as download:
        page.tap("#search-csv")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [[row["apgcode"], int(row["count"])] for row in rows] == expected

    page.tap("[data-code=xs6_39c]")
    expect(page.locator("#generation")).to_have_attribute("data-value", "1813")
    expect(page.locator("#name")).to_have_text("Soup k_open4")
    expect(page.locator("[data-code=xs6_39c]")).to_have_attribute("aria-pressed", "true")


def test_the_console_searches_with_one_worker(open_page):
    page = open_page("tab=python")
    source = "import lifelab; print(lifelab.search(500, symmetry='C2_4'))"
    page.locator("#python-code [contenteditable=true]").fill(source)
    page.click("#python-run")
    haul = lifelab.search(500, symmetry="C2_4", workers=1)
    expect(page.locator("#python-printed")).to_have_text(str(haul), timeout=60_000)
