"""Files as students and hobbyists make them: the right cells, or a refusal that names the doubt."""

import io

import pytest
from PIL import Image

from lifelab import Rule, formats
from lifelab.errors import LifeError
from oracles import cases

GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]


def shape(text):
    tree = formats.read(text).tree
    return sorted([x - tree.bounds.x, y - tree.bounds.y] for x, y, _ in tree.cells())


def drawn(dead, live, between="", rows=("010", "001", "111")):
    return "".join(between.join([dead, live][int(c)] for c in row) + "\n" for row in rows)


def listed(spelling, between="\n", cells=GLIDER):
    return between.join(spelling.format(x=x, y=y, n=n) for n, (x, y) in enumerate(cells))


RESAVED = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "titled": lambda text: f"My pattern, week 3\n\n{text}\n\nSaved by me\n",
}
resaved = pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)


@resaved
@pytest.mark.parametrize("case", cases("informal"), ids=lambda case: case["id"])
def test_the_conformance_data(case, resave):
    text = resave(case["text"])
    if "cells" in case:
        assert shape(text) == sorted(case["cells"])
        assert str(formats.read(text).rule).startswith(case.get("rule", "B3/S23"))
    else:
        with pytest.raises(LifeError) as refusal:
            formats.read(text)
        assert case["quote"] in str(refusal.value) or "line 7" in str(refusal.value)


WIDE = "00000", "00100", "00010", "01110", "00000"
GLIDERS = [
    *(listed("{x}" + between + "{y}") for between in (" ", ",", ", ", ";", "\t", "|", " , ")),
    listed("({x}, {y})"),
    listed("({x},{y}),"),
    listed("{x},{y}", " "),
    listed("{x},{y}", ";"),
    listed('"{x}","{y}"'),
    listed("{x}.0,{y}.0"),
    listed("{x}.000000000000000000e+00 {y}.000000000000000000e+00"),
    listed("{x} {y}  # cell {n}"),
    listed("x={x} y={y}"),
    listed("{x} {y}", cells=[(x - 9, y - 1) for x, y in GLIDER]),
    "glider = [" + listed("({x}, {y})", ", ") + "]",
    "glider = {\n" + listed("    Cell({x}, {y}),") + "\n}",
    "[" + listed("[{x}, {y}]", ", ") + "]",
    "[" + listed("[{x} {y}]", "\n ") + "]",
    "[\n" + listed("  [\n    {x},\n    {y}\n  ]", ",\n") + "\n]",
    "[" + listed('{{"y": {y}, "x": {x}}}', ", ") + "]",
    '{"name": "glider", "cells": [' + listed("[{x}, {y}]", ", ") + "]}",
    "row,col\n" + listed("{y},{x}"),
    "Y;X\n;\n" + listed("{y};{x};"),
    *(
        header + listed(row)
        for header, row in {
            "Row\tColumn\n": "{y}\t{x}",
            "# row col\n": "{y} {x}",
            "(row, col)\n": "({y}, {x})",
            "pos_y,pos_x\n": "{y},{x}",
            "x,y,status\n0,0,dead\n": "{x},{y},alive",
            "x,y,is_alive\n0,0,False\n": "{x},{y},True",
            '{"x": 0, "y": 0, "alive": false}\n': '{{"x": {x}, "y": {y}, "alive": true}}',
            "# x y\n20 20\n5\n": "{x} {y}",
            "20x20\n": "{x} {y}",
            "#Life 1.06\n5\n": "{x} {y}",
        }.items()
    ),
    listed("{x} {y}") + "\n-1 -1",
    ",x,y\n" + listed("{n},{x},{y}"),
    "x,y,alive\n0,0,0\n" + listed("{x},{y},1"),
    "| x | y |\n|---|---|\n" + listed("| {x} | {y} |"),
    "5\n" + listed("{x} {y}"),
    "20 20\n5\n" + listed("{x} {y}"),
    "3 3\n5\n" + listed("{x} {y}"),
    "20\n20\n" + listed("{x} {y}"),
    *(f"#Life{version}\n" + listed("{x} {y}") for version in ("", " 1.05", " 1.06", " 1.02")),
    *(drawn(dead, live) for dead, live in (".0", ".1", "-+", "_A", "0X", "0*", " +", " 1", "○●")),
    drawn("⬜\ufe0f", "🟩"),
    drawn(".", "+", " "),
    drawn("0", "#", " "),
    *(drawn(dead, live, rows=WIDE) for dead, live in ("#*", "OX", "DA", "~$", "o@", "FT")),
    drawn("O", "X", " ", WIDE),
    *(drawn("", live, between) for live in "Xx●+" for between in ",;\t"),
    drawn('""', '"X"', ","),
    drawn("0", "X", ","),
    drawn("", "X", ",").replace("\n", "\n\n"),
    "Glider,,\n,,\nA,B,C\n" + drawn("", "X", ",") + ",,\n",
    "+---+\n" + "".join(f"|{row}|\n" for row in drawn(" ", "*").splitlines()) + "+---+",
    "".join(f"|{row}|\n" for row in drawn(" ", "X", "|").splitlines()),
    "".join(f"+-+-+-+\n|{row}|\n" for row in drawn(" ", "X", "|").splitlines()) + "+-+-+-+",
    "#####\n" + "".join(f"#{row}#\n" for row in drawn(" ", "O").splitlines()) + "#####",
    "#\n# Glider\n#\n# by me\n#\n" + drawn(".", "#"),
    *(
        "#########\n# Glider #\n#########\n" + picture
        for picture in (drawn(".", "#"), drawn(" ", "#"), drawn("-", "X"), drawn("", "X", ","))
    ),
    drawn("\uff10", "\uff11"),
    drawn("\uff0e", "\uff0a"),
    drawn("◻\ufe0f", "◼\ufe0f"),
    *(size + drawn(".", "#", rows=WIDE) for size in ("5 5\n", "5x5\n")),
    '[".O.", "..O", "OOO"]',
    "grid = [\n" + "".join(f"  {list(row)},\n" for row in drawn(".", "*").split()) + "]",
    *(size + drawn(".", live) for size in ("3 3\n", "3\n3\n") for live in "*+"),
    *(size + drawn("0", "1", " ") for size in ("3\n", "3\n3\n", "3,3\n", "3x3\n")),
    "10\n10\n" + drawn("0", "1", "", ["0" * 10] * 5 + [row * 1 + "0" * 5 for row in WIDE]),
    *(
        header + drawn(dead, live)
        for header in ("#P -1 -1\n", "#Life 1.05\n#P 4 4\n", "#Life 1.06\n")
        for dead, live in (".X", ".#", "-+", " *")
    ),
    "#P 0 0\n" + drawn("0", "1"),
    "!\n.O\n2.O\n3O",
    "import copy\nNEAR = [[0, 1], [1, 0]]\nK = [[-1, 0, 1]]\nb = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
    'import sys\nTEXT = """\n010\n001\n111\n"""',
]


@resaved
@pytest.mark.parametrize("text", GLIDERS)
def test_a_glider_in_any_informal_spelling(text, resave):
    assert shape(resave(text)) == sorted(GLIDER)


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        (listed("{x} {y}"), "x across"),
        ("9 9\n" + listed("{x} {y}"), "(9, 9), is read as a size"),
        ("3 3\n" + listed("{x} {y}"), "may be a size"),
        ("0 0\n0 1\n1 0", "not as coordinates"),
        ("#*#\n#*#\n#*#", "'*' is read as a live cell"),
        ("111\n 111", "'1' is read as a live cell"),
        ("x,y,colour\n" + listed("{x},{y},0"), "'colour' is ignored"),
        (listed("{x} {y}") + "\n-1 -1", "read as the end"),
        (drawn("..", "##"), "two for each"),
        (drawn(" ", "*", " "), "two for each"),
        (drawn(".", "*") + "\n" + drawn(".", "*"), "An empty line"),
        ("#####\n#   #\n# # #\n#   #\n#####", "may be a frame"),
        ("#####\n#.O.#\n#####", "frame"),
        ("def f(): pass\nb = [[0, 1, 0], [0, 1, 0]]", "matrix at line 2"),
    ],
)
def test_what_was_assumed_is_said(text, assumed):
    assert any(assumed in notice for notice in formats.read(text).notices)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (drawn("A", "B"), "either could be the live cells"),
        (listed("{x},{y}") + "\n3,", "line 6"),
        (listed("{x} {y}") + "\n3 4 5", "line 6"),
        *((f"{bad},0\n" + listed("{x},{y}"), "line 1") for bad in ("NaN", "", "#DIV/0!", "n/a")),
        ("x,y\n1,2\n2,2.5\n3,2", "line 3"),
        (".+.\n..+\n+?+", "line 3"),
        (",X,\n,,X\nX,?,X", "line 3"),
        ("!\n99999999999O", "live cells"),
        ("def f(m):\n    return m\nGLIDER = {(1, 0), (2, 1), (0, 2)}", "not a pattern"),
        ("#include <stdio.h>\n/*\n *\n **\n */\nint d[] = {0, 1, 0};", "not a pattern"),
        ("#!/bin/sh\necho $o$b2o", "not a pattern"),
        ("#Life 1.06\n4\n" + listed("{x} {y}"), "line 2"),
        ("generation,population\n0,5\n1,6\n2,7", "not a pattern"),
        ("x = 0\ny = 0\nprint(x + y)", "not a pattern"),
        ("[window]\nx=1\ny=2", "not a pattern"),
        ("public class A {\n  int[][] d = {{0, 1}, {1, 0}};\n}", "not a pattern"),
        ("#\n# All rights reserved\n#\n# See the licence\n", "not a pattern"),
        ("Some words\n*\n" + "and more words\n" * 9 + "*\n", "not a pattern"),
        ("P2\n2 2\n255\n0 255\n255 0", "not a pattern"),
        ("%PDF-1.4\n0 1 0\n1 1 1\n", "not a pattern"),
        ('<svg xmlns="x">\n0 1 0\n</svg>', "not a pattern"),
    ],
)
def test_a_doubt_or_a_stranger_is_refused_by_name(text, cause):
    with pytest.raises(LifeError, match=cause):
        formats.read(text)


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "bmp", "webp", "tiff", "pdf", "ico"])
def test_a_picture_is_not_a_pattern_whatever_follows_it(kind):
    Image.new("RGB", (32, 32)).save(file := io.BytesIO(), kind)
    with pytest.raises(LifeError, match="not a pattern"):
        formats.read(file.getvalue() + b"\n.O.\nbo$2bo$3o!\n")


def test_a_short_row_beside_a_comment_is_a_row():
    assert shape("# Corner\n#\n##\n\n#\n# by me") == [[0, 0], [0, 1], [0, 3], [1, 1]]


def test_a_long_list_on_one_line():
    cells = [[x, x * x % 97] for x in range(9000)]
    assert shape(str(cells)) == cells


def test_rules_have_the_names_that_posts_use():
    names = {
        "LowLife": "B3/S13",
        "leaplife": "B2n3/S23-q",
        "Faders": "2/2/25",
        "Persian Rug": "B234/S",
    }
    assert {name: str(Rule.parse(name)) for name in names} == names
    assert Rule.parse("Bosco's Rule") == Rule.parse("R5,C0,M1,S34..58,B34..45,NM")


def test_hex_life_asks_where_the_neighbours_are():
    rule, ring = Rule.parse("HexLife"), [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
    assert [rule.next_state(0, live) for live in (ring[:3], ring[::2], ring[:2])] == [1, 0, 0]
    assert [rule.next_state(1, ring[:n]) for n in range(7)] == [0, 0, 1, 1, 0, 0, 1]
    assert rule.next_state(1, ring[:2] + ring[3:5]) == 1
