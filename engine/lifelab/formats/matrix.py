"""A matrix of 0 and 1, as Python, JSON, NumPy, MATLAB and spreadsheets write one.

A matrix is also a board: it is read as a grid of its own size with a dead border.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from lifelab import limits
from lifelab.errors import FormatError, LimitError
from lifelab.formats.cells import build, picture
from lifelab.formats.document import Document
from lifelab.formats.rules import RuleBook
from lifelab.formats.text import (
    Memo,
    excerpt,
    half_width,
    line_at,
    not_a_pattern,
    numbered_lines,
    only_the_first,
    without_prose,
)
from lifelab.messages import Message
from lifelab.quadtree import Box
from lifelab.regex import regex
from lifelab.rule import LIFE, Grid

Row = tuple[int, bytes]  # its line, and its cells
_MARKS = " \t,;|"
_EMPTY = 2  # an empty field among the cells of a row

# A spreadsheet's #DIV/0!, #N/A and 50% are wrong values, not comments.
_COMMENT = regex(r"(?:#(?![A-Z/0]{3,8}[!?]|N/A|#+[,;\t])|//|%(?<![0-9]%)|!(?<!\S!)).*")
_BOOLEAN = regex(r"\b(?:(true)|false)\b", re.IGNORECASE)
_NUMBER = regex(r"[-+]?(?:[0-9]++[.,]?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{1,3})?")
_OPENING = r"[\[({]\s*+"
_ROW_START = r"[\"']?[-0-9.]|[^][(){}:,]{1,20},[\s\"']*+[01]"  # its first value may be wrong
_NESTED = regex(rf"{_OPENING}(?={_OPENING}(?:{_ROW_START})|[\"'][01 ]++[\"'])")
_TOO_DEEP = regex(rf"{_OPENING}(?:{_OPENING}){{{limits.MATRIX_NESTING}}}")
_NESTED_ROW = regex(r"[\s,;]*+(?:[\[({]([^][(){}]*+)[])}]|[\"']([^\"'\n]*+)[\"'])")
_NESTED_END = regex(r"[\s,;]*+[])}]")
_FLAT = regex(r"\[(?!\s*+[0-9]++\])([-0-9.,;\s]++)\]")  # but not a footnote's [1]
_PUNCTUATION = str.maketrans("", "", "[](){}\"'")
_NUMBERS = regex(r"[-+0-9.eE,;|/\s\[\](){}\"']*+")
_TABLE_RULE = regex(r"[-+=:| ]*+")
_EMPTY_FIELDS = regex(r"[,;\s\"]*+")
_STARTS_A_ROW = regex(r"\n[01]")
_IN_A_PROGRAM = regex(
    rf"(?P<nested>{_NESTED.pattern})|\[(?P<flat>[01,;\s]++)\]"
    r"|(?P<lines>(?:^[01, \t]{3,}+\n){2,}+)",
    re.M,
)
_MOST_TRIED = 1000
_FIELD = regex(r"[^\s,;|\[\](){}\"']+")


def is_in(text: str) -> bool:
    text = _plain(text)
    if _NESTED.search(text) or _FLAT.search(text):
        return True
    return any(
        _NUMBERS.fullmatch(line)
        and re.search(r"^\W*+[01]++\W*+$|[0-9][.\"']?[\s,;|/]", line.strip())
        for _, line in numbered_lines(text)
    )


def read(text: str, _: RuleBook) -> Document:
    text = _plain(text)
    if _TOO_DEEP.search(text):
        raise LimitError("brackets are nested more than {limit} deep", limit=limits.MATRIX_NESTING)
    notices: tuple[Message, ...] = ()
    if opening := _NESTED.search(text):
        rows, end = _nested_rows(text, opening.end())
        notices = (only_the_first(),) if _NESTED.search(text, end) else ()
    elif (flat := _FLAT.search(text)) and not _FLAT.search(text, flat.end()):
        rows = _flat_rows(flat[1], line_at(text, flat.start()))
    else:
        rows = _table_rows(text)
    if not rows or not rows[0][1]:
        raise not_a_pattern()
    return _board(rows, notices)


def read_from_program(text: str, _: RuleBook) -> Document:
    """Its first matrix of three columns or more. Narrower ones are most often offsets."""
    text = _plain(text)
    for found in islice(_IN_A_PROGRAM.finditer(text), _MOST_TRIED):
        line = line_at(text, found.start())
        with suppress(FormatError):
            if found["nested"]:
                rows = _nested_rows(text, found.end())[0]
            else:
                rows = _flat_rows(found["flat"] or found["lines"], line)
            if len(rows) > 1 and len(rows[0][1]) > 2:
                notice = Message(
                    "The text is a program. Its matrix at line {line} was read.", line=line
                )
                return _board(rows, (notice,))
    raise FormatError(
        "this is a program, and not a pattern: it has no 0/1 matrix of three columns or more"
    )


def _board(rows: list[Row], notices: tuple[Message, ...]) -> Document:
    width, height = len(rows[0][1]), len(rows)
    for index, (number, row) in enumerate(rows, 1):
        if len(row) != width:
            raise FormatError(
                "row {row} has {length} values, but row 1 has {width}",
                number,
                row=index,
                length=len(row),
                width=width,
            )
        if _EMPTY in row:
            raise FormatError("row {row} has a value missing", number, row=index)
    if width == 2 and len({row for _, row in rows}) == height > 2:
        notices += (Message("The pairs of 0 and 1 are read as a matrix, and not as coordinates."),)
    rule = LIFE.with_grid(Grid("P", width, height))
    tree = build((-(width // 2), y, row) for y, (_, row) in enumerate(rows, -(height // 2)))
    return Document(tree, rule, notices=notices, format="matrix")


def _plain(text: str) -> str:
    """The text without comments, and with 0 and 1 for False and True."""
    text = _COMMENT.sub("", half_width(text))
    if "e" in text or "E" in text:
        text = _BOOLEAN.sub(lambda found: "1" if found[1] else "0", text)
    return text


class _Cells:
    """Turns the fields of one row after another into cells."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._values = Memo(self._value)
        self._line = 0

    def add(self, line: int, fields: Iterable[str]) -> None:
        self._line = line
        self.rows.append((line, bytes(map(self._values.__getitem__, fields))))

    def _value(self, field: str) -> int:
        field = field.strip().strip("\"'")
        if not field:
            return _EMPTY
        if field in ("...", "…"):
            raise FormatError(
                "'...' stands for values that were left out: print the whole matrix", self._line
            )
        is_number = _NUMBER.fullmatch(field) and not re.match("0[0-9]|0,1|1,1", field)
        if not is_number or (value := float(field.replace(",", "."))) not in (0, 1):
            raise FormatError(
                "{value!r} in row {row} is not 0 or 1",
                self._line,
                value=excerpt(field),
                row=len(self.rows) + 1,
            )
        return int(value)


def _fields(row: str) -> Iterable[str]:
    """The values of a row in brackets or quotes."""
    row = row.strip().removesuffix(",")
    if row.isdigit():
        return row
    return row.split(",") if "," in row else row.split()


def _nested_rows(text: str, start: int) -> tuple[list[Row], int]:
    """The rows of a list of lists or of strings, and the offset of its end."""
    cells, line = _Cells(), line_at(text, start)
    while row := _NESTED_ROW.match(text, start):
        group = 2 if row[1] is None else 1
        values = row[group]
        line += text.count("\n", start, row.start(group))
        # In a list, 10 is a wrong value. In a string it is two cells.
        cells.add(line, [values] if group == 1 and values.isdigit() else _fields(values))
        line, start = line + values.count("\n"), row.end()
    if not (end := _NESTED_END.match(text, start)):
        raise FormatError(
            "the matrix breaks off after row {row}: check its brackets", line, row=len(cells.rows)
        )
    return cells.rows, end.end()


def _flat_rows(inside: str, first_line: int) -> list[Row]:
    """The rows within one pair of brackets, where a semicolon or a line end closes each."""
    cells = _Cells()
    for number, line in enumerate(inside.split("\n"), first_line):
        for row in filter(str.strip, line.split(";")):
            cells.add(number, _fields(row))
    return cells.rows


def _is_prose(line: str) -> bool:
    """A row with a wrong value is not prose: skipping it would change the pattern unseen."""
    if _NUMBERS.fullmatch(line):
        return not re.search("[0-9]", line)
    fields = _FIELD.findall(line[:200])
    values = sum(not field.strip("01.") for field in fields)
    if values >= 2 and 2 * values > len(fields):
        return False
    return sum(map(str.isalpha, line[:200])) >= 2 or not re.search("[0-9]", line)


def _table_rows(text: str) -> list[Row]:
    """The rows of a matrix with one on each line."""
    drawn = (
        (number, "" if _EMPTY_FIELDS.fullmatch(line) else line)
        for number, line in numbered_lines(text)
        if not _TABLE_RULE.fullmatch(line)
    )
    if (height := len(_STARTS_A_ROW.findall(text))) > limits.BOARD_SIDE:
        Grid("P", 1, height)  # refuses it now, and not when all of it has been read
    lines = list(without_prose(drawn, _is_prose))
    if len(lines) == 1 and re.search(r"/|[0-9][ ,]++[0-9][^;]{0,20};", lines[0][1]):
        return _flat_rows(lines[0][1].replace("/", ";"), lines[0][0])
    if len(lines) == 1 and len(re.findall("[0-9]", lines[0][1])) < 3 < text.strip().count("\n"):
        raise not_a_pattern()  # just words, and a number
    del lines[: _size_lines(lines)]
    bare = [(number, line.translate(_PUNCTUATION)) for number, line in lines]
    split = _splitter("\n".join(line for _, line in bare))
    cells = _Cells()
    for number, fields in _without_labels((number, split(line)) for number, line in bare):
        cells.add(number, fields)
    return _without_margins(cells.rows)


def _splitter(table: str) -> Callable[[str], list[str]]:
    """How a table's lines divide into fields. Marks only at their ends do not say."""
    inner = "\n".join(line.strip(_MARKS) for line in table.split("\n"))
    mark = next((mark for mark in "\t;|," if mark in inner), None)
    if not mark and not re.search(r"[^\n1]|11", inner):  # a sheet with one live cell in each row
        mark = next((mark for mark in "\t;," if mark in table), None)
    if mark:
        return lambda line: line.split(mark)
    if re.search(r"[^\n0-9]", inner):
        return lambda line: line.strip(_MARKS).split()
    return lambda line: list(line.strip(_MARKS))


def _size_lines(lines: list[tuple[int, str]]) -> int:
    """How many lines at the top give the size, as in a programming contest."""
    for count in range(1, min(len(lines), 3)):
        text = " ".join(line for _, line in lines[:count])
        size = sorted(re.split(r"[\s,;x\xd7]+", text.strip(_MARKS)))
        height, width = str(len(lines) - count), str(len(re.sub("[^01]", "", lines[count][1])))
        is_size = size == sorted([height, width]) or (size == [height] and width != "1")
        # 10 above rows of two digits is a row, and so is 1 1 above a 1.
        is_a_row = (
            len(size) == count
            and not re.search("[2-9]", text)
            and len(re.sub("[^01]", "", text)) == count * int(width)
        )
        if is_size and not is_a_row and size != ["1", "1"]:
            return count
    return 0


def _without_labels(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """Drop the row and column numbers that pandas adds. Its empty corner gives them away."""
    head = [row for row in (next(rows, None), next(rows, None)) if row]
    if len(head) == 2:
        top, below = ([field.strip() for field in fields] for _, fields in head)
        labels = [str(column) for column in range(len(below) - 1)]
        if len(labels) > 2 and below[0] == "0" and top in (labels, ["", *labels]):
            return ((number, fields[1:]) for number, fields in chain(head[1:], rows))
    return chain(head, rows)


def _without_margins(rows: list[Row]) -> list[Row]:
    """Empty fields are a margin round the table or, in a sheet with no zeros, its dead cells."""
    empty = bytes([_EMPTY])
    filled = [(number, row.rstrip(empty)) for number, row in rows if row.strip(empty)]
    margin = min((len(row) - len(row.lstrip(empty)) for _, row in filled), default=0)
    filled = [(number, row[margin:]) for number, row in filled]
    is_solid = len(filled) == len(rows) and len({row for _, row in filled}) == 1
    if any(0 in row for _, row in filled) or not any(_EMPTY in row for _, row in rows):
        return filled
    if is_solid and _EMPTY not in filled[0][1]:
        return filled
    width = max(len(row) for _, row in rows)
    return [(number, row.replace(empty, b"\0").ljust(width, b"\0")) for number, row in rows]


def write(document: Document) -> Iterator[str]:
    grid = document.rule.grid
    box = (grid and grid.box) or document.tree.bounds or Box(0, 0, 1, 1)
    return (" ".join(row) + "\n" for row in picture(document.tree, box, b"01"))
