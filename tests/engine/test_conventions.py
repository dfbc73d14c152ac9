"""Files as learners really write them: the function is found, called rightly, and judged."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import lifelab
from lifelab.teaching.checker import check_file
from lifelab.teaching.checker.containment import instead_of_sleep
from lifelab.teaching.checker.exercise import Exercise
from lifelab.teaching.checker.source import Source
from solutions import EIGHT, SOURCE, count, each_cell, size

# `_life` is right, and takes no part in the choice: it is not the file's own.
LIFE = "from solutions import each_cell as _life\n"
WRONG = SOURCE.replace(" - m[r][c]", "")
STARTER = "def next_state(matrix):\n    return [[0] * len(matrix[0]) for _ in matrix]\n"
SHOW = "def show(m):\n    for row in m: print(*row)\n"
ARRAY = """\
import numpy as np
def evolve(a):
    p = np.pad(a, 1)
    n = sum(np.roll(p, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1))[1:-1, 1:-1] - a
    return (n == 3) | ((n == 2) & (a == 1))
"""
CELLS = """\
from collections import Counter
def tick(live):
    n = Counter((x + i, y + j) for x, y in live for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
    return [p for p, k in n.items() if k == 3 or k == 2 and p in live]
"""


def verdict(source, **exercise):
    return check_file(Source(LIFE + source), Exercise.parse(**exercise))


@pytest.mark.parametrize(
    ("source", "call"),
    [
        (
            "class Solution:\n"
            " def gameOfLife(self, b: List[List[int]]) -> Optional[int]:\n"
            "  b[:] = self.work(copy.deepcopy(b)); Counter(product(xrange(2)))\n"
            " def work(self, b): return _life(b)",
            "Solution().gameOfLife(matrix)",
        ),
        ("class A:\n @staticmethod\n def f(m): return _life(m)", "A().f(matrix)"),
        (
            "class Game:\n def __init__(self, b): self.b = [r[:] for r in b]\n"
            " def show(self): print(self.b)\n def tick(self): self.b = _life(self.b)",
            "Game(matrix).tick()",
        ),
        (STARTER + "def mine(m): return _life(m)", "mine(matrix)"),
        (
            "import time\ndef f(m): return _life(m)\nb = [[1]]\n"
            "while True:\n b = f(b); print(b); time.sleep(1)",
            "f(matrix)",
        ),
        ("def f(m): return _life(m)\nprint(f(eval(input())))", "f(matrix)"),
        ("import pygame_\ndef f(m): return _life(m)", "f(matrix)"),
        ("def f(m, n):\n for _ in range(n): m = _life(m)\n return m", "f(matrix, 1)"),
        ("def f(m, new): new[:] = _life(m)", "f(matrix, new)"),
        ("def f(w, h, m): return _life([m[y][:w] for y in range(h)])", "f(cols, rows, matrix)"),
        (
            "import lifelab\ndef f(cells, generations):\n"
            " p = lifelab.Pattern.from_array(cells).with_rule('Life').advance(generations)\n"
            " return p.to_array().tolist() or [[]]",
            "f(matrix, 1)",
        ),
        ("def f(m, n=9):\n for _ in range(n): m = _life(m)\n return m", "f(matrix, 1)"),
        (CELLS.replace("in live for", "in live + [] for"), "tick(list_of_cells)"),
        ("import pygame_, copy\ndef f(m): return _life(copy.deepcopy(m))", "f(matrix)"),
        ("import time\ndef f(m): time.sleep(10); return _life(m)", "f(matrix)"),
        ("def f(m):\n old, m[:] = m[:], _life(m)\n return old != m", "f(matrix)"),
        (ARRAY, "evolve(array)"),
        (CELLS, "tick(live_cells)"),
    ],
)
def test_a_right_function_is_found_and_called_as_it_wants(source, call):
    found = verdict(source)
    assert (found.passed, found.call) == (True, call), found


@pytest.mark.parametrize(
    "source",
    [
        "import sys\nfor r in _life([[*map(int, l.split())] for l in sys.stdin]): print(*r)",
        "h = int(input('Rows: ')); input('Columns: ')\n"
        "m = [[*map(int, input('Row: ').split())] for _ in range(h)]\n"
        "print('Before:', m, 'After:', _life(m), sep='\\n')",
        "def main():\n _, *lines = open(0)\n"
        " for r in _life([[*map(int, l.strip())] for l in lines]): print(*r, sep='')\n"
        " exit()\nif __name__ == '__main__': main()",
        "print(_life([[*map(int, l.split())] for l in iter(input, '')]))",
        "h, w = int(input()), int(input())\n"
        "print(_life([[int(input()) for _ in range(w)] for _ in range(h)]))",
        "h, w = map(int, input().split())\n"
        "print(_life([[*map(int, input().split())] for _ in range(h)])); input('Press Enter')",
        "h, w, generations = map(int, input().split())\n"
        "print(_life([[*map(int, input().split())] for _ in range(h)]))",
        "import json, numpy\nprint(numpy.array2string(numpy.array(_life(json.loads(input()))),"
        " threshold=9999))",
    ],
)
def test_a_program_is_given_its_input_as_it_wants(source):
    found = verdict(source)
    assert (found.passed, found.function) == (True, "__main__"), found


@pytest.mark.parametrize(
    ("source", "function", "mistake"),
    [
        (STARTER + SHOW + WRONG.replace("next_state", "mine"), "mine", "counts-itself"),
        (STARTER + SHOW + "def mine(m): return m[0][0] / 0", "mine", "raises"),
        (STARTER + SHOW + "def near(m, r, c): return m[r][c]", "next_state", "other"),
        (WRONG + "def model(m): return _life(m)", "next_state", "counts-itself"),
        (
            WRONG.replace("next_state", "f") + "def play(m):\n while True: m = f(m)",
            "f",
            "counts-itself",
        ),
        (SOURCE + "class Solution:\n def go(self, b): b = next_state(b)", "go", "other"),
        (
            "def one(m): return _life(m)\ndef get_generation(m, n): return one(m)[1:]",
            "get_generation",
            "wrong-shape",
        ),
        (SOURCE.replace("- m[r][c]", "- near[-1][c]"), "next_state", "counts-itself"),
        ("def f(m): return 0", "f", "wrong-shape"),
        (ARRAY.replace(" - a\n", "\n"), "evolve", "counts-itself"),
        (
            "def f(a): return _life([[a[r, c] for c in range(9)] for r in range(9)])",
            "f",
            "fixed-size",
        ),
        (CELLS.replace("k == 2", "k == 4"), "tick", "wrong-counts"),
        (WRONG + "print(next_state(eval(input())))", "next_state", "counts-itself"),
        (
            "import numpy, solutions as s\ndef f(m): return s.write(m.copy(), m, s.places(m))",
            "f",
            "in-place",  # an array would hide it
        ),
        ("def f(m):\n while True:\n  try: pass\n  except Exception: pass", "f", "too-slow"),
    ],
)
def test_a_wrong_function_is_found_among_the_rest(source, function, mistake):
    found = verdict(source)
    assert (found.function, found.mistake) == (function, mistake), found


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("class Solution:\n def solve(m): return m", "solve needs self"),
        ("class Solution:\n def n(m): pass\n def solve(self, m): self.n(m)", "n needs self"),
        ("class Solution:\n def n(self, m, r): pass\n def solve(self, m): n(m, 0)", "self.n"),
        ("def f(m):\n\u3000\u3000return m", "full-width space"),
        ("def f(m):\n\xa0\xa0return m", "special space"),
        ("def f(m)\uff1a\n return m", "Type : instead"),
        ("import nothing as np\ndef f(m): return np.array(m)", "nothing is not installed"),
        ("import numpy as n\ndef f(m): n.zeros(99)[n.ones(98) > 0]", "It raises an exception"),
        ("input()", "does not print a matrix"),
        ("def f(m, generations): return _life(m) + m", "the box of those that are alive"),
        (ARRAY.replace("return ", "return 255 * (").rstrip() + ")", "more than 0 and 1"),
        (CELLS.replace("k == 3 or k == 2", "k in (2, 3)"), "check that dead cells reach it"),
        (CELLS.replace("k ==", "k >="), "indented inside the loop that counts"),
        (CELLS.replace("k == 2", "k == 4"), "Look at your comparisons."),
        ("def f(m, new=[]):\n new += _life(m)\n return new", "kept from one call"),
        (
            "def f(m): return [[0] * (len(r) - 1) + r[-1:] for r in _life(m)]",
            "not indented far enough",
        ),
    ],
)
def test_what_puzzles_a_beginner_gets_useful_words(source, words):
    assert words in str(verdict(source))


def test_no_cell_is_blamed_in_a_result_of_another_size():
    assert lifelab.check(lambda m: [[1] * len(m[0]), *each_cell(m)]).difference is None


def test_other_threads_still_sleep_during_a_check():
    skipped = []
    with instead_of_sleep(skipped.append), ThreadPoolExecutor() as pool:
        pool.submit(time.sleep, 0.001).result()
        time.sleep(60)
    assert skipped == [60]


def on_a_torus(m):
    rows, columns = size(m)
    return each_cell(m, lambda m, r, c: sum(m[(r + i) % rows][(c + j) % columns] for i, j in EIGHT))


def test_the_exercise_can_be_a_torus():
    assert lifelab.check(on_a_torus, wrap=True).passed
    found = lifelab.check(each_cell, wrap=True)
    assert "does not wrap" in found.findings[0].title
    assert found.expected == on_a_torus(found.given)


def test_the_exercise_can_be_another_rule():
    def high_life(m):
        return each_cell(m, count, lambda cell, n: n == 3 or n == (2 if cell else 6))

    assert lifelab.check(high_life, "HighLife").passed
    found = lifelab.check(each_cell, "HighLife")
    assert found.mistake == "wrong-counts"
    assert "6 live neighbours and is born" in found.difference


@pytest.mark.parametrize("rule", ["B2/S34H", "B3/S2-i34q", "345/2/4", "B013/S2V"])
@pytest.mark.parametrize("wrap", [False, True])
def test_the_right_answers_are_the_engines(rule, wrap):
    exercise = Exercise.parse(rule, wrap)
    for soup in exercise.soups(7, 9, [0.2, 0.5]):
        assert exercise.next_state(soup) == lifelab.step(soup, rule=rule, wrap=wrap)


def test_the_example_shows_the_mistake_that_is_named():
    def square_and_large(m):
        assert len(m) == len(m[0]) > 1
        return each_cell(m)

    found = lifelab.check(square_and_large)
    assert found.mistake == "assumes-square"
    assert len(found.given) != len(found.given[0])
