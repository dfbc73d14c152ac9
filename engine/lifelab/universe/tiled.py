"""The unbounded plane, run in small tiles."""

import struct
from array import array
from itertools import islice
from typing import ClassVar, cast

from lifelab.errors import LimitError
from lifelab.kernels import tile_store as layout
from lifelab.quadtree import Quadtree, tiles
from lifelab.quadtree.nodes import Node
from lifelab.universe.base import KernelUniverse, covered
from lifelab.universe.board import _changes
from lifelab.universe.protocol import Window
from lifelab.wasm.machine import Machine

HIGHEST_LEVEL = 32
"""Of a tree that can be loaded. The kernels number the tiles in 32 bits, with room to spread."""

_FURTHEST_RUN = 1 << 33
_FIRST_TILE = 8192
_FIRST_CAPACITY = 256
_MOST_TILES = (1 << 21) - 1  # so that a population fits in 31 bits
_TILES_PER_FUEL = 12
_BATCH_LEAVES = 4096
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

    @property
    def population(self) -> int:
        return self._kernels["count_tiles"]()

    @property
    def size(self) -> int:
        return self._machine.read_word(layout.TILES_END) - _FIRST_TILE

    def occupied_tiles(self) -> int:
        return self._kernels["count_occupied_tiles"]()

    def load(self, tree: Quadtree, generation: int = 0) -> None:
        """After a LimitError the plane holds only some of the cells, and must be loaded again."""
        if (generation - self.generation) % 2:
            self._tree = None  # the cells belong in the other buffer
        self._parity = generation % 2
        super().load(tree, generation)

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
        """Only the leaves that differ are copied, if the tree is an edit of the last one."""
        if tree.level > HIGHEST_LEVEL:
            raise self._too_wide()
        old = self._tree
        if old is None or not self._lines_up(old, tree):
            self._clear(tree)
            old = Quadtree()
        self._tree = None
        before: Node = old.root and old.window(tree.level, tree.x, tree.y)
        left, top = (tree.x - self._x) >> tiles.LEVEL, (tree.y - self._y) >> tiles.LEVEL
        changes = _changes(before, tree.root, tree.level)
        while data := b"".join(
            self._record.pack(left + column, top + row, leaf)
            for column, row, leaf in islice(changes, _BATCH_LEAVES)
        ):
            self._put(data)
        return tree

    def _lines_up(self, old: Quadtree, new: Quadtree) -> bool:
        """Whether a new tree covers the old one, with its leaves in line, not too far away."""
        offsets = new.x - self._x, new.y - self._y
        return (
            old.root is not None
            and new.square.overlap(old.square) == old.square
            and all(each % tiles.SIDE == 0 and abs(each) >> HIGHEST_LEVEL == 0 for each in offsets)
        )

    def _clear(self, tree: Quadtree) -> None:
        self._x, self._y, self._travelled = tree.x, tree.y, 0
        self._reserve(_FIRST_CAPACITY)
        self._kernels["clear_tiles"](_FIRST_TILE, self._capacity, self._parity)

    def _put(self, records: bytes) -> None:
        while records:
            start = self._scratch(len(records))
            self._machine.write(start, records)
            if records := records[
                self._kernels["put_leaves"](start, start + len(records)) - start :
            ]:
                self._make_room()

    def _unload(self) -> Quadtree:
        placed: dict[tuple[int, int], bytes] = {}
        size = min(_BATCH_LEAVES, self._capacity) * self._record.size
        start = self._scratch(size)
        while (end := self._kernels["get_leaves"](start, start + size, bool(placed))) > start:
            records = self._record.iter_unpack(self._machine.read(start, end - start))
            placed |= {(i, j): cast(bytes, tiles.trim(leaf)) for i, j, leaf in records}
        return Quadtree.from_tiles(placed).translate(self._x, self._y)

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
        self._kernels["collect_tiles"](self._capacity)
        used = self.size // self._tile_size
        if used > self._capacity // 2 and self._reserve(4 * self._capacity):
            self._kernels["collect_tiles"](self._capacity)
        if used + 9 > self._capacity * 15 // 16:
            raise self._too_large()

    def _reserve(self, capacity: int) -> bool:
        """Make room for so many tiles, or as many as the ceiling allows. True if that is more."""
        each = self._tile_size + layout.INDEX_BYTES
        capacity = max(2, min(capacity, (self._ceiling - _FIRST_TILE) // each, _MOST_TILES))
        self._machine.reserve(_FIRST_TILE + capacity * each)
        grown, self._capacity = capacity > self._capacity, capacity
        return grown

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
