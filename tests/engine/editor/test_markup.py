"""index.html and the editor agree."""

import re

from lifelab.editor import commands, events
from oracles import ROOT

HTML = (ROOT / "index.html").read_text("utf-8")


def test_each_button_is_the_only_one_for_a_command_and_has_its_label():
    buttons = re.findall(r'data-command="([\w-]+)"(?: aria-label="(.*?)")?', HTML)
    assert len(buttons) == len(dict(buttons))
    for name, label in buttons:
        assert label in ("", commands.BY_NAME[name].label)


def test_every_command_has_a_button_or_a_key_of_its_own():
    keys = [key for command in commands.BY_NAME.values() for key in command.keys.split()]
    assert len(keys) == len(set(keys))
    for name, command in commands.BY_NAME.items():
        assert command.keys or f'data-command="{name}"' in HTML


def test_every_event_that_the_page_sends_is_handled():
    scripts = "".join(path.read_text("utf-8") for path in ROOT.glob("static/js/*.js"))
    sent = re.findall(r'data-event="(\w+)"', HTML) + re.findall(r'[^.]\bsend\("(\w+)"', scripts)
    assert set(sent) <= events.HANDLERS.keys()


def test_the_still_picture_is_the_opening_pattern(new_tab):
    still = re.search(r'<svg id="still".*', HTML)[0]
    assert {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", still)} == new_tab().cells


def test_every_element_that_the_editor_writes_to_exists(new_tab):
    tab = new_tab("rule=B3/S23:T9,9")
    for sheet in "about", "board", "files":
        tab.send("sheet", name=sheet, shown=True)
    tab.do("share")
    ids = {selector[1:].split()[0] for selector in tab.elements if selector.startswith("#")}
    assert ids <= set(re.findall(r'\bid="([\w-]+)"', HTML))
