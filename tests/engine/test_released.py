"""What release edfa8ac's users stored, shared and wrote works for ever."""

import inspect
import json
import pkgutil

import pytest

from driver import Browser
from lifelab import formats
from oracles import ROOT

RELEASED = json.loads((ROOT / "tests/data/released-edfa8ac.json").read_text("utf-8"))
OLD = RELEASED["local_storage"]


@pytest.fixture
def browser():
    browser = Browser(OLD)
    yield browser
    browser.close()


def facts(tab):
    rule = tab.elements["#rule"]["value"]
    return {"rule": rule, "generation": tab.generation, "population": tab.population}


@pytest.mark.parametrize(("name", "parameters"), RELEASED["python"].items())
def test_a_python_name_is_there_and_takes_what_it_took(name, parameters):
    owner, _, member = name.rpartition(".")
    owner = pkgutil.resolve_name(owner)
    assert hasattr(owner, member) or member in owner.__annotations__
    if parameters is not None:
        now = list(inspect.signature(getattr(owner, member)).parameters.values())
        assert [each.name for each in now[: len(parameters)]] == parameters
        assert all(each.default is not each.empty for each in now[len(parameters) :])


@pytest.mark.parametrize("link", RELEASED["links"], ids=lambda link: link["rule"])
def test_a_link_opens_paused_on_its_pattern(link):
    tab = Browser().open(link["fragment"].removeprefix("#"))
    assert facts(tab).items() <= link.items() and not tab.workspace.player.playing
    tab.close()


def test_the_last_work_every_save_and_the_code_are_there(browser):
    tab = browser.open()
    assert facts(tab) == RELEASED["last_work"]
    saves = tab.listed("saved")[::-1]
    assert [name for name, _ in saves] == RELEASED["saved"]
    for (name, id), link in zip(saves, RELEASED["links"], strict=True):
        tab.send("reopen", id=id)
        assert facts(tab).items() <= link.items() and tab.text("name") == name
    for key in "learn", "python", "python.start":
        assert browser.records[f"code/{key}"] == OLD[f"lifelab.code.v1.{key}"]
    assert browser.local_storage == {}


def test_the_old_keys_stay_until_their_copies_are_read_back(browser):
    browser.is_full = True
    tab = browser.open()
    assert facts(tab) == RELEASED["last_work"] and len(tab.listed("saved")) == 5
    assert browser.local_storage == OLD
    browser.is_full = False
    assert len(tab.reload().listed("saved")) == 5 and browser.local_storage == {}


def test_a_migration_that_is_run_again_copies_nothing_twice_and_overwrites_nothing(browser):
    tab = browser.open()
    tab.click(9, 9)
    edited, browser.records["code/learn"] = tab.state, "newer"
    browser.local_storage = dict(OLD)
    assert tab.reload().state == edited and browser.records["code/learn"] == "newer"
    assert (len(tab.listed("saved")), len(tab.listed("recent"))) == (5, 1)
    assert list(browser.local_storage) == ["lifelab.code.v1.learn"]


def test_a_damaged_entry_is_left_alone_and_the_rest_are_copied(browser):
    key = "lifelab:1:6fc419b21859bccc/cells"
    browser.local_storage[key] = OLD[key][:-9]
    assert len(browser.open().listed("saved")) == 4
    assert sorted(browser.local_storage) == [key.replace("cells", "about"), key]


def test_a_tab_that_is_reloaded_into_this_release_has_its_own_work_whole(browser):
    cells = (
        "eAHtUEsKAjEM1a2nCFlHpu10EL3K2EWxRYR+cGa6EsGjmxlceoM2JIG8vATee+FUgscLYKe6Hgnw7pOf7PLIidEz"
        "A8nGjXAtgxaOu9JuJd5yjD4tM9NGtPAb0fBqfhY7rUfjieAoxZ8g6Fdmys5vH1IJgUAKpQkGqQhGLkkgOI15H3Yt"
        "qnbgU7X6Jn7fLKjagS84lizI"
    )
    about = {"name": "名前", "time": 1, "kind": "opened", "population": 2, "generation": 9}
    about["view"] = ["1/2", "3", "8"]
    browser.local_storage |= {"lifelab:1:a1/cells": cells, "lifelab:1:a1/about": json.dumps(about)}
    tab = browser.open(session="a1")
    tree = formats.read("x = 0, y = 0, rule = /2/3\nA70.B!").tree.translate(-(10**20), 3)
    assert (tab.state, tab.view.centre, tab.view.zoom) == ((tree, "/2/3", 9), (0.5, 3), 8)
    assert (tab.text("name"), tab.workspace.work.comments) == ("名前", ("a comment",))
