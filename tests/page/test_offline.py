"""The page installs as an app, works offline, and moves from one whole release to the next."""

import gzip
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lifelab.site.assembly import with_service_worker

# Asks for the new sw.js, and gives the state that the attempt to install it ends in.
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
}"""

CONTROLLED = """() => navigator.serviceWorker.controller ? null : new Promise((resolve) =>
    navigator.serviceWorker.addEventListener("controllerchange", () => resolve()))"""


def release(files, mark):
    """The site with `mark` in its first file, and in one that a page may fetch much later."""
    index = files["index.html"].replace(b"<html", b'<html data-release="%s"' % mark, 1)
    return with_service_worker(files | {"index.html": index, "licences.txt": mark})


def marks(page):
    late = page.evaluate("fetch('licences.txt').then((response) => response.text())")
    return page.get_attribute("html", "data-release"), late


@pytest.fixture
def visited(open_page, own_site):
    """A page after its first visit to release 1."""
    own_site.files = release(own_site.files, b"1")
    page = open_page(server=own_site, service_workers="allow")
    page.evaluate(CONTROLLED)
    return page


def test_after_one_visit_all_of_it_works_with_the_host_gone(visited, own_site, wait_until_ready):
    own_site.files = {}
    visited.context.set_offline(True)
    visited.goto(f"{own_site.url}?from=a-friend#rle=bo$2bo$3o!&tab=python")
    wait_until_ready(visited)
    visited.locator("#python-code [contenteditable=true]").fill("import sqlite3; board.population")
    visited.click("#python-run")
    expect(visited.locator("#python-output")).to_have_text("5", timeout=30_000)


def test_a_new_release_replaces_the_old_one_whole(visited, own_site, open_page):
    visited.keyboard.press("Shift")
    old, new = own_site.files, release(own_site.files, b"2")

    own_site.files = new | {"licences.txt": old["licences.txt"]}
    assert visited.evaluate(UPDATE) == "redundant", "half a deploy is not installed"
    assert marks(visited) == ("1", "1")

    own_site.files = new
    assert visited.evaluate(UPDATE) == "installed"
    assert marks(visited) == ("1", "1"), "a page in use keeps its release"

    second = open_page(server=own_site, context=visited.context)
    assert marks(second) == marks(visited) == ("1", "1"), "and so does a tab beside it"
    second.close()

    visited.reload(wait_until="commit")
    expect(visited.locator("html")).to_have_attribute("data-release", "2", timeout=30_000)
    assert marks(visited) == ("2", "2")
    assert len(visited.evaluate("caches.keys()")) == 1


def test_the_browser_would_install_it_as_an_app(open_page, site):
    page = open_page(ready=False)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == site.url
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_under_six_and_a_half_megabytes_are_sent_until_the_engine_is_ready(open_page, site):
    urls = []
    open_page(before=lambda page: page.context.on("request", lambda sent: urls.append(sent.url)))
    paths = {urlsplit(url).path for url in urls if url.startswith(site.url)}
    names = {path.removeprefix(site.prefix) or "index.html" for path in paths}
    assert "vendor/pyodide/pyodide.asm.wasm" in names
    sent = [
        site.files[name] if name.endswith(".zip") else gzip.compress(site.files[name], 6)
        for name in names
    ]
    assert sum(map(len, sent)) < 6_500_000
