"""Arrays in and out, soups, populations and saving."""

import ctypes
import subprocess
import sys
import warnings
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import lifelab
from lifelab import LifeError, LimitError, Pattern

ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
GLIDER = lifelab.parse("bo$2bo$3o!")


@given(st.integers(1, 200), st.integers(1, 140), st.sampled_from([2, 3, 9, 256]), st.booleans())
def test_an_array_becomes_its_cells_and_comes_back(width, height, states, has_numpy):
    cells = np.random.default_rng(width).integers(0, states, (height, width), np.uint8)
    with pytest.MonkeyPatch.context() as patch:
        if not has_numpy:
            patch.setitem(sys.modules, "numpy", None)
        board = Pattern.from_array(memoryview(cells), f"/2/{states}")
        assert board.to_array().tolist() == cells.tolist()
    listed = [(x - width // 2, y - height // 2, n) for (y, x), n in np.ndenumerate(cells)]
    assert board == Pattern(listed, f"/2/{states}:P{width},{height}")


@pytest.mark.parametrize(
    "array",
    [
        ROWS,
        *(np.array(ROWS, kind) for kind in (bool, "int8", ">i4", "float32", object)),
        np.asfortranarray(ROWS),
        np.array(ROWS).repeat(2, axis=1)[:, ::2],
        np.ma.array(ROWS),
        memoryview(np.array(ROWS, "int32")),
        *((kind * 3 * 3)(*map(tuple, ROWS)) for kind in (ctypes.c_uint8, ctypes.c_int)),
    ],
    ids=lambda array: type(array).__name__,
)
def test_any_buffer_of_two_dimensions(array):
    assert Pattern.from_array(array, wrap=True) == GLIDER.translate(-1, -1).with_rule("Life:T3")


@pytest.mark.parametrize("value", [2, -1, 256, 0.5, np.nan])
def test_a_wrong_cell_is_named_and_never_cast(value):
    with pytest.raises(LifeError, match="row 1, column 0"):
        Pattern.from_array(np.array([[0, 1], [value, 0]]))


def test_on_the_plane_an_array_is_the_bounds_or_any_box():
    far = GLIDER.translate(10**30, -5)
    assert np.asarray(far).tolist() == ROWS
    assert np.array(far, dtype=bool).dtype == bool
    assert far.to_array((10**30 + 1, -4, 3, 1)).tolist() == [[0, 1, 0]]
    assert Pattern().to_array().shape == (0, 0)
    far.to_array()[0, 0] = 1  # it is the caller's own
    with pytest.raises(LimitError):
        (far | GLIDER).to_array()


def test_an_array_too_large_for_a_board_is_refused_unread():
    with pytest.raises(LimitError):
        Pattern.from_array(np.broadcast_to(np.uint8(0), (10**6, 10**6)))


def test_a_pattern_is_an_array_without_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert lifelab.step(GLIDER, 0) == ROWS


def test_numpy_is_not_imported_for_lists():
    code = "import sys, lifelab; lifelab.step([[1]]); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_rule_that_needs_a_board_is_given_one():
    assert lifelab.step([[0, 1], [0, 0]], rule="B02/S1/C3") == [[0, 2], [0, 0]]


@pytest.mark.parametrize("density", [0, 0.001, 0.37, 0.5, 1])
def test_a_soup_has_its_density_and_repeats_by_its_seed(density):
    soup = Pattern.random(500, 300, density, seed=4)
    spread = 4 * (150_000 * density * (1 - density)) ** 0.5
    assert abs(soup.population - 150_000 * density) <= spread
    assert soup == soup.crop(0, 0, 500, 300) == Pattern.random(500, 300, density, seed=4)
    assert (soup == Pattern.random(500, 300, density, seed=5)) == (density in (0, 1))


def test_a_soup_fills_the_board_of_its_rule():
    assert Pattern.random(5, 4, 1, rule="Life:T5,4").to_array().all()


@pytest.mark.parametrize("rule", ["Life", "Life:T20", "/2/3:P20", "B013/S2:K20*,20", "Life:T0,20"])
def test_populations_are_those_of_each_generation(rule):
    soup = Pattern.random(16, 16, seed=1, rule=rule)
    counts = [soup.advance(generation).population for generation in range(13)]
    assert (soup.populations(12), soup.populations(12, every=4)) == (counts, counts[::4])


def test_populations_go_on_after_a_board_repeats():
    beacon = lifelab.parse("1100/1100/0011/0011")
    assert beacon.populations(99_000, every=99) == [8, 6] * 500 + [8]


def test_a_matrix_given_as_cells_gets_a_warning():
    for matrix in ROWS, np.array(ROWS), [[1, 1], [1, 1]]:
        with pytest.warns(UserWarning, match="from_array"):
            Pattern(matrix)
    with pytest.raises(LifeError, match="from_array"), pytest.warns(UserWarning):
        Pattern([[0, 1, 1, 0]])
    with warnings.catch_warnings(action="error"):
        assert Pattern(product((0, 1), (0, 1))).population == 4
        assert Pattern([(0, 0, 1), (1, 0, 1)]).population == 2


@pytest.mark.parametrize("name", ["a.rle", "a.CELLS", "a.lif", "a.mc.gz", "a.txt"])
def test_what_is_saved_loads(tmp_path, name):
    GLIDER.save(tmp_path / name)
    assert lifelab.load(tmp_path / name).to_array().tolist() == ROWS


def dark_cells(image):
    return (np.array(image.convert("L"))[8::16, 8::16] < 128).astype(int).tolist()


def test_pictures_show_the_cells(tmp_path):
    GLIDER.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text().startswith("<svg")
    GLIDER.save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert dark_cells(image) == ROWS
    GLIDER.save(tmp_path / "a.gif", generations=4)
    with Image.open(tmp_path / "a.gif") as image:
        for generation in range(5):
            image.seek(generation)
            assert dark_cells(image) == GLIDER.advance(generation).to_array((0, 0, 4, 4)).tolist()


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda folder: GLIDER.save(folder / "a.doc"), r"\.rle"),
        (lambda folder: GLIDER.save(folder / "a.gif"), "generations="),
        (lambda folder: GLIDER.save(folder / "a.gif", generations=10**6), "at most"),
        (lambda folder: GLIDER.with_rule("Seeds").save(folder / "a.cells"), "cannot hold"),
        (lambda folder: GLIDER.populations(10, every=0), "1 or more"),
        (lambda folder: GLIDER.populations(10**9), "larger"),
        (lambda folder: Pattern.random(3, 3, 50), "from 0 to 1"),
        (lambda folder: Pattern.random(3.5, 3), "whole numbers"),
        (lambda folder: Pattern.from_array([]), "empty"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, action, cause):
    with pytest.raises(LifeError, match=cause):
        action(tmp_path)
    assert not list(tmp_path.iterdir())
