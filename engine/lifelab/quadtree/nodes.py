"""The nodes of a quadtree, and what can be done to them without knowing where they lie.

A node of level k is a square of side 2^k. It is None if it is empty, a tile at the lowest level,
and otherwise a Branch of four nodes, which any number of parents may share.
"""

from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import TypeVar, cast

from lifelab.quadtree import tiles
from lifelab.quadtree.box import Box


class Branch:
    """Four nodes (north-west, north-east, south-west, south-east), not all of them empty."""

    __slots__ = ("children", "max_state", "population")

    def __init__(self, children: "Sequence[Node]") -> None:
        self.children = tuple(children)
        cells = highest = 0
        for child in children:  # spelt out, as large trees spend most of their time here
            if child is None:
                continue
            if isinstance(child, Branch):
                cells, state = cells + child.population, child.max_state
            else:
                cells, state = cells + tiles.occupied(child).bit_count(), tiles.max_state(child)
            if state > highest:
                highest = state
        self.population: int = cells
        self.max_state: int = highest


Node = Branch | bytes | None
Band = tuple[int, int, list[tuple[int, Node]]]  # a level, y, and each node with its x
QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))

_CHILDREN = attrgetter("children")
_SHARING = 4  # places for each distinct node, above which a tree counts as repetitive

Problem = TypeVar("Problem", bound=Hashable)
Answer = TypeVar("Answer")


def branch(four: Sequence[Node]) -> Node:
    return Branch(four) if any(four) else None


def children(node: Node) -> tuple[Node, ...]:
    return node.children if isinstance(node, Branch) else (None, None, None, None)


def population(node: Node) -> int:
    if node is None:
        return 0
    return node.population if isinstance(node, Branch) else tiles.occupied(node).bit_count()


def max_state(node: Node) -> int:
    if node is None:
        return 0
    return node.max_state if isinstance(node, Branch) else tiles.max_state(node)


def solve(
    problem: Problem,
    split: Callable[[Problem], list[Problem] | Answer],
    join: Callable[[list[Answer]], Answer],
    known: dict[Problem, Answer] | None = None,
) -> Answer:
    """Divide and conquer: `split` gives a problem's answer, or a list of its parts to `join`.

    A part that comes up twice is solved once, and a tree may be deeper than Python's call stack.
    """
    known = {} if known is None else known
    stack: list[tuple[Problem, list[Problem] | None]] = [(problem, None)]
    while stack:
        current, parts = stack.pop()
        if parts is not None:
            known[current] = join([known[part] for part in parts])
        elif current not in known:
            found = split(current)
            if isinstance(found, list):
                stack.append((current, found))
                stack += [(part, None) for part in found if part not in known]
            else:
                known[current] = found
    return known[problem]


def layers(root: Node, known: Container[Node] = (None,)) -> Iterator[list[Node]]:
    """The distinct nodes of each level from the top, without those that are known already."""
    layer = [] if root in known else [root]
    while layer:
        yield layer
        if isinstance(layer[0], bytes):
            return
        below = dict.fromkeys(chain.from_iterable(map(_CHILDREN, layer)))
        layer = [node for node in below if node not in known]


def fold(
    root: Node,
    of_tile: Callable[[bytes], Answer],
    join: Callable[[tuple[Answer, ...]], Answer],
    empty: Answer,
    known: dict[Node, Answer] | None = None,
) -> Answer:
    """Work a value out for each distinct node, from the tiles up."""
    known = {} if known is None else known
    known[None] = empty
    for layer in reversed([*layers(root, known)]):
        for node in reversed(layer):
            if isinstance(node, Branch):
                nw, ne, sw, se = node.children
                known[node] = join((known[nw], known[ne], known[sw], known[se]))
            else:
                known[node] = of_tile(cast(bytes, node))
    return known[root]


def assemble(placed: Mapping[tuple[int, int], Node], depth: int) -> Node:
    """The node that has these that many levels below it, each at its column and row."""
    # With the bits of the column and the row interleaved, the last two are a place in a branch.
    layer = {int(f"{i:b}", 4) | int(f"{j:b}", 4) << 1: node for (i, j), node in placed.items()}
    for _ in range(depth):
        families: dict[int, list[Node]] = {}
        for place, node in layer.items():
            if (parent := place >> 2) not in families:
                families[parent] = [None, None, None, None]
            families[parent][place & 3] = node
        fours = [*map(tuple, families.values())]
        branches = {four: Branch(four) for four in set(fours)}
        layer = dict(zip(families, map(branches.__getitem__, fours), strict=True))
    return layer.get(0)


def window(quarters: Sequence[Node], level: int, x: int, y: int) -> Node:
    """The node whose corner is at (x, y) in a square of four nodes, all of them of that level."""
    if x == y == 0:
        return quarters[0]
    whole = max(tiles.LEVEL, ((x | y) & -(x | y)).bit_length() - 1)  # the level that is not cut
    parts = _unshared_parts(quarters, level, whole, Box(x, y, 1 << level, 1 << level))
    if parts is None:
        return _shared_window(quarters, level, x, y)
    side, first_column, first_row = 1 << level - whole, x >> whole, y >> whole
    placed = {(i - first_column, j - first_row): node for i, j, node in parts}
    if (x | y) % tiles.SIDE:
        placed = {**tiles.shifted(cast(tiles.Placed, placed), x % tiles.SIDE, y % tiles.SIDE)}
    inside = {at: node for at, node in placed.items() if 0 <= at[0] < side and 0 <= at[1] < side}
    return assemble(inside, level - whole)


def _unshared_parts(
    quarters: Sequence[Node], level: int, lowest: int, box: Box
) -> list[tuple[int, int, Node]] | None:
    """The nodes of a lower level that touch a box, each with its column and row. None, if so many
    are shared that it is quicker to work on each of them once than in each of its places."""
    parts: list[tuple[int, int, Node]] = [(0, 0, branch(quarters))] if any(quarters) else []
    places = distinct = 0
    for below in range(level, lowest - 1, -1):
        left, top = box.x >> below, box.y >> below
        right, bottom = box.right - 1 >> below, box.bottom - 1 >> below
        parents, parts = parts, []
        for i, j, node in parents:
            nw, ne, sw, se = cast(Branch, node).children
            i, j = 2 * i, 2 * j
            if nw and i >= left and j >= top:
                parts.append((i, j, nw))
            if ne and i < right and j >= top:
                parts.append((i + 1, j, ne))
            if sw and i >= left and j < bottom:
                parts.append((i, j + 1, sw))
            if se and i < right and j < bottom:
                parts.append((i + 1, j + 1, se))
        places, distinct = places + len(parts), distinct + len({part[2] for part in parts})
        if places > _SHARING * distinct:
            return None
    return parts


def _shared_window(quarters: Sequence[Node], level: int, x: int, y: int) -> Node:
    Square = tuple[int, Node, Node, Node, Node]

    def split(square: Square) -> list[Square] | Node:
        level, *four = square
        left, top = x % (1 << level), y % (1 << level)
        if left == top == 0 or not any(four):
            return four[0]
        if level == tiles.LEVEL:
            return tiles.window(cast(list[tiles.Tile], four), left, top)
        nw, ne, sw, se = map(children, four)
        grid = nw[:2] + ne[:2] + nw[2:] + ne[2:] + sw[:2] + se[:2] + sw[2:] + se[2:]
        first = (top >> level - 1) * 4 + (left >> level - 1)
        corners = first, first + 1, first + 4, first + 5
        return [(level - 1, grid[i], grid[i + 1], grid[i + 4], grid[i + 5]) for i in corners]

    nw, ne, sw, se = quarters
    return solve((level, nw, ne, sw, se), split, branch)


def crop(root: Node, level: int, box: Box, *, inside: bool) -> Node:
    """The cells inside a box, or those outside it. The box is measured from the node's corner."""
    Part = tuple[Node, int, Box | None]

    def part(node: Node, level: int, box: Box) -> Part:
        return node, level, box.overlap(Box(0, 0, 1 << level, 1 << level))

    def split(problem: Part) -> list[Part] | Node:
        node, level, box = problem
        if node is None or box is None:
            return None if inside else node
        if box.width == box.height == 1 << level:
            return node if inside else None
        if isinstance(node, bytes):
            return tiles.crop(node, box, inside=inside)
        half = 1 << level - 1
        return [
            part(child, level - 1, box._replace(x=box.x - i * half, y=box.y - j * half))
            for child, (i, j) in zip(node.children, QUARTERS, strict=True)
        ]

    return solve(part(root, level, box), split, branch)


def combine(under: Node, over: Node, *, erase: bool) -> Node:
    """Lay one node over another. Its live cells replace those under them, or else erase them."""

    def split(pair: tuple[Node, Node]) -> list[tuple[Node, Node]] | Node:
        under, over = pair
        if under is None or over is None:
            return under if erase else under or over
        if isinstance(under, bytes) and isinstance(over, bytes):
            return (tiles.subtract if erase else tiles.overlay)(under, over)
        return list(zip(children(under), children(over), strict=True))

    return solve((under, over), split, branch)


def equal(first: Node, second: Node) -> bool:
    def split(pair: tuple[Node, Node]) -> list[tuple[Node, Node]] | bool:
        a, b = pair
        if a is not b and isinstance(a, Branch) and isinstance(b, Branch):
            return list(zip(a.children, b.children, strict=True))
        return a == b

    return solve((first, second), split, all)


def bounds(root: Branch | bytes, level: int) -> Box:
    """The box of the live cells, measured from the node's corner."""

    def edge(near: tuple[int, int], far: tuple[int, int]) -> tuple[int, Box]:
        """How far in from one side the nearest tiles are, and the box of their cells together."""
        distance, nearest = 0, {cast(Node, root)}
        for below in reversed(range(tiles.LEVEL, level)):
            found = {children(node)[i] for node in nearest for i in near} - {None}
            if not found:
                found = {children(node)[i] for node in nearest for i in far} - {None}
                distance += 1 << below
            nearest = found
        plane = 0
        for tile in nearest:
            plane |= tiles.occupied(cast(bytes, tile))
        return distance, tiles.bounds(plane)

    (left, west), (right, east) = edge((0, 2), (1, 3)), edge((1, 3), (0, 2))
    (top, north), (bottom, south) = edge((0, 1), (2, 3)), edge((2, 3), (0, 1))
    x, y, last_tile = left + west.x, top + north.y, (1 << level) - tiles.SIDE
    return Box(x, y, last_tile - right + east.right - x, last_tile - bottom + south.bottom - y)


def flatten(root: Node) -> list[bytes | tuple[int, ...] | None]:
    """Every distinct node once, children first, with a branch as its children's places."""
    places: dict[bytes | tuple[int, ...] | None, int] = {None: 0}

    def place(entry: bytes | tuple[int, ...]) -> int:
        return places.setdefault(entry, len(places))

    fold(root, place, place, 0)
    return list(places)


def unflatten(entries: Sequence[bytes | tuple[int, ...] | None]) -> Node:
    built: list[Node] = []
    for entry in entries:
        built.append(Branch([built[i] for i in entry]) if isinstance(entry, tuple) else entry)
    return built[-1]


def bands(root: Node, level: int) -> Iterator[Band]:
    """Each row of nodes that is not empty, from the top, and before its two halves."""
    stack: list[Band] = [(level, 0, [(0, root)])] if root else []
    while stack:
        yield (band := stack.pop())
        level, y, row = band
        if level > tiles.LEVEL:
            half = 1 << level - 1
            for j in (1, 0):
                halves: list[tuple[int, Node]] = [
                    (x + i * half, child)
                    for x, node in row
                    for i in (0, 1)
                    if (child := children(node)[2 * j + i])
                ]
                if halves:
                    stack.append((level - 1, y + j * half, halves))
