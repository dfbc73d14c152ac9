"""The cells of a pattern, as an immutable quadtree whose root may lie anywhere."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import index, itemgetter
from typing import cast

from lifelab import limits
from lifelab.errors import LifeError, LimitError
from lifelab.quadtree import nodes, tiles
from lifelab.quadtree.box import Box
from lifelab.quadtree.mosaic import Mosaic, planes_of
from lifelab.quadtree.nodes import Node
from lifelab.quadtree.tiles import Span

__all__ = ["Box", "Quadtree", "Span"]


@dataclass(frozen=True, eq=False)
class Quadtree:
    """`root` is the square of side 2^level whose corner is (x, y). All outside it is dead.

    Trees are equal if they have the same cells in the same places, whatever their squares.
    """

    root: Node = None
    level: int = tiles.LEVEL
    x: int = 0
    y: int = 0

    def __post_init__(self) -> None:
        if max(self.level, self.x.bit_length(), self.y.bit_length()) > limits.COORDINATE_BITS:
            raise LimitError(
                "the pattern reaches past 2^{bits} cells from the origin",
                bits=limits.COORDINATE_BITS,
            )

    @classmethod
    def from_cells(cls, cells: Iterable[Sequence[int]]) -> "Quadtree":
        """Each cell is (x, y) or (x, y, state). Of two in one place the last counts."""
        mosaic, states = Mosaic(), _states(cells)
        planes = {state: planes_of(bytes([state])) for state in set(states.values())}
        for (x, y), state in states.items():
            mosaic.draw(x, y, planes[state])
        return cls.from_tiles(mosaic.take_tiles())

    @classmethod
    def from_spans(cls, spans: Iterable[Span]) -> "Quadtree":
        mosaic = Mosaic()
        for x, y, states in spans:
            mosaic.draw(x, y, planes_of(states))
        return cls.from_tiles(mosaic.take_tiles())

    @classmethod
    def from_tiles(cls, placed: Mapping[tuple[int, int], bytes]) -> "Quadtree":
        """Tiles by their column and row: the one at (1, 0) has its corner at the cell (64, 0)."""
        if not placed:
            return cls()
        (left, right), (top, bottom) = (
            (min(all_), max(all_)) for all_ in zip(*placed, strict=True)
        )
        depth = max(right - left, bottom - top).bit_length()
        frame = cls(None, tiles.LEVEL + depth, left * tiles.SIDE, top * tiles.SIDE)
        inside = {(i - left, j - top): tile for (i, j), tile in placed.items()}
        return frame._holding(nodes.assemble(inside, depth))

    @cached_property
    def population(self) -> int:
        return nodes.population(self.root)

    @cached_property
    def bounds(self) -> Box | None:
        if self.root is None:
            return None
        x, y, width, height = nodes.bounds(self.root, self.level)
        return Box(self.x + x, self.y + y, width, height)

    @cached_property
    def max_state(self) -> int:
        return nodes.max_state(self.root)

    @property
    def square(self) -> Box:
        return Box(self.x, self.y, 1 << self.level, 1 << self.level)

    def __getitem__(self, place: tuple[int, int]) -> int:
        column, x = divmod(index(place[0]) - self.x, tiles.SIDE)
        row, y = divmod(index(place[1]) - self.y, tiles.SIDE)
        tile = self._node(tiles.LEVEL, column, row)
        return tiles.state(tile, x, y) if isinstance(tile, bytes) else 0

    def spans(self) -> Iterator[Span]:
        """The cells in reading order, in stretches that begin and end with a live one."""
        for level, top, band in nodes.bands(self.root, self.level):
            if len(band) > limits.ROW_TILES:
                raise LimitError("the pattern has too many cells to list one by one")
            if level > tiles.LEVEL:
                continue
            found = []
            for _, adjacent in groupby(enumerate(band), lambda at: at[1][0] - at[0] * tiles.SIDE):
                lefts, strip = zip(*map(itemgetter(1), adjacent), strict=True)
                for x, y, states in tiles.spans(cast(Sequence[bytes], strip)):
                    found.append((self.x + lefts[0] + x, self.y + top + y, states))
            yield from sorted(found, key=itemgetter(1))

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """(x, y, state) of every cell that is not dead, in reading order."""
        for left, y, states in self.spans():
            yield from [(x, y, state) for x, state in enumerate(states, left) if state]

    def with_cells(self, cells: Iterable[Sequence[int]]) -> "Quadtree":
        """The tree with some cells set. State 0 erases one."""
        states = _states(cells)
        erased = Quadtree.from_cells(place for place, state in states.items() if not state)
        drawn = Quadtree.from_cells((*place, state) for place, state in states.items())
        return self.difference(erased).union(drawn)

    def map_states(self, states: Sequence[int]) -> "Quadtree":
        """A cell in state s goes to `states[s]`, or dies if there is none. Dead cells stay dead."""
        present = range(1, self.max_state + 1)
        if list(states[1 : present.stop]) == list(present):
            return self
        return self._holding(
            nodes.fold(self.root, lambda tile: tiles.map_states(tile, states), nodes.branch, None)
        )

    def translate(self, dx: int, dy: int) -> "Quadtree":
        return Quadtree(self.root, self.level, self.x + index(dx), self.y + index(dy))

    def crop(self, box: Box) -> "Quadtree":
        return self._cut(box, inside=True)

    def erase(self, box: Box) -> "Quadtree":
        return self._cut(box, inside=False)

    def union(self, top: "Quadtree") -> "Quadtree":
        """The cells of both trees, with the states of `top` where both have one."""
        if self.root is None or top.bounds is None:
            return self if self.root else top
        tree = self._covering(top.bounds)
        over = top.window(tree.level, tree.x, tree.y)
        return tree._holding(nodes.combine(tree.root, over, erase=False))

    def difference(self, other: "Quadtree") -> "Quadtree":
        over = other.window(self.level, self.x, self.y)
        return self._holding(nodes.combine(self.root, over, erase=True))

    def transpose(self) -> "Quadtree":
        """(x, y) goes to (y, x)."""
        return Quadtree(self._reflected(tiles.transpose, 0, 2, 1, 3), self.level, self.y, self.x)

    def flip_x(self) -> "Quadtree":
        """x goes to -1 - x."""
        root = self._reflected(tiles.flip_x, 1, 0, 3, 2)
        return Quadtree(root, self.level, -self.square.right, self.y)

    def flip_y(self) -> "Quadtree":
        """y goes to -1 - y."""
        root = self._reflected(tiles.flip_y, 2, 3, 0, 1)
        return Quadtree(root, self.level, self.x, -self.square.bottom)

    def window(self, level: int, x: int, y: int) -> Node:
        """The square of side 2^level whose corner is (x, y), as a node."""
        (column, left), (row, top) = divmod(x - self.x, 1 << level), divmod(y - self.y, 1 << level)
        around = [self._node(level, column + i, row + j) for i, j in nodes.QUARTERS]
        return nodes.window(around, level, left, top)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quadtree):
            return NotImplemented
        return self.population == other.population and nodes.equal(
            self.root, other.window(self.level, self.x, self.y)
        )

    def __hash__(self) -> int:
        return self._fingerprint

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (nodes.flatten(self.root), self.level, self.x, self.y)

    @cached_property
    def _fingerprint(self) -> int:
        if (box := self.bounds) is None:
            return 0
        level = max(tiles.LEVEL, max(box.width, box.height).bit_length())
        shape = nodes.fold(self.window(level, box.x, box.y), hash, hash, 0)
        return hash((box, shape))

    def _holding(self, root: Node) -> "Quadtree":
        return self if root is self.root else Quadtree(root, self.level, self.x, self.y)

    def _node(self, level: int, column: int, row: int) -> Node:
        """With the plane cut from (x, y) into squares of that level, one of them."""
        depth, node = max(0, self.level - level), self.root
        if column >> depth or row >> depth:
            return None
        for _ in range(self.level, level):
            node = nodes.branch((node, None, None, None))
        for bit in reversed(range(depth)):
            node = nodes.children(node)[(row >> bit & 1) * 2 + (column >> bit & 1)]
        return node

    def _covering(self, box: Box) -> "Quadtree":
        """The same cells, with the square doubled towards a box until it holds it."""
        tree = self
        while tree.square.overlap(box) != box:
            west, north, side = box.x < tree.x, box.y < tree.y, 1 << tree.level
            four = [tree.root if place == (west, north) else None for place in nodes.QUARTERS]
            x, y = tree.x - west * side, tree.y - north * side
            tree = Quadtree(nodes.branch(four), tree.level + 1, x, y)
        return tree

    def _cut(self, box: Box, *, inside: bool) -> "Quadtree":
        relative = Box(box.x - self.x, box.y - self.y, box.width, box.height)
        return self._holding(nodes.crop(self.root, self.level, relative, inside=inside))

    def _reflected(self, of_tile: Callable[[bytes], Node], *order: int) -> Node:
        reordered = itemgetter(*order)
        return nodes.fold(self.root, of_tile, lambda four: nodes.branch(reordered(four)), None)


def _states(cells: Iterable[Sequence[int]]) -> dict[tuple[int, int], int]:
    states = {}
    for cell in cells:
        try:
            x, y, state = map(index, cell if len(cell) == 3 else (*cell, 1))
        except (TypeError, ValueError):
            raise LifeError(
                "{cell} is not a cell: give whole numbers, (x, y) or (x, y, state)", cell=repr(cell)
            ) from None
        if not 0 <= state <= 255:
            raise LifeError("{state} is not a state: they run from 0 to 255", state=state)
        states[x, y] = state
    return states


def _unpickle(
    entries: Sequence[bytes | tuple[int, ...] | None], level: int, x: int, y: int
) -> Quadtree:
    return Quadtree(nodes.unflatten(entries), level, x, y)
