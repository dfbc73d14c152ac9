"""The page starts anywhere, tells the truth while it loads, and says why if it cannot start."""

import io
import json
import re
from collections import Counter
from fractions import Fraction

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

import lifelab
from lifelab import library
from lifelab.formats import link
from lifelab.site.loading import DOWNLOADS
from page.driving import GLIDER, command, expect_board, paste, view

WASM = "vendor/pyodide/pyodide.asm.wasm"
PATIENCE = 45_000

# Notes each text that the labels ever hold. A field's value makes no mutation, so it is polled too.
WATCH_LABELS = """{
    window.labels = {};
    const note = () => {
        for (const id of ["name", "rule", "population", "generation", "edges", "preset"]) {
            const element = document.getElementById(id);
            const text = element?.value ?? element?.textContent;
            if (text) (labels[id] ??= new Set()).add(text);
        }
    };
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(note).observe(document, everything);
    setInterval(note, 5);
}"""


def watch_labels(page):
    page.add_init_script(WATCH_LABELS)


def labels(page):
    return page.evaluate("Object.fromEntries(Object.entries(labels).map(([k, v]) => [k, [...v]]))")


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-engine", state, timeout=PATIENCE)


def is_dark(picture):
    return Image.open(io.BytesIO(picture)).convert("L").point(lambda shade: 255 * (shade < 80))


def live_pixels(page):
    """The stage in black and white, without what floats over it."""
    page.evaluate(
        "for (const one of document.querySelectorAll('#zoom, #notices, #pen-field, #caption')) "
        "one.style.opacity = 0"
    )
    return is_dark(page.locator("#stage").screenshot())


def shared(pattern, *view):
    return link.encode(pattern.to_document(), tuple(map(Fraction, view)) or None)


def far_gun():
    gun = library.find("gosper-glider-gun").pattern().advance(6000)
    far = gun.replace(cells=gun.tree.translate(2**80, -(2**90)), name="Far")
    return shared(far, 2**80 + 41, 23 - 2**90, 7)


FIVE_CELLS = lifelab.parse("#N <b>Five</b>\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
ON_A_TORUS = FIVE_CELLS.replace(rule="B36/S23:T41,30", name="Round")

LINKS = {
    "shared": (shared(FIVE_CELLS, "-7/2", "4/3", 21), "<b>Five</b>", "B36/S23", 5),
    "bounded": (shared(ON_A_TORUS) + "&tab=library", "Round", "B36/S23:T41,30", 5),
    "macrocell": (far_gun(), "Far", "B3/S23", 1036),
    "typed": ("rle=4$3b7o!&rule=B2/S:P8,8&embed=1", "Untitled", "B2/S:P8,8", 7),
    "library": ("pattern=pulsar", "Pulsar", "B3/S23", 48),
    "bare": ("", "Gosper glider gun", "B3/S23", 36),
}


@pytest.mark.parametrize("kind", LINKS)
def test_a_link_shows_its_own_pattern_where_the_engine_will_draw_it(open_page, own_site, kind):
    fragment, name, rule, population = LINKS[kind]
    screen = {"viewport": (1101, 700), "device_scale_factor": 1 + (kind == "bounded")}
    with own_site.holding():
        page = open_page(fragment, server=own_site, ready=False, before=watch_labels, **screen)
        expect(page.locator("#still")).to_be_visible()
        expect(page.locator("#name")).to_have_text(name)
        expect(page.locator("#rule")).to_have_value(rule)
        expect_board(page, population=population)
        still = live_pixels(page)
    expect_state(page, "ready")
    expect(page.locator("#still")).to_have_count(0)
    assert still.getbbox() and not ImageChops.difference(still, live_pixels(page)).getbbox()
    seen = labels(page)
    assert (seen["name"], seen["rule"], seen["population"]) == ([name], [rule], [f"{population:,}"])
    assert all(len(texts) == 1 for texts in seen.values())


@pytest.mark.parametrize(("rule", "generations"), [("Life", 10**12), ("B2/S34H", 0)])
def test_a_vast_pattern_and_hexagons_are_pictured_too(open_page, own_site, rule, generations):
    with own_site.holding():
        gun = library.find("gosper-glider-gun").pattern().with_rule(rule).advance(generations)
        page = open_page(shared(gun), server=own_site, ready=False)
        expect_board(page, generation=generations, population=gun.population)
        still = live_pixels(page).getbbox()
    expect_state(page, "ready")
    slack = max(3, view(page)[2] / 2)
    assert still == pytest.approx(live_pixels(page).getbbox(), abs=slack)


@pytest.mark.parametrize(
    ("fragment", "key"),
    [
        ("", "lifelab:1:some-work"),
        ("tab=learn", "lifelab:has-work"),
        (shared(FIVE_CELLS)[:-5], "other"),
        ("pattern=constructor", "other"),
    ],
)
def test_earlier_work_or_a_bad_link_is_not_labelled_as_the_gun(open_page, own_site, fragment, key):
    def before(page):
        watch_labels(page)
        page.add_init_script(f"localStorage.setItem({json.dumps(key)}, '1')")

    with own_site.holding():
        page = open_page(fragment, server=own_site, ready=False, before=before)
        expect(page.locator("#loading-percent")).to_have_text(re.compile("[1-9]"))
        assert labels(page) == {}
        expect(page.locator("#still")).to_be_hidden()
        page.evaluate(f"location.hash = '{GLIDER}&rule=highlife'")
        expect(page.locator("#rule")).to_have_value("highlife")
        expect(page.locator("#still")).to_be_visible()


def test_the_bar_counts_bytes_and_a_stall_offers_a_reload(open_page, own_site):
    with own_site.holding():
        page = open_page(server=own_site, ready=False, before=lambda page: page.clock.install())
        # Half of the WebAssembly, which is over half of all, is still to come.
        expect(page.locator("#loading-percent")).to_have_text(re.compile(r"^(6[5-9]|7[0-5])%"))
        expect(page.locator("#stalled")).to_be_hidden()
        page.wait_for_timeout(500)
        page.clock.fast_forward(31_000)
        expect(page.get_by_role("button", name="Reload the page")).to_be_visible()
    expect_state(page, "ready")
    expect(page.locator("#stalled")).to_be_hidden()
    expect(page.locator("#loading-percent")).to_have_text("100%")


@pytest.mark.parametrize("cache_control", ["no-cache", "max-age=600"])
def test_no_large_file_is_sent_twice(own_profile, own_site, open_page, cache_control):
    own_site.cache_control = cache_control
    with own_profile() as context:
        page = open_page(server=own_site, context=context)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.reload()
        expect_state(page, "ready")
        expect(page.locator("#loading-percent")).to_have_text("100%")
    counts = Counter(own_site.sent)
    assert {name: counts[name] for name in DOWNLOADS} == dict.fromkeys(DOWNLOADS, 1)


def try_every_input(page):
    for selector in "[data-command=step]", "[data-command=clear]", "#grid", "#rule":
        box = page.locator(selector).bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.keyboard.type(" x\n")
    expect(page.locator("[data-command=step]")).to_have_css("opacity", "0.4")
    paste(page, "3o!")
    expect(page.locator("#message")).to_contain_text("was not opened")


def test_no_input_is_replayed_after_a_start_or_a_restart(open_page, own_site):
    own_site.cache_control = "no-store"
    with own_site.holding():
        page = open_page(GLIDER, server=own_site, ready=False)
        try_every_input(page)
    expect_state(page, "ready")
    expect(page.locator("#message")).to_contain_text("was not opened")
    command(page, "step")
    expect_board(page, generation=1, population=5)
    expect(page.locator("#message")).to_be_empty()

    with own_site.holding():
        page.evaluate("document.querySelector('script[worker]').xworker.terminate()")
        expect_state(page, "loading")
        try_every_input(page)
    expect_state(page, "ready")
    generation = int(page.get_attribute("#generation", "data-value"))
    assert generation <= 1
    command(page, "step")
    expect_board(page, generation=generation + 1, population=5)


# Not by a screenshot, for which Playwright puts a style in Firefox's page that the CSP reports.
DARK_PIXELS = """() => {
    const grid = document.getElementById("grid");
    const { clientWidth: width, clientHeight: height } = grid;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(grid, 0, 0);
    return context.getImageData(0, 0, width, height).data.filter((byte) => byte < 80).length / 3;
}"""


def expect_no_storage(frame):
    refusal = "() => { try { indexedDB.open(localStorage.length) } catch (e) { return e.name } }"
    assert frame.evaluate(refusal) == "SecurityError", "the browser's setting has no effect"


def draws_and_steps(page, frame):
    expect_state(frame, "ready")
    box = frame.locator("#grid").bounding_box()
    page.mouse.click(box["x"] + 40, box["y"] + 100)
    expect_board(frame, population=6)
    command(frame, "step")
    expect_board(frame, generation=1, population=5)
    inside_lines = view(frame)[2] - 1
    frame.wait_for_function(f"() => Math.round(({DARK_PIXELS})() / {inside_lines**2}) === 5")


def test_it_starts_draws_and_steps(open_page):
    page = open_page(GLIDER)
    draws_and_steps(page, page)


def test_a_damaged_link_to_an_embed_is_an_embed_while_it_loads(open_page, own_site):
    with own_site.holding():
        page = open_page(f"{shared(FIVE_CELLS)[:-5]}&embed", server=own_site, ready=False)
        expect(page.locator("#tools")).to_be_hidden()
        expect(page.locator("#loading")).to_be_visible()


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_it_runs_with_site_data_blocked(open_page, blocking, browser):
    page = open_page(GLIDER, context=blocking(browser, "site data"))
    draws_and_steps(page, page)
    expect_no_storage(page)


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_it_runs_in_another_sites_page_with_third_parties_blocked(
    site, own_site, blocking, browser
):
    markup = f'<iframe src="{site.url}#{GLIDER}" width="1300" height="800"></iframe>'
    own_site.files = {"index.html": markup.encode()}
    page = blocking(browser, "third parties").new_page()
    page.goto(own_site.url.replace("127.0.0.1", "localhost"))
    frame = page.locator("iframe").element_handle().content_frame()
    draws_and_steps(page, frame)
    expect_no_storage(frame)


@pytest.mark.parametrize(
    ("removal", "feature"),
    [
        ("delete HTMLElement.prototype.togglePopover", "popover"),
        ("delete window.WebAssembly", "WebAssembly SIMD, WebAssembly exceptions"),
        ("delete window.OffscreenCanvas", "OffscreenCanvas"),
        ("delete window.DecompressionStream", "DecompressionStream"),
        ("window.Worker = class {}", "module workers"),
    ],
)
def test_an_old_browser_is_told_so_and_downloads_no_python(
    open_page, own_site, problems, removal, feature
):
    page = open_page(server=own_site, ready=False, before=lambda p: p.add_init_script(removal))
    expect_state(page, "failed")
    expect(page.locator("#message")).to_contain_text(f"Safari 17, or later. ({feature})")
    page.wait_for_timeout(500)
    assert WASM not in own_site.sent
    problems.clear()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, None) for name in DOWNLOADS),
        ("main.py", None),
        ("vendor/interpreter.js", None),
        ("vendor/pyodide/pyodide.mjs", None),
        ("static/js/loading/cells.js", None),
        ("static/js/bridge.js", b"syntax from the future"),
        (WASM, b"\0asm\1\0\0\0 but damaged"),
        ("vendor/pyodide/python_stdlib.zip", b"<h1>Sign in to this network</h1>"),
        ("engine.zip", b"<h1>Sign in to this network</h1>"),
    ],
)
def test_a_missing_or_damaged_file_ends_in_a_message(open_page, own_site, problems, name, content):
    own_site.files[name] = content
    page = open_page(server=own_site, ready=False)
    expect_state(page, "failed")
    expect(page.locator("#message")).to_contain_text("reload")
    expect(page.locator("#loading")).to_be_hidden()
    problems.clear()


def test_the_loading_page_is_accessible_and_in_japanese(open_page, own_site, axe):
    with own_site.holding():
        page = open_page("pattern=glider", server=own_site, ready=False, locale="ja")
        expect(page.locator("#name")).to_have_text("グライダー")
        assert axe(page) == []
