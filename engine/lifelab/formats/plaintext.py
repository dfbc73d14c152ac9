"""Plaintext (.cells): `!` comments, then a picture in `.` and `O`, or as people type one."""

import re
from collections.abc import Iterator
from textwrap import dedent

from lifelab.errors import FormatError
from lifelab.formats.cells import build, picture
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule, onto_grid
from lifelab.formats.text import is_words, numbered_lines, split_name, without_prose
from lifelab.quadtree import Box
from lifelab.regex import regex

_LIVE = "Oo*Xx#@■●█⬛"
_DEAD = "._-·□⬜"
_BLANK = " \t\xa0\u3000"
_STATES = str.maketrans(dict.fromkeys(_LIVE, "\1") | dict.fromkeys(_DEAD + " \xa0\u3000", "\0"))

_ROW = regex(f"[{re.escape(_LIVE + _DEAD + _BLANK)}]*+")
_LIVE_ROW = regex(rf"^(?=.*[{_LIVE}]){_ROW.pattern}$", re.M)
_CLEAR_ROW = regex(r"^[ \t]*+(?=.*\.)(?=.*[Oo*Xx])[.Oo*Xx]++[ \t]*$", re.M)
_DRAWN_WITHOUT_HASH = regex(r"^[ \t.]*+[Oo*Xx][ \t.Oo*Xx]*+$", re.M)
_GLYPH = regex(f"[{re.escape(_LIVE + _DEAD)}]")
_DEAD_GLYPH = regex(f"[{re.escape(_DEAD)}]")
_NOT_A_CELL = regex("[^\0\1]")
_REPEATED = regex(r"-{3,}+|_{3,}+|\*{3,}+")
_RULE = regex(r"!\s*(?i:rule)\s*[:=]\s*(\S.*)|#[Rr]\s+(\S*/\S*)")


def is_clearly_in(text: str) -> bool:
    """Whether a line has both dots and live cells, and nothing else."""
    return bool(_CLEAR_ROW.search(text))


def is_in(text: str) -> bool:
    if _LIVE_ROW.search(text):
        return True
    return set(re.sub(r"!.*|\s+", "", text)) == {"."}  # an empty picture


def read(text: str) -> Document:
    hash_is_a_cell = not _DRAWN_WITHOUT_HASH.search(text)
    lines, comments, rule_text = [], [], ""
    for number, line in numbered_lines(text):
        bare = line.strip()
        if not rule_text and (found := _RULE.match(bare)):
            rule_text = found[1] or found[2]
        elif bare.startswith("!"):
            comments.append(bare[1:].removeprefix(" "))
        elif bare.startswith("#") and (re.match("#+ ?[^\\W\\d_]", bare) or not hash_is_a_cell):
            comments.append(re.sub(r"^#+(?:[A-Z](?= |$))? ?", "", bare))
        else:
            lines.append((number, line.rstrip()))
    dividers = _dividers([line.strip() for _, line in lines])
    drawn = list(without_prose(lines, lambda line: line.strip() in dividers or _is_prose(line)))
    numbers, rows = [number for number, _ in drawn], [row for _, row in drawn]
    has_prose = sum(bool(line) for _, line in lines) > len(rows)
    if not rows or (has_prose and len(rows) == 1 and not re.search("[O.]", rows[0])):
        raise FormatError("no known pattern format was found")  # just words, and a *** or an x

    rule = FileRule(rule_text)
    tree = build((0, y, _states(row, numbers[y])) for y, row in enumerate(_aligned(rows)))
    name, others = split_name(comments)
    return Document(onto_grid(tree, rule.rule), rule.rule, 0, name, others, rule.notices, "cells")


def _dividers(lines: list[str]) -> set[str]:
    """Lines such as ----- or *****, if the picture is drawn with other marks."""
    repeated = {line for line in lines if _REPEATED.fullmatch(line)}
    marks = set("".join(line for line in lines if line not in repeated and _ROW.fullmatch(line)))
    return {line for line in repeated if line[0] not in marks and marks & set(_LIVE)}


def _is_prose(line: str) -> bool:
    """A damaged row is not prose: skipping it would change the pattern without a word."""
    if _ROW.fullmatch(line):
        return False
    glyphs = len(_GLYPH.findall(line))
    return is_words(line) or 3 * glyphs < len("".join(line.split()))


def _aligned(rows: list[str]) -> list[str]:
    """The rows with one character for each cell, and no indentation."""
    drawing = "\n".join(rows)
    if not _DEAD_GLYPH.search(drawing):
        if re.search("[Xx]", drawing) and re.search("[Oo]", drawing):
            raise FormatError("the picture has both X and O: write '.' for the dead cells")
        return dedent(drawing).split("\n")
    rows = [row.strip() for row in rows]
    if all(not row[1::2].strip() for row in rows):
        return [row[::2] for row in rows]
    return rows


def _states(row: str, number: int) -> bytes:
    states = row.translate(_STATES)
    if wrong := _NOT_A_CELL.search(states) or re.search("[\0\1]", row):
        raise FormatError("{cell!r} is not a cell in a picture", number, cell=row[wrong.start()])
    return states.encode()


def write(document: Document) -> Iterator[str]:
    rows = picture(document.tree, document.tree.bounds or Box(0, 0, 1, 1), b".O")
    notes = document.notes("!Name: ", "! ")
    if any(map(_RULE.match, notes)):
        notes.insert(bool(document.name), f"!Rule: {document.rule}\n")  # the first one counts
    yield from notes
    yield from (row + "\n" for row in rows)
