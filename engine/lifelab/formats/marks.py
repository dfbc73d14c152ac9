"""A picture of cells in any marks: which lines are its rows, and which mark is alive.

The familiar marks may be mixed. Any other one or two are taken if they account for more of the
text. A sheet is a picture with a separator between its cells, and nothing in the dead ones.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import NamedTuple

from lifelab.errors import FormatError
from lifelab.formats.text import SIZE, Memo, is_words, not_a_pattern, without_prose
from lifelab.messages import Message
from lifelab.regex import regex

Lines = list[tuple[int, str]]  # each with its number

LIVE = "Oo*Xx#@■●█⬛"
DEAD = "._-·□◻◽⬜○◯░⚪・"
FAMILIAR = frozenset(LIVE + DEAD)
_BLANK = " \xa0\u3000"
_SEPARATORS = ",;\t|"
_NEVER_MARKS = frozenset("\t[](){}\"'\ufffd" + "".join(map(chr, range(32))))
_REPEATED = regex(r"-{3,}+|_{3,}+|\*{3,}+")
_FRAMED = regex(r"\s*([|│║#*+])((?:(?!\1).)++)\1")
_FRAME_LINE = regex(r"\s*([-+=_#*─-╬])\1*+[-=_─═]*+[+─-╬]?")


class Survey(NamedTuple):
    """The marks that account for most lines, with the separator of a sheet."""

    rows: int
    marks: frozenset[str]
    separator: str = ""

    def cells(self, line: str) -> str:
        """The line with a character for each cell, if it is a row."""
        if not self.separator:
            return line
        fields = [field.strip().strip("\"'").strip() for field in line.split(self.separator)]
        return "".join(field or " " for field in fields) if max(map(len, fields)) < 2 else line


def survey(lines: Iterable[str], is_announced: bool = False) -> Survey:
    """`is_announced` says that a header has promised a picture, so that less will do."""
    counts = Counter(filter(str.strip, lines))
    separators = [mark for mark in _SEPARATORS if any(mark in line for line in counts)]
    tabs = {(line.count("\t"), "\t" in line.lstrip("\t")) for line in counts if "\t" in line}
    if len(tabs) == 1 and not min(tabs)[1]:
        separators.remove("\t")  # it only indents
    uses = Memo[str, int](lambda mark: sum(line.count(mark) * n for line, n in counts.items()))
    found = []
    for separator in (*separators, ""):
        sheet, kinds, is_mixed = Survey(0, FAMILIAR, separator), Counter[frozenset[str]](), set()
        for line, count in counts.items():
            cells = sheet.cells(line).rstrip()
            marks = frozenset(cells.strip()).difference(_BLANK)
            if not separator or (separator in line and separator not in cells):
                kinds[marks] += count
                if len(marks) == 2 or set(cells) & set(_BLANK) or is_announced:
                    is_mixed.add(marks)
        others = [
            marks
            for marks, _ in kinds.most_common()
            if marks in is_mixed and len(marks) in (1, 2) and not marks & _NEVER_MARKS
        ]
        # A line of one mark may go with lines of another, as in a picture of stripes.
        alone = [marks for marks, _ in kinds.most_common() if len(marks) == 1][:2]
        stripes = frozenset[str]().union(*alone) - _NEVER_MARKS
        widths = {len(line.strip()) for line in counts if set(line.strip()) <= stripes}
        if len(stripes) == 2 and "." in stripes and len(widths) == 1 and min(widths) > 1:
            others.append(stripes)
        for marks in FAMILIAR, *others[:20]:
            used = [kind for kind in kinds if kind <= marks]
            rows = sum(kinds[kind] for kind in used)
            has_life = any(kind - set(DEAD) for kind in used) or not separator
            # A strange mark that comes once is a slip.
            is_enough = all(uses[mark] > 1 for mark in marks - FAMILIAR) and rows + is_announced > 1
            if any(used) and has_life and (marks is FAMILIAR or is_enough):
                found.append(Survey(rows, marks, separator))
    return max(found, key=lambda each: each.rows, default=Survey(0, FAMILIAR))


def read(lines: Lines, is_announced: bool = False) -> tuple[list[tuple[int, bytes]], list[Message]]:
    """The states of each row, with its line's number, and what had to be assumed."""
    notices: list[Message] = []
    found = survey((line for _, line in lines), is_announced)
    fields = {line.count(found.separator) for _, line in lines if found.cells(line) != line}
    if len(fields - {0}) == 1:  # in a whole sheet, an empty row has its separators too
        lines = [(number, line) for number, line in lines if line.strip(_BLANK)]
    lines = [(number, found.cells(line).rstrip()) for number, line in lines]
    dividers = set() if is_announced else _dividers([line.strip() for _, line in lines], found)

    def is_prose(line: str) -> bool:
        """A damaged row is not prose: skipping it would change the pattern without a word."""
        text = "".join(line.split())
        if not (strangers := set(text) - found.marks):
            return text in dividers
        if SIZE.fullmatch(text):
            return True
        words = line if found.marks is FAMILIAR else re.sub(_any_of(found.marks), ".", line)
        return is_words(words) or 3 * len(re.sub(_any_of(strangers), "", text)) < len(text)

    drawn = list(without_prose(lines, is_prose))
    rows = [row for _, row in drawn]
    has_prose = sum(bool(line) for _, line in lines) > len(rows)
    is_doubtful = not rows or (has_prose and len(rows) == 1 and not re.search("[O.]", rows[0]))
    if is_doubtful and not is_announced:
        raise not_a_pattern()  # just words, and a *** or an x

    dead = _dead_marks(rows, found.marks, notices)
    rows = _aligned(rows, bool(dead) and not found.separator)
    states = dict.fromkeys(map(ord, found.marks), "\1") | dict.fromkeys(
        map(ord, dead + _BLANK), "\0"
    )
    return [(n, _states(row, states, n)) for (n, _), row in zip(drawn, rows, strict=False)], notices


def doubts(rows: list[bytes]) -> Iterator[Message]:
    """Other ways in which a picture with no header may have been meant."""
    drawn = [row for row in rows if row]
    if len(set(drawn)) < 3:
        return
    if all(row[::2] == row[1::2] for row in drawn) or not any(1 in row[1::2] for row in drawn):
        yield Message("Each character is read as a cell, though the picture may use two for each.")
    if len(set(map(len, drawn))) > 1:
        return
    if len(drawn) < len(rows) and not all(row[-1] for row in drawn):
        yield Message("An empty line is read as a row of dead cells.")
    if len(drawn) > 4 and 0 not in drawn[0] + drawn[-1] and all(row[0] & row[-1] for row in drawn):
        yield Message("The outline is read as live cells, though it may be a frame.")


def _any_of(marks: Iterable[str]) -> str:
    return f"[{re.escape(''.join(sorted(marks)))}]"


def without_frame(lines: Lines) -> tuple[Lines, list[Message]]:
    """A frame is drawn in a mark that is not used inside it."""
    framed = [(at, row) for at, (_, line) in enumerate(lines) if (row := _FRAMED.fullmatch(line))]
    framed = [(at, row) for at, row in framed if not _FRAME_LINE.fullmatch(row[0])]
    if len({(row[1], len(row[0])) for _, row in framed}) != 1:
        return lines, []
    (first, row), last = framed[0], framed[-1][0]
    lids = [
        at
        for at in (first - 1, last + 1)
        if 0 <= at < len(lines) and _FRAME_LINE.fullmatch(lines[at][1])
    ]
    inside = set("".join(row[2] for _, row in framed)).difference(DEAD + _BLANK)
    may_be_a_cell = row[1] in "#*+"
    if last - first >= len(framed) or not inside or (may_be_a_cell and len(lids) < 2):
        return lines, []
    texts = {at: row[2] for at, row in framed} | dict.fromkeys(lids, "")
    notice = Message("The {mark} round the picture are read as a frame.", mark=repr(row[1]))
    unframed = [(number, texts.get(at, line)) for at, (number, line) in enumerate(lines)]
    return unframed, [notice] * may_be_a_cell


def _dividers(lines: list[str], found: Survey) -> set[str]:
    """Lines such as ----- or *****, if the picture is drawn with other marks."""
    repeated = {line for line in lines if _REPEATED.fullmatch(line)}
    if not repeated:
        return repeated
    allowed = found.marks.union(_BLANK, "\t")
    marks = set("".join(line for line in lines if line not in repeated and set(line) <= allowed))
    return {line for line in repeated if line[0] not in marks and marks & set(LIVE)}


def _dead_marks(rows: list[str], marks: frozenset[str], notices: list[Message]) -> str:
    """Those in use. Where there is any doubt, a notice is added or the picture is refused."""
    drawing = "".join(rows)
    counts = {mark: count for mark in sorted(marks) if (count := drawing.count(mark))}
    dead = "".join(mark for mark in counts if mark in DEAD)
    if len(counts) == 2 and not dead:
        dead = "0" if "0" in counts else "," if "," in counts else _commoner(rows, counts)
    elif marks is FAMILIAR:
        return dead
    live = [mark for mark in counts if mark not in dead]
    if len(live) == 1:
        notice = Message("{live!r} is read as a live cell, and all else as dead.", live=live[0])
        notices.append(notice)
    return dead


def _commoner(rows: list[str], counts: dict[str, int]) -> str:
    """Of two marks that could each be alive, the dead one: nothing, if spaces are the dead."""
    (rare, few), (common, many) = sorted(counts.items(), key=lambda item: item[1])
    is_full = len({len("".join(row.split())) for row in rows}) == 1 and (
        len({row.strip().replace(rare, common) for row in rows}) == 1
    )
    is_mixed = any(rare in row and common in row for row in rows)
    is_x_and_o = {rare.lower(), common.lower()} == {"x", "o"}
    if {rare, common} <= set(LIVE) and not (is_full and is_mixed) and not is_x_and_o:
        return ""
    if is_full and many >= 2 * few:
        return common
    first, second = sorted((rare, common), reverse=True)
    raise FormatError(
        "the picture has both {first} and {second}, and either could be the live cells: "
        "write '.' for the dead ones",
        first=first,
        second=second,
    )


def _aligned(rows: list[str], has_dead_marks: bool) -> list[str]:
    """The rows with one character for each cell, and no indentation."""
    if not has_dead_marks:
        return dedent("\n".join(rows)).split("\n")
    rows = [row.strip() for row in rows]
    if all(not row[1::2].strip() for row in rows):
        return [row[::2] for row in rows]
    return rows


def _states(row: str, states: dict[int, str], number: int) -> bytes:
    cells = row.translate(states)
    if wrong := re.search("[^\0\1]", cells) or re.search("[\0\1]", row):
        raise FormatError("{cell!r} is not a cell in a picture", number, cell=row[wrong.start()])
    return cells.encode()


def hash_is_a_cell(text: str) -> bool:
    """Or else it starts a comment."""
    if "#" not in text or re.search(
        r"^[ \t]*+(?=.*#)(?=.*[.*@OoXx])[#.*@OoXx]{3,}+[ \t]*$", text, re.M
    ):
        return True
    return not re.search(r"^[-_,; \t.]*+[Oo*Xx][-_,; \t.Oo*Xx]*+$", text, re.M)


def is_comment(line: str, hash_is_a_cell: bool) -> bool:
    """Whether a line that starts with # is one."""
    if not hash_is_a_cell:
        return True
    cells = line.replace(" ", "") if line.endswith("#") else line  # within a frame
    return bool(re.match(r"#+ ?[^\W\d_]", line)) and not (len(line) > 2 and set(cells) <= FAMILIAR)
