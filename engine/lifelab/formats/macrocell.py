"""Golly's macrocell: a quadtree with a node on each line, read and written without expanding it.

The file's leaves are 8 x 8 (two states) or 2 x 2, and ours are tiles of 64 x 64. A node of a tile's
size or less is read as an integer laid out like a tile, so joining four takes three shifts.
"""

import re
from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from typing import cast

from lifelab import limits
from lifelab.errors import FormatError, LimitError
from lifelab.formats import definitions
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule, RuleBook
from lifelab.formats.text import (
    Memo,
    Steps,
    excerpt,
    integer,
    is_words,
    numbered_lines,
    on_line,
    split_name,
    without_prose,
)
from lifelab.quadtree import Box, Quadtree, nodes, tiles
from lifelab.quadtree.nodes import Branch, Node
from lifelab.regex import regex

_LEAF_LEVEL = 3
_LEAF_SIDE = 1 << _LEAF_LEVEL
_LINES_AT_A_TIME = 256
_LINE_BYTES = 9990  # Golly refuses a file with a line of 10,000
_AFTER_HEAD = regex(r"^(?=[ \t]*+(?!#|\[[Mm]2\])\S)", re.MULTILINE)
_BRANCH = regex(r"\s++".join([r"([0-9]{1,18})"] * 5))
_LEAF_ROW = regex(r"[.*]{0,8}")


def read(text: str, book: RuleBook) -> Steps[Document]:
    rule_text, generation, name, comments = "", 0, "", []
    body = found.start() if (found := _AFTER_HEAD.search(text)) else len(text)
    for number, line in numbered_lines(text[:body]):
        line = line.strip()
        tag, content = line[:3].rstrip().upper(), line[3:].strip()
        if tag == "#R":
            rule_text = content
        elif tag == "#G":
            generation = _generation(content, number)
        elif tag == "#N" and not name:
            name = content
        elif line.startswith("#FRAMES"):
            raise FormatError("the file is a Golly timeline: save one generation of it", number)
        elif line.startswith("#"):
            comments.append(line[3:] if len(tag) == 2 else line[1:].strip())
    rule = FileRule(rule_text, book)
    lines = ((number, line.strip()) for number, line in numbered_lines(text, body))
    tree = yield from _Reader(rule).tree(line for line in lines if not line[1].startswith("#"))
    name, others = (name, tuple(comments)) if name else split_name(comments)
    return rule.document(tree, "macrocell", generation, name, others)


def _generation(text: str, number: int) -> int:
    if not re.fullmatch(r"[0-9][0-9,]*", text):
        raise FormatError("{found!r} is not a generation", number, found=excerpt(text))
    return integer(text.replace(",", ""))


class _Reader:
    """The nodes so far, by number. Number 0 is the empty square of any size."""

    def __init__(self, rule: FileRule) -> None:
        self._levels = [0]
        self._nodes: list[Node | int] = [None]
        self._bits = 0
        self._leaf_rows = Memo(_leaf_row)
        self._cells: Memo[int, int] = Memo(lambda state: _cell(state, rule))

    def tree(self, lines: Iterator[tuple[int, str]]) -> Steps[Quadtree]:
        for number, line in without_prose(lines, is_words):
            if number % _LINES_AT_A_TIME == 0:
                yield
            if line:
                try:
                    self._add(line)
                except FormatError as error:
                    raise on_line(error, number) from None
        if len(self._nodes) == 1:
            return Quadtree()
        level, root = self._levels.pop(), self._nodes.pop()
        if level <= max(self._levels):
            raise FormatError("the last node is not the largest: the file may be cut short")
        half = 1 << level - 1
        root = _tile(root) if isinstance(root, int) else root
        return Quadtree(root, max(level, tiles.LEVEL), -half, 1 - half)

    def _add(self, line: str) -> None:
        node: Node | int
        if line[0] in ".*$":
            level, node = _LEAF_LEVEL, self._leaf(line)
        elif (found := _BRANCH.fullmatch(line)) and int(found[1]):
            level, *four = map(int, found.groups())
            node = self._join(level, four)
        else:
            raise FormatError("{found!r} is not a macrocell node", found=excerpt(line))
        self._levels.append(level)
        self._nodes.append(node)

    def _leaf(self, line: str) -> int:
        rows = line.rstrip("$").split("$", _LEAF_SIDE - 1)
        return int.from_bytes(b"".join(map(self._leaf_rows.__getitem__, rows)), "little")

    def _join(self, level: int, four: list[int]) -> Node | int:
        if level > limits.COORDINATE_BITS:
            raise LimitError(
                "the pattern reaches past 2^{bits} cells from the origin",
                bits=limits.COORDINATE_BITS,
            )
        if level == 1:
            return self._small(level, [self._cells[state] for state in four])
        for child in four:
            if child >= len(self._nodes):
                raise FormatError("node {node} has not been defined", node=child)
            if child and self._levels[child] != level - 1:
                raise FormatError("node {node} has the wrong size for its parent", node=child)
        if level > tiles.LEVEL:
            return nodes.branch(itemgetter(*four)(self._nodes))
        return self._small(level, [cast(int, self._nodes[child] or 0) for child in four])

    def _small(self, level: int, quarters: list[int]) -> Node | int:
        nw, ne, sw, se = quarters
        half = 1 << level - 1
        bits = nw | ne << half | (sw | se << half) << half * tiles.SIDE
        self._bits += bits.bit_length()
        if self._bits > 8 * limits.MACROCELL_BYTES:
            raise LimitError(
                "the file's nodes need more than {limit} MiB of memory",
                limit=limits.MACROCELL_BYTES >> 20,
            )
        return _tile(bits) if level == tiles.LEVEL else bits


def _leaf_row(row: str) -> bytes:
    if not _LEAF_ROW.fullmatch(row):
        raise FormatError("{found!r} is not a row of an 8 x 8 leaf", found=excerpt(row))
    bits = sum(1 << x for x, cell in enumerate(row) if cell == "*")
    return bits.to_bytes(tiles.SIDE // 8, "little")


def _cell(state: int, rule: FileRule) -> int:
    if state >= rule.states:
        raise FormatError("rule {rule} has no state {state}", rule=rule.text, state=state)
    return sum((state >> plane & 1) << plane * tiles.AREA for plane in range(8))


def _tile(bits: int) -> Node:
    return tiles.from_bits(bits) or None


def write(document: Document) -> Iterator[str]:
    yield f"[M2] (lifelab)\n#R {document.rule}\n"
    if document.generation:
        yield f"#G {document.generation}\n"
    for line in document.notes("#C Name: ", "#C "):  # Golly shows only #C lines
        yield _folded(line) if len(line.encode(errors="replace")) > _LINE_BYTES else line
    if box := document.tree.bounds:
        yield from _node_lines(document.tree, box, multi_state=document.rule.states > 2)
    yield from definitions.lines(document.rule, definitions.COMMENTED)


def _folded(comment: str) -> str:
    """As several lines, broken at spaces where there are any. A character is at most 4 bytes."""
    most = _LINE_BYTES // 4 - len("#C \n")
    parts = re.findall(rf"(.{{1,{most}}})(?: |$)|(.{{{most}}})", comment.removeprefix("#C "))
    return "".join(f"#C {''.join(part)}\n" for part in parts)


def _node_lines(tree: Quadtree, box: Box, multi_state: bool) -> Iterator[str]:
    reach = max(-box.x, box.right, 1 - box.y, box.bottom - 1)
    level = max(tiles.LEVEL, (reach - 1).bit_length() + 1)
    half = 1 << level - 1
    writer = _Writer(multi_state)
    numbers: dict[Node, int] = {None: 0}
    layers = [*nodes.layers(tree.window(level, -half, 1 - half))]
    for level, layer in enumerate(reversed(layers), tiles.LEVEL):
        for node in reversed(layer):
            if isinstance(node, Branch):
                nw, ne, sw, se = node.children
                number = writer.branch(level, numbers[nw], numbers[ne], numbers[sw], numbers[se])
            else:
                number = writer.tile(cast(bytes, node))
            numbers[node] = number
            if len(writer.lines) > _LINES_AT_A_TIME or node is layer[0]:
                yield "".join(writer.lines)
                writer.lines.clear()


class _Writer:
    """Gives each distinct square its line and its number.

    A tile is first put in Z order, in which each of its squares is one slice of the bytes.
    """

    def __init__(self, multi_state: bool) -> None:
        self.lines: list[str] = []
        self._count = 0
        self._branches: dict[str, int] = {}
        self._multi_state = multi_state
        self._squares = Memo(self._square)
        self._leaf_rows: Memo[int, str] = Memo(
            lambda row: f"{row:08b}"[::-1].replace("0", ".").replace("1", "*").rstrip(".") + "$"
        )

    def branch(self, level: int, nw: int, ne: int, sw: int, se: int) -> int:
        line = f"{level} {nw} {ne} {sw} {se}\n"
        if line not in self._branches:
            self.lines.append(line)
            self._count = self._branches[line] = self._count + 1
        return self._branches[line]

    def tile(self, tile: bytes) -> int:
        if not self._multi_state:
            return self._square(bytes(_z_order(_LEAF_SIDE)(tile)))
        cells = bytearray(tiles.AREA)
        for x, y, states in tiles.spans([tile]):
            cells[y * tiles.SIDE + x : y * tiles.SIDE + x + len(states)] = states
        return self._square(bytes(_z_order(1)(cells)))

    def _square(self, data: bytes) -> int:
        if not data.strip(b"\0"):
            return 0
        size = len(data)
        if self._multi_state and size == 4:
            return self.branch(1, *data)
        if not self._multi_state and size == _LEAF_SIDE:
            self.lines.append("".join(map(self._leaf_rows.__getitem__, data.rstrip(b"\0"))) + "\n")
            self._count += 1
            return self._count
        known, quarter = self._squares, size // 4
        return self.branch(
            (size if self._multi_state else size * 8).bit_length() // 2,
            known[data[:quarter]],
            known[data[quarter : 2 * quarter]],
            known[data[2 * quarter : 3 * quarter]],
            known[data[3 * quarter :]],
        )


@cache
def _z_order(cells_a_byte: int) -> "itemgetter[tuple[int, ...]]":
    """Picks a tile's bytes quarter by quarter, down to squares that are one byte wide."""

    def places(x: int, y: int, side: int) -> list[int]:
        if side == cells_a_byte:
            return [(row * tiles.SIDE + x) // cells_a_byte for row in range(y, y + side)]
        half = side // 2
        return [at for i, j in nodes.QUARTERS for at in places(x + i * half, y + j * half, half)]

    return itemgetter(*places(0, 0, tiles.SIDE))
