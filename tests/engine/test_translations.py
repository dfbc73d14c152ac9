"""Every string that a user of the page may see is in the Japanese catalogue."""

import ast
import json
import re
from collections import defaultdict
from html.parser import HTMLParser
from string import Formatter

import pytest

from oracles import ROOT

PACKAGE = ROOT / "engine" / "lifelab"
TERMINAL_ONLY = ("site", "cli", "cli.py", "__main__.py")
MESSAGE_MAKERS = {
    "Message",
    "LifeError",
    "FormatError",
    "RuleError",
    "UnknownRuleError",
    "LimitError",
}
ATTRIBUTES = ("aria-label", "title", "placeholder", "alt", "label")
VOID_TAGS = {"br", "hr", "img", "input", "link", "meta", "wbr"}


def python_strings(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.args:
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            template = node.args[0]
            if name in MESSAGE_MAKERS:
                assert not isinstance(template, ast.JoinedStr), f"line {node.lineno}: an f-string"
                literals = (part for part in ast.walk(template) if isinstance(part, ast.Constant))
                if isinstance(template, ast.Constant | ast.IfExp):
                    yield from (part.value for part in literals if isinstance(part.value, str))


def javascript_strings(source):
    return map(json.loads, re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', source))


def html_strings(source):
    found, exempt = [], [False]

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attributes):
            attributes = dict(attributes)
            is_exempt = exempt[-1] or attributes.get("translate") == "no"
            if not is_exempt:
                found.extend(attributes.get(name) or "" for name in ATTRIBUTES)
            if tag not in VOID_TAGS:
                exempt.append(is_exempt)

        def handle_endtag(self, tag):
            if tag not in VOID_TAGS:
                exempt.pop()

        def handle_data(self, text):
            if not exempt[-1]:
                found.append(text)

    Parser().feed(source)
    return (" ".join(text.split()) for text in found)


def sources():
    for path in [ROOT / "main.py", *sorted(PACKAGE.rglob("*.py"))]:
        if not any(path.is_relative_to(PACKAGE / name) for name in TERMINAL_ONLY):
            yield path, python_strings
    yield from ((path, javascript_strings) for path in sorted(ROOT.glob("static/**/*.js")))
    yield from (
        (path, html_strings) for path in [ROOT / "index.html", *ROOT.glob("static/**/*.html")]
    )


@pytest.fixture(scope="module")
def translations():
    """Each English string, with all its translations."""
    found = defaultdict(set)
    for path in ROOT.glob("static/locales/ja/*.json"):
        for english, japanese in json.loads(path.read_text("utf-8")).items():
            found[english].add(japanese)
    return dict(found)


def has_words(template):
    return re.search("[A-Za-z]", re.sub(r"\{[^{}]*\}", "", template))


def test_no_string_is_missing(translations):
    missing = {
        f"{path.relative_to(ROOT)}: {text}"
        for path, strings in sources()
        for text in strings(path.read_text("utf-8"))
        if has_words(text) and text not in translations
    }
    assert not missing, "\n".join(sorted(missing))


def test_no_translation_is_left_over(translations):
    used = {text for path, strings in sources() for text in strings(path.read_text("utf-8"))}
    from_data = json.loads((ROOT / "static/locales/ja/library.json").read_text("utf-8"))
    assert translations.keys() - used - from_data.keys() == set()


def test_a_string_has_one_translation(translations):
    assert {english: all_ for english, all_ in translations.items() if len(all_) > 1} == {}


def test_a_translation_asks_for_no_value_that_the_english_lacks(translations):
    def fields(template):
        return {name for _, name, _, _ in Formatter().parse(template)} - {None}

    for english, all_ in translations.items():
        for japanese in all_:
            assert japanese and fields(japanese) <= fields(english), english


def test_strings_are_found_in_each_language():
    assert list(python_strings('errors.RuleError("no {x}", x=1)')) == ["no {x}"]
    assert list(javascript_strings('set(page.t(\n"Say \\"hi\\""))')) == ['Say "hi"']
    markup = '<p title="A">B\n c<input><b translate="no">D<br></b>E</p>'
    assert list(filter(None, html_strings(markup))) == ["A", "B c", "E"]
