import json

from playwright.sync_api import expect

from oracles import cases
from page.driving import expect_board, point
from solutions import SOURCE


def open_learn(open_page, fragment="", **options):
    page = open_page(f"{fragment}&tab=learn".removeprefix("&"), **options)
    page.wait_for_selector("#panel-learn[data-ready]")
    return page


def test_the_example_matrix_gives_its_result_and_can_be_edited_and_copied(open_page, axe):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.click("[data-command=matrix]")
    expect(page.locator("#learn-now")).to_have_text("1100010001011101")
    expect(page.locator("#learn-next")).to_have_text("1100010001001100")
    assert axe(page) == []

    page.get_by_label("matrix[0][2] = 0").click()
    page.get_by_label("matrix[0][2] = 1").press("ArrowDown")
    page.keyboard.press("Space")
    expect_board(page, population=10)
    page.mouse.click(*point(page, -2, -2))
    expect(page.locator("#learn-now")).to_have_text("0110011001011101")
    page.get_by_label("Copy as list: the matrix now").click()
    expect(page.locator("#message")).to_contain_text("Copied")
    copied = json.loads(page.evaluate("navigator.clipboard.readText()"))
    assert copied == [[0, 1, 1, 0], [0, 1, 1, 0], [0, 1, 0, 1], [1, 1, 0, 1]]


def test_why_follows_the_pointer_and_the_cell_cursor(open_page):
    page = open_learn(open_page, "rle=3o!")
    expect(page.locator("#learn-births")).to_have_text("2")
    page.mouse.move(*point(page, 1, 1))
    expect(page.locator("#learn-reason")).to_have_text(
        "This cell has 3 live neighbours and is born."
    )
    page.focus("#grid")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#learn-reason")).to_contain_text("survives")


def test_on_a_phone_a_tap_asks_why_and_the_tour_gives_the_work_back(open_page, axe):
    page = open_learn(open_page, "rle=3o!", viewport=(390, 844), touch=True, locale="ja-JP")
    expect(page.locator("#learn-pointing")).to_be_checked()
    page.touchscreen.tap(*point(page, 0, 0))
    expect(page.locator("#learn-reason")).to_contain_text("過疎で死にます")
    expect_board(page, population=3)

    page.tap("#learn-to-tour")
    page.tap("#learn-tour-start")
    expect_board(page, population=5)
    page.tap("#learn-tour-step")
    expect(page.locator("#learn-tour-outcome")).to_contain_text("1 世代")
    assert axe(page) == []
    page.tap("#learn-leave")
    expect_board(page, population=3)


def test_code_is_checked_stopped_kept_and_run_on_the_board(open_page, wait_until_ready, axe):
    page = open_learn(open_page)
    code = page.locator("#learn-editor [contenteditable=true]")

    def check(source):
        code.fill(source)
        page.click("#learn-check")

    page.click("#learn-to-code")
    check("def f(m):\n    sum(range(10**30))")
    expect(page.locator("#learn-status")).to_have_text("Checking...", timeout=30_000)
    page.click("#learn-stop")
    expect(page.locator("#learn-status")).to_contain_text("Stopped")

    check(SOURCE.replace(" - m[r][c]", ""))
    expect(page.locator("#learn-findings")).to_contain_text(
        "counts the cell itself", timeout=30_000
    )
    expect(page.locator("#learn-failed table")).to_have_text(["11", "00", "11"])
    assert axe(page) == []

    check("def f(m):\n    return m[99]")
    expect(page.locator("#learn-crash-summary")).to_contain_text("line 2: IndexError")
    expect(page.locator("#learn-crash-source")).to_have_text("return m[99]")

    code.fill(SOURCE)
    page.reload()
    wait_until_ready(page)
    page.click("#learn-to-code")
    page.click("#learn-check")
    expect(page.locator("#learn-speeds")).to_be_visible(timeout=30_000)
    page.click("#learn-drive-soup")
    page.wait_for_function("() => document.querySelector('#generation').dataset.value > 3")
    page.click("#learn-stop")
    expect(page.locator("#learn-driving")).to_be_hidden()


def test_a_typed_matrix_counts_at_the_next_click(open_page):
    page = open_learn(open_page)
    page.click("#learn-to-matrix")
    page.fill("#learn-typed", "[[0, 0, 0], [1, 1, 1]]")
    page.click("#learn-matrices figcaption >> nth=1")
    expect(page.locator("#learn-next")).to_have_text("010010")


def test_numpy_is_fetched_only_for_code_that_imports_it_and_then_kept(
    open_page, own_site, wait_until_ready
):
    [solution] = (case["source"] for case in cases("learners") if case["id"] == "needs-an-array")
    page = open_learn(open_page, server=own_site, service_workers="allow", viewport=(1280, 720))
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.click("#learn-to-code")
    page.locator("#learn-editor [contenteditable=true]").fill(
        "# no numpy\n" + SOURCE.replace("3", "4")
    )
    page.click("#learn-check")
    expect(page.locator("#learn-findings h4")).to_be_in_viewport(ratio=1, timeout=60_000)
    expect(page.locator("#learn-editor")).to_be_in_viewport(ratio=1)
    assert "vendor/numpy.whl" not in own_site.sent

    page.locator("#learn-editor [contenteditable=true]").fill(solution)
    page.click("#learn-check")
    expect(page.locator("#learn-passed")).to_be_visible(timeout=60_000)
    expect(page.locator("#learn-call")).to_have_text("evolve(array)")

    own_site.files = {}
    page.reload()
    wait_until_ready(page)
    page.click("#tab-python")
    page.locator("#python-code [contenteditable=true]").fill("import numpy\nshow(numpy.eye(7))")
    page.click("#python-run")
    expect(page.locator("#population")).to_have_text("7", timeout=60_000)


def test_files_dropped_on_my_code_give_a_table_after_a_press(open_page, axe):
    page = open_learn(open_page)
    page.click("#learn-to-code")
    expect(page.locator("#learn-check")).to_be_enabled()
    files = page.evaluate_handle(
        """(sources) => {
            const transfer = new DataTransfer();
            sources.forEach((text, at) => transfer.items.add(new File([text], `<b>${at}.py`)));
            return transfer;
        }""",
        [SOURCE, "import os\ndef f(m): os._exit(1)", SOURCE.replace(" - m[r][c]", "")],
    )
    page.dispatch_event("#learn-editor", "drop", {"dataTransfer": files})
    expect(page.locator("#learn-submissions th")).to_have_text(["<b>0.py", "<b>1.py", "<b>2.py"])
    page.click("#learn-check")
    expect(page.locator("#learn-class-status")).to_have_text("1 of 3 passed", timeout=60_000)
    expect(page.locator("#learn-tally")).to_have_text("raises: 1, counts-itself: 1")
    assert axe(page) == []
