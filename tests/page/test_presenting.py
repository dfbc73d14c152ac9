"""A teacher's link, a scripted post, and labels, in the browser."""

from playwright.sync_api import expect

from page.driving import (
    GLIDER,
    centre,
    command,
    enter,
    expect_board,
    flick,
    paste,
    point,
    press,
    view,
)

NOTES = "Write HighLife on a torus.\n<img src=x onerror=alert(1)> stays text."
SOLUTION = """rows, cols = map(int, input().split())
m = [input().split() for _ in range(rows)]
for r in range(rows):
    around = lambda c: [m[(r + i) % rows][(c + j) % cols] for i in (-1, 0, 1) for j in (-1, 0, 1)]
    wanted = lambda c: (3, 4) if m[r][c] == "1" else (3, 6)
    print(*[int(around(c).count("1") in wanted(c)) for c in range(cols)])
"""
POST = """Look at this one:
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
#C [[ ZOOM 10 X 8 THEME 6 AUTOSTART GPS 20 STEP 7
#C STOP 60 LABEL 15 15 10 "It stops\\nhere" ]]
"""


def code_of(page):
    return page.locator("#learn-editor [contenteditable=true]")


def test_a_learner_opens_a_teachers_exercise_and_passes_it(open_page, axe):
    teacher = open_page(f"{GLIDER}&tab=learn&section=code")
    enter(teacher, "#learn-exercise-rule", "HighLife")
    teacher.select_option("#learn-exercise-edges", "torus")
    teacher.select_option("#learn-exercise-starter", "program")
    expect(code_of(teacher)).to_contain_text("input()")
    code_of(teacher).fill("answer = 'secret'")
    teacher.click("#title")
    teacher.click("#about-edit")
    teacher.get_by_label("Title", exact=True).fill("Week 3")
    teacher.fill("#about-notes", NOTES)
    assert axe(teacher) == []
    press(teacher, "Escape")
    command(teacher, "share")
    expect(teacher.locator("#link")).not_to_have_value("")
    fragment = teacher.input_value("#link").partition("#")[2]
    teacher.close()

    page = open_page(fragment)
    expect(page.locator("#caption-title")).to_have_text("Week 3")
    expect(page.locator("#caption-notes")).to_have_text(NOTES)
    expect(code_of(page)).to_contain_text("map(int, input().split())")
    assert axe(page) == []
    code_of(page).fill(SOLUTION)
    page.click("#learn-check")
    expect(page.locator("#learn-passed")).to_be_visible(timeout=45_000)

    page.evaluate("location.hash = 'tab=learn&section=code&starter=class'")
    expect(page.locator("#message")).to_contain_text("Your code is kept")
    expect(code_of(page)).to_contain_text("wanted")
    page.click("#learn-starter")
    expect(code_of(page)).to_contain_text("class Solution")


def test_a_scripted_post_plays_to_its_stop(open_page):
    page = open_page()
    paste(page, POST)
    expect(page.locator("#message")).to_contain_text("Stopped at generation 60")
    expect_board(page, generation=60, population=5)
    expect(page.locator("[data-command=play]")).to_have_attribute("data-action", "play")
    expect(page.get_by_role("list", name="Labels")).to_contain_text("It stops here")
    assert view(page)[2] == 10
    assert [*map(round, centre(page, "#labels li"))] == [*map(round, point(page, 15, 15))]
    page.click("#title")
    expect(page.locator("#about-skipped")).to_have_text("Skipped in the script: THEME.")


def test_labels_by_keyboard_and_by_finger(open_page, axe):
    page = open_page(GLIDER, viewport=(390, 844), touch=True)
    label, field = page.locator("#labels button"), page.locator("#label-text")
    press(page, "n")
    expect(field).to_be_focused()
    page.keyboard.type("nose")
    expect(label).to_have_text("nose")
    press(page, "Shift+Tab", "ArrowUp", "ArrowUp")
    expect(label).to_have_attribute("aria-description", "column 1, row -1")
    assert axe(page) == []

    flick(page, (1, -1), (-4, 6))
    expect(label).to_have_attribute("aria-description", "column -4, row 6")
    page.tap("#label-remove")
    expect(label).to_have_count(0)
    page.tap("#label-done")
    page.tap("[data-command=undo]")
    expect(page.locator("#labels p span")).to_have_text(["nose", "column -4, row 6"])
    page.touchscreen.tap(*point(page, -4, 6))
    expect_board(page, population=6)
