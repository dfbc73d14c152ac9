"""RLE: a header `x = 3, y = 3, rule = B3/S23`, then runs of cells up to a `!`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lifelab.errors import FormatError
from lifelab.formats import definitions
from lifelab.formats.cells import check_listable
from lifelab.formats.document import Document, may_have_script
from lifelab.formats.rle_finder import find_bare_data, find_header, rule_and_data, stray_rule
from lifelab.formats.rules import FileRule, RuleBook
from lifelab.formats.runs import Runs, Spelling
from lifelab.formats.text import (
    Memo,
    Steps,
    excerpt,
    finished,
    integer,
    line_at,
    numbered_lines,
    only_the_first,
)
from lifelab.messages import Message
from lifelab.quadtree import Box, Quadtree
from lifelab.regex import regex
from lifelab.rule import Grid

_SPELLING = Spelling(dead=".b", prefixes="pqrstuvwxy")
_STATES = _SPELLING.states | dict.fromkeys("o*pqrstuvwxyz", 1)  # old files mark cells with x, y, z

_PICTURE_ROW = regex(r"^[^\S\n]*+[.bo*AO]++[^\S\n]*+$", re.M)
_NOTE_OR_END = regex(r"^[^\S\n]*+#.*|!", re.M)
_POSITION = regex(r"\bPos\s*=\s*(-?[0-9]+)\s*,\s*(-?[0-9]+)", re.I)
_GENERATION = regex(r"\bGen\s*=\s*([0-9][0-9,]*)", re.I)
_COORDINATES = regex(r"-?[0-9]+[\s,]+-?[0-9]+")
_BATCH = 64  # stretches of cells written at a time
_WRAPPED_LINE = regex(r".{0,69}[^0-9p-y]|[0-9]+[p-y]?.")


def read(text: str, book: RuleBook) -> Steps[Document]:
    header = find_header(text)
    if header:
        start = header.start()
        rule_text, data_start = rule_and_data(text, header)
        size = integer(header[1]), integer(header[2])
    else:
        start = data_start = find_bare_data(text) or 0
        rule_text, size = "", (0, 0)

    notes = _Notes()
    for number, line in numbered_lines(text[:start]):
        notes.take(line.strip(), number)
    data, end = _data(text, data_start, notes)
    first_line = line_at(text, data_start)
    trailer = text[end + 1 :] if end is not None else ""
    notices = []
    if find_header(trailer):
        notices.append(only_the_first())
    else:
        notes.take_trailer(trailer)
    if end is None and _rows(data) < size[1]:
        if len(_PICTURE_ROW.findall(data)) > 1:
            raise FormatError("the rows have no '$' between them: remove the header", first_line)
        notices.append(Message("The data has no closing '!', and may have been cut short."))

    rule = FileRule(rule_text or notes.rule, book)
    if rule.states == 2 and _is_in_capitals(data):
        data = data.lower()
    corner = notes.position or _corner(rule.grid, *size)
    tree = yield from _cells(data, first_line, rule, *corner)
    document = rule.document(tree, "rle", notes.generation, notes.name, notes.comments, notices)
    return _with_script_placed(document, Box(*corner, *size))


def read_runs(data: str, rule_text: str, book: RuleBook | None = None) -> Document:
    """Runs alone, with their corner at (0, 0) on any grid. The cells may lie outside it."""
    rule, (runs, _, trailer) = FileRule(rule_text, book or RuleBook()), data.partition("!")
    comments = [trailer.strip().removeprefix("#C ")] if may_have_script([trailer]) else []
    document = rule.document(finished(_cells(runs, 1, rule, 0, 0)), "rle", comments=comments)
    return _with_script_placed(document, Box(0, 0, 0, 0))


def _with_script_placed(document: Document, stated: Box) -> Document:
    """A script counts from the data's box, which may have a margin round the cells."""
    if not may_have_script(document.comments) or not (bounds := document.tree.bounds):
        return document
    from lifelab.formats import script

    x, y, width, height = stated
    box = Box(x, y, max(width, bounds.right - x), max(height, bounds.bottom - y))
    old, new = (script.Origin.of(each, document.rule) for each in (box, bounds))
    return replace(document, comments=script.moved(document.comments, old, new))


def _cells(data: str, first_line: int, rule: FileRule, left: int, top: int) -> Steps[Quadtree]:
    states = {symbol: state for symbol, state in _STATES.items() if state < rule.states}
    lines = ((first_line + number - 1, line) for number, line in numbered_lines(data))
    return Runs(_SPELLING, states, rule.text, left, top).read(data, lines)


class _Notes:
    """What the `#` lines say."""

    def __init__(self) -> None:
        self.name = self.rule = ""
        self.generation = 0
        self.position: tuple[int, int] | None = None
        self.comments: list[str] = []

    def take(self, line: str, number: int) -> None:
        tag, content = line[:2], line[2:].strip()
        if line.startswith("[[ ") and line.endswith(" ]]"):
            self.comments.append(line)  # a script that lacks its #C
        elif not line.startswith("#"):
            self.rule = stray_rule(line) or self.rule  # the rest is prose
        elif line[:6].upper() == "#CXRLE":
            self._take_extension(line, number)
        elif tag in ("#R", "#P") and _COORDINATES.fullmatch(content):
            return  # Golly does not move the pattern for these, and so neither do we
        elif tag in ("#r", "#R") and (line[2:3].isspace() or "/" in content[:12]):
            self.rule = content
        elif line[:3] == "#N " and not self.name:
            self.name = content
        else:
            self.comments.append(_comment(line))

    def _take_extension(self, line: str, number: int) -> None:
        position, generation = _POSITION.search(line), _GENERATION.search(line)
        if len(re.findall(r"\b(?:Pos|Gen)\s*=", line, re.I)) != bool(position) + bool(generation):
            raise FormatError(
                "expected Pos=X,Y and Gen=N, but found {found!r}", number, found=excerpt(line[6:])
            )
        if position:
            self.position = integer(position[1]), integer(position[2])
        if generation:
            self.generation = integer(generation[1].replace(",", ""))

    def take_trailer(self, text: str) -> None:
        """All that follows the `!` is a comment."""
        lines = (line.strip() for _, line in numbered_lines(text.strip()))
        self.comments += [_comment(line) if line[:1] == "#" else line for line in lines]


def _comment(line: str) -> str:
    tagged = line[1:2].isalpha() and not line[2:3].strip()
    return line[3:] if tagged else line[1:].removeprefix(" ")


def _data(text: str, start: int, notes: _Notes) -> tuple[str, int | None]:
    """The runs, with blank lines for the notes among them, and the offset of the closing `!`."""
    rest, parts, taken = text[start:], [], 0
    number = line_at(text, start)
    clear = min((at for mark in "#!" if (at := rest.find(mark)) >= 0), default=len(rest))
    for found in _NOTE_OR_END.finditer(rest, rest.rfind("\n", 0, clear) + 1):
        parts.append(rest[taken : found.start()])
        if found[0] == "!":
            return "".join(parts), start + found.start()
        number, taken = number + parts[-1].count("\n"), found.end()
        notes.take(found[0].strip(), number)
    return "".join([*parts, rest[taken:]]), None


def _rows(data: str) -> int:
    data = data.replace("\n", "")
    counts = re.finditer(r"(?<![0-9])([0-9]++)\$", data)
    return bool(data.strip()) + data.count("$") + sum(integer(count[1]) - 1 for count in counts)


def _is_in_capitals(data: str) -> bool:
    """B and O alone are `b` and `o`: two states leave them no other meaning."""
    return "O" in data and not re.search(r"[a-zAC-NP-Z]", data)


def _corner(grid: Grid | None, width: int, height: int) -> tuple[int, int]:
    """Where Golly starts the data of a file that gives no position."""
    if grid is None:
        return 0, 0
    if 0 < width <= (grid.width or width) and 0 < height <= (grid.height or height):
        return -(width // 2), -(height // 2)
    return -(grid.width // 2), -(grid.height // 2)


def write(document: Document) -> Iterator[str]:
    check_listable(document.tree)
    left, top, width, height = document.tree.bounds or (0, 0, 0, 0)
    moved = width and (left, top) != _corner(document.rule.grid, width, height)
    if moved or document.generation:
        generation = f" Gen={document.generation}" if document.generation else ""
        yield f"#CXRLE Pos={left},{top}{generation}\n"  # Golly looks for it on the first line only
    yield from document.notes("#N ", "#C ")
    yield f"x = {width}, y = {height}, rule = {document.rule}\n"
    runs, last_line = _encode(document, left, top), ""
    while batch := "".join(islice(runs, _BATCH)):
        *lines, last_line = _WRAPPED_LINE.findall(last_line + batch)
        yield "".join(line + "\n" for line in lines)
    yield last_line + "\n"
    yield from definitions.lines(document.rule)


def _encode(document: Document, left: int, top: int) -> Iterator[str]:
    symbols = ["b", "o"] if document.rule.states == 2 else _SPELLING.symbols
    states = range(document.tree.max_state + 1)
    runs = re.compile(b"|".join(rb"\x%02x\x%02x*" % (state, state) for state in states))
    spelt: Memo[bytes, str] = Memo(lambda run: _run(len(run), symbols[run[0]]))
    column, row = left, top
    for x, y, cells in document.tree.spans():
        if y > row:
            yield _run(y - row, "$")
            column, row = left, y
        if x > column:
            yield _run(x - column, symbols[0])
        yield "".join(map(spelt.__getitem__, runs.findall(cells)))
        column = x + len(cells)
    yield "!"


def _run(count: int, symbol: str) -> str:
    return f"{count}{symbol}" if count > 1 else symbol
