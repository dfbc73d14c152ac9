"""Where the action is in a pattern that has spread, for a view that is to show it."""

from bisect import bisect_left
from itertools import accumulate

from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree, nodes, tiles

_SQUARES = 2000  # about how many are weighed
_NEAR = 24  # cells: what lies no further from the middle half is no outlier
_SPARSE = 1000  # a square has that many cells for each live one of a stream or a trail across it
_LONG = 2000  # cells: a shorter stream can be seen whole
_ASH_PERIOD = 6  # of blinkers and pulsars


def core(tree: Quadtree, bounds: Box) -> Box:
    """The bounds without far outliers, such as gliders that have escaped: Tukey's fences."""
    side, squares = _weighed(tree)

    def fences(axis: int) -> tuple[int, int]:
        squares.sort(key=lambda square: square[axis])
        totals = list(accumulate(square[2] for square in squares))
        low, high = (squares[bisect_left(totals, totals[-1] * k // 4)][axis] for k in (1, 3))
        reach = 3 * (high + side - low) // 2 + _NEAR
        return low - reach, high + side - low + 2 * reach

    (x, width), (y, height) = fences(0), fences(1)
    return tree.crop(Box(x, y, width, height)).bounds or bounds


def is_a_line(tree: Quadtree, box: Box) -> bool:
    """Whether a view of the box would show only a thin line, as of a gun's stream."""
    side = max(box.width, box.height)
    return side > _LONG and side * side > _SPARSE * tree.population


def moving(pattern: Pattern) -> Quadtree:
    """Cells that are not ash."""
    return pattern.tree.difference(pattern.advance(_ASH_PERIOD).tree)


def _weighed(tree: Quadtree) -> tuple[int, list[tuple[int, int, int]]]:
    """The pattern cut into squares: their side, and the corner and population of each."""
    if tree.population <= _SQUARES:
        return 1, [(x, y, 1) for x, y, _ in tree.cells()]
    side, placed = 1 << tree.level, [(tree.x, tree.y, tree.root)]
    while side > tiles.SIDE and len(placed) < _SQUARES:
        side //= 2
        placed = [
            (x + i * side, y + j * side, child)
            for x, y, node in placed
            for (i, j), child in zip(nodes.QUARTERS, nodes.children(node), strict=True)
            if child is not None
        ]
    distinct = {id(node): node for _, _, node in placed}
    populations = {key: nodes.population(node) for key, node in distinct.items()}
    return side, [(x, y, populations[id(node)]) for x, y, node in placed]
