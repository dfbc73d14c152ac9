import functools
import inspect
from collections import Counter
from itertools import product

import pytest

import lifelab
import solutions
from lifelab.errors import LifeError
from lifelab.teaching.checker import Mistake, check
from solutions import RIGHT, WRONG, count, each_cell


def name(value):
    return getattr(value, "__name__", None)


@pytest.mark.parametrize("solution", RIGHT, ids=name)
def test_a_right_solution_passes(solution):
    verdict = check(solution)
    assert verdict.passed, verdict
    assert verdict
    assert (verdict.mistake, verdict.given) == (None, None)


@pytest.mark.parametrize(("mistake", "solution"), WRONG, ids=name)
def test_a_mistake_is_named(mistake, solution):
    verdict = check(solution)
    assert not verdict
    assert verdict.mistake == mistake, verdict
    assert verdict.expected == each_cell(verdict.given) != verdict.got


def test_every_mistake_has_two_solutions_that_make_it():
    made = Counter(mistake for mistake, _ in WRONG)
    assert all(made[mistake] >= 2 for mistake in set(Mistake) - {Mistake.TOO_SLOW})


def test_the_engines_own_step_passes():
    assert lifelab.check(lifelab.step).passed


def test_an_instance_is_checked_like_its_class():
    assert check(solutions.Solution()).passed
    assert check(solutions.Overwrites()).mistake is Mistake.IN_PLACE


@pytest.mark.parametrize("thing", [None, 3, [[0, 1]], Counter])
def test_what_is_no_solution_is_refused(thing):
    with pytest.raises(LifeError, match="solve"):
        check(thing)


@pytest.mark.parametrize(
    "solution", [solutions.whole_block, solutions.shallow_copy, solutions.four_neighbours], ids=name
)
def test_no_matrix_with_fewer_cells_fails(solution):
    given = check(solution).given
    area = len(given) * len(given[0])
    for rows, columns in product(range(1, area), repeat=2):
        for cells in product((0, 1), repeat=rows * columns) if rows * columns < area else ():
            matrix = [list(cells[row * columns :][:columns]) for row in range(rows)]
            assert solution([row[:] for row in matrix]) == each_cell(matrix)


def test_a_large_failure_is_cut_down():
    verdict = check(solutions.rows_of_32_bits)
    assert len(verdict.given[0]) == 33
    assert sum(map(sum, verdict.given)) == 3


def test_two_mistakes_are_both_found():
    def torus_that_counts_itself(m):
        rows, columns = solutions.size(m)
        return each_cell(
            m, lambda m, r, c: sum(m[(r + i) % rows][(c + j) % columns] for i, j in solutions.BLOCK)
        )

    found = [finding.mistake for finding in check(torus_that_counts_itself).findings]
    assert found == ["counts-itself", "wraps"]


def test_any_one_wrong_count_is_found_and_quoted():
    for state, wrong in product((0, 1), range(9)):
        lives = {(0, 3), (1, 2), (1, 3)} ^ {(state, wrong)}
        verdict = check(functools.partial(each_cell, rule=lambda *both, at=lives: both in at))
        assert verdict.mistake is Mistake.WRONG_COUNTS
        assert str(sorted(n for cell, n in lives if cell == state)) in verdict.findings[0].advice


def test_the_report_shows_three_pictures_and_the_cell_that_differs():
    report = str(check(solutions.whole_block))
    assert "counts-itself" in report
    assert "given    expected    got\n1 1      0 0         1 1" in report
    assert "matrix[0][0]. This cell has 1 live neighbour and dies of underpopulation." in report


def test_an_exception_shows_the_learners_deepest_line_and_not_a_librarys():
    def helper(matrix):
        return Counter(matrix)  # lists cannot be hashed

    crash = check(lambda matrix: helper(matrix)).crash
    assert isinstance(crash.error, TypeError)
    assert crash.line == inspect.getsourcelines(helper)[1] + 1
    assert crash.source == "return Counter(matrix)  # lists cannot be hashed"


def test_only_what_the_failing_call_printed_is_kept(capsys):
    def talks(matrix):
        print(matrix, count(matrix, 0, 0))
        return matrix

    assert check(talks).printed == "[[1]] 0\n"
    assert capsys.readouterr().out == ""
