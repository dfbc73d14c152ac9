import pytest

from lifelab import formats, limits
from lifelab.editor import packing, shelf
from lifelab.pattern import Pattern

GLIDER = "bo$2bo$3o!"


def listed(tab, name):
    tab.send("sheet", name="files", shown=True)
    items = tab.elements[name]["items"]
    return [(item["strong"]["text"], item["[data-event=reopen]"]["data-id"]) for item in items]


def test_a_reload_restores_the_cells_the_rule_the_generation_and_the_view(glider, new_tab):
    glider.type("rule", "B36/S23:T20,10")
    glider.click(-4, -4)
    glider.type("generation", "77")
    glider.do("zoom-out")
    glider.idle()
    again = new_tab(storage=glider.storage)
    assert (again.state, again.editor.view.text) == (glider.state, glider.editor.view.text)


def test_a_link_is_stored_only_once_edited_and_then_beside_the_earlier_work(new_tab):
    first = new_tab()
    first.click(0, 0)
    stored = dict(first.storage)
    linked = new_tab(f"rle={GLIDER}", first.storage)
    linked.do("step")
    linked.idle()
    assert (linked.storage, linked.fragment) == (stored, f"rle={GLIDER}")
    linked.click(6, 6)
    assert linked.fragment == "" and stored.items() < linked.storage.items()

    bare = new_tab(storage=first.storage)
    assert bare.state == linked.state
    bare.send("reopen", id=dict(listed(bare, "#recent"))["Gosper glider gun"])
    assert bare.state == first.state


def test_two_tabs_on_the_same_work_each_keep_their_own(glider, new_tab):
    glider.click(5, 5)
    left, right = new_tab(storage=glider.storage), new_tab(storage=glider.storage)
    left.click(6, 6)
    right.click(7, 7)
    for tab in glider, left, right:
        assert new_tab(storage=glider.storage, own_id=tab.remembered["id"]).state == tab.state


def test_browsing_patterns_does_not_push_a_drawing_out_of_recent(glider):
    glider.click(5, 5)
    for length in range(1, 40):
        glider.send("open", data=f"{length}o!", filename=f"row {length}")
    names = [name for name, _ in listed(glider, "#recent")]
    assert (len(names), names[0], names[-1]) == (shelf.RECENT_ENTRIES, "row 39", "Untitled")


def test_a_named_save_is_not_changed_by_later_edits_and_can_be_deleted(glider):
    glider.do("step")
    saved = glider.state
    glider.send("save", name="<mine>")
    ((name, id),) = listed(glider, "#saved")
    for _ in range(2):
        glider.send("reopen", id=id)
        assert (name, glider.state) == ("<mine>", saved)
        glider.click(5, 5)
    glider.send("forget", id=id)
    assert listed(glider, "#saved") == [] and not any(id in key for key in glider.storage)


def test_full_storage_gets_a_notice_and_storing_resumes_when_there_is_room(glider, new_tab):
    glider.full = True
    glider.click(5, 5)
    assert "full or blocked" in glider.message
    glider.send("save", name="lost")
    assert "full or blocked" in glider.message and listed(glider, "#saved") == []
    glider.full = False
    glider.do("step")
    assert new_tab(storage=glider.storage).state == glider.state


@pytest.mark.parametrize("part", ["about", "cells"])
def test_damaged_storage_does_not_stop_the_page(glider, new_tab, part):
    glider.click(5, 5)
    damaged = {key: text[:-9] if part in key else text for key, text in glider.storage.items()}
    assert new_tab(storage=damaged).editor.population == 36


def test_a_new_worker_takes_up_work_that_was_never_stored(glider, new_tab):
    glider.type("generation", "1e6")
    assert new_tab(glider.fragment, remembered=glider.remembered).state == glider.state


def test_the_first_version_of_what_is_stored_opens_for_ever():
    stored = (
        "eAHtUEsKAjEM1a2nCFlHpu10EL3K2EWxRYR+cGa6EsGjmxlceoM2JIG8vATee+FUgscLYKe6Hgnw7pOf7PLIidEz"
        "A8nGjXAtgxaOu9JuJd5yjD4tM9NGtPAb0fBqfhY7rUfjieAoxZ8g6Fdmys5vH1IJgUAKpQkGqQhGLkkgOI15H3Yt"
        "qnbgU7X6Jn7fLKjagS84lizI"
    )
    tree = formats.read("x = 0, y = 0, rule = /2/3\nA70.B!").tree.translate(-(10**20), 3)
    pattern = packing.unpack(stored)
    assert (pattern.tree, str(pattern.rule), pattern.generation) == (tree, "/2/3", 9)
    assert (pattern.name, pattern.comments) == ("名前", ("a comment",))
    assert packing.unpack(packing.pack(Pattern())).population == 0


def test_a_shared_link_brings_back_everything(new_tab):
    tab = new_tab("rle=o!&rule=B36/S23:T7,4")
    tab.drag((-1, -1), (1, -1))
    tab.do("step", "zoom-out", "share")
    assert tab.last["copy"]["text"] == f"site/#{tab.fragment}"
    friend = new_tab(tab.fragment)
    assert (friend.state, friend.editor.view.text) == (tab.state, tab.editor.view.text)


def test_the_embed_code_keeps_a_name_as_text_and_opens_with_no_storage(new_tab):
    tab = new_tab()
    tab.send("open", data=f'#N "><b>\n{GLIDER}')
    tab.do("share")
    snippet = tab.elements["#snippet"]["value"]
    assert "<b>" not in snippet
    embedded = new_tab(snippet.split('"')[1].partition("#")[2].replace("&amp;", "&"))
    assert embedded.elements["html"]["data-embed"] and embedded.cells == tab.cells
    embedded.do("draw")
    embedded.click(5, 5)
    assert embedded.storage == {}


def test_a_pattern_too_big_for_a_link_is_offered_as_a_file(glider, monkeypatch):
    monkeypatch.setattr(limits, "LINK_CHARACTERS", 10)
    glider.do("share")
    assert "too big" in glider.message and glider.elements["#share-file"] == {"hidden": False}


def test_a_damaged_link_or_file_says_so_and_changes_nothing(glider):
    before = glider.state
    glider.do("share")
    glider.send("address", fragment=glider.fragment[:-6])
    assert "cut short" in glider.message
    glider.send("open", data=b"x = 3, y = 3\nbo$\n2bz!")
    assert glider.message.startswith("line 3") and glider.state == before


@pytest.mark.parametrize("format", formats.WRITERS)
def test_a_download_reads_back(new_tab, format):
    tab = new_tab()
    tab.send("download", format=format)
    file = tab.last["download"]
    assert file["filename"] == f"Gosper-glider-gun{formats.WRITERS[format].extension}"
    assert formats.read(file["text"]).tree.population == 36


def test_a_run_that_goes_on_after_sharing_outlives_a_reload(glider, new_tab):
    glider.click(9, 9)
    glider.do("share")
    assert glider.fragment
    glider.type("generation", "500")
    glider.idle()
    assert new_tab(glider.fragment, storage=glider.storage).generation == 500


def test_a_download_can_be_stopped(glider):
    glider.send("download", format="rle", finish=False)
    glider.do("escape")
    glider.idle()
    assert "download" not in glider.last


def test_too_much_for_the_clipboard_is_refused_and_not_cut(glider, monkeypatch):
    monkeypatch.setattr("lifelab.limits.CLIPBOARD_CELLS", 4)
    glider.press("Mod+A")
    glider.do("cut")
    assert "save the pattern as a file" in glider.message and len(glider.cells) == 5


@pytest.mark.parametrize("command", ["back", "reset"])
def test_the_start_of_a_shared_run_is_explained(glider, new_tab, command):
    glider.type("generation", "40")
    glider.do("share")
    friend = new_tab(glider.fragment)
    friend.do(command)
    assert (friend.generation, friend.message) == (40, "there is nothing before generation 40")
