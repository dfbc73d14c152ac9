"""The unbounded plane, run by HashLife."""

import struct
from collections.abc import Iterator
from time import perf_counter

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.kernels import collector, hashlife
from lifelab.kernels import store as layout
from lifelab.kernels.leaves import LEAF_LEVEL
from lifelab.quadtree import Box, Quadtree
from lifelab.quadtree.nodes import QUARTERS
from lifelab.universe.base import KernelUniverse, covered
from lifelab.universe.protocol import Window
from lifelab.universe.store import Store

_HIGHEST_LEVEL = min(limits.COORDINATE_BITS, layout.MOST_LEVELS) - 2
_FIRST_EXPONENT = 8
_QUICK_SECONDS = 0.25
_ROOMY_BYTES = 32 << 20
_SHORT_EXPONENT = 4
_BYTES_PER_FUEL = 1024  # that are marked, moved or indexed
_HEAP_PER_BATCHED_NODE = 4096


class Plane(KernelUniverse):
    """A universe with no edges, held as a HashLife quadtree."""

    KERNELS = ("hashlife", "collector", "trees")

    def _start(self) -> None:
        self._store = Store(self._machine, self._kernels, self._planes, self._own_ceiling)
        self._making_room: Iterator[None] = iter(())
        self._slice_bytes = self._fuel * _BYTES_PER_FUEL
        self._centre = 0, 0  # of the root, which grows and shrinks about it
        self._highest_exponent = _FIRST_EXPONENT
        self._leap_seconds = self._run_seconds = 0.0

    @property
    def population(self) -> int:
        return self._store.population(self._store.root[0])

    @property
    def size(self) -> int:
        return self._store.used

    def _load(self, tree: Quadtree) -> Quadtree:
        self._making_room = iter(())
        level = max(tree.level, hashlife.LEAST_ROOT_LEVEL)
        tree = Quadtree(tree.window(level, tree.x, tree.y), level, tree.x, tree.y)
        root = self._store.put(tree.root, level)
        if root is None:
            self._store.collect(collector.FUTURES)
            while (root := self._store.put(tree.root, level)) is None and self._store.grow():
                pass
        if root is None:
            self._store.collect(collector.NOTHING)
            root = self._store.put(tree.root, level)
        if root is None:
            raise self._too_large()
        self._machine.write(layout.ROOT, struct.pack("<2i", root, level))
        self._centre = tree.x + (1 << (level - 1)), tree.y + (1 << (level - 1))
        self._highest_exponent, self._run_seconds = _FIRST_EXPONENT, 0.0
        return tree

    def _unload(self) -> Quadtree:
        level, (x, y) = self._store.root[1], self._centre
        return Quadtree(self._store.get(), level, x - 2 ** (level - 1), y - 2 ** (level - 1))

    def _work(self, generations: int) -> int:
        store, started = self._store, perf_counter()
        if next(self._making_room, True) is None or not store.catch_up(self._slice_bytes):
            self._leap_seconds += perf_counter() - started
            return 0
        root, level = store.root
        if not root:
            return generations
        exponent, parity = self._next_step(generations)
        batch = max(1, min(layout.LARGEST_BATCH, store.capacity // _HEAP_PER_BATCHED_NODE))
        # A leap checks its limit between batches, and not while it pads or trims the root.
        nodes = 9 * batch + 5 * (max(level, exponent) + 8)
        room = store.capacity - nodes * layout.NODE_BYTES - layout.LEAF_BATCH * store.leaf_bytes
        outcome = self._kernels["leap"](
            exponent, parity, self._fuel, batch, store.heap + room, _HIGHEST_LEVEL
        )
        if outcome == hashlife.OUT_OF_MEMORY:
            self._making_room = self._make_room(exponent, room)
        self._leap_seconds += perf_counter() - started
        if outcome == hashlife.TOO_WIDE:
            raise LimitError(
                "the run is too long: a pattern's square stays under 2^{bits} cells a side",
                bits=_HIGHEST_LEVEL,
            )
        if outcome != hashlife.DONE:
            return 0
        self._size_steps(exponent)
        return 1 << exponent

    def _next_step(self, generations: int) -> tuple[int, int]:
        """The exponent of the next step, and 1 if it starts on a background that is odd.

        The smallest power of two in the number goes first, while the pattern is smallest, but a
        lone generation goes last, as longer steps must start from an even background.
        """
        parity = self.rule.background(self.generation) ^ self.rule.background(0)
        even = generations - generations % 2
        if parity or not even:
            return 0, parity
        return min((even & -even).bit_length() - 1, self._highest_exponent), 0

    def _size_steps(self, exponent: int) -> None:
        """Double the step only while steps are quick, as none can be shown or stopped part way."""
        self._run_seconds += self._leap_seconds
        quick = self._leap_seconds < max(_QUICK_SECONDS, self._run_seconds / 4)
        if quick and exponent == self._highest_exponent:
            self._highest_exponent += 1
        self._leap_seconds = 0.0

    def _make_room(self, exponent: int, room: int) -> Iterator[None]:
        """Grow the heap, or else collect garbage, then drop cached results, then halve the step."""
        store, size = self._store, self._slice_bytes
        # Short steps leave mostly garbage, while long ones leave results worth caching.
        collect_first = exponent <= _SHORT_EXPONENT and store.capacity >= _ROOMY_BYTES
        if not collect_first and store.grow():
            return
        if (
            (yield from store.mark(collector.FUTURES, size)) <= room // 2
            or store.grow()
            or (yield from store.mark(collector.UNFINISHED_WORK, size)) <= room * 3 // 4
        ):
            store.compact()
            return
        yield from store.mark(collector.NOTHING, size)
        store.compact()
        if exponent == 0:
            raise self._too_large()
        self._highest_exponent = exponent - 1

    def _plot(self, window: Window) -> None:
        """Python descends to the few nodes that cover the window, as coordinates can be huge."""
        area, shrink = covered(window, *self._centre), window.shrink
        small = max(shrink + max(window.columns, window.rows).bit_length(), LEAF_LEVEL)
        root, top_level = self._store.root
        corner = -(1 << (top_level - 1))
        pending = [(root, top_level, corner, corner)]
        while pending:
            node, level, x, y = pending.pop()
            if not node or not area.overlap(Box(x, y, 1 << level, 1 << level)):
                continue
            if level <= small and level < top_level:
                self._kernels["plot_node"](
                    node, level, (x - area.x) >> shrink, (y - area.y) >> shrink
                )
                continue
            half = 1 << (level - 1)
            for child, (i, j) in zip(self._store.children(node), QUARTERS, strict=True):
                pending.append((child, level - 1, x + i * half, y + j * half))

    def _scratch(self, size: int) -> int:
        return self._store.scratch(size)
