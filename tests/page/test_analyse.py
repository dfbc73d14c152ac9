"""The Analyse tab in a browser."""

from playwright.sync_api import expect


def go_to(page, generation):
    page.fill("#generation", str(generation))
    page.press("#generation", "Enter")
    expect(page.locator("#generation")).to_have_attribute("data-value", str(generation))


def test_the_key_identifies_and_a_row_leads_to_its_objects(open_page, axe):
    page = open_page("pattern=r-pentomino")
    page.press("#grid", "i")
    expect(page.locator("#analyse-result")).to_have_attribute("data-kind", "methuselah")
    expect(page.locator("#analyse-facts")).to_contain_text("1,103")
    rows = page.locator("#analyse-rows li")
    expect(rows).to_have_count(7)
    expect(rows.first).to_have_attribute("data-count", "8")
    expect(rows.first.locator("svg.thumbnail")).to_be_visible()

    gliders = page.locator("#analyse-rows [data-code=xq4_153]")
    gliders.click()
    expect(gliders).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#population")).to_have_attribute("data-value", "116")
    expect(page.locator("#analyse-last")).to_have_text("1,103")
    expect(page.locator("#message")).to_contain_text("at generation 1,103")
    assert axe(page) == []


def test_a_long_analysis_is_cancelled_and_the_notice_needs_no_tab(open_page):
    page = open_page("rle=6bo$2o$bo3b3o!", locale="ja-JP")
    go_to(page, 200)
    expect(page.locator("#message")).to_contain_text("第130世代で死滅")

    page.evaluate("location.hash = 'rle=3o$obo!&rule=B2/S&tab=analyse'")
    page.click("#analyse-identify")
    page.click("#analyse-cancel")
    expect(page.locator("#analyse-busy")).to_be_hidden()
    expect(page.locator("#analyse-result")).to_be_hidden()


def test_an_oscillator_is_measured_and_copied_as_a_post(open_page, axe):
    page = open_page(
        "pattern=pentadecathlon&tab=analyse",
        viewport=(844, 390),
        permissions=["clipboard-read", "clipboard-write"],
    )
    expect(page.locator("#analyse-identify")).to_be_in_viewport(ratio=1)
    page.click("#analyse-identify")
    expect(page.locator("#analyse-kind")).to_be_in_viewport()
    expect(page.locator("#analyse-map path")).to_be_visible()
    page.click("#analyse-post")
    expect(page.locator("#message")).to_contain_text("forum post")
    assert "Heat: 22.4\n" in page.evaluate("navigator.clipboard.readText()")
    assert axe(page) == []
