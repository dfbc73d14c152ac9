"""The unbounded plane, run in small tiles."""

import struct
from array import array
from collections import defaultdict, deque
from collections.abc import Generator, Iterator
from itertools import islice
from typing import ClassVar

from lifelab.errors import LimitError
from lifelab.kernels import tile_store as layout
from lifelab.quadtree import Quadtree, nodes, tiles
from lifelab.quadtree.nodes import Node
from lifelab.universe.base import KernelUniverse, covered
from lifelab.universe.board import changed_leaves
from lifelab.universe.protocol import Window
from lifelab.wasm.machine import Machine

HIGHEST_LEVEL = 32
"""Of a tree that can be loaded. The kernels number the tiles in 32 bits, with room to spread."""

_FURTHEST_RUN = 1 << 33
_FIRST_TILE = 8192
_FIRST_CAPACITY = 256
_MOST_TILES = (1 << 21) - 1  # so that a population fits in 31 bits
_TILES_PER_FUEL = 12
_BATCH_LEAVES = 256
_BLOCK_DEPTH = 4  # a tree is built in blocks of 16 x 16 leaves
_BATCH_COUNTS = 1 << 14


class TiledPlane(KernelUniverse):
    """A universe with no edges, in which the cost of a generation is that of its active tiles."""

    IDLE: ClassVar[list[Machine]] = []
    KERNELS = ("tile_trees",)

    def _start(self) -> None:
        cells = 2 * self._planes * layout.TILE_PLANE_BYTES
        self._tile_size = layout.EVEN_CELLS + cells
        self._record = struct.Struct(f"<2i{self._planes * tiles.PLANE_BYTES}s")
        self._tile_fuel = max(1, self._fuel * _TILES_PER_FUEL // self._planes)
        self._capacity = 0
        self._counted: tuple[int, int] | None = None  # a generation, and its population

    @property
    def population(self) -> int:
        if self._counted is None or self._counted[0] != self.generation:
            self._counted = self.generation, self._kernels["count_tiles"]()
        return self._counted[1]

    @property
    def size(self) -> int:
        return self._machine.read_word(layout.TILES_END) - _FIRST_TILE

    def occupied_tiles(self) -> int:
        return self._kernels["count_occupied_tiles"]()

    def load(self, tree: Quadtree, generation: int = 0) -> None:
        self.generation = generation
        super().load(tree, generation)

    def load_in_slices(self, tree: Quadtree, generation: int) -> Iterator[None]:
        """Only the leaves that differ are copied, if the tree is an edit of the last one.

        If this is given up, or raises LimitError, the plane must be loaded again.
        """
        if tree.level > HIGHEST_LEVEL:
            raise self._too_wide()
        old, self._tree, self._counted = self._tree, None, None
        if old is None or self._parity() != generation % 2 or not self._lines_up(old, tree):
            self._clear(tree, generation % 2)
            old = Quadtree()
        before: Node = old.root and old.window(tree.level, tree.x, tree.y)
        left, top = (tree.x - self._x) >> tiles.LEVEL, (tree.y - self._y) >> tiles.LEVEL
        changes = changed_leaves(before, tree.root, tree.level)
        while records := b"".join(
            self._record.pack(left + column, top + row, leaf)
            for column, row, leaf in islice(changes, _BATCH_LEAVES)
        ):
            self._put(records)
            yield
        self._tree, self.generation = tree, generation

    def tree_in_slices(self) -> Generator[None, None, Quadtree]:
        """Its nodes line up with those of the tree that was loaded, which HashLife may know."""
        if self._tree is not None:
            return self._tree
        blocks: dict[tuple[int, int], dict[tuple[int, int], Node]] = defaultdict(dict)
        last = (1 << _BLOCK_DEPTH) - 1
        for records in self._leaves():
            for i, j, leaf in self._record.iter_unpack(records):
                blocks[i >> _BLOCK_DEPTH, j >> _BLOCK_DEPTH][i & last, j & last] = tiles.trim(leaf)
            yield
        depth = max((max(at, ~at) for place in blocks for at in place), default=0).bit_length()
        placed, half = {}, 1 << depth
        for (i, j), leaves in blocks.items():
            placed[half + i, half + j] = nodes.assemble(leaves, _BLOCK_DEPTH)
            yield
        root, level = nodes.assemble(placed, depth + 1), tiles.LEVEL + _BLOCK_DEPTH + depth
        self._tree = Quadtree(root, level + 1, self._x - (1 << level), self._y - (1 << level))
        return self._tree

    def populations(self, steps: int, every: int) -> list[int]:
        """In batches, since a call of a kernel costs more than a small pattern's generation."""
        if not 0 < every <= self._tile_fuel:
            return super().populations(steps, every)
        found: list[int] = []
        while count := min(steps - len(found), _BATCH_COUNTS):
            start = self._scratch(4 * count)
            done = self._kernels["run_tiles_counting"](
                every, self._tile_fuel, start, start + 4 * count
            )
            found += array("i", self._machine.read(start, 4 * (done // every)))
            self.generation, self._tree = self.generation + done, None
            self._travelled += done
            if done % every or not done:
                self.advance(every - done % every)
                found.append(self.population)
        return found

    def _load(self, tree: Quadtree) -> Quadtree:
        deque(self.load_in_slices(tree, self.generation), 0)
        return tree

    def _parity(self) -> int:
        """Of the generation that the cells are in: even and odd ones have their own buffers."""
        return self._machine.read_word(layout.PRESENT) != layout.EVEN_CELLS

    def _lines_up(self, old: Quadtree, new: Quadtree) -> bool:
        """Whether a new tree covers the old one, with its leaves in line, not too far away."""
        offsets = new.x - self._x, new.y - self._y
        return (
            old.root is not None
            and new.square.overlap(old.square) == old.square
            and all(each % tiles.SIDE == 0 and abs(each) >> HIGHEST_LEVEL == 0 for each in offsets)
        )

    def _clear(self, tree: Quadtree, parity: int) -> None:
        self._x, self._y, self._travelled = tree.x, tree.y, 0
        self._reserve(_FIRST_CAPACITY)
        self._kernels["clear_tiles"](_FIRST_TILE, self._capacity, parity)

    def _put(self, records: bytes) -> None:
        while records:
            start = self._scratch(len(records))
            self._machine.write(start, records)
            done = self._kernels["put_leaves"](start, start + len(records)) - start
            if records := records[done:]:
                self._make_room()

    def _leaves(self) -> Iterator[bytes]:
        """Batches of records."""
        size = min(_BATCH_LEAVES, self._capacity) * self._record.size
        start, tile = self._scratch(size), _FIRST_TILE
        while (end := self._kernels["get_leaves"](start, start + size, tile)) > start:
            tile = self._machine.read_word(layout.NEXT_TO_GET)
            yield self._machine.read(start, end - start)

    def _unload(self) -> Quadtree:
        deque(self.tree_in_slices(), 0)
        return self.tree()

    def _work(self, generations: int) -> int:
        if generations > 1 and self._kernels["is_settled"]():
            return generations - generations % 2
        if self._travelled > _FURTHEST_RUN:
            raise self._too_wide()
        if self._machine.read_word(layout.TILES_FULL):
            self._make_room()
        done = self._kernels["run_tiles"](min(generations, self._tile_fuel), self._tile_fuel)
        self._travelled += done
        return done

    def _make_room(self) -> None:
        """Free the empty tiles and, unless that leaves half of the room, grow."""
        half = self._capacity // 2
        if self.occupied_tiles() > half or self._collect() > half:
            self._reserve(4 * self._capacity)
            if self._collect() + 9 > self._capacity * 15 // 16:
                raise self._too_large()

    def _collect(self) -> int:
        """Gives the number of tiles that are left."""
        self._kernels["collect_tiles"](self._capacity)
        return self.size // self._tile_size

    def _reserve(self, capacity: int) -> None:
        """Make room for so many tiles, or as many as the ceiling allows."""
        each = self._tile_size + layout.INDEX_BYTES
        capacity = max(2, min(capacity, (self._ceiling - _FIRST_TILE) // each, _MOST_TILES))
        self._machine.reserve(_FIRST_TILE + capacity * each)
        self._capacity = capacity

    def _too_wide(self) -> LimitError:
        return LimitError(
            "the run is too long: a pattern's square stays under 2^{bits} cells a side",
            bits=HIGHEST_LEVEL,
        )

    def _plot(self, window: Window) -> None:
        area, shrink = covered(window, self._x, self._y), window.shrink
        # The kernel measures from a corner of both a tile and a block, near the map's own.
        unit = max(shrink, layout.TILE_LEVEL)
        x, y = (area.x >> unit) << unit, (area.y >> unit) << unit
        if shrink >= layout.TILE_LEVEL:
            x = y = 0
        place = x >> layout.TILE_LEVEL, y >> layout.TILE_LEVEL
        corner = (x - area.x) >> shrink, (y - area.y) >> shrink
        if all(abs(each) < 1 << 30 for each in (*place, *corner)):
            self._kernels["plot_tiles"](*place, *corner)

    def _scratch(self, size: int) -> int:
        end = _FIRST_TILE + self._capacity * (self._tile_size + layout.INDEX_BYTES)
        self._machine.reserve(end + size)
        return end
