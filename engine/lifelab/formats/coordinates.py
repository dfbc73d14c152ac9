"""A list of live cells: `x y` on each line as in Life 1.06, a table, or pairs in brackets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from lifelab import limits
from lifelab.errors import FormatError
from lifelab.formats.cells import draw
from lifelab.formats.document import Document
from lifelab.formats.life105 import Header, not_a_pair
from lifelab.formats.rules import RuleBook
from lifelab.formats.text import SIZE, excerpt, half_width, is_words, numbered_lines, without_prose
from lifelab.messages import Message
from lifelab.quadtree import Quadtree, tiles
from lifelab.regex import regex

Cell = tuple[int, int]

_WHOLE = rf"[-+]?[0-9]{{1,{limits.NUMBER_DIGITS}}}+"
_NUMBER = rf"{_WHOLE}(?:\.[0-9]{{0,20}}+)?(?:[eE][-+][0-9]{{2}})?"  # as NumPy may write one
_INTEGER = regex(_WHOLE)
_PLAIN = regex(rf"({_WHOLE})[\s,;]++({_WHOLE})[,;]?")
_ALONE = regex(rf"[\s,;|]*+({_NUMBER})[\s,;|:]++({_NUMBER})[\s,;|]*+")
_KEY = r"(?:([a-z]{1,6})\s*+[:=]\s*+)?"
_STATE = regex(r"(?:is_?|cell_?)?(?:state|status|a?live|living|active|on|val(?:ue)?)", re.I)
_THEN_STATE = rf"(?:[\s,]++{_STATE.pattern}\s*+[:=]\s*+(\w++))?"
_BRACKETED = regex(
    rf"[\[({{]\s*+{_KEY}({_NUMBER})[\s,;]++{_KEY}({_NUMBER}){_THEN_STATE}[\s,]*+[])}}]", re.I
)
_JOINED = regex(
    rf"(?<![^\s;]){_KEY}({_WHOLE})(?:, ?| (?=[a-z])){_KEY}({_WHOLE}){_THEN_STATE}(?![^\s;])", re.I
)
_BETWEEN = regex(  # a name or other fields, punctuation and constructors, and more fields
    r"(?:[^][()]{1,200}[=:])?(?:[\w.]{1,20}+(?=\()|[][(){},;\s])*+(?:\w++:[^][()]{1,200}+)?"
)
_MISSING = r"(?:nan|-?inf|n/?a|none|null)"
# Skipping half a pair as prose would change the pattern without a word.
_DAMAGED = regex(
    rf"{_WHOLE}\s*+[,;\t][^,;\t]++|[^,;\t]++[,;\t]\s*+{_WHOLE}"
    rf"|{_WHOLE} ++{_MISSING}|{_MISSING} ++{_WHOLE}",
    re.I,
)
_INNERMOST = regex(r"[\[({][^][(){}]{1,80}+[])}]")
_FIELDS = regex(r"\s*+[,;|]\s*+|\s++")
_AXIS = r"(?:(?:pos|cell|grid|coord)_?)?(?:{})(?:_?(?:pos|coord|index|idx))?"
_ACROSS = regex(_AXIS.format("x|c|j|col(?:umn)?s?|列"), re.I)
_DOWN = regex(_AXIS.format("y|r|i|rows?|行"), re.I)
_COMMENTED_LABELS = regex(r"^#[ (]*+([a-z_]++[ \t,;]++[a-z_]++)\)?[ \t]*+$", re.I | re.M)
_OTHER_LABELS = regex(r"[^\W\d]\w*+[,;\t][^\W\d]\w*+")
_DEAD = frozenset(("0", "0.0", "false", "dead", "no", "off"))
_SAMPLE = 1 << 16  # characters that are looked at to tell the format


def is_in(text: str) -> bool:
    """Whether it is mostly pairs, and not a matrix of two columns."""
    table, cells, others = _Table(), list[Cell](), 0
    for _, line in numbered_lines(_sample(text)):
        line = line.strip()
        if not line.startswith("#") and not table.is_prose(line):
            found = table.cells(line)
            cells += found or ()
            others += found is None and not line.isdigit()
    if len(cells) <= others:
        return False
    if table.is_labelled or re.search(r"\{\s*\(", text[:_SAMPLE]):  # a set
        return True
    values = [value for cell in cells for value in cell if value not in (0, 1)]
    is_size = sorted(cells[0]) == sorted((2, len(cells) - 1)) and {0, 1} >= {
        value for cell in cells[1:] for value in cell
    }
    has_slip = len(values) == 1 and (len(cells) < 3 or len(set(cells)) < len(cells))
    return len(cells) > 1 and bool(values) and not is_size and not has_slip


def starts(text: str) -> bool:
    """Whether the first line after a `#Life` header is a cell."""
    lines = (line.strip() for _, line in numbered_lines(_sample(text)))
    table = _Table()
    data = (line for line in lines if not line.startswith("#") and not table.is_prose(line))
    return any(table.cells(line) for line in islice(data, 2))


def read(text: str, book: RuleBook, is_announced: bool = False) -> Document:
    """Without a `#Life` header, the list may begin with its board's size and its length."""
    header, table = Header(book), _Table()
    lines = ((number, line.strip()) for number, line in header.lines(_plain(text)))
    data = without_prose((at for at in lines if not _is_blank(at[1])), table.is_prose)
    cells = table.read(data, is_announced)
    if is_announced:
        return header.document(_tree(cells), "life106")
    for labels in _COMMENTED_LABELS.findall(text, 0, _SAMPLE):  # as NumPy's savetxt writes them
        table.take_labels(labels)
    listed = list(cells)
    if table.other_labels and not table.is_labelled:
        raise FormatError(
            "a table of {labels!r} is not a pattern: name its columns x and y if they are places",
            labels=excerpt(table.other_labels),
        )
    notices = _trim(listed, table)
    return header.document(_tree(listed), "life106", notices)


def _trim(cells: list[Cell], table: "_Table") -> list[Message]:
    """Take out the pairs that are a size or an end mark, and say all that is assumed."""
    notices = []
    if table.ignored:
        notices.append(Message("The column {name!r} is ignored.", name=excerpt(table.ignored)))
    if not table.is_labelled:
        notices.append(Message("Each pair is read as a live cell: x across, and then y down."))
    if _has_end_mark(cells):
        notices.append(Message("The last pair, {pair}, is read as the end.", pair=str(cells.pop())))
    if table.has_size or (not table.is_labelled and _is_size(cells)):
        size = str(cells.pop(0))
        notices.append(Message("The first pair, {pair}, is read as a size.", pair=size))
    elif not table.is_labelled and _is_beyond_the_rest(cells):
        notices.append(Message("The first pair is read as a cell, though it may be a size."))
    return notices


def _sample(text: str) -> str:
    """The start of the text, up to the end of a line or a pair."""
    if len(text) > _SAMPLE:
        text = text[: 1 + max(text.rfind(end, 0, _SAMPLE) for end in "\n)]}")]
    return _plain(text)


def _is_blank(line: str) -> bool:
    return not line.strip("[](){},;|-: \t")


def _plain(text: str) -> str:
    """Without quotes and comments, and with each pair of brackets on one line."""
    text = re.sub(r"#(?=[A-Z/0]{3,8}[!?]|N/A)", "?", half_width(text))  # a spreadsheet's #DIV/0!
    if not re.search(r"^[^#\n]*+(?<=.)#|^[^#\n]*?[\"'\[({/]", text, re.M):
        return text

    def on_one_line(pair: re.Match[str]) -> str:
        return " ".join(pair[0].split()) + "\n" * pair[0].count("\n")

    text = re.sub(r"^(#.*)|[\"']|(?:#|//).*", lambda found: found[1] or "", text, flags=re.M)
    return _INNERMOST.sub(lambda pair: on_one_line(pair) if "#" not in pair[0] else pair[0], text)


class _Table:
    """Reads lines in order. One that names its columns says how to read those after it."""

    def __init__(self) -> None:
        self.is_labelled = False
        self.has_size = False  # a first pair with a count after it
        self.other_labels = ""  # a header that names two columns, and not as places
        self.ignored = ""  # the name of a last column that is neither a place nor a state
        self._columns: tuple[int, int, int | None] | None = None  # of x, y and the state
        self._width = 0
        self._is_down_first = False

    def is_prose(self, line: str) -> bool:
        if _PLAIN.fullmatch(line):
            return False
        if not self._columns and self.take_labels(line):
            return True
        if _OTHER_LABELS.fullmatch(line):
            self.other_labels = line
        if _is_blank(line):
            return True
        if line.startswith("#") or _DAMAGED.fullmatch(line):
            return False
        return self.cells(line) is None and (is_words(line) or not re.search("[0-9]", line))

    def take_labels(self, line: str) -> bool:
        names = _fields(line[:200])
        across, down, state = (
            next((at - len(names) for at, name in enumerate(names) if kind.fullmatch(name)), None)
            for kind in (_ACROSS, _DOWN, _STATE)
        )
        if across is None or down is None or len(names) > 4 or re.search("[0-9]", line):
            return False
        # Counted from the right, since pandas gives its index no name.
        self._columns, self._width, self.is_labelled = (across, down, state), len(names), True
        self._is_down_first = down < across
        self.ignored = "" if state or -1 in (across, down) else names[-1]
        return True

    def cells(self, line: str) -> list[Cell] | None:
        """None if the line is not made of cells."""
        if self._width < 3 and (plain := _PLAIN.fullmatch(line)):
            a, b = int(plain[1]), int(plain[2])
            return [(b, a) if self._is_down_first else (a, b)]
        with suppress(ValueError):
            found = self._pairs(line) if self._width < 3 else None
            return (
                self._labelled(line, *self._columns) if self._columns and found is None else found
            )
        return None

    def _labelled(self, line: str, across: int, down: int, state: int | None) -> list[Cell] | None:
        fields = _fields(line)
        if len(fields) not in (self._width, self._width + 1):
            return None
        is_dead = state is not None and fields[state].lower() in _DEAD
        return [] if is_dead else [(_whole(fields[across]), _whole(fields[down]))]

    def _pairs(self, line: str) -> list[Cell] | None:
        if alone := _ALONE.fullmatch(line):
            return [self._cell("", *alone.groups())]
        for pair in _BRACKETED, _JOINED:
            if (found := pair.findall(line)) and _BETWEEN.fullmatch(pair.sub("()", line)):
                self.is_labelled |= bool(found[0][0])
                return [
                    self._cell(key, a, b)
                    for key, a, _, b, state in found
                    if state.lower() not in _DEAD
                ]
        return None

    def _cell(self, first_key: str, a: str, b: str) -> Cell:
        is_down_first = _DOWN.fullmatch(first_key) if first_key else self._is_down_first
        return (_whole(b), _whole(a)) if is_down_first else (_whole(a), _whole(b))

    def read(self, lines: Iterable[tuple[int, str]], is_announced: bool) -> Iterator[Cell]:
        count, left, top = 0, 0, 0
        lone = None  # after a header, a number on its own is the count or else half a pair
        for number, line in lines:
            is_block = line[0] == "#"
            found = self.cells(line[2:].strip() or "0 0" if is_block else line)
            if found is None:
                if not count and SIZE.fullmatch(line):
                    continue
                if not line.isdigit() or count > 1 or (is_announced and (count or lone)):
                    raise not_a_pair(number, line)
                self.has_size, lone = count == 1, (number, line)
            elif is_block and found:
                left, top = found[0]
            elif found:
                count += len(found)
                yield from [(left + x, top + y) for x, y in found] if left or top else found
        if is_announced and lone and lone[1] != str(count):
            raise not_a_pair(*lone)


def _fields(line: str) -> list[str]:
    return _FIELDS.split(line.strip("|, ;()[]"))


def _whole(number: str) -> int:
    if _INTEGER.fullmatch(number):
        return int(number)
    if not re.fullmatch(_NUMBER, number) or not float(number).is_integer():
        raise ValueError(number)
    return int(float(number))


def _is_beyond_the_rest(cells: list[Cell]) -> bool:
    (width, height), *rest = cells or [(0, 0)]
    return len(rest) > 2 and all(0 <= x < width and 0 <= y < height for x, y in rest)


def _is_size(cells: list[Cell]) -> bool:
    """Whether the first pair is beyond the rest, where as a cell it would have no neighbour."""
    return _is_beyond_the_rest(cells) and (cells[0][0] - 1, cells[0][1] - 1) not in cells


def _has_end_mark(cells: list[Cell]) -> bool:
    """Whether the last pair is a textbook's -1 -1, where as a cell it would have no neighbour."""
    if cells[-1:] != [(-1, -1)] or (0, 0) in cells:
        return False
    return min(map(min, cells[:-1]), default=-1) >= 0


def _tree(cells: Iterable[Cell]) -> Quadtree:
    # Cells come in any order. Sorted, they are no more scattered than they need be.
    gathered: defaultdict[tuple[int, int], int] = defaultdict(int)
    for x, y in cells:
        gathered[y, x >> tiles.LEVEL] |= 1 << x % tiles.SIDE
    return draw(
        (column * tiles.SIDE, y, [(0, row)]) for (y, column), row in sorted(gathered.items())
    )
