"""Holds what passes between the editor and the page to `editor/protocol.py` and to the HTML."""

from functools import cache
from types import UnionType
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

from bs4 import BeautifulSoup

from oracles import ROOT

PANELS = sorted(path.stem for path in ROOT.glob("static/panels/*.html"))


@cache
def document():
    """index.html with every panel mounted."""
    page = BeautifulSoup((ROOT / "index.html").read_text("utf-8"), "html.parser")
    for name in PANELS:
        markup = (ROOT / f"static/panels/{name}.html").read_text("utf-8")
        page.select_one(f"#panel-{name}").append(BeautifulSoup(markup, "html.parser"))
    return page


@cache
def element(selector, template=None):
    """The element that a selector picks: in the page, or in an item made from a template."""
    root = document().find("template", id=template).find() if template else document()
    return root.select_one(selector) if selector else root


def check_elements(elements, template=None):
    for selector, properties in elements.items():
        found = element(selector, template)
        # A command that has a key and no button still has a tooltip.
        is_optional = selector.startswith("[data-command") and properties.keys() == {"title"}
        assert found or is_optional, f"nothing matches {selector!r} in {template or 'the page'}"
        for item in properties.get("items", ()):
            check_elements(item, found["data-template"])


hints = cache(get_type_hints)


def conforms(value, kind):
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        fields = hints(kind)
        has_keys = kind.__required_keys__ <= value.keys() <= fields.keys()
        return has_keys and all(conforms(item, fields[key]) for key, item in value.items())
    if origin is Literal:
        return value in arguments
    if origin is UnionType:
        return any(conforms(value, each) for each in arguments)
    if origin is dict:
        return all(conforms(item, arguments[1]) for item in value.values())
    if origin in (list, tuple):
        return isinstance(value, list | tuple) and all(conforms(v, arguments[0]) for v in value)
    return isinstance(value, int | float if kind is float else kind)


def check_message(message, table):
    fields = {key: value for key, value in message.items() if key != "type"}
    assert conforms(fields, table[message["type"]].fields), f"off the protocol: {message}"
