"""Life 1.05: `#` lines, and pictures whose corners `#P x y` gives."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from typing import cast

from lifelab.errors import FormatError
from lifelab.formats import marks
from lifelab.formats.cells import build, check_listable
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule, RuleBook
from lifelab.formats.text import (
    excerpt,
    integer,
    numbered_lines,
    split_name,
)
from lifelab.messages import Message
from lifelab.quadtree import Quadtree, Span, nodes, tiles
from lifelab.regex import regex
from lifelab.rule import LIFE

_BLOCK = regex(r"#P(?:\s*([-+]?[0-9]+)[\s,]+([-+]?[0-9]+))?", re.IGNORECASE)
_PLACES = regex(r"#[Pp](?![A-Za-z])")
_GLYPHS = bytes.maketrans(b"\0\1", b".*")


class Header:
    """What the `#` lines of Life 1.05 and 1.06 say."""

    def __init__(self, book: RuleBook) -> None:
        self._book = book
        self._rule = self._name = ""
        self._comments: list[str] = []

    def lines(self, text: str, hash_is_a_cell: bool = False) -> Iterator[tuple[int, str]]:
        """The numbered lines that may place cells. The others are taken in as they go by."""
        for number, indented in numbered_lines(text):
            line = indented.strip()
            if not line.startswith("#") or not marks.is_comment(line, hash_is_a_cell):
                yield number, indented.rstrip()
                continue
            if _PLACES.match(line):
                yield number, line
                continue
            tag, content = line[:3].rstrip().upper(), line[3:]
            if tag == "#N" and not content:
                self._rule = ""  # normal Life
            elif tag == "#N":
                self._name = content.strip()
            elif re.match(r"#[Rr](?:\s|\S*/)", line):
                self._rule = line[2:]
            elif not re.match(r"# ?Life(?: ?1\.|$)", line, re.IGNORECASE):
                self._comments.append(content if len(tag) == 2 else line[1:].strip())

    def document(self, tree: Quadtree, format: str, notices: Iterable[Message] = ()) -> Document:
        name, comments = split_name(self._comments)
        rule = FileRule(self._rule, self._book)
        return rule.document(tree, format, 0, name or self._name, comments, notices)


def read(text: str, book: RuleBook) -> Document:
    header = Header(book)
    lines = [(n, line) for n, line in header.lines(text, marks.hash_is_a_cell(text)) if line]
    corners = [(n, _corner(line, n)) for n, line in lines if _PLACES.match(line)]
    rows, notices = marks.read([at for at in lines if not _PLACES.match(at[1])], is_announced=True)
    return header.document(build(_spans(merge(corners, rows))), "life105", notices)


def _corner(line: str, number: int) -> tuple[int, int] | None:
    block = _BLOCK.fullmatch(line)
    if not block:
        raise not_a_pair(number, line)
    return (integer(block[1]), integer(block[2])) if block[1] else None


def not_a_pair(number: int, line: str) -> FormatError:
    return FormatError(
        "expected two whole numbers, but found {found!r}", number, found=excerpt(line)
    )


def _spans(parts: Iterable[tuple[int, bytes | tuple[int, int] | None]]) -> Iterator[Span]:
    x = y = 0
    for _, part in parts:
        if isinstance(part, bytes):
            yield x, y, part
            y += 1
        elif part:
            x, y = part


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
