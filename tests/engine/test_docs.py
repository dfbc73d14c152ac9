"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest

import lifelab
from oracles import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_every_python_example_gives_what_it_shows(page):
    examples = EXAMPLE.findall(page.read_text("utf-8"))
    for script in (example for example in examples if not example.startswith(">>> ")):
        exec(script, {"lifelab": lifelab, "board": lifelab.Pattern(), "show": print})
    session = doctest.DocTestParser().get_doctest("\n".join(examples), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_prompt_is_outside_the_examples_that_run(page):
    assert not re.search(r"^\s*>>> ", EXAMPLE.sub("", page.read_text("utf-8")), re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", lifelab.__all__)
def test_every_public_name_is_there_and_in_the_manual(name):
    assert getattr(lifelab, name).__name__ == name
    assert any(re.search(rf"[`.]{name}\b", page.read_text("utf-8")) for page in PAGES)
