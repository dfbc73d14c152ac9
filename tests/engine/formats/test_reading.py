"""Text as people really save, type and paste it: the right cells, or an error with its cause."""

import gzip
import io

import numpy as np
import pytest

from lifelab import formats
from lifelab.errors import LifeError
from lifelab.quadtree import Box

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
MATRIX = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])


def shape(text):
    tree = formats.read(text).tree
    return [(x - tree.bounds.x, y - tree.bounds.y) for x, y, _ in tree.cells()]


def saved_by_numpy(**options):
    file = io.StringIO()
    np.savetxt(file, MATRIX, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
        "x = 3, y = 3, h = 0, v = 0, rule = 23/3, color = red\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x\xa0=\xa03,\xa0y\xa0=\xa03\nbo$2bo$3o!",
        "Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#N Glider #C on one line x = 3, y = 3, rule = B3/S23 bo$2bo$ 3o!",
        "#C x = 1, y = 1, rule = B2/S o!\nx = 3, y = 3\nbo$2bo$3o!",
        "Mind the cell at x = 5, y = 7\n\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$\n#C halfway there!\n2bo$3o!",
        "On Monday Bob wrote:\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\nThanks!",
        '<pre class="rle">x = 3, y = 3<br>\nbo$2bo$3o</pre>',
        "Try `bo$2bo$3o!` and see.",
        "It is bo$2bo$3o! as I said",
        "It is b o$2bo$3o!",
        ".O.\n..O\nOOO\n\nbob",
        "Pattern 10\nbo$2bo$3o!",
        "oops!\n\nb\no$2bo$3o!",
        "xq4_153\nbo$2bo$3o!",
        b"#C caf\xe9\nx = 3, y = 3\nbo$2bo$3o!\r\n\x1a",
        gzip.compress(b"x = 3, y = 3\nbo$", mtime=0) + gzip.compress(b"2bo$3o!", mtime=0),
        "A glider\n--------\n\n.O.\n..O\nOOO\n\nFound in 1970.",
        "*****\nA glider\n*****\n.O.\n..O\nOOO",
        "As in [1]:\n0 1 0\n0 0 1\n1 1 1",
        "1970\n.O.\n..O\nOOO",
        ".O.\n\t..O\n\tOOO",
        "#C a comment\n#\n.*.\n..*\n***",
        "# A glider\n.#.\n..#\n###",
        ". O .\n. . O\nO O O",
        "-X-\n--X\nXXX",
        "□■□\n□□■\n■■■",
        "```text\n.O.\n..O\nOOO\n```",
        "[code].O.\n..O\nOOO[/code]",
        "! from dblife\n16k35h@!\n.O\n..O\nOOO",
        "#P 5 5\n.*\n..*\n***",
        "Here it is:\n#Life 1.05\n#P\n.*\n..*\n***\n\nBest wishes",
        "#life 1.06\n1,0\n2\t1\n\n0 2\n+1 2\n2 2",
        "[code][M2] (golly 3.3)\n.*$..*$***$\n4 0 0 0 1\n[/code]\nEnjoy it",
        "#MCell 4.20\n#BOARD 9x9\n#L .A$2.B$3C",
        "https://catagolue.hatsya.com/object/xq4_456/b3s23",
        "The glider is XQ4_456.",
        str(MATRIX),
        str(MATRIX.astype(bool)),
        repr(MATRIX.astype(np.float32)),
        str(MATRIX.astype(str).tolist()),
        saved_by_numpy(),
        saved_by_numpy(fmt="%.1f", delimiter=",", header="generation 1"),
        '{"size": 3, "board": [[false, true, false], [false, false, true], [true, true, true]]}',
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "int[][] board = {{0, 1, 0}, // top\n{0, 0, 1}, {1, 1, 1}};",
        '["010", "001", "111"]',
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "A = [0 1 0;\n     0 0 1;\n     1 1 1];",
        "0 1 0; 0 0 1; 1 1 1",
        "010/001/111",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
        "\t0 1 0\n\t0 0 1\n\t1 1 1",
        "Board 1,,\n,,\nA,B,C\n0,1,0\n0,0,1\n1,1,1\n,,\n",
        'sep=;\n"0";"1";"0";\n"0";"0";"1";\n"1";"1";"1";',
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        ",,0,1,0\n,,0,0,1\n,,1,1,1",
        ",1,\n,,1\n1,1,1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "FALSE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE\nTRUE\tTRUE\tTRUE",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "盤面\n０、１、０\n０、０、１\n１、１、１",  # noqa: RUF001
    ],
)
def test_a_glider_in_any_spelling(text):
    assert shape(text) == GLIDER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 3, y = 3\nbo$\n2bo$\n3k!", "line 4: 'k' is not a cell in rule B3/S23"),
        ("bo$2b?$3o!", "line 1: '?'"),
        ("2o3b?o\n4bo$3o!", "line 1: '?'"),
        ("x = 1, y = 1\n0o!", "length of 0"),
        ("x = 1, y = 1, rule = /2/3\n500pA!", "line 2: 'pA' is not a cell in rule /2/3"),
        ("x = 1, y = 1, rule = WireHistory\nA!", "'WireHistory'"),
        ("x = 1, y = 1, rule = R2,C0,S1,B1,NG\no!", "Gaussian"),
        ("#CXRLE Pos=3;4\nx = 1, y = 1\no!", "line 1: expected Pos=X,Y"),
        ("x = 5, y = 1, rule = B3/S23:T4,4\n5o!", "outside the grid"),
        ("#Life 1.06\n#R B3/S23:P4,4\n2 0", "outside the grid"),
        ("#MCell 4.20\n#BOARD 2x2\n#L 3A", "outside the grid"),
        (".O.\n..O\nO?O", "line 3: '?'"),
        (".O.\nand then\nOOO", "line 2: 'and then' is in the middle"),
        ("OXO\nOOX\nXXX", "both X and O"),
        (".O\n3O3.O", "line 2: '3'"),
        ("OO.\nOOz", "line 2: 'z'"),
        ("0 1 0\n1 NaN 1", "'NaN' in row 2"),
        ("#Life 1.05\n#P 1\n*", "line 2: expected two whole numbers"),
        ("#Life 1.05\n*?*", "line 2: '?'"),
        ("#Life 1.06\n0 0\n1.5 2", "line 3"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 has the wrong size"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", "cut short"),
        ("[M2]\n*........$\n4 1 0 0 0", "line 2"),
        ("[M2]\n#R /2/3\n1 0 0 0 3", "line 3: rule /2/3 has no state 3"),
        ("[M2]\n#G soon\n", "line 2: 'soon' is not a generation"),
        ("#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#L A", "'Vote for Life'"),
        ("xs7_178", "damaged or cut short"),
        ("xq4_15y", "damaged or cut short"),
        ("xq1_03_3", "cannot be decoded"),
        ("[[0, 1], [1, 2]]", "'2' in row 2 is not 0 or 1"),
        ("[[10], [1]]", "'10' in row 1"),
        ("0 1 2\n0 1 0\n1 1 1", "line 1: '2' in row 1"),
        ("#DIV/0!,1,0\n0,1,0", "'#DIV/0!' in row 1"),
        ('[["n/a", 1], [0, 1]]', "'n/a' in row 1"),
        ("0 1\n0 x", "line 2: 'x' in row 2"),
        ("0,1,0\n0,,1\n1,1,1", "line 2: row 2 has a value missing"),
        ("[[0, 1],\n [1, 0],\n [1,", "breaks off after row 2"),
        (str(np.zeros((40, 40), int)), "print the whole matrix"),
        ("Step 0\n0 1\nStep 1\n1 0", "line 3: 'Step 1' is in the middle"),
        ("x = 3, y = 3\n.o.\n..o\nooo", "no '$' between them"),
        ("No pattern today [1].\n\n***\n\nSorry", "no known pattern format"),
        ("boo, said the goose", "no known pattern format"),
        ("bo$2bo$3o!".encode("utf-16"), "not UTF-8"),
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-6], "gzip file is damaged"),
        (b"PK\3\4", "zip archive"),
        ("@RULE WireWorld\n@TABLE\n0,1,0,1", "has no pattern"),
        (None, "expected text or bytes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(text, cause):
    with pytest.raises(LifeError) as refusal:
        formats.read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("o12$11bo!", Box(0, 0, 12, 13)),
        ("1000o!", Box(0, 0, 1000, 1)),
        (f"o{10**30}$o{10**30}bo!", Box(0, 0, 10**30 + 2, 10**30 + 1)),
        ("#CXRLE Pos=-7,4\nx = 9, y = 9\n$bo!", Box(-6, 5, 1, 1)),
        ("#R -3 -1\nx = 1, y = 1\no!", Box(0, 0, 1, 1)),
        ("x = 3, y = 5, rule = B3/S23:T10,10\no!", Box(-1, -2, 1, 1)),
        ("x = 0, y = 0, rule = B3/S23:T10,7\no!", Box(-5, -3, 1, 1)),
        ("x = 11, y = 1, rule = B3/S23:T10,7\no!", Box(-5, -3, 1, 1)),
        ("x = 30, y = 3, rule = B3/S23:T0,7\no!", Box(-15, -1, 1, 1)),
        ("#Life 1.05\n#P -3 4\n.\n.*", Box(-2, 5, 1, 1)),
        ("[M2]\n*$\n4 0 0 0 1", Box(0, 1, 1, 1)),
        ("#MCell 4.20\n#BOARD 10x10\n#L 3A$A", Box(-1, -1, 3, 2)),
        ("1 0 0\n0 0 0", Box(-1, -1, 1, 1)),
    ],
)
def test_cells_lie_where_golly_puts_them(text, bounds):
    assert formats.read(text).tree.bounds == bounds


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"),
        ("x = 1, y = 1, rule = Day & Night 2o$o!", "B3678/S34678"),
        ("x = 1, y = 1, rule = B36 / S23 : T30, 20\no!", "B36/S23:T30,20"),
        ("x = 1, y = 1, rule = B36/S23History:T8,8\nA!", "B36/S23:T8,8"),
        ("#R 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("rule = B36/S23, x = 1, y = 2\no$o!", "B36/S23"),
        ("x = ?, y = ?, rule = B36/S23\no$o!", "B36/S23"),
        ("#C one cell\nbo!", "B3/S23"),
        ("!Rule: HighLife\n.O", "B36/S23"),
        ("#R 23/36\n.*", "B36/S23"),
        ("xs4_33/b36s23", "B36/S23"),
        ("0 0 0\n0 0 0", "B3/S23:P3,2"),
        ("1\n1\n1\n1\n0", "B3/S23:P1,5"),
        ("01111", "B3/S23:P5,1"),
        ("1", "B3/S23:P1,1"),
        ("[1, 0]", "B3/S23:P2,1"),
        ("1,1,\n1,1,", "B3/S23:P2,2"),
        ("1\t\n\t\n\t1", "B3/S23:P2,3"),
        ("c1,c2\n0,1\n,\n\n1,1", "B3/S23:P2,2"),
    ],
)
def test_the_rule_and_the_board(text, rule):
    assert str(formats.read(text).rule) == rule


def test_states_past_24_take_two_letters():
    rle = formats.read("x = 3, y = 1, rule = /2/256\nX2pAyO!")
    mcell = formats.read("#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L X2aAjO")
    assert [state for _, _, state in rle.tree.cells()] == [24, 25, 25, 255]
    assert mcell.tree == rle.tree


def test_the_name_the_comments_and_the_generation_are_kept():
    document = formats.read(
        "#CXRLE Gen=1,200\n#N Boat\n#O Nobody\n#C see [code] tags\n#C\nx = 3, y = 3\n2o$obo$bo! Bye"
    )
    assert (document.name, document.generation) == ("Boat", 1200)
    assert document.comments == ("Nobody", "see [code] tags", "", "Bye")


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("x = 2, y = 1, rule = LifeHistory\nAB!", "markings are dropped"),
        ("[M2]\n#R LifeHistory\n1 1 2 0 0", "markings are dropped"),
        ("x = 9, y = 9\no$", "cut short"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "Only the first"),
        ("Input: [[1, 0]] Output: [[0, 0]]", "Only the first"),
        ("#MCell 4.20\n#L C", "read as live"),
    ],
)
def test_what_reading_leaves_out_gets_a_notice(text, notice):
    document = formats.read(text)
    assert document.tree.population == 1
    assert [notice in message for message in document.notices] == [True]
