"""A bounded grid, swept whole each generation."""

import struct
from collections.abc import Iterator
from itertools import islice
from typing import cast

from lifelab.kernels import board as layout
from lifelab.quadtree import Box, Quadtree, nodes, tiles
from lifelab.quadtree.nodes import Node
from lifelab.rule import Grid
from lifelab.universe import halo
from lifelab.universe.base import KernelUniverse, covered
from lifelab.universe.protocol import Window

_STRIP_CELLS = 8 * layout.STRIP_BYTES
_STRIPS_PER_FUEL = 256
_FIRST_BUFFER = 1 << 15  # past the halo's runs
_BATCH_TILES = 4096


class Board(KernelUniverse):
    """A universe on a bounded grid, held as a bitmap for each bit of the state."""

    KERNELS = ("board",)
    _snapshot_age: int | None

    def _start(self) -> None:
        self._grid = cast(Grid, self.rule.grid)
        self._lay_out(self._grid.across(Box(0, 0, 1, 1)))

    def _lay_out(self, box: Box) -> None:
        """Make three empty buffers for a box: this generation, the next, and a snapshot."""
        row_bytes = (-(-box.width // _STRIP_CELLS) + 1) * layout.STRIP_BYTES
        margin = row_bytes + layout.STRIP_BYTES
        plane_bytes = margin + (-(-box.height // tiles.SIDE) * tiles.SIDE + 1) * row_bytes
        size = self._planes * plane_bytes
        if _FIRST_BUFFER + 3 * size > self._ceiling:
            raise self._too_large()
        self._machine.reserve(_FIRST_BUFFER + 3 * size)
        self._kernels["erase"](0, _FIRST_BUFFER + 3 * size)
        self._box, self._buffer_bytes, self._tree = box, size, None
        self._level = max(tiles.LEVEL, (max(box.width, box.height) - 1).bit_length())
        runs = b"".join(
            struct.pack("<5i", *run) for run in halo.runs(self._grid, box, 8 * row_bytes)
        )
        padding = 2**_STRIP_CELLS - (2 << ((box.width - 1) % _STRIP_CELLS))
        buffers = (_FIRST_BUFFER + margin + each * size for each in range(3))
        state = struct.pack(
            "<7i", box.height, row_bytes, plane_bytes, *buffers, layout.HALO + len(runs)
        )
        self._machine.write(layout.PADDING, padding.to_bytes(layout.STRIP_BYTES, "little") + state)
        self._machine.write(layout.HALO, runs)
        strips = self._planes * box.height * row_bytes // layout.STRIP_BYTES
        self._batch = max(1, self._fuel * _STRIPS_PER_FUEL // strips)
        self._margin = margin

    @property
    def population(self) -> int:
        return self._kernels["count"]()

    @property
    def size(self) -> int:
        return self._buffer_bytes

    def populations(self, steps: int, every: int) -> list[int]:
        """In batches, since a call of a kernel costs more than a small board's generation."""
        if every > self._batch or not self._grid.box:  # a tube has to move its board as it goes
            return super().populations(steps, every)
        found: list[int] = []
        while count := min(steps - len(found), self._batch // every):
            start = self._scratch(4 * count)
            self._kernels["run_counting"](every, self.generation % 2, start, start + 4 * count)
            found += struct.unpack(f"<{count}i", self._machine.read(start, 4 * count))
            self.generation += count * every
            self._tree = self._snapshot_age = None
        return found

    def _load(self, tree: Quadtree) -> Quadtree:
        tree = self._framed(tree)
        if self._tree is None:
            current = self._machine.read_word(layout.CURRENT)
            self._kernels["erase"](current - self._margin, self._buffer_bytes)
        changes = changed_leaves(self._tree.root if self._tree else None, tree.root, self._level)
        size = self._planes * tiles.PLANE_BYTES
        while data := b"".join(
            struct.pack(f"<2i{size}s", *change) for change in islice(changes, _BATCH_TILES)
        ):
            start = self._scratch(len(data))
            self._machine.write(start, data)
            self._kernels["put_tiles"](start, start + len(data))
        self._snapshot_age = None
        self._snapshot_life, self._period = layout.CHECK_EVERY, 0
        return tree

    def _framed(self, tree: Quadtree) -> Quadtree:
        """The cells that are on the board, in a tree whose tiles line up with the board's."""
        box, level = self._box, self._level
        return Quadtree(tree.window(level, box.x, box.y), level, box.x, box.y).crop(box)

    def _unload(self) -> Quadtree:
        columns, rows = (-(-side // tiles.SIDE) + 1 for side in (self._box.width, self._box.height))
        record = struct.Struct(f"<2i{self._planes * tiles.PLANE_BYTES}s")
        step = max(1, _BATCH_TILES // columns)
        placed: dict[tuple[int, int], bytes] = {}
        for row in range(0, rows - 1, step):
            end_row = min(row + step, rows - 1)
            start = self._scratch((end_row - row) * columns * record.size + record.size)
            data = self._machine.read(
                start, self._kernels["get_tiles"](start, row, end_row) - start
            )
            placed |= {(i, j): cast(bytes, tiles.trim(t)) for i, j, t in record.iter_unpack(data)}
        return self._framed(Quadtree.from_tiles(placed).translate(self._box.x, self._box.y))

    def _work(self, generations: int) -> int:
        """A board must cycle in the end. Once Brent's algorithm finds the cycle, skip periods."""
        if self._period and generations >= self._period:
            return generations - generations % self._period
        if self._snapshot_age is None or self._snapshot_age >= self._snapshot_life:
            self._kernels["take_snapshot"]()
            self._snapshot_age, self._snapshot_life = 0, 2 * self._snapshot_life
        asked = min(generations, self._batch, self._snapshot_life - self._snapshot_age)
        done = self._kernels["run"](asked, self.generation % 2)
        self._snapshot_age += done
        if not self._period and self._kernels["matches_snapshot"]():
            self._period = self._cycle(self._snapshot_age)
        return done

    def _cycle(self, generations: int) -> int:
        """The period implied by a repeat after `generations`, or 0 if it implies none."""
        return generations

    def _plot(self, window: Window) -> None:
        area, shrink = covered(window, self._box.x, self._box.y), window.shrink
        if seen := area.overlap(Box(0, 0, self._box.width, self._box.height)):
            corner = -area.x >> shrink, -area.y >> shrink
            self._kernels["plot_area"](seen.x, seen.y, seen.right, seen.bottom, *corner)

    def _scratch(self, size: int) -> int:
        end = _FIRST_BUFFER + 3 * self._buffer_bytes
        self._machine.reserve(end + size)
        return end


def changed_leaves(old: Node, new: Node, level: int) -> Iterator[tuple[int, int, bytes]]:
    """The column, the row and the new planes of each tile that differs between two trees."""
    pending = [(old, new, level, 0, 0)]
    while pending:
        old, new, level, column, row = pending.pop()
        if old is new:
            continue
        if level == tiles.LEVEL:
            yield column, row, cast(bytes, new or b"")
            continue
        for *pair, (i, j) in zip(*map(nodes.children, (old, new)), nodes.QUARTERS, strict=True):
            pending.append((pair[0], pair[1], level - 1, 2 * column + i, 2 * row + j))
