"""Markings and rule tables, into and out of files and links."""

import pickle

import pytest

import lifelab
from lifelab import FormatError, LifeError, Pattern, Rule, RuleError, formats
from lifelab.errors import UnknownRuleError
from lifelab.formats import link
from oracles import bgolly
from rule_files import drift

MARKED = "x = 5, y = 2, rule = {}\nABCDE$A!"


def states(pattern):
    return [state for _, _, state in pattern.tree.cells()]


@pytest.mark.parametrize(
    ("rule", "base"),
    [
        ("LifeHistory", "B3/S23"),
        ("b36/s23history:T9,9", "B36/S23:T9,9"),
        ("LifeSuper", "B3/S23"),
        ("B0/S8History:T9,9", "B0/S8:T9,9"),
    ],
)
def test_markings_are_dropped_unless_they_are_asked_for(rule, base):
    plain, marked = (lifelab.parse(MARKED.format(rule), markings=kept) for kept in (False, True))
    assert (str(plain.rule), states(plain)) == (base, [1, 1, 1, 1])
    assert (marked.rule, states(marked)) == (Rule.parse(rule), [1, 2, 3, 4, 5, 1])


def test_markings_that_cannot_run_are_dropped_with_a_word():
    document = formats.read(MARKED.format("B0/S8History"), formats.RuleBook(markings=True))
    assert str(document.rule) == "B0/S8" and "markings are dropped" in document.notices[0]


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeInvestigator"])
def test_states_that_act_on_the_live_cells_are_all_kept(rule):
    pattern = lifelab.parse(f"x = 3, y = 1, rule = {rule}\nABF!")
    assert (str(pattern.rule), states(pattern)) == (rule, [1, 2, 6])


def test_a_typed_link_keeps_markings_on_request():
    typed = "rle=ABC!&rule=LifeHistory"
    assert states(link.decode(typed).document) == [1, 1]
    assert states(link.decode(f"{typed}&markings").document) == [1, 2, 3]


def through_a_link(pattern):
    return Pattern.from_document(link.decode(link.encode(pattern.to_document())).document)


WAYS = {
    "rle": lambda pattern: lifelab.parse(pattern.to_text("rle"), markings=True),
    "macrocell": lambda pattern: lifelab.parse(pattern.to_text("macrocell"), markings=True),
    "link": through_a_link,
    "pickle": lambda pattern: pickle.loads(pickle.dumps(pattern)),
}
RULES = {
    "super": lambda: Rule.parse("B36/S23Super:T30,30"),
    "built-in": lambda: Rule.parse("WireWorld"),
    "table": lambda: Rule.parse(drift()),
    "table on a board": lambda: Rule.parse(f"Drift:K9*,9\n{drift()}"),
    "table named as a notation": lambda: Rule.parse(drift("LifeHistory")),
    "table named as a built-in": lambda: Rule.parse(drift("WireWorld")),
    "function": lambda: Rule.from_function(lambda state, around: around[0], 3, "hexagonal"),
    "commas": lambda: Rule.parse("R2,C3,S0,7-9,B8,10-11,N2:T30,30"),
    **{shape: lambda shape=shape: Rule.parse(f"R2,C3,S2,B3,N{shape}") for shape in "#*+"},
    "mask": lambda: Rule.parse("R40,C3,S2,B3,N@" + "A5" * 820),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("rule", RULES)
def test_every_state_and_the_rule_come_back(way, rule):
    rule = RULES[rule]()
    cells = [(state % 4, state // 4 - 3, state) for state in range(1, rule.states)]
    for pattern in Pattern(cells, rule, 7, "Name", ["Note"]), Pattern([], rule):
        back = WAYS[way](pattern)
        assert (back, back.name, back.comments) == (pattern, pattern.name, pattern.comments)


@pytest.mark.parametrize("format", ["cells", "life105", "life106", "matrix"])
def test_a_format_that_cannot_hold_a_table_or_its_states_says_so(format):
    with pytest.raises(LifeError, match="cannot hold the rule Drift: use RLE or macrocell"):
        Pattern([(0, 0)], drift()).to_text(format)
    with pytest.raises(LifeError, match="cannot hold more than two states"):
        Pattern([(0, 0, 2)], "LifeHistory").to_text(format)


@pytest.mark.parametrize("format", ["life105", "life106"])
def test_the_older_formats_hold_a_long_range(format):
    pattern = Pattern([(0, 0)], "R2,C2,S0,7-9,B8,N#")
    assert lifelab.parse(pattern.to_text(format)) == pattern


@pytest.mark.parametrize("name", ["drift.rle", "drift.mc"])
def test_golly_reads_a_file_that_carries_its_rule(name, tmp_path):
    pattern = Pattern([(0, 0, 1), (1, 2, 2)], drift())
    pattern.save(tmp_path / name)
    (tmp_path / "Drift.rule").write_text(drift())
    golly = "-q", "-q", "-a", "RuleLoader", "-s", f"{tmp_path}/", "-m", 3
    bgolly(*golly, "-o", tmp_path / "later.mc", tmp_path / name)
    assert lifelab.load(tmp_path / "later.mc") == pattern.advance(3)


RLE = "#N Two\nx = 2, y = 1, rule = Drift\nAB!"


@pytest.mark.parametrize(
    "text",
    [
        f"{RLE}\n{drift()}",
        f"{RLE}{drift()}",
        f"{RLE}\n\n{drift('Other')}\n{drift()}".replace("\n", "\r\n"),
        f"{RLE.replace('Drift', 'DRIFT')}\n{drift()}",
        f"{RLE.replace(', rule = Drift', '')}\n{drift()}",
        f"My new rule:\n[code]{drift()}[/code]\n[code]{RLE}[/code]",
        f"[M2]\n#R Drift\n#N Two\n1 0 0 1 2\n{drift()}",
    ],
)
def test_a_rule_comes_with_its_pattern_as_people_post_them(text):
    pattern = lifelab.parse(text)
    assert (pattern.rule, states(pattern), pattern.name) == (Rule.parse(drift()), [1, 2], "Two")


def test_a_rule_that_only_gives_colours_is_a_comment():
    pattern = lifelab.parse("x = 1, y = 1, rule = Life\no!\n@RULE Life\n@COLORS\n1 9 9 9")
    assert (str(pattern.rule), pattern.comments) == ("B3/S23", ("@RULE Life", "@COLORS", "1 9 9 9"))


def test_a_fault_in_a_rule_is_on_its_line_of_the_file():
    text = f"{RLE}\n\n{drift().partition('@NAMES')[0]}0,0,0,0,0,9\n"
    with pytest.raises(RuleError, match=f"line {text.count(chr(10))}:"):
        lifelab.parse(text)
    with pytest.raises(FormatError, match="defines the rule Drift, and has no pattern"):
        lifelab.parse(drift())


def test_a_rule_is_found_beside_the_pattern_and_then_in_the_folders(tmp_path):
    (folder := tmp_path / "rules").mkdir()
    (path := tmp_path / "two.rle").write_text(RLE)
    with pytest.raises(UnknownRuleError, match=r"needs the file Drift\.rule"):
        lifelab.load(path, rules=[folder])
    (folder / "drift.RULE").write_text(drift(towards="west"), encoding="utf-8-sig")
    found = lifelab.load(path, rules=[folder]), lifelab.parse(RLE, rules=str(folder))
    assert {pattern.rule for pattern in found} == {Rule.parse(drift(towards="west"))}
    (tmp_path / "Drift.rule").write_text(drift())
    assert lifelab.load(path, rules=[folder]).rule == Rule.parse(drift())


@pytest.mark.parametrize(
    ("name", "wins"),
    [("WireWorld", True), ("Maze", True), ("JvN29", True), ("Life", False), ("LifeHistory", False)],
)
def test_a_file_wins_over_a_name_of_ours_but_not_over_a_notation(name, wins, tmp_path):
    (tmp_path / f"{name}.rule").write_text(drift(name))
    pattern = lifelab.parse(f"x = 1, y = 1, rule = {name}\nA!", rules=[tmp_path])
    assert pattern.rule == Rule.parse(drift(name) if wins else "Life")


@pytest.mark.parametrize("name", ["../Drift", "..\\Drift", "{}/Drift", "inner/Drift", "D" * 300])
def test_a_rules_name_leads_nowhere_but_into_the_folder(name, tmp_path):
    (inner := tmp_path / "rules" / "inner").mkdir(parents=True)
    for folder in tmp_path, inner:
        (folder / "Drift.rule").write_text(drift())
    with pytest.raises(RuleError):
        lifelab.parse(RLE.replace("Drift", name.format(tmp_path)), rules=[inner.parent])


def test_mcells_wireworld_is_known_by_its_numbers():
    numbers = "#RULE 1,0,0" + ",0" * 10 + ",2" * 9 + ",0" + ",3" * 9 + ",\n#RULE 0,3,1,1" + ",3" * 6
    text = f"#MCell 4.00\n#GAME Rules table\n{numbers}\n#L BA2C"
    assert lifelab.parse(text) == Pattern([(0, 0, 2), (1, 0, 1), (2, 0, 3), (3, 0, 3)], "WireWorld")
    with pytest.raises(RuleError, match="MCell's 'Rules table'"):
        lifelab.parse(text.replace("3,1,1", "3,1,2"))
