"""Reads Golly's `.rule` format: a name, a table or a tree, and the states' names and colours."""

import re
import unicodedata
from functools import lru_cache

from lifelab import limits
from lifelab.errors import LimitError, RuleError
from lifelab.regex import regex
from lifelab.rule.tables.compiler import compile_rows
from lifelab.rule.tables.section import Section
from lifelab.rule.tables.table import Table
from lifelab.rule.tables.table_section import read_table
from lifelab.rule.tables.tree_section import read_tree

_LONGEST_STATE_NAME = 80  # characters: the rest is cut off

_LINE_END = regex(r"\r{0,2}\n|\r")
_TITLE = regex(r"(?i)[\s\ufeff]*@([A-Z]+)\b(.*)")
_KNOWN = "TABLE", "TREE", "COLORS", "NAMES", "ICONS"
_SKIPPED = "?"  # the title of any other section
_NAME = regex(r"\w[\w.+&'()-]{0,199}")  # safe in an RLE header, and as the name of a file
_COLOUR = regex(r"(?:\d{1,9}(?!\d)[\s,]*){4,6}", re.ASCII)
_STATE_NAME = regex(r"\s*(\d{1,3})[\s:=,]+(.+)")


def check_name(name: str) -> str:
    """A rule's name, without full-width characters."""
    plain = unicodedata.normalize("NFKC", name)
    if not plain:
        raise RuleError("a .rule file begins with @RULE and the rule's name")
    if not _NAME.fullmatch(plain):
        raise RuleError(
            "“{name}” cannot name a rule: use up to 200 letters, digits, hyphens and underscores",
            name=name[:40],
        )
    return plain


@lru_cache(maxsize=8)
def parse(text: str) -> Table:
    """Read the text of a `.rule` file. Whatever is above `@RULE` is skipped."""
    sections = _sections(text)
    body = next((sections[title] for title in sections if title in ("TABLE", "TREE")), None)
    if not body:
        raise RuleError("rule {rule!r} has no @TABLE or @TREE section", rule=sections["RULE"].rule)
    if rows := read_table(body) if body.title == "TABLE" else None:
        tree, neighbourhood = compile_rows(rows), rows.neighbourhood
    else:
        tree, neighbourhood = read_tree(body)
    names = _names(sections["NAMES"], tree.states) if "NAMES" in sections else {}
    colours = _colours(sections["COLORS"], tree.states) if "COLORS" in sections else {}
    kept = [s for s in sections.values() if s is body or s.title in ("RULE", "NAMES", "COLORS")]
    return Table(body.rule, tree, neighbourhood, names, colours, rows, _definition(kept, body))


def _sections(text: str) -> dict[str, Section]:
    """The first section of each title, up to any second `@RULE`."""
    if len(text) > limits.RULE_CHARACTERS or max(map(text.count, "\r\n")) > limits.RULE_LINES:
        raise LimitError(
            "a .rule file may have {lines:,} lines and {characters:,} characters",
            lines=limits.RULE_LINES,
            characters=limits.RULE_CHARACTERS,
        )
    sections: dict[str, Section] = {}
    name, above, lines = "", 0, list[str]()
    for index, line in enumerate(_LINE_END.split(text)):
        title, rest = _title(line)
        if title == "RULE":
            if name:
                break
            name, above = check_name(rest), index
        if title and name:
            section = Section(name, title, index - above + 1, above)
            sections.setdefault(title, section)
            lines = section.lines
        else:
            lines.append(line.rstrip())
    check_name(name)
    return sections


def _title(line: str) -> tuple[str, str]:
    """The title of the section that begins on a line, if one does, and the rest of the line."""
    if not (found := _TITLE.match(line)):
        return "", ""
    title, rest = found[1].upper().replace("COLOURS", "COLORS"), found[2].partition("#")[0].strip()
    if title == "RULE" or (title in _KNOWN and not rest):
        return title, rest
    return _SKIPPED if line.startswith("@") else "", ""


def _definition(sections: list[Section], body: Section) -> str:
    """The file without what was skipped. Rows stay on their lines, which "Why?" quotes."""
    lines: list[str] = []
    for section in sections:
        if section is body:
            lines += [""] * (section.start - 1 - len(lines))
        lines.append(f"@RULE {section.rule}" if section.title == "RULE" else f"@{section.title}")
        lines += section.lines
    return "\n".join(lines).rstrip() + "\n"


def _names(section: Section, states: int) -> dict[int, str]:
    found = filter(None, (_STATE_NAME.match(line.partition(" #")[0]) for line in section.lines))
    names = {int(each[1]): " ".join(each[2].split())[:_LONGEST_STATE_NAME] for each in found}
    return {state: name for state, name in names.items() if state < states and name}


def _colours(section: Section, states: int) -> dict[int, int]:
    """Four numbers are a state and its colour, and six a gradient. Golly skips any other line."""
    colours: dict[int, int] = {}
    for statement in reversed([*section.statements()]):  # the last word on a state holds
        found = _COLOUR.match(statement)
        numbers = [int(word) for word in re.findall(r"\d+", found[0])] if found else []
        if len(numbers) == 6:
            if len(colours) - (0 in colours) < states - 1:
                colours = _gradient(numbers[:3], numbers[3:], states) | colours
        elif len(numbers) >= 4 and numbers[0] < states:
            colours.setdefault(numbers[0], _rgb(numbers[1:4]))
    return colours


def _gradient(first: list[int], last: list[int], states: int) -> dict[int, int]:
    span, ends = max(states - 2, 1), list(zip(first, last, strict=True))
    return {
        state: _rgb([int(a + (b - a) * (state - 1) / span + 0.5) for a, b in ends])
        for state in range(1, states)
    }


def _rgb(channels: list[int]) -> int:
    return int.from_bytes(bytes(channel % 256 for channel in channels))
