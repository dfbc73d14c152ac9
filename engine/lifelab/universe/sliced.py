"""HashLife as the adaptive plane needs it: its cells come and go a part at a time."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TypeVar

from lifelab.quadtree import Quadtree, nodes, tiles
from lifelab.universe.plane import Plane
from lifelab.universe.protocol import Window

Handle = TypeVar("Handle")  # a node, or its address

_PART_CELLS = 1 << 15
_PART_LEVEL = tiles.LEVEL + 4  # a square this small is one part, however many cells it has
_MAP_LEVEL = 8


class SlicedPlane(Plane):
    """The store caches the parts that it has copied, so the whole tree then costs little more."""

    def tree_in_slices(self) -> Generator[None, None, Quadtree]:
        store = self._store
        if self._tree is None:
            while next(self._making_room, True) is None or not store.catch_up(self._slice_bytes):
                yield  # addresses hold only once a collection is over
            for part in _parts(*store.root, store.population, store.children):
                store.get(part)
                store.keep_cache()
                yield
        return self.tree()

    def load_in_slices(self, tree: Quadtree, generation: int) -> Iterator[None]:
        store, self._making_room = self._store, iter(())
        for node, level in _parts(tree.root, tree.level, nodes.population, nodes.children):
            while True:
                while not store.catch_up(self._slice_bytes):
                    yield
                if store.put(node, level) is not None or not store.grow():
                    break
            store.keep_cache()
            yield
        self.load(tree, generation)

    def most_leaves(self) -> int:
        """About how many leaves have cells, or more, from a small map of the whole pattern."""
        level, (x, y) = self._store.root[1], self._centre
        shrink, half = max(level - _MAP_LEVEL, tiles.LEVEL), 1 << (level - 1)
        side = 1 << (level - shrink)
        blocks = self.sample(Window(x - half, y - half, side, side, shrink)).count(1)
        return min(self.population // 4, blocks << (2 * (shrink - tiles.LEVEL)))


def _parts(
    root: Handle,
    level: int,
    population: Callable[[Handle], int],
    children: Callable[[Handle], Iterable[Handle]],
) -> Iterator[tuple[Handle, int]]:
    """The largest subtrees that are quick to copy, each with its level."""
    pending = [(root, level)]
    while pending:
        node, level = pending.pop()
        if level <= _PART_LEVEL or population(node) <= _PART_CELLS:
            yield node, level
        else:
            pending += [(child, level - 1) for child in children(node) if child]
