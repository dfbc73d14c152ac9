"""The built site, served from a sub-path, and browsers to open it in."""

import json
import shutil
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

import pytest
from playwright.sync_api import sync_playwright

from lifelab.site import Server, assemble
from lifelab.site.node import packages
from lifelab.site.server import CONTENT_TYPES, Handler
from oracles import require

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
LOOPBACK = "http://127.0.0.1:"
FIREFOX_NAMES = ("firefox-esr", "firefox")

# A violation in a worker is only logged, but one in a document can be made an error of the page.
RAISE_CSP_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`CSP ${event.violatedDirective} blocked ${event.blockedURI}`);
})"""


class Host(Server):
    """Serves the site from a sub-path. A test can hold a file back, and see what was sent."""

    def __init__(self, files):
        super().__init__(files, prefix="/some/sub-path/")
        self.RequestHandlerClass = HostHandler
        self.sent = []  # the name of each file whose content was sent
        self.cache_control = "no-cache"
        self.held = {}

    @contextmanager
    def holding(self, name="vendor/pyodide/pyodide.asm.wasm"):
        """Until the block ends, only the first half of this file is sent."""
        self.held[name] = Event()
        try:
            yield
        finally:
            self.held.pop(name).set()


class HostHandler(Handler):
    def send_header(self, name, value):
        super().send_header(name, self.server.cache_control if name == "Cache-Control" else value)

    def send_content(self, content, suffix):
        name = self.path.removeprefix(self.server.prefix)
        self.server.sent.append(name)
        release = self.server.held.get(name)
        if release is None:
            return super().send_content(content, suffix)
        self.send_header("Content-Type", CONTENT_TYPES[suffix])
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2])
        release.wait()
        return self.wfile.write(content[len(content) // 2 :])


def on_path(names):
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(files):
    with Host(files) as server:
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
    with launch_firefox(playwright) as browser:
        yield browser


def launch_firefox(playwright, preferences=None):
    path = on_path(FIREFOX_NAMES)
    require(path, "Firefox")
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=preferences
    )


# What each browser's own settings page writes for "block all" and "block third-party".
BLOCKING = {
    ("chromium", "site data"): {"profile": {"default_content_setting_values": {"cookies": 2}}},
    ("chromium", "third parties"): {"profile": {"cookie_controls_mode": 1}},
    ("firefox", "site data"): {"network.cookie.cookieBehavior": 2},
    ("firefox", "third parties"): {
        "network.cookie.cookieBehavior": 1,
        # Playwright's pointer does not reach a frame that has a process of its own.
        "fission.webContentIsolationStrategy": 0,
    },
}


@pytest.fixture
def own_profile(playwright, tmp_path):
    """Launches Chromium on a profile on disk, which has settings and a full-sized HTTP cache."""

    def launch(settings=None, **options):
        profile = tmp_path / "profile"
        (profile / "Default").mkdir(parents=True)
        (profile / "Default" / "Preferences").write_text(json.dumps(settings or {}))
        return playwright.chromium.launch_persistent_context(
            profile, executable_path=on_path(CHROMIUM_NAMES), channel="chromium", **options
        )

    return launch


@pytest.fixture
def blocking(playwright, own_profile, problems):
    """Gives a context of a browser that is set to block something: see BLOCKING."""

    def blocking(browser, what):
        settings = BLOCKING[browser, what]
        options = {"viewport": {"width": 1440, "height": 900}, "locale": "en-US"}
        if browser == "firefox":
            launched = stack.enter_context(launch_firefox(playwright, settings))
            context = launched.new_context(**options)
        else:
            context = own_profile(settings, **options)
        return watched(stack.enter_context(context), problems, "http://localhost:", LOOPBACK)

    with ExitStack() as stack:
        yield blocking


@pytest.fixture
def no_site_data(blocking):
    """A Chromium that blocks all site data, for `open_page(context=no_site_data)`."""
    return blocking("chromium", "site data")


def watched(context, problems, *addresses):
    """The context, reporting what goes wrong in it, and each request to another address."""

    def check_address(sent):
        if not sent.url.startswith((*addresses, "blob:", "data:", "file:")):
            problems.append(f"outside request: {sent.url}")

    def check_log(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    context.set_default_timeout(45_000)
    context.add_init_script(RAISE_CSP_VIOLATIONS)
    context.on("request", check_address)
    context.on("console", check_log)
    context.on("weberror", lambda error: problems.append(f"page error: {error.error}"))
    return context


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
            context = contexts.enter_context(browser.new_context(**defaults | options))
            watched(context, problems, server.url)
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
