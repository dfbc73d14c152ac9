"""Trees as stored bytes, in which each distinct node is written once.

A chunk is zlib of a line of JSON and then the bytes of some tiles. The JSON's "nodes" continue a
numbering that starts with 0 for the empty node. Each is a number (a tile of that many bytes) or a
list (the numbers of a branch's four children). This is stored data, and stays readable for ever.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from lifelab.errors import LifeError
from lifelab.quadtree import Quadtree, nodes
from lifelab.quadtree.nodes import Branch, Node

Content = bytes | tuple[int, ...]


class NodeTable:
    """The nodes that a series of chunks holds, by number and by content."""

    def __init__(self) -> None:
        self._nodes: list[Node] = [None]
        self._numbers: dict[Node, int] = {None: 0}
        self._by_content: dict[Content, int] = {}
        self._unwritten: list[Content] = []
        self.size = 0  # bytes, before compression

    def add(self, tree: Quadtree) -> list[int]:
        """A reference to a tree, whose new nodes go into the next chunk."""
        root = nodes.fold(tree.root, self._number, self._number, 0, self._numbers)
        return [root, tree.level, tree.x, tree.y]

    def tree(self, reference: list[int]) -> Quadtree:
        """A tree of the chunks that have been read."""
        root, level, x, y = reference
        return Quadtree(self._nodes[root], level, x, y)

    def write(self, header: dict[str, object]) -> bytes:
        new, self._unwritten = self._unwritten, []
        listed = [len(each) if isinstance(each, bytes) else each for each in new]
        line = json.dumps(header | {"nodes": listed}, separators=(",", ":")).encode()
        data = b"".join([line, b"\n", *(each for each in new if isinstance(each, bytes))])
        self.size += len(data)
        return zlib.compress(data, 1)

    def read(self, chunk: bytes) -> dict[str, Any]:
        """Take in a chunk's nodes, and give the rest of its JSON."""
        stream = BytesIO(data := zlib.decompress(chunk))
        header: dict[str, Any] = json.loads(stream.readline())
        self.size += len(data)
        for listed in filter(None, header.pop("nodes")):
            content: Content = stream.read(listed) if isinstance(listed, int) else tuple(listed)
            node = (
                content if isinstance(content, bytes) else Branch([self._nodes[i] for i in content])
            )
            self._numbers[node] = self._by_content[content] = len(self._nodes)
            self._nodes.append(node)
        return header

    def __len__(self) -> int:
        return len(self._by_content)

    def _number(self, content: Content) -> int:
        if content not in self._by_content:
            self._by_content[content] = len(self) + 1
            self._unwritten.append(content)
        return self._by_content[content]


@contextmanager
def reading_stored_data() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, zlib.error):
        raise LifeError("the stored work is damaged, and cannot be opened") from None
