"""The built site, served from a sub-path, and browsers to open it in."""

import shutil
from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from lifelab.site import Server, assemble
from lifelab.site.node import packages
from oracles import require

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
FIREFOX_NAMES = ("firefox-esr", "firefox")

# A violation in a worker is only logged, but one in a document can be made an error of the page.
RAISE_CSP_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`CSP ${event.violatedDirective} blocked ${event.blockedURI}`);
})"""


def on_path(names):
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(files):
    with Server(files, prefix="/some/sub-path/") as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def site():
    """The server that tests share, with its `url` and `files`."""
    with serving(assemble()) as server:
        yield server


@pytest.fixture
def own_site(site):
    """A server for one test, which may change its `files`."""
    with serving(dict(site.files)) as server:
        yield server


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    """The browser on PATH, or else the one that `make test` has Playwright install."""
    with playwright.chromium.launch(executable_path=on_path(CHROMIUM_NAMES)) as browser:
        yield browser


@pytest.fixture
def firefox(playwright):
    path = on_path(FIREFOX_NAMES)
    require(path, "Firefox")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        yield browser


@pytest.fixture
def problems():
    """Page errors, CSP violations and outside requests. Any that a test leaves here fail it."""
    found = []
    yield found
    assert not found


@pytest.fixture
def open_page(request, site, problems):
    """Opens the page in a new profile, or as another tab of `context`, and waits for the engine.

    `before(page)` runs ahead of the navigation, and other options go to `new_context`.
    """

    def new_context(browser, server, **options):
        def check_address(sent):
            if not sent.url.startswith((server.url, "blob:", "data:", "file:")):
                problems.append(f"outside request: {sent.url}")

        def check_log(message):
            if "Content Security Policy" in message.text:
                problems.append(message.text)

        context = contexts.enter_context(browser.new_context(**options))
        context.set_default_timeout(45_000)
        context.add_init_script(RAISE_CSP_VIOLATIONS)
        context.on("request", check_address)
        context.on("console", check_log)
        context.on("weberror", lambda error: problems.append(f"page error: {error.error}"))
        return context

    def open_page(
        fragment="",
        *,
        viewport=(1440, 900),
        touch=False,
        ready=True,
        before=None,
        browser=None,
        context=None,
        server=site,
        **options,
    ):
        if context is None:
            defaults = {
                "viewport": dict(zip(("width", "height"), viewport, strict=True)),
                "locale": "en-US",
                "service_workers": "block",
                **({"has_touch": True, "is_mobile": True} if touch else {}),
            }
            browser = browser or request.getfixturevalue("chromium")
            context = new_context(browser, server, **defaults | options)
        page = context.new_page()
        if before:
            before(page)
        page.goto(f"{server.url}#{fragment.removeprefix('#')}" if fragment else server.url)
        if ready:
            wait_until_ready(page)
        return page

    with ExitStack() as contexts:
        yield open_page


def wait_until_ready(page):
    root = page.locator("html[data-engine=ready], html[data-engine=failed]")
    state = root.get_attribute("data-engine", timeout=60_000)
    logged = "\n".join(message.text for message in page.console_messages())
    assert state == "ready", f"the engine did not load:\n{logged}"


@pytest.fixture(name="wait_until_ready")
def wait_until_ready_fixture():
    """For use after a reload."""
    return wait_until_ready


@pytest.fixture(scope="session")
def axe():
    """Gives the accessibility violations on a page, one line each."""
    source = (packages(with_test_tools=True) / "axe-core/axe.min.js").read_text("utf-8")

    def violations(page):
        page.evaluate(f"() => {{ if (!window.axe) {{ {source} \n}} }}")
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        return [
            f"{v['id']} at {n['target']}: {n['failureSummary']}" for v in found for n in v["nodes"]
        ]

    return violations
