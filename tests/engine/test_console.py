"""The Python tab's half that runs in the users' worker."""

import json
import re
import textwrap
from types import SimpleNamespace

import pytest

import lifelab
from lifelab.console import calls, script
from oracles import ROOT

GLIDER = lifelab.parse("bo$2bo$3o!")
EXAMPLES = ROOT / "static/examples"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(script, "SECONDS_PER_SHOW", 0)


def run(source, board=GLIDER):
    """Run it as the page does, through JSON."""
    sent = []
    arguments = {"source": textwrap.dedent(source), "board": board.to_text("macrocell")}
    calls.answer("lifelab.console.script.run", json.dumps(arguments), sent.append)
    events = [json.loads(text) for text in sent]
    return SimpleNamespace(
        kinds=[kind for kind, _ in events],
        output="".join(data for kind, data in events if kind == "output"),
        shown=[lifelab.parse(data) for kind, data in events if kind == "show"],
        failure=events[-1][1],
    )


def test_output_comes_as_it_is_printed_and_the_last_expression_after_it():
    done = run("""
        import sys
        print("a", 1)
        show(board)
        print("b", end="", file=sys.stderr)
        board.population""")
    assert done.kinds == ["started", "output", "show", "output", "done"]
    assert (done.output, done.failure) == ("a 1\nb5\n", None)


@pytest.mark.parametrize("source", ["", "# nothing", "None", "import sys; sys.exit()"])
def test_code_with_nothing_to_say_says_nothing(source):
    assert run(source).kinds == ["started", "done"]
    assert run(source).failure is None


@pytest.mark.parametrize(
    "board",
    [
        lifelab.Pattern(),
        GLIDER.translate(-(10**30), 7).replace(generation=10**20, name="遠い", comments=("A", "B")),
        lifelab.Pattern([(-3, -2), (3, 1)], "B36/S23:T7,4", generation=3),
        lifelab.Pattern([(0, 0, 1), (1, 0, 2), (-5, 9, 200)], "345/2/256"),
        lifelab.Pattern([(0, 0)], "B0/S2", generation=1),
    ],
)
def test_the_board_goes_there_and_back_unchanged(board):
    (back,) = run("show(board)", board).shown
    assert (back, back.generation) == (board, board.generation)
    assert (back.name, back.comments) == (board.name, board.comments)


def test_a_script_is_the_main_module():
    done = run("""
        import doctest
        def double(n):
            '>>> double(2)\\n4'
            return 2 * n
        doctest.testmod(verbose=False).attempted""")
    assert done.output == "1\n"


def test_each_run_starts_afresh():
    run("x = 1")
    assert "NameError" in run("x").failure["traceback"]


def test_a_traceback_has_the_users_own_lines_and_no_others():
    failure = run("""\
        def read():
            return lifelab.parse("x = 1, y = 1, rule = B9/S\\no!")
        try:
            read()
        except ValueError:
            show("bo!")""").failure
    text = failure["traceback"]
    assert re.findall(r'File "(.*)", line (\d+)', text) == [("<your code>", n) for n in "426"]
    assert "return lifelab.parse(" in text
    assert "TypeError: show() takes a Pattern or a matrix, not str" in text
    assert failure["line"] == 6


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\nif x\n", 2, "SyntaxError"),
        ("x = 1\nreturn x", 2, "'return' outside function"),
        ("x = 1\nx =\u3000 2", 2, "U+3000"),
        ("\0", None, "null bytes"),
        ("def f(): f()\nf()", 1, "RecursionError"),
        ("raise KeyboardInterrupt", 1, "KeyboardInterrupt"),
        ("import sys\nsys.exit('why')", 2, "SystemExit: why"),
        ("raise ValueError('x' * 10**6)", 1, "ValueError: xxx"),
        ("x = '\u2028'\n1 / 0", 2, "1 / 0"),
    ],
)
def test_any_failure_is_reported_briefly_with_its_line(source, line, words):
    failure = run(source).failure
    assert failure["line"] == line
    assert words in failure["traceback"]
    assert len(failure["traceback"]) < 11_000


@pytest.mark.parametrize(
    "flood",
    [
        "for i in range(99_999): print(i)",
        "print('x' * 10**7)",
        "for i in range(9999): print(end='.', flush=True)",
    ],
)
def test_a_flood_of_output_is_cut_once_and_the_code_runs_on(flood):
    done = run(f"{flood}\nshow(board)")
    assert done.kinds[-4:] == ["output", "cut", "show", "done"]
    assert done.kinds.count("output") <= calls.OUTPUT_LINES
    assert 0 < len(done.output) <= calls.OUTPUT_CHARACTERS


def test_output_just_at_the_limit_is_not_cut():
    assert "cut" not in run(f"for i in range({calls.OUTPUT_LINES}): print(i)").kinds


def test_the_menu_offers_every_example():
    menu = re.findall(r'<option value="(\w+)"', (ROOT / "static/panels/python.html").read_text())
    assert sorted(menu) == sorted(path.stem for path in EXAMPLES.glob("*.py"))


def example(name):
    done = run((EXAMPLES / f"{name}.py").read_text())
    assert done.failure is None
    return done


def test_the_first_script_moves_the_glider():
    assert list(example("start").shown[0].cells()) == list(GLIDER.translate(250, 250).cells())


def test_show_takes_a_matrix_as_a_board():
    (shown,) = run("show([[0, 1, 0], [1, 1, 0]])").shown
    assert shown == lifelab.parse("010/110")


def test_the_animation_shows_every_generation():
    assert [frame.generation for frame in example("animation").shown] == list(range(1, 121))


def test_the_pinwheel_is_sixteen_gliders_that_close_in():
    (wheel,) = example("pinwheel").shown
    assert wheel.population == 16 * 5
    assert wheel.advance(4).bounds.width == wheel.bounds.width - 2


def test_the_rules_example_knows_the_r_pentomino():
    assert example("rules").output.startswith("Life 121\n")


def test_a_glider_and_a_block_can_both_vanish():
    assert " 0 empty\n" in example("collisions").output


def test_the_soup_search_shows_the_soup_that_lives_longest():
    done = example("soups")
    *rows, _ = done.output.splitlines()
    assert len(rows) == 100
    assert lifelab.identify(done.shown[0]).lifespan == max(int(row.split()[1]) for row in rows)
