"""Life 1.05: `#` lines, and blocks of `.` and `*` whose corners `#P x y` gives."""

import re
from collections.abc import Iterator
from typing import cast

from lifelab.errors import FormatError
from lifelab.formats.cells import build, check_listable
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule
from lifelab.formats.text import (
    excerpt,
    integer,
    is_words,
    numbered_lines,
    split_name,
    without_prose,
)
from lifelab.quadtree import Quadtree, Span, nodes, tiles
from lifelab.regex import regex
from lifelab.rule import LIFE

_BLOCK = regex(r"#P(?:\s*([-+]?[0-9]+)[\s,]+([-+]?[0-9]+))?", re.IGNORECASE)
_NOT_A_CELL = regex(r"[^.*Oo]")
_STATES = bytes.maketrans(b".*Oo", b"\0\1\1\1")
_GLYPHS = bytes.maketrans(b"\0\1", b".*")


class Header:
    """What the `#` lines of Life 1.05 and 1.06 say."""

    def __init__(self) -> None:
        self._rule = self._name = ""
        self._comments: list[str] = []

    def data(self, text: str) -> Iterator[tuple[int, str]]:
        """The numbered lines that place cells. The others are taken in as they go by."""
        rows = without_prose(self._lines(text), is_words)
        return ((number, line) for number, line in rows if line)

    def _lines(self, text: str) -> Iterator[tuple[int, str]]:
        for number, line in numbered_lines(text):
            line = line.strip()
            if not line.startswith("#") or re.match(r"#[Pp](?![A-Za-z])", line):
                yield number, line
                continue
            tag, content = line[:3].rstrip().upper(), line[3:]
            if tag == "#N" and not content:
                self._rule = ""  # normal Life
            elif tag == "#N":
                self._name = content.strip()
            elif re.match(r"#[Rr](?:\s|\S*/)", line):
                self._rule = line[2:]
            elif not re.match(r"# ?Life ?1\.", line, re.IGNORECASE):
                self._comments.append(content if len(tag) == 2 else line[1:].strip())

    def document(self, tree: Quadtree, format: str) -> Document:
        rule = FileRule(self._rule)
        name, comments = split_name(self._comments)
        return Document(tree, rule.rule, 0, name or self._name, comments, rule.notices, format)


def read(text: str) -> Document:
    header = Header()
    return header.document(build(_spans(header.data(text))), "life105")


def _spans(lines: Iterator[tuple[int, str]]) -> Iterator[Span]:
    x = y = 0
    for number, line in lines:
        if line.startswith("#"):
            block = _BLOCK.fullmatch(line)
            if not block:
                raise FormatError(
                    "expected two whole numbers, but found {found!r}", number, found=excerpt(line)
                )
            if block[1]:
                x, y = integer(block[1]), integer(block[2])
        elif wrong := _NOT_A_CELL.search(line):
            raise FormatError("{cell!r} is not a cell in a picture", number, cell=wrong[0])
        else:
            yield x, y, line.encode().translate(_STATES)
            y += 1


def rule_line(document: Document) -> str:
    """Survival first where that can spell the rule, as the programs of the time expect."""
    rule = re.sub(r"^B([0-9]*)/S([0-9]*)$", r"\2/\1", str(document.rule))
    return f"#R {rule}\n"


def write(document: Document) -> Iterator[str]:
    tree = document.tree
    check_listable(tree)
    yield "#Life 1.05\n"
    yield from document.notes("#D Name: ", "#D ")
    yield "#N\n" if document.rule == LIFE else rule_line(document)
    if tree.bounds is None:
        return
    # A block is a tile, which keeps its lines within the format's 80 characters.
    left, top, width, height = tree.bounds
    level = max(tiles.LEVEL, (max(width, height) - 1).bit_length())
    for band_level, y, band in nodes.bands(tree.window(level, left, top), level):
        if band_level == tiles.LEVEL:
            yield from (_block(cast(bytes, tile), left + x, top + y) for x, tile in band)


def _block(tile: bytes, left: int, top: int) -> str:
    x, y, _, height = tiles.bounds(tiles.occupied(tile))
    rows = ["."] * height
    for start, row, states in tiles.spans([tile]):
        rows[row - y] = "." * (start - x) + states.translate(_GLYPHS).decode()
    return f"#P {left + x} {top + y}\n" + "\n".join(rows) + "\n"
