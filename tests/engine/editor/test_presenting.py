"""A pattern's title, notes and labels, and all else that its link keeps."""

from fractions import Fraction

import pytest

from driver import Browser
from lifelab import limits
from lifelab.formats import link
from solutions import SOURCE


@pytest.fixture
def visit():
    """Opens a fragment in a profile of its own."""
    browsers = []

    def visit(fragment):
        browsers.append(Browser())
        return browsers[-1].open(fragment)

    yield visit
    for browser in browsers:
        browser.close()


def shared(tab):
    tab.do("share")
    tab.sheet("share", shown=False)
    return tab.last["copy"]["text"].partition("#")[2]


def describe(tab, title, notes):
    tab.sheet("about")
    tab.send("about.edit")
    tab.send("about.title", text=title)
    for typed in notes[:1], notes:
        tab.send("about.notes", notes=typed, script=tab.last["about.fill"]["script"])
    tab.sheet("about", shown=False)


def label(tab, cell, text):
    tab.do("label")
    tab.click(*cell)
    for typed in text[:1], text:
        tab.send("labels.text", text=typed)
    tab.send("labels.done")


def labels(tab):
    """The text of each, by the cell over whose middle the page's CSS puts it."""
    found, layer = {}, tab.elements["#labels"]
    for item in tab.elements["#labels ul"].get("items", ()):
        x = (item[""]["--x"] - layer["--left"]) * layer["--unit"]
        y = (item[""]["--y"] - layer["--top"]) * layer["--unit"]
        found[tab.view.cell_at(x, y)] = item["p span"]["text"]
    return found


def test_a_title_and_notes_show_when_the_link_opens_until_they_are_closed(glider, visit):
    notes = "<b>Step</b> it.\n\nGiven [[0, 1], [1, 0]], x = 3, y = 3\n@RULE 日本語"
    describe(glider, "Week <1>", notes)
    assert not glider.fragment and glider.reload().text("name") == "Week <1>"
    assert "#caption" not in glider.elements
    tab = visit(shared(glider))
    assert (tab.text("caption-title"), tab.text("caption-notes")) == ("Week <1>", notes)
    assert tab.shows("caption") and tab.cells == glider.cells
    tab.send("caption.close")
    assert not tab.shows("caption")
    tab.navigate(shared(glider))
    assert tab.shows("caption")
    tab.paste("#C Other notes\n3o!")
    assert not tab.shows("caption")


def test_editing_the_notes_is_one_step_to_undo_and_keeps_the_script(blank):
    blank.paste('#C Old\n#C [[ STOP 9 LABEL 0 0 8 "a" ]]\n3o!')
    describe(blank, "", "New")
    assert blank.workspace.work.notes == ("New",) and labels(blank) == {(0, 0): "a"}
    blank.reload().do("undo")
    assert blank.workspace.work.notes == ("Old",) and blank.workspace.player.stop_at == 9


def test_the_fields_close_when_another_pattern_opens_under_them(glider):
    glider.sheet("about")
    glider.send("about.edit")
    glider.open("3o!")
    assert not glider.elements["#about"]["data-editing"]


def test_each_change_to_a_label_is_a_step_to_undo_even_after_a_reload(glider):
    cells = glider.cells
    label(glider, (4, 1), "one")
    label(glider, (-3, 0), "two")
    label(glider, (4, 1), "first")
    glider.do("label")
    glider.send("labels.choose", index="1")
    for cell in (-2, 2), (-1, 3):
        glider.send("labels.drag", point=glider.point(*cell))
    glider.send("labels.nudge", right=1, down=0)
    assert glider.last["say"]["text"] == "column 0, row 3"
    glider.send("labels.choose", index="0")
    glider.send("labels.remove")
    glider.reload()
    seen = [labels(glider)]
    for _ in range(5):
        glider.do("undo")
        seen.append(labels(glider))
    assert seen == [
        {(0, 3): "two"},
        {(4, 1): "first", (0, 3): "two"},
        {(4, 1): "first", (-3, 0): "two"},
        {(4, 1): "one", (-3, 0): "two"},
        {(4, 1): "one"},
        {},
    ]
    glider.do(*["redo"] * 5)
    assert labels(glider) == seen[0] and glider.cells == cells


def test_a_label_with_no_text_changes_nothing_and_escape_gives_draw_back(glider):
    glider.press("N")
    glider.tap(5, 5)
    glider.press("Escape")
    assert glider.fragment and not glider.workspace.history.past and not glider.shows("label-bar")
    glider.click(5, 5)
    assert (5, 5) in glider.cells


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T21,20", "B2/S34H"])
@pytest.mark.parametrize("format", ["rle", "macrocell", "link", "save"])
def test_a_label_stays_on_its_cell_whatever_the_cells_do(new_tab, rule, format):
    tab = new_tab(f"rle=bo$2bo$3o!&rule={rule}")
    label(tab, (3, -2), "here\n#1")
    tab.click(-5, 4)
    tab.go_to(4)
    if format == "link":
        tab.navigate(shared(tab))
    elif format == "save":
        tab.send("save", name="A")
        tab.send("reopen", id=tab.listed("saved")[0][1])
    else:
        tab.send("download", format=format)
        tab.open(tab.last["save_file"]["text"])
    assert labels(tab) == {(3, -2): "here\n#1"}


def test_a_label_is_exact_far_from_the_origin_and_fades_when_zoomed_out(blank):
    far = 1 << 200
    blank.paste(f'#CXRLE Pos={far},0\n#C [[ LABEL 2 1 16 "far" ]]\nx = 3, y = 1\n3o!')
    assert labels(blank) == {(far + 2, 1): "far"}
    faded = []
    for _ in range(2):
        blank.do("zoom-out", "zoom-out")
        faded.append(blank.elements["#labels ul"]["items"][0][""]["data-faded"])
        blank.do("zoom-out")
    assert faded == [False, True]


def test_labels_past_the_limit_are_kept_but_not_shown(blank):
    script = "".join(f'LABEL {x} 9 8 "a" ' for x in range(limits.LABELS + 1))
    blank.paste(f"#C [[ {script}]]\n3o!")
    assert len(blank.elements["#labels ul"]["items"]) == 500 and "LABEL 501" in blank.message
    blank.do("label")
    blank.send("labels.text", text="more")
    assert "no room" in blank.message


def test_playback_is_written_as_lifeviewer_reads_it(glider):
    glider.do("zoom-out", "slower")
    glider.parts.camera.pan(-32, 16)
    glider.sheet("about")
    for name in "view", "pace", "autostart":
        glider.type(f"about.{name}", True)
    glider.type("about.stop", "1e3")
    glider.type("about.loop", "0")
    assert "after 0" in glider.text("about-error")
    glider.send("download", format="rle")
    text = glider.last["save_file"]["text"]
    assert "#C [[ X 2 Y -1 ZOOM 16 GPS 15 STEP 1 AUTOSTART STOP 1000 ]]\n" in text
    for name in "view", "pace", "autostart":
        glider.type(f"about.{name}", False)
    glider.type("about.stop", "")
    assert glider.workspace.work.comments == ()


def test_a_link_keeps_the_speed_and_plays_only_if_its_maker_asks(glider, visit):
    assert "&" not in shared(glider)
    glider.do("faster", "faster")
    tab = visit(shared(glider))
    assert tab.text("speed-text") == "2 a frame" and not tab.workspace.player.playing
    glider.type("link_plays", True)
    assert "&amp;embed&amp;play&amp;gps=60&amp;step=2" in glider.elements["#snippet"]["value"]
    assert visit(shared(glider)).workspace.player.playing


def test_sharing_a_scripted_post_passes_its_script_on(blank, visit):
    blank.paste("#C [[ AUTOSTART ZOOM 3 STEP 5 STOP 12 ]]\nbo$2bo$3o!")
    player = (tab := visit(shared(blank))).workspace.player
    assert (player.playing, player.pace, player.stop_at, tab.view.zoom) == (True, (60, 5), 12, 3)
    embedded = blank.elements["#snippet"]["value"].split("#")[1].split("&")[0]
    assert link.decode(embedded).view[2] == Fraction(3)
    blank.type("link_plays", False)
    assert not visit(shared(blank)).workspace.player.playing


def test_share_says_when_the_notes_do_not_fit(glider, monkeypatch):
    monkeypatch.setattr(limits, "LINK_CHARACTERS", 200)
    describe(glider, "", " ".join(map(str, range(500))))
    assert "without the notes" in (shared(glider) and glider.last["copy"]["done"])


@pytest.mark.parametrize("section", ["matrix", "tour", "code"])
def test_a_link_keeps_the_panel_and_its_section_and_opens_its_own_pattern(glider, visit, section):
    glider.do("learn")
    glider.send("learn.section", name=section)
    glider.paste("3o!")
    tab = visit(shared(glider))
    assert tab.parts.panels.tab == "learn" and tab.shows(f"learn-{section}")
    assert tab.cells == glider.cells


def exercise(tab):
    names = "rule", "edges", "starter"
    return [tab.elements[f"#learn-exercise-{name}"]["value"] for name in names]


def test_an_exercise_goes_into_a_link_without_code_and_outlives_a_reload(glider, visit):
    glider.do("learn")
    glider.send("learn.section", name="code")
    for name, value in ("rule", "HighLife"), ("edges", "torus"), ("starter", "program"):
        glider.type(f"learn.{name}", value)
    glider.send("learn.code", source=SOURCE)
    cells, _, rest = shared(glider).partition("&")
    assert rest == "tab=learn&section=code&exercise=B36/S23&edges=torus&starter=program"
    assert link.decode(cells).document.comments == ()

    tab = visit(f"{cells}&{rest}")
    assert exercise(tab) == ["B36/S23", "torus", "program"] and "learner" not in tab.calls
    assert tab.last["learn.open_editor"]["starter"] == "program"
    tab.click(9, 9)
    tab.reload().do("learn")
    tab.send("learn.section", name="code")
    assert exercise(tab) == ["B36/S23", "torus", "program"]
    tab.navigate("tab=learn&section=code")
    assert exercise(tab) == ["B3/S23", "dead", "function"]


def test_a_mistyped_exercise_says_so(new_tab):
    tab = new_tab("tab=learn&section=code&exercise=HighLfie&starter=os.system")
    assert exercise(tab) == ["HighLfie", "dead", "function"]
    assert "HighLife" in tab.text("learn-exercise-error")
