"""The universes of the rules that run as a decision tree, at a byte a cell."""

import struct
from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from lifelab.kernels import store
from lifelab.kernels import table_board as layout
from lifelab.quadtree import Box, Quadtree, tiles
from lifelab.rule import Rule
from lifelab.universe import halo
from lifelab.universe.board import Board
from lifelab.universe.plane import Plane
from lifelab.universe.protocol import Opener
from lifelab.universe.tube import Tube
from lifelab.wasm.program import Program

if TYPE_CHECKING:
    from lifelab.rule.tables.table import Table
    from lifelab.rule.tables.tree import DecisionTree

_TREE = store.STACK_END
_LEAST_TREE_BYTES = 1 << 16
_LEAST_HEAP_BYTES = 1 << 14
_STRIPS_PER_FUEL = 16
_SUBSTITUTES = ("table", "circuit"), ("leaves", "table_leaves"), ("block", "table_block")


def universe_for(rule: Rule) -> Opener:
    if rule.grid is None:
        return TablePlane
    return TableBoard if rule.grid.box else TableTube


def _tree(rule: Rule) -> "DecisionTree":
    return cast("Table", rule.transition).tree


def _tree_bytes(rule: Rule) -> int:
    """Rounded up, so that more tables share a program."""
    return max(_LEAST_TREE_BYTES, 1 << (4 * rule.states * len(_tree(rule).nodes) - 1).bit_length())


def _program(kernels: tuple[str, ...], rule: Rule) -> Program:
    inputs = _tree(rule).inputs
    constants = {
        "PLANES": (rule.states - 1).bit_length(),
        "INPUTS": tuple(3 * dy + dx + 4 for dx, dy in inputs),
        "TREE": _TREE,
        "TREE_BYTES": _tree_bytes(rule),
    }
    source = "".join(f"{name} = {value}\n" for name, value in constants.items())
    return Program(kernels, source, _SUBSTITUTES)


@lru_cache(maxsize=4)
def _encoded(rule: Rule) -> bytes:
    """The tree as the kernels read it, root first."""
    tree, words = _tree(rule), array("i")
    addresses = range(_TREE, _TREE + 4 * rule.states * len(tree.nodes), 4 * rule.states)[::-1]
    for node, level in zip(reversed(tree.nodes), reversed(tree.levels), strict=True):
        words.extend(node if level == tree.levels[0] else map(addresses.__getitem__, node))
    return words.tobytes()


class TablePlane(Plane):
    """HashLife with small leaves."""

    @classmethod
    def program(cls, rule: Rule) -> Program:
        return _program(cls.KERNELS, rule)

    def _start(self) -> None:
        if _TREE + _tree_bytes(self.rule) + _LEAST_HEAP_BYTES > self._ceiling:
            raise self._too_large()
        super()._start()
        self._machine.write(_TREE, _encoded(self.rule))


class TableBoard(Board):
    """A bounded grid, of which only what changes is run."""

    KERNELS = ("table_board",)

    @classmethod
    def program(cls, rule: Rule) -> Program:
        return _program(cls.KERNELS, rule)

    def _lay_out(self, box: Box) -> None:
        """After the tree come three buffers, the strips' flags, and two queues."""
        columns, rows = (-(-side // tiles.SIDE) * tiles.SIDE for side in (box.width, box.height))
        row_bytes = columns + layout.STRIP_BYTES
        margin = row_bytes + layout.STRIP_BYTES
        size, row_strips = margin + (rows + 1) * row_bytes, row_bytes // layout.STRIP_BYTES
        first, queue_bytes = _TREE + _tree_bytes(self.rule), 4 * row_strips * box.height + 4
        flags = first + 3 * size + 3 * row_strips
        queue = (flags + (box.height + 3) * row_strips + 3) & -4
        if queue + 2 * queue_bytes > self._ceiling:
            raise self._too_large()
        self._machine.reserve(queue + 2 * queue_bytes)
        self._kernels["erase"](0, first + 3 * size)
        self._box, self._buffer_bytes, self._margin, self._tree = box, size, margin, None
        self._level = max(tiles.LEVEL, (max(box.width, box.height) - 1).bit_length())
        self._end, self._batch = queue + 2 * queue_bytes, self._fuel * _STRIPS_PER_FUEL
        runs = b"".join(struct.pack("<5i", *run) for run in halo.runs(self._grid, box, row_bytes))
        padding = bytes((box.width - 1) % layout.STRIP_BYTES + 1).ljust(layout.STRIP_BYTES, b"\xff")
        shape = box.height, row_bytes, box.width
        buffers = (first + margin + each * size for each in range(3))
        rest = layout.HALO + len(runs), flags, queue, queue + queue_bytes, self._batch
        self._machine.write(layout.PADDING, padding + struct.pack("<11i", *shape, *buffers, *rest))
        self._machine.write(layout.HALO, runs)
        self._machine.write(_TREE, _encoded(self.rule))
        self._machine.write(first + 3 * size, _strip_flags(box, row_strips))

    def _load(self, tree: Quadtree) -> Quadtree:
        self._kernels["untrack"]()
        return super()._load(tree)

    def _scratch(self, size: int) -> int:
        self._machine.reserve(self._end + size)
        return self._end


class TableTube(Tube, TableBoard):
    """A grid with one infinite side."""


def _strip_flags(box: Box, row_strips: int) -> bytes:
    """With three rows that are off the board above it, and three below."""
    inner = -(-box.width // layout.STRIP_BYTES) - 1
    edge, last = bytes([layout.ON_EDGE]), bytes([layout.ON_EDGE | layout.ENDS_ROW])
    off = bytes([layout.OFF_BOARD])
    rows = [(edge * inner + last).ljust(row_strips, off)] * box.height
    middle = (edge.ljust(inner, b"\0")[:inner] + last).ljust(row_strips, off)
    rows[1:-1] = [middle] * (box.height - 2)
    return b"".join([off * 3 * row_strips, *rows, off * 3 * row_strips])
