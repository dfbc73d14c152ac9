"""Markings and `.rule` files in the page: how they come in, are kept, and go out."""

import zlib

import pytest

from driver import Browser
from lifelab import Pattern, Rule, parse
from lifelab.editor.persistence import rules as known
from rule_files import drift

EAST, WEST = drift(), drift(towards="west")
RLE = "x = 2, y = 1, rule = Drift\nAB!"
MARKED = "x = 5, y = 1, rule = LifeHistory\nABCDE!"


def states(tab):
    return [state for _, _, state in tab.pattern.tree.cells()]


def drop(tab, **files):
    tab.send("open_files", files=[{"name": k, "data": v.encode()} for k, v in files.items()])


def runs(tab, text):
    return tab.pattern.rule.transition == Rule.parse(text).transition


def test_markings_are_kept_through_a_paste_a_link_a_reload_and_a_download(new_tab):
    tab = new_tab()
    tab.paste(MARKED)
    assert (states(tab), tab.message) == ([1, 2, 3, 4, 5], "")
    before = tab.state
    tab.do("share")
    assert Browser().open(tab.fragment).state == tab.reload("").state == before
    tab.send("download", format="rle")
    assert parse(tab.last["save_file"]["text"], markings=True) == tab.pattern


def test_a_typed_link_drops_markings_unless_it_says_otherwise(new_tab):
    assert states(new_tab("rle=ABC!&rule=LifeHistory")) == [1, 1]
    assert states(new_tab("rle=ABC!&rule=LifeHistory&markings")) == [1, 2, 3]


@pytest.mark.parametrize(
    ("board", "text", "expected", "says"),
    [
        ("Life", MARKED, [1, 1, 1], "markings were removed"),
        ("LifeHistory", "x = 2, y = 1, rule = B3/S23\n2o!", [1, 1], "put the cells down"),
        ("LifeSuper", MARKED, [1, 2, 3, 4, 5], "put the cells down"),
        ("B36/S23", MARKED, [1, 1, 1], "made for LifeHistory"),
        ("Drift", f"{RLE}\n{WEST}", [1, 2], "another table that is also named Drift"),
        ("Drift", RLE, [1, 2], "put the cells down"),
    ],
)
def test_cells_are_pasted_as_what_they_are_on_this_board(blank, board, text, expected, says):
    blank.paste(EAST)
    blank.type("rule", board)
    blank.send("paste", text=text, onto=True)
    assert says in blank.message
    blank.parts.selection.put_down()
    assert states(blank) == expected


def test_a_rule_alone_becomes_the_rule_and_is_remembered(glider, new_tab):
    cells = glider.cells
    glider.paste(f"Try this one!\n{EAST}")
    assert runs(glider, EAST) and glider.cells == cells and "remembered" in glider.message
    later = new_tab("rle=o!")
    later.type("rule", "drift:T9,9")
    assert runs(later, EAST) and runs(new_tab("rle=AB!&rule=Drift"), EAST)


def test_an_open_tab_learns_of_a_rule_that_another_was_given(glider, new_tab):
    new_tab().paste(EAST)
    glider.send("storage", news="rules")
    glider.paste(RLE)
    assert runs(glider, EAST)


@pytest.mark.parametrize("give", [lambda tab: tab.paste(EAST), lambda tab: drop(tab, any=EAST)])
@pytest.mark.parametrize("by", ["paste", "file", "link", "address"])
def test_a_pattern_waits_for_its_rule(new_tab, by, give):
    typed = "rle=AB!&rule=Drift"
    tab = new_tab(typed if by == "link" else "rle=o!")
    before = tab.state
    {
        "paste": lambda: tab.paste(RLE),
        "file": lambda: tab.open(RLE),
        "address": lambda: tab.navigate(typed),
    }.get(by, lambda: None)()
    assert "needs the file Drift.rule" in tab.message and tab.state == before
    tab.paste(drift("Other"))
    assert "needs the file Drift.rule" in tab.message
    give(tab)
    assert runs(tab, EAST) and states(tab) == [1, 2]
    assert runs(tab.reload(), EAST) and states(tab) == [1, 2]


def test_a_pattern_stops_waiting_once_another_is_opened(glider):
    glider.paste(RLE)
    glider.paste("3o!")
    glider.paste(EAST)
    assert runs(glider, EAST) and states(glider) == [1, 1, 1]


def test_a_pattern_and_its_rule_are_dropped_together_in_either_order(glider):
    before = glider.state
    drop(glider, pattern=RLE, rule=EAST)
    assert runs(glider, EAST) and glider.message == ""
    glider.do("undo")
    assert glider.state == before


def test_a_faulty_rule_changes_nothing(glider):
    before = glider.state
    glider.paste(EAST.replace("c,n,e,s,w,w", "c,n,e,s,w,7"))
    assert "line 12" in glider.message and glider.state == before
    assert glider.parts.known_rules.names == []


def test_two_tables_of_one_name_are_never_confused(new_tab):
    tab = new_tab()
    tab.paste(f"{RLE}\n{EAST}")
    tab.do("share")
    link = tab.fragment
    tab.paste(WEST)
    assert runs(tab, WEST) and runs(tab.reload(), WEST)
    tab.do("undo")
    tab.type("rule", "Drift:T9,9")
    assert runs(tab, EAST) and runs(new_tab(link), EAST)
    assert runs(new_tab("rle=A!&rule=Drift"), WEST)


def test_a_links_table_is_remembered_but_takes_over_no_name(new_tab):
    for name in "Drift", "WireWorld":
        sender = Browser().open()
        sender.paste(drift(name))
        sender.do("share")
        assert runs(new_tab(sender.fragment), drift(name))
    assert new_tab().parts.known_rules.names == ["Drift"]


def test_a_work_stores_its_table_once_and_does_not_need_it_remembered(blank, browser):
    blank.paste(EAST)
    blank.draw({(x, 0) for x in range(5)})
    blank.type("rule", "Drift:T20,20")
    blank.send("save", name="Row")
    log = [v for k, v in browser.records.items() if f"{blank.workspace.work.id}/log" in k]
    assert len(log) > 5 and sum(zlib.decompress(chunk).count(b"@TABLE") for chunk in log) == 1
    before = blank.state
    blank.parts.known_rules.forget("Drift")
    visitor = browser.open("rle=o!")
    visitor.send("reopen", id=visitor.listed("saved")[0][1])
    assert visitor.state == before and runs(visitor, EAST)


def test_the_oldest_rules_are_forgotten_past_a_limit(glider, monkeypatch):
    monkeypatch.setattr(known, "KNOWN_RULES", 2)
    for name in "A1", "A", "B":
        glider.paste(drift(name))
    assert glider.reload().parts.known_rules.names == ["A", "B"]


def test_a_copy_carries_its_table_to_another_browser(new_tab):
    tab, friend = new_tab(), Browser().open()
    tab.paste(f"{RLE}\n{EAST}")
    tab.do("copy")
    friend.paste(tab.last["copy"]["text"])
    assert friend.pattern == tab.pattern


def test_the_console_gets_every_state_and_shows_a_rule_made_from_a_function(new_tab):
    tab = new_tab()
    tab.paste(MARKED)
    tab.send("tab", name="python")
    rule = "lifelab.Rule.from_function(lambda state, around: around[0], 7, 'vonNeumann', 'Fall')"
    tab.send("python.run", source=f"show(board.with_rule({rule}))")
    tab.run_worker("script")
    tab.do("step")
    assert list(tab.pattern.tree.cells()) == [(x, 1, x + 1) for x in range(5)]
    tab.do("share")
    assert Browser().open(tab.fragment).pattern == tab.pattern


def test_a_long_file_is_read_in_slices_that_escape_ends(new_tab):
    ticks = iter(range(10**6))
    tab = new_tab("rle=o!", clock=lambda: next(ticks) / 50)
    soup = Pattern.random(200, 200, seed=1)
    files = [{"name": "soup", "data": soup.to_text().encode()}]
    tab.send("open_files", files=files, finish=False)
    assert "Escape stops it" in tab.message
    tab.do("escape")
    tab.idle()
    assert tab.population == 1
    tab.send("open_files", files=files)
    assert tab.pattern == soup
