"""Patterns as short text for browser storage, in a time that goes by their distinct tiles.

This is stored data, so it stays readable for ever: a change needs a new `shelf.PREFIX`.
It is base64 of zlib of a line of JSON and then the bytes of the tiles. In the JSON a node is null
(empty), a number (a tile of that many bytes) or a list (the places of a branch's four children).
"""

import json
import zlib
from base64 import b64decode, b64encode
from io import BytesIO

from lifelab.errors import LifeError
from lifelab.pattern import Pattern
from lifelab.quadtree import Quadtree, nodes


def pack(pattern: Pattern) -> str:
    tree = pattern.tree
    flat = nodes.flatten(tree.root)
    header = {
        "rule": str(pattern.rule),
        "generation": pattern.generation,
        "name": pattern.name,
        "comments": pattern.comments,
        "square": [tree.level, tree.x, tree.y],
        "nodes": [len(node) if isinstance(node, bytes) else node for node in flat],
    }
    tiles = b"".join(node for node in flat if isinstance(node, bytes))
    return b64encode(zlib.compress(json.dumps(header).encode() + b"\n" + tiles, 1)).decode()


def unpack(text: str) -> Pattern:
    try:
        stream = BytesIO(zlib.decompress(b64decode(text)))
        header = json.loads(stream.readline())
        flat = [
            stream.read(node) if isinstance(node, int) else node and tuple(node)
            for node in header["nodes"]
        ]
        tree = Quadtree(nodes.unflatten(flat), *header["square"])
        return Pattern(
            tree, header["rule"], header["generation"], header["name"], header["comments"]
        )
    except (ValueError, LookupError, TypeError, zlib.error):
        raise damaged() from None


def damaged() -> LifeError:
    return LifeError("the stored work is damaged, and cannot be opened")
