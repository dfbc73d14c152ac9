import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError, step

EXAMPLE = [[1, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 1], [1, 1, 0, 1]]
RESULT = [[1, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0]]


def matrix(text):
    return [[int(cell) for cell in row] for row in text.split("/")]


@pytest.mark.parametrize(
    "make",
    [
        copy.deepcopy,
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: [[cell == 1 for cell in row] for row in rows],
        lambda rows: (iter(row) for row in rows),
        lambda rows: list(map(bytes, rows)),
        *(lambda rows, kind=kind: np.array(rows, dtype=kind) for kind in (int, bool, float)),
    ],
)
def test_the_example_from_anything_that_iterates_like_rows(make):
    result = step(make(EXAMPLE))
    assert result == RESULT
    assert {type(cell) for row in result for cell in row} == {int}


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        ("0110/1100/0100", {}, "1110/1000/1100"),
        ("1011/0101", {}, "0111/0101"),
        ("011110/000000/000000", {"generations": 2}, "001100/001100/000000"),
        ("00001/00001/00001", {}, "00000/00011/00000"),
        ("00001/00001/00001", {"wrap": True}, "10011/10011/10011"),
        ("1/1/1/1/0", {}, "0/1/1/0/0"),
        ("01111", {}, "00110"),
        ("1", {}, "0"),
        ("1", {"generations": 0}, "1"),
        ("111/111/111", {}, "101/000/101"),
        ("111/111/111", {"rule": "B/S8"}, "000/010/000"),
        (
            "00000/00000/00100/00000/00000",
            {"rule": "B0/S8", "wrap": True},
            "11111/10001/10001/10001/11111",
        ),
        ("000/111/000", {"generations": 10**18 + 1}, "010/010/010"),
        ("110/020", {"rule": "/2/3"}, "220/100"),
    ],
)
def test_where_other_programs_went_wrong(before, options, after):
    given = matrix(before)
    assert step(given, **options) == matrix(after)
    assert given == matrix(before)


@given(st.integers(1, 140), st.integers(1, 70), st.integers(0, 99), st.booleans())
def test_it_agrees_with_numpy(width, height, seed, wrap):
    cells = np.random.default_rng(seed).integers(0, 2, (height, width))
    padded = np.pad(cells, 1, "wrap" if wrap else "constant")
    total = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    assert step(cells, wrap=wrap) == ((total == 3) | (cells == 1) & (total == 4)).tolist()


def test_an_empty_matrix_stays_empty():
    assert (step([]), step([[], []])) == ([], [[], []])


@pytest.mark.parametrize(
    ("bad", "options", "cause"),
    [
        ([[0, 1], [1]], {}, "row 1 .* length 1"),
        ([[0, 1], [1, 2]], {}, "row 1, column 1 .* is 2"),
        ([[0, "1"]], {}, "row 0, column 1 .* is '1'"),
        ([[0.5]], {}, "row 0"),
        ([[None]], {}, "row 0"),
        ([[[0]]], {}, "row 0"),
        (np.zeros((2, 2, 2)), {}, "row 0"),
        ([0, 1], {}, "row 0 .* not a list"),
        (["01"], {}, "row 0 .* not a list"),
        (None, {}, "list of rows"),
        ([[1]], {"generations": -1}, "whole number"),
        ([[1]], {"generations": 1.5}, "whole number"),
        ([[1]], {"rule": "Life:T5"}, "1 x 1"),
    ],
)
def test_bad_input_names_its_place(bad, options, cause):
    with pytest.raises(LifeError, match=cause):
        step(bad, **options)
