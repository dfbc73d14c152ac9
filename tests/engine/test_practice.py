import json

import pytest

import lifelab
from lifelab.console.calls import answer
from lifelab.messages import unpack
from lifelab.teaching import practice
from solutions import SOURCE


def call(name, **arguments):
    """As the worker does it, through JSON."""
    events = []
    answer(f"lifelab.teaching.practice.{name}", json.dumps(arguments), events.append)
    return unpack(json.loads(events[-1])[1])


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (SOURCE, "next_state"),
        (SOURCE + "def show(matrix): print(matrix)\n", "next_state"),
        (SOURCE.replace("next_state", "go") + "def tick(m): return [*go(m)]\n", "tick"),
        (SOURCE.replace("next_state", "go") + "from copy import deepcopy\n", "go"),
        (SOURCE + "class Solution:\n def solve(self, m): m[:] = next_state(m)\n", "solve"),
        (SOURCE + "if __name__ == '__main__': input()\n", "next_state"),
    ],
)
def test_the_function_is_found_among_the_rest(source, name):
    report = call("check_source", source=source)
    assert (report["passed"], report["name"]) == (True, name)


def test_the_learner_can_pick_another_function():
    source = SOURCE + "def mine(m): return m\n"
    assert call("check_source", source=source)["candidates"] == ["next_state", "mine"]
    report = call("check_source", source=source, function="mine")
    assert (report["passed"], report["call"]) == (False, "mine(matrix)")
    assert call("step", source=source, matrix=[[1]], function="mine") == {"matrix": [[1]]}


def test_the_exercise_can_be_another():
    source = "import lifelab\ndef f(m): return lifelab.step(m, rule='Seeds', wrap=True)"
    assert call("check_source", source=source, rule="B2/S")["findings"][0]["mistake"] == "wraps"


@pytest.mark.parametrize("source", ["", "def f(): pass", "x = 1"])
def test_with_no_one_function_it_says_what_to_write(source):
    [finding] = call("check_source", source=source)["findings"]
    assert "next_state" in finding["advice"]


@pytest.mark.parametrize(
    ("source", "line", "text", "error"),
    [
        ("\ndef f(m)\n    pass", 2, "def f(m)", "SyntaxError: expected ':'"),
        ("x = 1\n1 / 0", 2, "1 / 0", "ZeroDivisionError"),
        ("x = 1\nimport nothing", 2, "import nothing", "ModuleNotFoundError"),
        ("def f(m):\n    return g(m, 99)\ndef g(m, i):\n    m[i]", 4, "m[i]", "IndexError"),
        ("import sys\ndef f(m):\n    sys.exit()", 3, "sys.exit()", "SystemExit"),
    ],
)
def test_an_error_shows_the_learners_line(source, line, text, error):
    crash = call("check_source", source=source)["crash"]
    assert (crash["line"], crash["source"]) == (line, text)
    assert crash["summary"].startswith(f"line {line}: {error}")


def test_a_report_can_still_be_translated():
    report = call("check_source", source="def f(m): return m")
    translated = report["difference"].localised({"dies of underpopulation": "過疎"})
    assert "0 live neighbours and 過疎." in translated


def test_a_step_gives_the_next_matrix_or_says_why_not():
    assert call("step", source=SOURCE, matrix=[[1, 1, 1]]) == {"matrix": [[0, 1, 0]]}
    assert "0/1 matrix" in call("step", source="def f(m): return 1", matrix=[[1]])["error"]
    assert "line 1: Zero" in call("step", source="def f(m): 1 / 0", matrix=[[1]])["error"]


def test_the_engine_cannot_win_the_race_by_skipping_a_cycle():
    states = [practice.RACE_SOUP]
    for _ in range(practice.RACE_GENERATIONS):
        states.append(lifelab.step(states[-1]))
    assert states[-1] not in states[:-1]
