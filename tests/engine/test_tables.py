"""Rule tables, trees and functions, held to their own rows, to Golly's files and to Golly."""

import pickle
import random
from itertools import product
from pathlib import Path

import pytest

from lifelab import Pattern, limits, reference
from lifelab.errors import LimitError, RuleError
from lifelab.rule import LIFE, Rule, tables
from lifelab.rule.lattice import HEXAGONAL, SQUARE
from lifelab.rule.tables import neighbourhoods, tree
from oracles import bgolly, conformance_file, require

GOLLY_RULES = Path("/usr/share/golly/Rules")
SHAPES = [neighbourhoods.named(name) for name in ("Moore", "vonNeumann", "hexagonal", "1D")]
SYMMETRIES = [(shape.name, symmetry) for shape in SHAPES for symmetry in shape.symmetries]

SPARK = """\
@RULE Spark
A spark runs along a fuse.

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b={a}
var c={a}
var d={a}
1,2,a,b,c,2 # catches fire
2,a,b,c,d,0

@NAMES
1 fuse
2 hot spark

@COLORS
1 200 100 0 brown
2 255 255 0
"""

SHIFT = """\
@RULE Shift
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
2 0 0
3 1 1
4 2 2
1 1 1
2 4 4
3 5 5
4 6 6
5 3 7
"""


def table(rows, states=3, neighbourhood="vonNeumann", symmetry="none"):
    head = f"n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}"
    return tables.parse(f"@RULE Test\n@TABLE\n{head}\n{rows}")


def golly_file(name):
    require(GOLLY_RULES.exists(), "Golly's folder of rules")
    return tables.parse((GOLLY_RULES / f"{name}.rule").read_text("utf-8"))


def walk(table, state, around):
    return table.tree.walk({(0, 0): state, **dict(zip(table.neighbours, around, strict=True))})


def random_path(table, rng):
    """A cell and its neighbours. Each branch is as likely as the next, so rare rows are met."""
    cells, entry = {}, -1
    for at in table.tree.inputs:
        node = table.tree.nodes[entry]
        entry = rng.choice(sorted(set(node)))
        cells[at] = rng.choice([state for state, each in enumerate(node) if each == entry])
    return cells[0, 0], [cells[at] for at in table.neighbours]


def random_table(rng, neighbourhood, symmetry, states=3):
    """Rows with variables, some of them bound, in which empty space stays empty."""
    width = len(neighbourhoods.named(neighbourhood).ring) + 1
    values = {name: rng.sample(range(states), rng.randint(2, states)) for name in "abcdeABCDE"}
    lines = [f"var {name}={{{','.join(map(str, each))}}}" for name, each in values.items()]
    lines.append(",".join("0" * (width + 1)))
    for _ in range(rng.randint(1, 8)):
        inputs = rng.choices([*values, *map(str, range(states))], k=width)
        lines.append(",".join([*inputs, rng.choice([*inputs, str(rng.randrange(states))])]))
    return table("\n".join(lines), states, neighbourhood, symmetry)


def assert_tree_agrees_with_rows(table, rng, samples):
    for _ in range(samples):
        uniform = rng.choices(range(table.states), k=len(table.neighbours) + 1)
        for state, around in random_path(table, rng), (uniform[0], uniform[1:]):
            assert walk(table, state, around) == table.next_state(state, around), (state, around)


# What a table means


def test_the_first_row_that_matches_wins_and_with_none_the_cell_stays():
    rule = table("var a={1,2}\n0,1,0,0,0,2\n0,a,0,0,0,1")
    assert [walk(rule, 0, [north, 0, 0, 0]) for north in range(3)] == [0, 2, 1]
    assert walk(rule, 2, [1, 1, 1, 1]) == 2


def test_a_variable_that_occurs_twice_has_one_value():
    rule = table("var a={1,2}\n0,a,0,a,0,a")
    assert [walk(rule, 0, [n, 0, s, 0]) for n, s in product((1, 2), repeat=2)] == [1, 0, 0, 2]


def test_a_variable_may_be_declared_again_and_one_of_one_state_may_be_a_result():
    rule = table("var a={1}\n0,1,0,0,0,a\nvar a={2}\n0,a,0,0,0,a\n0,0,a,0,0,1")
    assert [walk(rule, 0, a) for a in ([1, 0, 0, 0], [2, 0, 0, 0], [0, 2, 0, 0])] == [1, 2, 1]


def test_rows_need_no_commas_and_what_follows_them_is_ignored():
    assert table("010002 north\n0,0,1,0,0,1,east") == table("0,1,0,0,0,2\n0,0,1,0,0,1")


@pytest.mark.parametrize(("neighbourhood", "symmetry"), SYMMETRIES)
def test_a_compiled_tree_agrees_with_its_rows(neighbourhood, symmetry):
    rng = random.Random(neighbourhood + symmetry)
    for states in 2, 3, 4:
        assert_tree_agrees_with_rows(random_table(rng, neighbourhood, symmetry, states), rng, 30)


@pytest.mark.parametrize(("neighbourhood", "symmetry"), SYMMETRIES)
def test_golly_runs_a_definition_as_its_rows_say(neighbourhood, symmetry, tmp_path):
    rng = random.Random(symmetry + neighbourhood)
    assert_golly_agrees(random_table(rng, neighbourhood, symmetry), rng, tmp_path)


def assert_golly_agrees(table, rng, folder):
    """One generation of a soup."""
    (folder / f"{table.spelling}.rule").write_text(table.definition, "utf-8")
    cells = {at: rng.randrange(table.states) for at in product(range(14), repeat=2)}
    letters = ("".join(".ABCDEFGHI"[cells[x, y]] for x in range(14)) for y in range(14))
    start, end = folder / "start.rle", folder / "end.rle"
    start.write_text(f"x = 14, y = 14, rule = {table.spelling}\n{'$'.join(letters)}!\n")
    bgolly("-a", "RuleLoader", "-s", f"{folder}/", "-m", 1, "-o", end, start)
    found, x, y, run = {}, 0, 0, ""
    for mark in "".join(end.read_text().splitlines()[1:]).rstrip("!"):
        if mark.isdigit():
            run += mark
            continue
        count, run = int(run or 1), ""
        if mark not in "$.b":
            found |= {(x + n, y): 1 if mark == "o" else ord(mark) - 64 for n in range(count)}
        x, y = (0, y + count) if mark == "$" else (x + count, y)
    ours = reference.step(cells, Rule.of(table))
    left, top = (min(axis) for axis in zip(*ours, strict=True))
    assert found == {(x - left, y - top): state for (x, y), state in ours.items()}


def test_permute_with_many_states_is_not_listed():
    variables = [f"var v{n}={{{','.join(map(str, range(n + 1, 256)))}}}" for n in range(8)]
    rule = table("\n".join([*variables, "0,v0,v1,v2,v3,v4,v5,v6,v7,9"]), 256, "Moore", "permute")
    assert walk(rule, 0, [8, 1, 7, 2, 6, 3, 5, 4]) == 9
    assert walk(rule, 0, [8, 1, 7, 1, 6, 3, 5, 4]) == 0


@pytest.mark.slow
def test_every_rule_of_gollys_loads_and_agrees_with_its_rows():
    require(GOLLY_RULES.exists(), "Golly's folder of rules")
    paths = [*GOLLY_RULES.glob("*.rule"), *conformance_file("golly5").glob("*.rule")]
    assert len(paths) > 50
    for path in sorted(paths):
        rule = tables.parse(path.read_text("utf-8"))
        assert rule.spelling == path.stem and "@ICONS" not in rule.definition
        assert tables.parse(rule.definition) == rule
        assert_tree_agrees_with_rows(rule, random.Random(0), 60)


def test_the_tree_is_reduced_with_children_first():
    found = tables.parse(SPARK).tree
    assert len(set(zip(found.levels, found.nodes, strict=True))) == len(found.nodes)
    assert found.levels[-1] == 0 and found.levels.count(0) == 1
    for number, (level, node) in enumerate(zip(found.levels, found.nodes, strict=True)):
        if level < len(found.inputs) - 1:
            assert all(child < number and found.levels[child] == level + 1 for child in node)


def test_a_tree_reads_north_first():
    rule = tables.parse(SHIFT)
    assert reference.step({(0, 0): 1}, Rule.of(rule)) == {(0, 1): 1}
    assert rule.rows is None and rule.matching_row(0, [1, 0, 0, 0]) is None


def test_the_row_that_matched_is_quoted_with_its_line():
    rule = tables.parse(SPARK.replace("A spark", "@ICONS\ncircles\n@NOTES\nA spark"))
    line, text = rule.matching_row(1, [0, 0, 2, 0])
    assert (line, text) == (15, "1,2,a,b,c,2 # catches fire")
    assert rule.definition.splitlines()[line - 1] == text and "circles" not in rule.definition
    assert rule.matching_row(1, [0, 0, 1, 0]) is None


# Symmetries


def has_symmetry(rule, symmetry):
    places = (0, 0), *rule.neighbours
    for states in product(range(rule.states), repeat=len(places)):
        cells = dict(zip(places, states, strict=True))
        turned = {symmetry(*at): state for at, state in cells.items()}
        if rule.tree.walk(cells) != rule.tree.walk(turned):
            return False
    return True


@pytest.mark.parametrize(("neighbourhood", "symmetry"), SYMMETRIES)
def test_symmetries_are_the_true_ones_whether_declared_or_not(neighbourhood, symmetry):
    states = 2 if neighbourhood in ("Moore", "hexagonal") else 3
    rule = random_table(random.Random(symmetry), neighbourhood, symmetry, states)
    every = rule.lattice.symmetries
    assert rule.symmetries == tuple(each for each in every if has_symmetry(rule, each))
    assert rule.symmetries == tuple(filter(rule.tree.has_symmetry, every))


def test_a_symmetry_that_takes_too_long_to_prove_is_not_claimed(monkeypatch):
    monkeypatch.setattr(tree, "_PROOF_ENTRIES", 0)
    assert len(Rule.from_function(life, name="Unproved").transition.symmetries) == 1


# The file


def test_names_and_colours():
    rule = tables.parse(SPARK)
    assert rule.state_names == {1: "fuse", 2: "hot spark"}
    assert rule.colours == {1: 0xC86400, 2: 0xFFFF00}
    assert (rule.alive, rule.lattice) == ({1, 2}, SQUARE)


def test_a_gradient_spans_the_live_states_and_other_lines_are_skipped():
    rule = table("@COLORS\n0 0 255  255 0 0 blue to red\n9 1 2 3\nred\n1 2\n0 9 9 9", states=4)
    assert rule.colours == {0: 0x090909, 1: 0x0000FF, 2: 0x800080, 3: 0xFF0000}


def test_only_the_first_table_or_tree_and_the_first_rule_count():
    assert tables.parse(SPARK + SHIFT.partition("\n")[2] + SPARK) == tables.parse(SPARK)
    assert tables.parse(SHIFT + SPARK) == tables.parse(SHIFT)


@pytest.mark.parametrize("clean", [SPARK, SHIFT], ids=["table", "tree"])
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "My rule\r\r" + text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n    "),
        lambda text: text.replace(",", " ; ").replace(":", " = ").replace("bor", "bour"),
        lambda text: text.replace(",", "\t").replace("@TABLE", "@table").replace("n_s", "N_S"),
        lambda text: text.replace(",", "\uff0c").replace(" ", "\xa0").replace("COLORS", "COLOURS"),
    ],
)
def test_a_file_as_people_type_it_is_the_same_rule_and_is_written_cleanly(clean, retype):
    def statements(text):
        lines = (line.partition("#")[0].strip() for line in text.partition("@T")[2].splitlines())
        return list(filter(None, lines))[:9]

    rule = tables.parse(retype(clean))
    assert rule == tables.parse(clean) and hash(rule) == hash(tables.parse(clean))
    assert statements(rule.definition) == statements(clean)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (SPARK, "n_states:3", "n_states:300", "line 5: a rule has from 2 to 256 states"),
        (SPARK, "n_states:3", "", "line 8: .* n_states: is missing"),
        (SPARK, "symmetries:rotate4", "", "line 8: .* symmetries: is missing"),
        (SPARK, "neighborhood:vonNeumann", "", "line 7: neighborhood: must come before"),
        (SPARK, "vonNeumann", "triangularMoore", "line 6: .* triangular"),
        (SPARK, "vonNeumann", "Margolus", "line 6: .* Margolus"),
        (SPARK, "vonNeumann", "square4_cyclic", "line 6: .* Margolus"),
        (SPARK, "vonNeumann", "knight", "line 6: .* not “knight”"),
        (SPARK, "rotate4", "rotate8", "line 7: “rotate8” is not among"),
        (SPARK, "var d={a}", "var d={}", "line 11: variable d has no states"),
        (SPARK, "var d={a}", "n_states:4", "line 11: n_states: cannot change"),
        (SPARK, "2,a,b,c,d,0", "2,a,b,c,e,0", "line 13: “e” is neither"),
        (SPARK, "2,a,b,c,d,0", "2,a,b,c,d,3", "line 13: there is no state 3"),
        (SPARK, "2,a,b,c,d,0", "2,a,b,c,0", "line 13: .* 6 entries"),
        (SPARK, "2,a,b,c,d,0", "2,a,b,c,0,d", "line 13: variable d is the row's result"),
        ("A title\n\n" + SPARK, "2,a,b,c,d,0", "2", "line 15"),
        (SPARK, "@TABLE", "@TABEL", "no @TABLE or @TREE"),
        (SPARK, "Spark", "../Spark", "cannot name a rule"),
        (SPARK, "Spark", "A:B", "cannot name a rule"),
        (SPARK, "@RULE", "RULE", "begins with @RULE"),
        (SHIFT, "neighbors=4", "neighbors=5", "line 4: num_neighbors is 4 or 8"),
        (SHIFT, "nodes=9", "nodes=many", "line 5: “many” is not a number"),
        (SHIFT, "num_nodes=9", "", "line 6: .* num_nodes is missing"),
        (SHIFT, "nodes=9", "nodes=8", "num_nodes is 8, but the tree has 9"),
        (SHIFT, "1 1 1\n", "1 1 2\n", "line 10: there is no state 2"),
        (SHIFT, "2 4 4", "2 4", "line 11: a node is a depth and 2 numbers"),
        (SHIFT, "2 4 4", "2 4 5", "line 11: 5 is not an earlier node of depth 1"),
        (SHIFT, "2 4 4", "6 4 4", "line 11: a node's depth is from 1 to 5"),
        (SHIFT, "5 3 7", "4 6 6", "last node must have depth 5"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(text, old, new, message):
    with pytest.raises(RuleError, match=message):
        tables.parse(text.replace(old, new))


def test_what_is_too_large_is_refused(monkeypatch):
    wide = [f"var {name}={{{','.join(map(str, range(256)))}}}" for name in "abc"]
    with pytest.raises(LimitError, match="16,777,216 rows"):
        table("\n".join([*wide, "a,a,b,b,c,c"]), 256)
    with pytest.raises(LimitError, match="too large"):
        tables.parse(SHIFT.replace("nodes=9", "nodes=900000000"))
    with pytest.raises(LimitError, match="lines"):
        tables.parse(SPARK + "\n" * 1_000_000)
    monkeypatch.setattr(limits, "TABLE_STEPS", 50)
    with pytest.raises(LimitError, match="too intricate"):
        tables.parse(SPARK + "\n")


def mutated(text, rng):
    pieces = [*"0129,{}=:#@ \n\r\t-a\0\u0663\u2028\uff03", "var ", "@TREE", "@RULE x", "9" * 5000]
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text))
        copied = text[(source := rng.randrange(len(text))) : source + rng.randrange(30)]
        end = start + rng.choice([0, 0, 1, 1, 2, 12])
        text = text[:start] + rng.choice([copied, "", *rng.sample(pieces, 3)]) + text[end:]
    return text


def test_a_damaged_file_is_refused_or_reads_back_the_same():
    rng, accepted = random.Random(1), 0
    for _ in range(800):
        text = mutated(rng.choice([SPARK, SHIFT]), rng)
        try:
            rule = tables.parse(text)
        except (RuleError, LimitError):
            continue
        accepted += 1
        again = tables.parse(rule.definition)
        assert (again, again.definition) == (rule, rule.definition), text
    assert accepted > 100


@pytest.mark.parametrize("text", [SPARK, "Shift:T9,7\n" + SHIFT, "WireWorld", "Langtons-Ant:P8,8"])
def test_a_rule_travels_as_text_and_as_a_pickle(text):
    rule = Rule.parse(text)
    assert Rule.parse(rule.definition) == rule == pickle.loads(pickle.dumps(rule))


def test_a_rule_with_another_name_row_or_colour_is_another_rule():
    changes = [("", ""), ("Spark", "Fire"), ("d,0", "d,1"), ("200", "201"), ("1 fuse", "1 cord")]
    assert len({tables.parse(SPARK.replace(*change)) for change in changes}) == len(changes)


# Functions


def life(state, neighbours):
    return sum(neighbours) == 3 or (state and sum(neighbours) == 2)


def test_a_function_is_compiled_and_its_code_does_not_travel():
    rule = Rule.from_function(life)
    glider = dict.fromkeys([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], 1)
    assert reference.step(glider, rule) == reference.step(glider, LIFE)
    assert rule.transition.tree == golly_file("Life").tree
    assert rule.transition.symmetries == SQUARE.symmetries
    assert "sum" not in rule.definition and pickle.loads(pickle.dumps(rule)) == rule


@pytest.mark.parametrize(
    ("neighbourhood", "clockwise"),
    [
        ("Moore", [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
        ("von Neumann", [(0, -1), (1, 0), (0, 1), (-1, 0)]),
        ("hexagonal", [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ],
)
def test_a_function_gets_its_neighbours_clockwise_from_north(neighbourhood, clockwise):
    for place, at in enumerate(clockwise):
        rule = Rule.from_function(lambda _, around, n=place: around[n], 2, neighbourhood)
        assert reference.step({at: 1}, rule) == {(0, 0): 1}


@pytest.mark.parametrize("neighbourhood", ["moore", "von_neumann", "hex"])
def test_golly_runs_a_functions_definition(neighbourhood, tmp_path):
    rule = Rule.from_function(lambda s, n: (s + n[1] * n[2] + 2 * n[-1]) % 3, 3, neighbourhood)
    assert_golly_agrees(rule.transition, random.Random(0), tmp_path)


def test_a_hexagonal_function_stays_hexagonal():
    rule = Rule.from_function(life, neighbourhood="hexagonal", name="Hex-1")
    again = Rule.parse(rule.definition).transition
    assert (again.spelling, again.lattice, len(again.symmetries)) == ("Hex-1", HEXAGONAL, 12)


def test_a_nameless_function_is_named_for_what_it_does():
    names = [str(Rule.from_function(f)) for f in (life, lambda s, n: life(s, n), lambda s, n: s)]
    assert names[0] == names[1] != names[2] and names[0].startswith("Function-")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((lambda s, n: None,), r"f\(0, \(0, 0, 0, 0, 0, 0, 0, 0\)\) returned None"),
        ((lambda s, n: 2 * s,), r"f\(1, .* returned 2, .* from 0 to 1"),
        ((lambda s, n: -s,), "returned -1"),
        ((lambda s, n: s / 2,), "returned 0.5"),
        ((lambda s, n: [s],), r"returned \[0\]"),
        (("B3/S23",), "needs a function"),
        ((life, 1), "from 2 to 256 states"),
        ((life, "3"), "from 2 to 256 states"),
        ((life, 2, "triangular"), "not 'triangular'"),
        ((life, 2, "moore", "my rule"), "cannot name a rule"),
        ((life, 2, "moore", "a\n@TABLE"), "cannot name a rule"),
    ],
)
def test_a_wrong_function_or_argument_is_named(arguments, message):
    with pytest.raises(RuleError, match=message):
        Rule.from_function(*arguments)


def test_a_function_with_too_many_cases_is_refused_before_it_is_called():
    with pytest.raises(LimitError, match=r"10,077,696 cases.*at most 5 states"):
        Rule.from_function(pytest.fail, 6)


def test_a_functions_own_exception_says_how_it_was_called():
    with pytest.raises(ZeroDivisionError) as caught:
        Rule.from_function(lambda s, n: 0 // (1 - n[3]), neighbourhood="vonNeumann")
    assert "f(0, (0, 0, 0, 1))" in caught.value.__notes__[0]


# The tables that are built in


@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Loops"])
def test_a_built_in_table_has_the_tree_of_gollys(name):
    assert tables.built_in(name).tree == golly_file(name).tree


def test_the_built_in_ant_does_what_gollys_does():
    ours, theirs = tables.built_in("Langtons-Ant").tree, golly_file("Langtons-Ant").tree
    for states in product(range(10), repeat=5):
        cells = dict(zip(ours.inputs, states, strict=True))
        assert ours.walk(cells) == theirs.walk(cells)


@pytest.mark.parametrize("name", ["wireworld", "Langton's ant", "LangtonsLoops"])
def test_a_built_in_table_is_found_by_name_and_has_names_and_colours(name):
    rule = Rule.parse(name)
    assert rule.definition == str(rule) and rule.name
    assert rule.transition.state_names.keys() == {0, *rule.transition.colours}
    assert rule.transition.colours.keys() == rule.transition.alive


@pytest.mark.parametrize(
    ("name", "state", "around", "words"),
    [
        ("WireWorld", 3, [1, 1, 1, 0, 0, 0, 2, 3], "this cell: 3"),
        ("WireWorld", 2, [0] * 8, "tail always becomes wire"),
        ("Langtons-Ant", 5, [0] * 4, "turns right, paints"),
        ("Langtons-Ant", 6, [0] * 4, "turns left, wipes"),
        ("Langtons-Ant", 0, [0, 0, 0, 2], "brings one here"),
        ("Langtons-Ant", 1, [0, 4, 0, 2], "keeps its colour"),
        ("Langtons-Loops", 0, [7, 0, 0, 0], "7, 0, 0, 0 clockwise around it becomes 1"),
        ("Langtons-Loops", 0, [2, 0, 0, 0], "no change"),
    ],
)
def test_a_built_in_table_gives_its_reason_in_words(name, state, around, words):
    assert words in tables.built_in(name).reason(state, around)
    assert tables.parse(SPARK).reason(0, [0] * 4) is None


def test_a_function_that_fills_space_runs_on_the_board_that_its_refusal_names():
    def inverse(state, neighbours):
        return 1 - state

    with pytest.raises(RuleError, match="such as Flash:P100,100"):
        Rule.from_function(inverse, name="Flash")
    rule = Rule.from_function(inverse, name="Flash:P100,100")
    assert Pattern([(0, 0)], rule).advance().population == 100 * 100 - 1
