"""Memory management for HashLife's nodes, and the copying of quadtrees in and out."""

import struct
from array import array
from collections.abc import Generator, Iterable, Sequence
from itertools import chain

from lifelab.kernels import store as layout
from lifelab.kernels import trees
from lifelab.quadtree import nodes, tiles
from lifelab.quadtree.nodes import Branch, Node
from lifelab.wasm.machine import Kernels, Machine

_FIRST_TABLE_BITS = 13
_HEAP_PER_SLOT = layout.NODE_BYTES // 2  # so the table is at most half full
_BATCH_BYTES = 1 << 22
_FEW_NODES = 1 << 15
_ALL_BYTES = 2**31 - 1
_QUARTERS = layout.NW, layout.NE, layout.SW, layout.SE


class Store:
    """A heap and its hash table. Both start small, since the first touch of memory is slow.

    Growing and collecting only begin the work, which `catch_up` does in slices. The pattern can be
    counted and plotted meanwhile, but copying a tree in or out first finishes what it needs.
    """

    def __init__(self, machine: Machine, kernels: Kernels, planes: int, ceiling: int) -> None:
        self._machine, self._kernels, self._ceiling = machine, kernels, ceiling
        self._tile_bytes = planes * tiles.PLANE_BYTES
        self.heap, self.leaf_bytes = kernels["heap_start"](), kernels["leaf_size"]()
        self.capacity = self._table_bits = 0
        self._is_sliding, self._is_indexed = False, True
        self._clear_cache()
        machine.reserve(self.heap)
        kernels["reset"]()
        self._resize(_HEAP_PER_SLOT << _FIRST_TABLE_BITS)

    @property
    def used(self) -> int:
        return self._machine.read_word(layout.TOP) - self.heap

    @property
    def root(self) -> tuple[int, int]:
        """The root's address and level, good until the next slice of a collection."""
        return struct.unpack("<2i", self._machine.read(layout.ROOT, 8))

    def grow(self) -> bool:
        """Enlarge the heap, unless it is at the ceiling or the device is out of memory."""
        return self._resize(self.capacity * 4)

    def mark(self, keep: int, size: int = _ALL_BYTES) -> Generator[None, None, int]:
        """Find what to keep, pausing after so many bytes, and return how many there are."""
        self._slide(_ALL_BYTES)
        self._drop_index()
        self._kernels["start_marking"](keep)
        while not self._kernels["mark_some"](size):
            yield
        return self._kernels["assign_addresses"]()

    def compact(self) -> None:
        """Begin to free all that was not marked."""
        self._kernels["start_sliding"]()
        self._is_sliding = True
        self._clear_cache()

    def collect(self, keep: int) -> None:
        """Collect garbage in one go."""
        for _ in self.mark(keep):
            pass
        self.compact()
        self._slide(_ALL_BYTES)

    def catch_up(self, size: int = _ALL_BYTES) -> bool:
        """Slide and index so many bytes, and return True if nodes can be looked up."""
        self._slide(size)
        if not (self._is_sliding or self._is_indexed):
            self._is_indexed = bool(self._kernels["index"](size))
        return self._is_indexed

    def _slide(self, size: int) -> None:
        if self._is_sliding:
            self._is_sliding = not self._kernels["slide_some"](size)

    def _drop_index(self) -> None:
        self._kernels["drop_index"](self.heap + self.capacity, self._table_bits)
        self._is_indexed = False

    def scratch(self, size: int) -> int:
        end = self.heap + self.capacity + (4 << self._table_bits) + layout.TABLE_SLACK
        self._machine.reserve(end + size)
        return end

    def _resize(self, capacity: int) -> bool:
        room = self._machine.allowance(self._ceiling) - self.heap - layout.TABLE_SLACK
        # The table, whose size is a power of two, takes a sixth to a quarter of the room.
        bits = (min(capacity // _HEAP_PER_SLOT, max(room // 16, 1))).bit_length() - 1
        capacity = min(capacity, room - (4 << bits), (layout.NODE_BYTES << bits) * 7 // 8)
        capacity -= capacity % layout.NODE_BYTES
        if capacity <= self.capacity:
            return False
        self._machine.reserve(self.heap + capacity + (4 << bits) + layout.TABLE_SLACK)
        self.capacity, self._table_bits = capacity, bits
        self._drop_index()
        return True

    def _clear_cache(self) -> None:
        self._addresses: dict[Node, int] = {None: 0}
        self._nodes: dict[int, Node] = {0: None}
        self._cache_limit = 0

    def _cache(self, known: Sequence[Node], addresses: Sequence[int]) -> None:
        self._addresses.update(zip(known, addresses, strict=True))
        self._nodes.update(zip(addresses, known, strict=True))

    def keep_cache(self) -> None:
        """Take what is cached for one tree's worth, while a large tree is copied in parts."""
        self._cache_limit = 0

    def _clear_cache_if_full(self) -> None:
        """Limit the cache between nodes and addresses to a few trees' worth."""
        if len(self._addresses) > 1 and not self._cache_limit:
            self._cache_limit = 4 * len(self._addresses) + _FEW_NODES
        elif len(self._addresses) > self._cache_limit:
            self._clear_cache()

    def put(self, root: Node, level: int) -> int | None:
        """Copy a tree into the store and return its address, or None if it does not fit."""
        self.catch_up()
        self._clear_cache_if_full()
        layers, layer = [], [root]
        for _ in range(tiles.LEVEL, level + 1):
            layers.append([node for node in dict.fromkeys(layer) if node not in self._addresses])
            layer = list(chain.from_iterable(map(nodes.children, layers[-1])))
        for layer in reversed(layers):
            if layer and not self._put_layer(layer):
                return None
        return self._addresses[root]

    def _put_layer(self, layer: Sequence[Node]) -> bool:
        is_tiles = isinstance(layer[0], bytes)
        size = self._tile_bytes if is_tiles else trees.BRANCH_BYTES
        most = self._kernels["tile_size"]() if is_tiles else layout.NODE_BYTES
        while layer:
            count = min(_BATCH_BYTES // size, (self.capacity - self.used) // most)
            if count <= 0:
                return False
            batch, layer = layer[:count], layer[count:]
            data = b"".join(map(self._record, batch))
            start = self.scratch(len(data) + 4 * len(batch))
            self._machine.write(start, data)
            out = start + len(data)
            self._kernels["put_tiles" if is_tiles else "put_branches"](
                start, out, out + 4 * len(batch)
            )
            self._cache(batch, array("i", self._machine.read(out, 4 * len(batch))))
        return True

    def _record(self, node: Node) -> bytes:
        if isinstance(node, bytes):
            return node.ljust(self._tile_bytes, b"\0")
        return struct.pack("<4i", *map(self._addresses.__getitem__, nodes.children(node)))

    def get(self, part: tuple[int, int] | None = None) -> Node:
        """The root's tree, or the part of it at an address and level."""
        self._slide(_ALL_BYTES)
        self._clear_cache_if_full()
        root, level = part or self.root
        known, layers = self._nodes, []
        below: Sequence[int] = [root]
        for _ in range(tiles.LEVEL, level):
            layer = [address for address in dict.fromkeys(below) if address not in known]
            below = array("i", b"".join(self._fetch("get_branches", layer, trees.BRANCH_BYTES)))
            layers.append((layer, below))
        layer, size = [at for at in dict.fromkeys(below) if at not in known], self._tile_bytes
        found = [
            tiles.trim(data[at : at + size])
            for data in self._fetch("get_tiles", layer, size)
            for at in range(0, len(data), size)
        ]
        self._cache(found, layer)
        for layer, below in reversed(layers):
            children = map(known.__getitem__, below)
            self._cache([Branch(four) for four in zip(*[children] * 4, strict=True)], layer)
        return known[root]

    def _fetch(self, kernel: str, addresses: Sequence[int], size: int) -> Iterable[bytes]:
        for first in range(0, len(addresses), _BATCH_BYTES // size):
            batch = array("i", addresses[first : first + _BATCH_BYTES // size])
            start = self.scratch((size + 4) * len(batch))
            listed = start + size * len(batch)
            self._machine.write(listed, batch.tobytes())
            self._kernels[kernel](start, listed, listed + 4 * len(batch))
            yield self._machine.read(start, size * len(batch))

    def children(self, address: int) -> tuple[int, ...]:
        if self._is_sliding:
            return tuple(self._kernels["child"](address, quarter) for quarter in _QUARTERS)
        return struct.unpack("<4i", self._machine.read(address, trees.BRANCH_BYTES))

    def population(self, root: int) -> int:
        """The kernel counts what fits in 31 bits, and Python adds up the few nodes above that."""

        def split(address: int) -> list[int] | int:
            count = self._machine.read_word(address + layout.POPULATION)
            return list(self.children(address)) if count == trees.TOO_MANY else count

        self._kernels["count"](root)
        known: dict[int, int] = {}
        return nodes.solve(root, split, sum, known)
