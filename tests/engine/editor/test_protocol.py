"""The protocol, the HTML and the scripts agree. The driver checks what the editor sends."""

import re
from typing import get_type_hints

import pytest

from contract import PANELS, check_elements, check_message, document
from lifelab.editor import commands, protocol
from oracles import ROOT

SCRIPTS = "".join(path.read_text("utf-8") for path in ROOT.glob("static/**/*.js"))
EDITOR = "".join(
    path.read_text("utf-8")
    for path in (ROOT / "engine/lifelab/editor").rglob("*.py")
    if path.name != "protocol.py"
)
_OBJECT = r"\{((?:[^{}]|\{[^{}]*\})*)\}"


def keys(literal):
    """The names at the top of a JavaScript object literal or pattern. A spread gives "..."."""
    while (flat := re.sub(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}", "", literal)) != literal:
        literal = flat
    return {re.match(r"\s*(\.\.\.|\w+)", part)[1] for part in literal.split(",") if part.strip()}


def events_in_html():
    for control in document().find_all(attrs={"data-event": True}):
        if control.name == "form":
            fields = {field["name"] for field in control.select("[name]")}
        elif control.name == "button":
            fields = {name[5:] for name in control.attrs if name.startswith("data-")}
            # The editor gives an item of a list the rest of its fields.
            is_filled = control.find_parent("template") or control.find_parent(id="just-deleted")
            fields = fields - {"event", "once"} | ({"..."} if is_filled else set())
        else:
            fields = {"value"}
        yield control["data-event"], fields


def events_in_scripts():
    for name, literal, rest in re.findall(rf'\bsend\("([\w.]+)"(?:, {_OBJECT})?(.)', SCRIPTS):
        yield name, keys(literal) | ({"..."} if rest == "," else set())
    for name, literal in re.findall(r'\{ type: "([a-z_]+)",([^\n]*) \},\n', SCRIPTS):
        yield name, keys(literal)


SENT = [*events_in_html(), *events_in_scripts()]


@pytest.mark.parametrize(("name", "fields"), SENT)
def test_the_page_sends_an_event_with_its_fields(name, fields):
    shape = protocol.EVENTS[name].fields
    assert fields - {"..."} <= get_type_hints(shape).keys()
    assert "..." in fields or shape.__required_keys__ <= fields


def test_every_event_is_sent_by_the_page_and_handled_by_the_editor(glider):
    for name in PANELS:
        glider.parts.panels[name]
    assert (
        {name for name, _ in SENT} == protocol.EVENTS.keys() == glider.parts.router.handlers.keys()
    )


def test_every_effect_is_sent_by_the_editor_and_taken_whole_by_the_page():
    handlers = re.findall(rf'\bonEffect\("([\w.]+)", (?:async )?\((?:{_OBJECT})?\)', SCRIPTS)
    assert sorted((name, keys(pattern)) for name, pattern in handlers) == sorted(
        (name, set(get_type_hints(effect.fields))) for name, effect in protocol.EFFECTS.items()
    )
    sent = {getattr(protocol, name).name for name in re.findall(r"protocol\.([A-Z_]+)\(", EDITOR)}
    assert sent == protocol.EFFECTS.keys()


def test_every_id_that_the_editor_or_a_script_names_exists():
    ids = {element["id"] for element in document().select("[id]")}
    in_scripts = re.findall(r'(?:getElementById\("|(?:querySelector|\$)\("#)([\w-]+)', SCRIPTS)
    in_editor = re.findall(r'(?<!f)"#([a-z][\w-]*)|"id": "([\w-]+)"', EDITOR)
    for named in set(in_scripts), set(map("".join, in_editor)):
        assert len(named) > 15 and named <= ids


def test_each_button_is_the_only_one_for_a_command_and_has_its_label():
    buttons = document().select("[data-command]")
    names = [button["data-command"] for button in buttons]
    assert len(names) == len(set(names)) > 30
    for name, button in zip(names, buttons, strict=True):
        label = commands.BY_NAME[name].label
        assert label.startswith(button.get("aria-label", ""))


def test_every_command_has_a_button_or_a_key_of_its_own():
    keys = [key for command in commands.BY_NAME.values() for key in command.keys.split()]
    assert len(keys) == len(set(keys))
    for name, command in commands.BY_NAME.items():
        assert command.keys or document().select(f"[data-command={name}]")


@pytest.mark.parametrize(
    "elements", [{"#nowhere": {"text": ""}}, {"#recent": {"items": [{".nowhere": {"text": ""}}]}}]
)
def test_the_driver_refuses_a_selector_that_matches_nothing(elements):
    with pytest.raises(AssertionError, match="nowhere"):
        check_elements(elements)


@pytest.mark.parametrize("fields", [{}, {"text": 1}, {"text": "", "more": ""}])
def test_the_driver_refuses_what_is_off_the_protocol(fields):
    with pytest.raises(AssertionError, match="off the protocol"):
        check_message({"type": "say", **fields}, protocol.EFFECTS)
