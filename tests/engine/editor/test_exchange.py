"""Links, files and the clipboard."""

import pytest

from driver import Browser
from lifelab import formats, limits

GLIDER = "bo$2bo$3o!"


def test_a_shared_link_brings_back_everything(new_tab):
    tab = new_tab("rle=o!&rule=B36/S23:T7,4")
    tab.drag((-1, -1), (1, -1))
    tab.do("step", "zoom-out", "share")
    assert tab.last["copy"]["text"] == f"https://site/#{tab.fragment}"
    friend = new_tab(tab.fragment)
    assert (friend.state, friend.view.text) == (tab.state, tab.view.text)


def test_the_embed_code_keeps_a_name_as_text_and_opens_with_no_storage(new_tab):
    tab = new_tab()
    tab.open(f'#N "><b>\n{GLIDER}')
    tab.do("share")
    snippet = tab.elements["#snippet"]["value"]
    assert "<b>" not in snippet
    embedded = Browser().open(snippet.split('"')[1].partition("#")[2].replace("&amp;", "&"))
    assert embedded.elements["html"]["data-embed"] and embedded.cells == tab.cells
    embedded.do("draw")
    embedded.click(5, 5)
    assert embedded.browser.records == {}


def test_a_pattern_too_big_for_a_link_is_offered_as_a_file(glider, monkeypatch):
    monkeypatch.setattr(limits, "LINK_CHARACTERS", 10)
    glider.do("share")
    assert "too big" in glider.message and glider.elements["#share-file"] == {"hidden": False}


def test_a_damaged_link_or_file_says_so_and_changes_nothing(glider):
    before = glider.state
    glider.do("share")
    glider.navigate(glider.fragment[:-6])
    assert "cut short" in glider.message
    glider.open("x = 3, y = 3\nbo$\n2b?!")
    assert glider.message.startswith("line 3") and glider.state == before


@pytest.mark.parametrize("format", formats.WRITERS)
def test_a_download_reads_back(new_tab, format):
    tab = new_tab()
    tab.send("download", format=format)
    file = tab.last["save_file"]
    assert file["filename"] == f"Gosper-glider-gun{formats.WRITERS[format].extension}"
    assert formats.read(file["text"]).tree.population == 36


def test_a_download_can_be_stopped(glider):
    glider.send("download", format="rle", finish=False)
    glider.do("escape")
    glider.idle()
    assert "save_file" not in glider.last


def test_too_much_for_the_clipboard_is_refused_and_not_cut(glider, monkeypatch):
    monkeypatch.setattr("lifelab.limits.CLIPBOARD_CELLS", 4)
    glider.press("Mod+A")
    glider.do("cut")
    assert "save the pattern as a file" in glider.message and len(glider.cells) == 5


@pytest.mark.parametrize("command", ["back", "reset"])
def test_the_start_of_a_shared_run_is_explained(glider, new_tab, command):
    glider.go_to(40)
    glider.do("share")
    friend = new_tab(glider.fragment)
    friend.do(command)
    assert (friend.generation, friend.message) == (40, "there is nothing before generation 40")


def test_a_typed_link_without_its_end_says_so(new_tab):
    assert "no closing '!'" in new_tab("rle=bo$2bo$3o").message
    assert new_tab(f"rle={GLIDER}").message == new_tab("rule=B36/S23").message == ""


def test_several_files_all_open_and_one_that_cannot_is_named(glider):
    files = [{"name": f"{n}.rle", "data": f"{n}o!".encode()} for n in (3, 4)]
    glider.send("open_files", files=files)
    assert glider.message == "Opened 2 files. The others are under Recent."
    assert [name for name, _ in glider.listed("recent")] == ["4.rle", "3.rle"]
    glider.send("open_files", files=[{"name": "bad", "data": b""}, *files])
    assert glider.message == "Opened 2 of 3 files. bad: the input is empty"


def test_text_that_was_opened_leaves_its_field_and_text_that_was_not_stays(glider):
    glider.sheet("files")
    glider.send("open_text", text="x = 3, y = 2\n3o$\n2?!")
    assert "line 3" in glider.text("files-error") and "empty_field" not in glider.last
    glider.send("open_text", text="3o!")
    assert (glider.last["empty_field"]["id"], glider.text("files-error")) == ("pasted", "")


def test_one_of_our_own_links_can_be_pasted(glider, new_tab):
    glider.do("step", "share")
    other = new_tab()
    other.paste(f" {glider.last['copy']['text']}\n")
    assert (other.state, other.view.text) == (glider.state, glider.view.text)
    other.paste("https://site/#pattern=block&tab=learn")
    assert other.text("name") == "Block"


@pytest.mark.parametrize(
    ("board", "text", "says"),
    [
        ("B3/S23", "x = 3, y = 1, rule = B36/S23\n3o!", "made for HighLife"),
        ("B36/S23", "x = 3, y = 1, rule = B3/S23\n3o!", "made for Life"),
        ("B3/S23:T20,20", "x = 3, y = 1, rule = B3/S23\n3o!", "put the cells down"),
        ("B36/S23", "3o!", "put the cells down"),
    ],
)
def test_cells_of_another_rule_are_pasted_with_a_word(new_tab, board, text, says):
    tab = new_tab(f"rule={board}")
    tab.send("paste", text=text, onto=True)
    assert says in tab.message


def test_an_empty_selection_is_not_said_to_be_copied(glider):
    glider.select((8, 8), (9, 9))
    glider.do("copy")
    assert glider.message == "there are no live cells to copy" and "copy" not in glider.last


def test_back_and_forward_in_the_browser_change_the_board(blank):
    blank.click(0, 0)
    drawing, first = blank.state, blank.history_entry
    blank.navigate(f"rle={GLIDER}")
    linked, second = blank.state, blank.history_entry
    blank.navigate("", first)
    assert (blank.state, blank.fragment) == (drawing, "")
    blank.navigate(f"rle={GLIDER}", second)
    assert (blank.state, blank.fragment) == (linked, f"rle={GLIDER}")


@pytest.mark.parametrize("fragment", [f"rle={GLIDER}&embed=1", "v1=cut&embed"])
def test_an_embed_is_one_after_a_restart_and_when_its_link_is_damaged(new_tab, fragment):
    tab = new_tab(fragment)
    tab.do("step")
    before = tab.state
    assert tab.elements["html"]["data-embed"]
    tab.restart_worker()
    assert tab.elements["html"]["data-embed"] and (tab.state, tab.fragment) == (before, fragment)


def test_the_error_of_a_paste_ends_with_the_next_action(glider):
    glider.paste("hello")
    assert "pattern" in glider.message
    glider.do("step")
    assert glider.message == ""
