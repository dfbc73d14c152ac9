"""A quadtree does what a dictionary of its cells would."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.errors import LifeError, LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.quadtree.nodes import Branch

near = st.integers(-140, 140)
coordinates = near | near.map(lambda n: n + 2**70)
worlds = st.dictionaries(
    st.tuples(coordinates, near), st.sampled_from([1, 1, 1, 2, 5, 255]), max_size=20
)
boxes = st.builds(Box, near, near, st.integers(0, 300), st.integers(0, 300))


def planted(world, dx=0, dy=0):
    """The cells in a tree whose tiles are out of line with the axes."""
    moved = ((x - dx, y - dy, state) for (x, y), state in world.items())
    return Quadtree.from_cells(moved).translate(dx, dy)


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells()}


@given(worlds, near, near)
def test_it_gives_back_its_cells_and_their_measures(world, dx, dy):
    tree = planted(world, dx, dy)
    assert list(listed(tree)) == sorted(world, key=lambda cell: cell[::-1])
    assert listed(tree) == listed(Quadtree.from_spans(tree.spans())) == world
    assert all(tree[cell] == state for cell, state in world.items())
    assert tree[dx, dy] == world.get((dx, dy), 0)
    assert (tree.population, tree.max_state) == (len(world), max(world.values(), default=0))
    xs, ys = [x for x, _ in world], [y for _, y in world]
    assert tree.bounds == (
        (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if world else None
    )


@given(worlds, worlds, near, near)
def test_equality_hash_and_pickle_follow_the_cells(first, second, dx, dy):
    tree = planted(first, dx, dy)
    assert tree == planted(first) == pickle.loads(pickle.dumps(tree))
    assert hash(tree) == hash(planted(first))
    assert (tree == planted(second)) == (first == second)
    assert (tree == tree.translate(1, 0)) == (not first)


@given(worlds, worlds, near, near, boxes)
def test_edits(first, second, dx, dy, box):
    tree, other = planted(first, dx, dy), planted(second)
    assert listed(tree.union(other)) == first | second
    assert listed(tree.difference(other)) == {c: s for c, s in first.items() if c not in second}
    assert listed(tree.crop(box)) == {c: s for c, s in first.items() if box.contains(*c)}
    assert listed(tree.erase(box)) == {c: s for c, s in first.items() if not box.contains(*c)}
    changes = second | dict.fromkeys(list(first)[::2], 0)
    edited = tree.with_cells((*cell, state) for cell, state in changes.items())
    assert listed(edited) == {c: s for c, s in (first | changes).items() if s}


@given(worlds, near, near, st.lists(st.integers(0, 255)) | st.permutations(range(256)))
def test_states_are_mapped(world, dx, dy, states):
    mapped = {cell: states[state] for cell, state in world.items() if state < len(states)}
    expected = {cell: state for cell, state in mapped.items() if state}
    assert planted(world, dx, dy).map_states(states) == planted(expected)


@given(worlds, near, near, st.sampled_from([1, 64, 128]), st.integers(6, 10), st.booleans())
def test_a_window_has_the_cells_in_its_square(world, x, y, step, level, as_if_repetitive):
    box = Box(x // 32 * step, y // 32 * step, 1 << level, 1 << level)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lifelab.quadtree.nodes._SHARING", 0 if as_if_repetitive else 1000)
        window = Quadtree(planted(world).window(level, box.x, box.y), level, box.x, box.y)
    assert listed(window) == {cell: state for cell, state in world.items() if box.contains(*cell)}


@given(worlds, near, near)
def test_reflections(world, dx, dy):
    tree = planted(world, dx, dy)
    assert listed(tree.transpose()) == {(y, x): s for (x, y), s in world.items()}
    assert listed(tree.flip_x()) == {(-1 - x, y): s for (x, y), s in world.items()}
    assert listed(tree.flip_y()) == {(x, -1 - y): s for (x, y), s in world.items()}


def test_a_vast_tree_with_shared_subtrees_is_cheap_however_deep():
    root = b"\xff" * 512
    for _ in range(6, 1020):
        root = Branch([root] * 4)
    full, side = Quadtree(root, 1020), 2**1020
    assert full.population == side**2
    assert full.crop(Box(3, 5, side, side)).bounds == (3, 5, side - 3, side - 5)
    assert full.with_cells([(7, 7, 0)]).population == side**2 - 1
    assert pickle.loads(pickle.dumps(full)) == full.transpose()
    with pytest.raises(LimitError, match="too many cells"):
        next(full.cells())


@pytest.mark.parametrize("cell", [(1,), (1.5, 2), "ab", 3, (0, 0, 256), (0, 0, -1), (2**3000, 0)])
def test_what_is_not_a_cell_is_refused(cell):
    with pytest.raises(LifeError):
        Quadtree.from_cells([cell])
