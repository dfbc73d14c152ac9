"""The built page in Chromium, driven through its handles."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from bench import work
from lifelab.site import Server, assemble

# The least that PyScript needs to run Python in a worker and say so.
_BARE_PAGE = {
    "bare.html": b"""<!doctype html><py-config>{"interpreter": "./vendor/pyodide/pyodide.mjs",
"sync_main_only": true}</py-config><script type="py" worker src="bare.py"></script>
<script type="module">import "./vendor/pyscript/core.js";
const tag = document.querySelector("script[worker]");
while (!tag.xworker) await new Promise((resolve) => setTimeout(resolve, 4));
tag.xworker.addEventListener("message", ({ data }) => {
  if (data === "ready") document.documentElement.dataset.engine = data;
});</script>""",
    "bare.py": b'from polyscript import xworker\nxworker.postMessage("ready")',
}

_NOTE_WHEN_READY = """new MutationObserver(() => {
    if (document.documentElement.dataset.engine === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] })"""


class Site(NamedTuple):
    browser: Browser
    server: Server

    @contextmanager
    def visit(self, address: str = "") -> Iterator[Page]:
        """A first visit, in a new profile at 1920 x 1080, once the engine is ready."""
        viewport: ViewportSize = {"width": 1920, "height": 1080}
        with self.browser.new_context(viewport=viewport, service_workers="block") as context:
            context.set_default_timeout(120_000)
            page = context.new_page()
            page.add_init_script(_NOTE_WHEN_READY)
            page.goto(self.server.url + address)
            page.wait_for_selector("html[data-engine=ready]", state="attached")
            yield page


@contextmanager
def built_site(*flags: str) -> Iterator[Site]:
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    with (
        Server(assemble() | _BARE_PAGE) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as browser,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        yield Site(browser, server)
        server.shutdown()


def open_file(page: Page, path: Path) -> None:
    population, rule_file = work.load(path).population, work.rule_file(path)
    page.set_input_files("#file", [path, rule_file] if rule_file else path)
    page.wait_for_selector(f"#population[data-value='{population}']")


def value(page: Page, selector: str) -> int:
    return int(page.get_attribute(selector, "data-value") or "")


def command(page: Page, name: str) -> None:
    page.click(f"[data-command={name}]")
