"""What is written comes back the same, to us and to Golly, or is refused with a way on."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import formats
from lifelab.errors import LifeError, LimitError
from lifelab.formats import Document
from lifelab.quadtree import Quadtree
from lifelab.rule import LIFE, Rule
from oracles import bgolly

KEEP_POSITION = ["rle", "life105", "life106", "macrocell"]
GLIDER = Quadtree.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def at_origin(tree):
    return tree.translate(-tree.bounds.x, -tree.bounds.y) if tree.bounds else tree


def soup(rule, left=-70, top=-33, width=150, height=80):
    rule, choose = Rule.parse(rule), random.Random(1).randrange
    places = [(left + x, top + y) for x in range(width) for y in range(height) if y % 9]
    cells = [(x, y, choose(rule.states) * choose(2)) for x, y in places]
    return Document(Quadtree.from_cells(cells), rule, 12, "Soup", ("one", "", "x = 1, y = 1"))


def huge_square(level):
    """A block in every 8 x 8 square, which takes a line of macrocell for each level."""
    branches = (f"{k} {k - 3} {k - 3} {k - 3} {k - 3}\n" for k in range(4, level + 1))
    return formats.read("[M2]\n**$**$\n" + "".join(branches))


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("rle", "#CXRLE Pos=-1,2 Gen=4\n#N G\n#C c\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        ("cells", "!Name: G\n! c\n.O.\n..O\nOOO\n"),
        ("life105", "#Life 1.05\n#D Name: G\n#D c\n#N\n#P -1 2\n.*\n..*\n***\n"),
        ("life106", "#Life 1.06\n#D Name: G\n#D c\n0 2\n1 3\n-1 4\n0 4\n1 4\n"),
        ("matrix", "0 1 0\n0 0 1\n1 1 1\n"),
    ],
)
def test_a_glider_in_each_format(format, text):
    assert formats.write(Document(GLIDER.translate(-1, 2), LIFE, 4, "G", ("c",)), format) == text


def test_rle_at_its_usual_place_has_no_extension_line_and_short_lines():
    text = formats.write(replace(soup("B3/S23", 0, -1), generation=0, name="", comments=()), "rle")
    assert text.startswith("x = 150, y = 79, rule = B3/S23\n")
    assert max(map(len, text.splitlines())) == 70


coordinates = st.integers(-100, 100) | st.integers(-(2**70), 2**70)


@pytest.mark.parametrize("format", KEEP_POSITION)
@given(
    cells=st.lists(st.tuples(coordinates, coordinates, st.integers(1, 255)), max_size=12),
    rule=st.sampled_from(["B3/S23", "B2-a/S12", "B2/S3H", "B0/S8", "MAPARYBFw", "345/2/256"]),
    generation=st.integers(0, 10**30),
)
def test_cells_anywhere_come_back(format, cells, rule, generation):
    rule = Rule.parse(rule)
    holds_all = formats.WRITERS[format].holds_states
    states = rule.states if holds_all else 2
    tree = Quadtree.from_cells((x, y, state % states) for x, y, state in cells)
    back = formats.read(formats.write(Document(tree, rule, generation), format))
    assert (back.tree, back.rule, back.format) == (tree, rule, format)
    assert back.generation == (generation if holds_all else 0)


@pytest.mark.parametrize("format", ["cells", "matrix"])
@given(cells=st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=8))
def test_small_pictures_come_back(format, cells):
    tree = Quadtree.from_cells(cells)
    back = formats.read(formats.write(Document(tree, LIFE), format))
    assert (at_origin(back.tree), back.format) == (at_origin(tree), format)


def test_a_matrix_keeps_the_empty_edges_of_its_board():
    text = "0 0 0 0\n0 1 0 0\n0 0 0 0\n"
    assert formats.write(formats.read(text), "matrix") == text


@pytest.mark.parametrize("format", [*KEEP_POSITION, "cells"])
@pytest.mark.parametrize(
    "note",
    [
        "o!",
        "x = 1, y = 1, rule = B2/S o!",
        "XRLE Pos=5,5",
        "Rule: B2/S",
        "[code]`o$o!`[/code]",
        "グライダー",
        "two\n#R B2/S\r[M2]\nOO.\n5 5",
    ],
)
def test_a_name_or_a_comment_stays_text(format, note):
    back = formats.read(formats.write(Document(GLIDER, LIFE, 0, note, (note,)), format))
    assert (back.tree, back.rule, back.format) == (GLIDER, LIFE, format)
    assert (back.name, back.comments) == (" ".join(note.splitlines()), (*note.splitlines(),))


@pytest.mark.parametrize(
    ("format", "rule"),
    [
        *((format, "B3/S23") for format in [*KEEP_POSITION, "cells"]),
        *((format, rule) for format in KEEP_POSITION for rule in ["B2-a/S12", "B36/S23:T171,99"]),
        ("life105", "B36/S23"),
        *((format, f"345/2/{n}") for format in ["rle", "macrocell"] for n in [4, 256]),
    ],
)
def test_golly_reads_ours_back(format, rule, tmp_path):
    document = soup(rule)
    ours, theirs = tmp_path / "ours", tmp_path / "theirs.mc"
    ours.write_text(formats.write(document, format))
    algorithm = "HashLife" if document.rule.states == 2 else "Generations"
    bgolly("-a", algorithm, "-m", 0, "-o", theirs, ours)
    back = formats.read(theirs.read_bytes())
    assert back.rule == document.rule
    assert back.tree == (document.tree if format != "cells" else at_origin(document.tree))
    assert back.generation == (12 if formats.WRITERS[format].holds_states else 0)


@pytest.mark.parametrize(
    ("format", "rule", "cause"),
    [
        *((format, "/2/3", "two states") for format in ["cells", "life105", "life106", "matrix"]),
        ("cells", "B36/S23", "rule B36/S23"),
        ("cells", "B3/S23:P200,200", "rule B3/S23:P200,200"),
        ("matrix", "B36/S23:P200,200", "rule B36/S23"),
        ("matrix", "B3/S23:T200,200", "rule B3/S23:T200,200"),
    ],
)
def test_a_format_that_cannot_hold_the_pattern_names_one_that_can(format, rule, cause):
    with pytest.raises(LifeError, match=f"{cause}.*: use RLE"):
        formats.write(soup(rule, width=9, height=9), format)


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(LifeError, match=r"'gif' .* rle, cells, life105"):
        formats.write(Document(GLIDER, LIFE), "gif")


def test_only_macrocell_holds_ten_to_the_nineteenth_cells():
    document = huge_square(34)
    assert document.tree.population == 4 * 4**31 > 10**19
    for tree in document.tree, document.tree.translate(12345, -(10**12)):
        text = formats.write(replace(document, tree=tree), "macrocell")
        assert len(text) < 10_000
        assert formats.read(text).tree == tree
    for format in formats.WRITERS.keys() - {"macrocell"}:
        with pytest.raises(LimitError, match="use macrocell"):
            formats.write(document, format)


def test_a_tree_deeper_than_the_call_stack_comes_back():
    tree = Quadtree.from_cells([(0, 0), (2**1000, -(2**1000))])
    for format in KEEP_POSITION:
        assert formats.read(formats.write(Document(tree, LIFE), format)).tree == tree
