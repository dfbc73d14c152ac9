"""The Python tab, in the browser."""

import pytest
from playwright.sync_api import expect

from page.driving import command, press, reload

SLOW = 30_000


class Console:
    def __init__(self, page):
        self.page = page
        self.code = page.locator("#python-code .cm-content")
        self.output = page.locator("#python-output")
        self.status = page.locator("#python-status")
        self.population = page.locator("#population")
        expect(self.code).not_to_be_empty()

    def run(self, source, until):
        self.code.press("ControlOrMeta+a")  # The editor may undo the selection that `fill` makes.
        self.page.keyboard.insert_text(source)
        self.page.click("#python-run")
        expect(self.output).to_contain_text(until, timeout=SLOW)


@pytest.fixture
def console(open_page):
    return Console(open_page("rle=bo$2bo$3o!&tab=python"))


def test_a_script_reads_the_board_and_shows_a_pattern_that_can_be_undone(console):
    console.run(
        "import sqlite3\nshow(board.advance(10**9) | board)\nboard.population",
        until="5",
    )
    expect(console.population).to_have_attribute("data-value", "10")
    expect(console.status).to_have_text("Finished")
    console.page.click("[data-command=undo]")
    expect(console.population).to_have_attribute("data-value", "5")

    console.run("print('<b>bold</b>')\n1 / 0", until="ZeroDivisionError")
    expect(console.output).to_contain_text("<b>bold</b>")
    console.page.get_by_role("button", name="Go to line 2").click()
    console.page.keyboard.type("6 * 7")
    console.page.keyboard.press("Control+Enter")
    expect(console.output).to_have_text("<b>bold</b>\n42\n")


def test_stop_ends_any_loop_and_loses_nothing(console):
    console.run("print('in')\nwhile True: pass", until="in")
    console.page.click("[data-command=step]")
    expect(console.page.locator("#generation")).to_have_attribute("data-value", "1")
    console.page.click("#python-stop")
    expect(console.status).to_have_text("Stopped")
    expect(console.code).to_contain_text("while True: pass")

    console.run("while True: print('again')", until="Too much output")
    console.page.keyboard.press("Escape")
    expect(console.status).to_have_text("Stopped")

    console.run("import os; os._exit(1)", until="exit")
    expect(console.status).to_contain_text("Python stopped working")
    console.run("f'{board.population} cells at {board.generation}'", until="5 cells at 1")


def test_typed_code_outlasts_examples_reloads_and_other_tabs(console, open_page):
    page = console.page
    console.code.fill("")
    page.keyboard.type("for r in 'bdf':\nprint(r)")
    mine = ["for r in 'bdf':", "    print(r)"]
    lines = page.locator("#python-code .cm-line")
    assert lines.all_text_contents() == mine
    expect(page.locator("#generation")).to_have_attribute("data-value", "0")  # No shortcut fired.

    page.select_option("#python-script", "rules")
    expect(console.code).to_contain_text("HighLife")
    console.code.fill("edited")
    page.reload()
    expect(console.code).to_have_text("edited", timeout=SLOW)
    page.click("#python-restore")
    expect(console.code).to_contain_text("HighLife")
    page.select_option("#python-script", "start")
    expect(lines).to_have_text(mine)
    expect(console.output).to_be_empty()  # Nothing runs by itself.

    Console(open_page("tab=python", context=page.context)).code.fill("from the other tab")
    expect(console.code).to_have_text("from the other tab")


def test_the_editor_and_the_second_python_load_only_when_needed(open_page):
    urls = []

    def fetched():
        return {name for name in ("codemirror", "whole") if any(name in url for url in urls)}

    page = open_page(before=lambda page: page.context.on("request", lambda r: urls.append(r.url)))
    assert fetched() == set()
    page.goto(page.url + "#tab=python")
    console = Console(page)
    assert fetched() == {"codemirror"}
    console.run("1 + 1", until="2")
    assert fetched() == {"codemirror", "whole"}


def test_a_failed_download_is_reported_and_can_be_tried_again(open_page, own_site):
    console = Console(open_page("tab=python", server=own_site))
    wasm = "vendor/pyodide/pyodide.asm.wasm"
    content = own_site.files.pop(wasm)
    console.run("6 * 7", until=f"{wasm}: HTTP 404")
    own_site.files[wasm] = content
    console.page.click("#python-run")
    expect(console.output).to_have_text("42", timeout=SLOW)


def test_tab_indents_and_escape_then_tab_leaves(console):
    page = console.page
    console.code.fill("")
    page.keyboard.type("for x in range(3):\n")
    press(page, "Tab")
    page.keyboard.type("print(x)")
    lines = page.locator("#python-code .cm-line").all_text_contents()
    assert lines == ["for x in range(3):", "        print(x)"]
    expect(page.locator("[data-command=undo]")).to_have_attribute("aria-disabled", "true")
    press(page, "Escape", "Tab")
    expect(console.output).to_be_focused()


def test_code_that_was_typed_over_comes_back_by_undo_after_a_reload(console):
    page = console.page
    page.select_option("#python-script", "rules")
    expect(console.code).to_contain_text("HighLife")
    console.code.fill("mine")
    page.click("#python-restore")
    expect(console.code).to_contain_text("HighLife")
    reload(page)
    expect(console.code).to_contain_text("HighLife")
    page.click("#python-undo")
    expect(console.code).to_have_text("mine")


def test_an_endless_animation_is_in_sight_in_any_tab_and_pause_and_escape_stop_it(console):
    page = console.page
    for stop in lambda: command(page, "play"), lambda: press(page, "Escape"):
        console.run("print('on')\nwhile True: show(board := board.advance(1))", until="on")
        expect(page.locator("[data-command=play]")).to_have_attribute("data-action", "pause")
        page.click("#tab-analyse")
        expect(page.locator("#running")).to_contain_text("Your script is running.")
        stop()
        expect(page.locator("#running")).to_be_hidden()
        expect(page.locator("[data-command=play]")).to_have_attribute("data-action", "play")
        page.click("#tab-python")
        expect(console.status).to_have_text("Stopped")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_in_japanese_with_an_error_showing(open_page, axe, scheme):
    console = Console(open_page("tab=python", locale="ja-JP", color_scheme=scheme))
    console.run("if True:  # why\n    print('one', 1 / 0)", until="ZeroDivisionError")
    expect(console.status).to_have_text("エラーで終了しました")
    expect(console.code).to_have_accessible_name("Python のコード")
    assert axe(console.page) == []


def test_it_runs_in_firefox(open_page, firefox):
    Console(open_page("rle=bo$2bo$3o!&tab=python", browser=firefox)).run(
        "board.advance(1000).population * 111", until="555"
    )
