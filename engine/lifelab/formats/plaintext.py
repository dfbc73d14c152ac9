"""Plaintext (.cells): `!` comments, then a picture in `.` and `O`, or as people type one."""

import re
from collections.abc import Iterator
from itertools import count

from lifelab import limits
from lifelab.formats import marks
from lifelab.formats.cells import build, picture, too_many_cells
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule, RuleBook, onto_grid
from lifelab.formats.text import half_width, integer, numbered_lines, split_name
from lifelab.quadtree import Box
from lifelab.regex import regex

_LIVE_ROW = regex(
    rf"^(?=.*[{marks.LIVE}])[{re.escape(marks.LIVE + marks.DEAD)} \t\xa0\u3000]*+$", re.M
)
_CLEAR_ROW = regex(r"^[ \t]*+(?=.*\.)(?=.*[Oo*Xx])[.Oo*Xx]++[ \t]*$", re.M)
_BANNER = regex(r"#[-=#]*+")
_PADDED_ROW = regex(r"[#.]++")
_RULING = regex(r"\+(?:-++\+){2,}+")  # between the rows of a table
_RULE = regex(r"!\s*(?i:rule)\s*[:=]\s*(\S.*)|#[Rr]\s+(\S*/\S*)")
_MATRIX_ROW = regex(r"(?:[][(){}\s,;|\"']*+(?:[01]\.0*+|[01]++)(?![.0-9]))++[][(){}\s,;|\"']*+")
_MATRIX_START = regex(  # in brackets, or a long line with both digits and nothing else
    r"[\[({]\s*+[01]\.?0*+[\s,]++[01]|^(?=[^1\n]*+1)(?=[^0\n]*+0)[01,; \t]{16,}+$", re.M
)
# David Bell's dblife starts with a comment or a move of the cursor, and may count its runs.
_DBLIFE = regex(r"^!|^(?:-?[0-9]*+[hjkl])++@", re.M)
_DBLIFE_ROW = regex(r"(?:(?:[2-9]|[1-9][0-9]++)?[.O])++")
_DIGIT = regex("[0-9]")
_RUN = regex(r"([0-9]++)([.O])")
_LISTED = regex(r"[\[{](?:\s*+[\[{])?\s*+(?:(?:'[^'\n]*+'|\"[^\"\n]*+\")[][{},\s]*+){2,}+")


def is_clearly_in(text: str) -> bool:
    """Whether it is more a picture than a matrix, or than words."""
    if _CLEAR_ROW.search(text):
        return True
    if _MATRIX_START.search(text):
        return False
    lines = [line for _, line in _Parts(text).lines]
    if any(map(_CLEAR_ROW.match, lines)):  # once it is out of its frame or its brackets
        return True
    familiar = {line.strip() for line in lines if _LIVE_ROW.match(line)}
    numbers = sum(bool(_DIGIT.search(line)) for line in lines)
    if 0 < numbers < len(familiar) and any(len(set(row)) > 1 for row in familiar):
        return True  # under its size
    found = marks.survey(lines)
    rows = [line for line in lines if _MATRIX_ROW.fullmatch(line)]
    if found.marks == {"1"} and not found.separator:  # a matrix of nothing but 1 is a rectangle
        is_indented = len({len(row.lstrip()) - len(row) for row in rows}) > 1
        return is_indented or any("11" in row and " " in row.strip() for row in rows)
    is_new = found.marks is not marks.FAMILIAR or bool(found.separator)
    are_numbers = found.marks <= set("0123456789,;|")
    return is_new and not are_numbers and found.rows > len(rows)


def is_in(text: str) -> bool:
    if _LIVE_ROW.search("\n".join(line for _, line in _Parts(text).lines)):
        return True
    return set(re.sub(r"!.*|\s+", "", text)) == {"."}  # an empty picture


class _Parts:
    """The comments, the rule, and the numbered lines that may be rows."""

    def __init__(self, text: str) -> None:
        self.comments: list[str] = []
        self.rule = ""
        lines, commented = [], set()
        text = _unlisted(text.replace("\ufe0f", ""))  # which makes a sign an emoji
        hash_is_a_cell, has_bars = marks.hash_is_a_cell(text), "|" in text
        for number, line in numbered_lines(text):
            bare = line.strip()
            if not self.rule and (found := _RULE.match(bare)):
                self.rule = found[1] or found[2]
            elif bare.startswith("!"):
                self.comments.append(bare[1:].removeprefix(" "))
            elif bare.startswith("#") and marks.is_comment(bare, hash_is_a_cell):
                commented.add(number)
                self.comments.append(re.sub(r"^#+(?:[A-Z](?= |$))? ?", "", bare))
            elif not (has_bars and _RULING.fullmatch(bare)):
                lines.append((number, half_width(line).rstrip(" \u3000")))
        if commented:
            lines = _without_banners(lines, commented)
        self.lines, self.notices = marks.without_frame(
            _with_runs_spelt(lines) if _DBLIFE.search(text) else lines
        )


def _without_banners(lines: marks.Lines, commented: set[int]) -> marks.Lines:
    """A line such as # or #### beside a comment is one too, if it cannot be a picture's row."""
    beside = {
        number: line
        for number, line in lines
        if (number - 1 in commented or number + 1 in commented) and _BANNER.fullmatch(line)
    }
    rows = [line for number, line in lines if number not in beside and _PADDED_ROW.fullmatch(line)]
    widths = set(map(len, rows))
    above = min(commented) - 1
    below = next(number for number in count(above + 1) if number not in commented)
    banners = set[int]()
    if above in beside and beside[above] == beside.get(below):  # a box round a title
        banners = {above, below}
    if len(rows) > 1 and len(widths) == 1 and any(row.endswith(".") for row in rows):
        banners |= {number for number, line in beside.items() if len(line) not in widths}
    elif not rows and any({n - 1, n + 1} <= commented for n in beside if beside[n] == "#"):
        banners = set(beside)  # there is nothing but comments
    return [(number, line) for number, line in lines if number not in banners]


def _unlisted(text: str) -> str:
    """With a list of strings, or of lists of marks, as lines."""
    if not (listed := _LISTED.search(text)):
        return text
    rows = re.findall(r"[\[{]([^][{}]*+)[]}]", listed[0])
    strings = [re.findall(r"['\"]([^'\"\n]*+)['\"]", row) for row in rows]
    lines = strings[0] if len(strings) == 1 else ["".join(s or " " for s in row) for row in strings]
    is_picture = len(lines) > 1 and len(set("".join(lines)) - {" "}) <= 2
    return "\n".join([text[: listed.start()], *lines, text[listed.end() :]]) if is_picture else text


def _with_runs_spelt(lines: marks.Lines) -> marks.Lines:
    rows = {n: line for n, line in lines if line.strip(".O") and _DBLIFE_ROW.fullmatch(line)}
    runs = _RUN.findall("\n".join(rows.values()))
    if sum(integer(length) for length, _ in runs) > limits.LISTED_CELLS:
        raise too_many_cells()
    return [
        (number, _RUN.sub(lambda run: run[2] * int(run[1]), line) if number in rows else line)
        for number, line in lines
    ]


def read(text: str, book: RuleBook) -> Document:
    parts = _Parts(text)
    rows, notices = marks.read(parts.lines)
    if not text.startswith("!"):
        notices += marks.doubts([row for _, row in rows])
    rule = FileRule(parts.rule, book)
    tree = build((0, y, row) for y, (_, row) in enumerate(rows))
    name, others = split_name(parts.comments)
    return onto_grid(rule.document(tree, "cells", 0, name, others, (*parts.notices, *notices)))


def write(document: Document) -> Iterator[str]:
    rows = picture(document.tree, document.tree.bounds or Box(0, 0, 1, 1), b".O")
    notes = document.notes("!Name: ", "! ")
    if any(map(_RULE.match, notes)):
        notes.insert(bool(document.name), f"!Rule: {document.rule}\n")  # the first one counts
    yield from notes
    yield from (row + "\n" for row in rows)
