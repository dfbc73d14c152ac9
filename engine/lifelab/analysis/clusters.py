"""Finds the groups of cells that lie close together, across a board's seams too."""

from collections.abc import Callable, Iterable

from lifelab.analysis.lab import Job
from lifelab.quadtree import Quadtree
from lifelab.rule import Grid, Rule

Place = tuple[int, int]
Cell = tuple[int, int, int]  # x, y and state
Fold = Callable[[int, int], Place | None]

TOUCHING = 1
_SHORT_DISTANCE = 8


def interacting(rule: Rule) -> int:
    """Cells any further apart have no neighbour in common."""
    return 2 * rule.transition.radius


def folding(grid: Grid | None) -> Fold:
    """A function from a place on the plane, tiled with the board, to the board's cell."""
    if grid is None:
        return lambda x, y: (x, y)
    if grid.box is None:
        return grid.seen_at
    (left, top, _, _), right, bottom = grid.box, grid.box.right, grid.box.bottom
    return lambda x, y: (x, y) if left <= x < right and top <= y < bottom else grid.seen_at(x, y)


def folded(cells: Iterable[Cell], fold: Fold) -> dict[Place, int]:
    return {place: state for x, y, state in cells if (place := fold(x, y))}


def listed(tree: Quadtree) -> Job[dict[Place, int]]:
    states = {}
    for count, (x, y, state) in enumerate(tree.cells()):
        states[x, y] = state
        if count % 64 == 0:
            yield
    return states


def clusters(places: Iterable[Place], distance: int, fold: Fold) -> Job[list[list[Place]]]:
    """Connected components of places within `distance`. One that crosses a seam is unrolled."""
    across = range(-distance, distance + 1)

    def unseen(after_the_last: bool, before_the_next: bool) -> Iterable[int]:
        """Beside a place that has been searched round, only the far edge of the square is new."""
        return (distance,) if after_the_last else (-distance,) if before_the_next else across

    ordered = list(places)
    unclaimed, found = set(ordered), []
    for first in ordered:
        if first not in unclaimed:
            continue
        unclaimed.remove(first)
        cluster, searched = [first], set[Place]()
        for x, y in cluster:  # breadth-first search: the list is also the queue
            rows = unseen((x, y - 1) in searched, (x, y + 1) in searched)
            for dx in unseen((x - 1, y) in searched, (x + 1, y) in searched):
                for dy in rows:
                    if (near := fold(x + dx, y + dy)) in unclaimed:
                        unclaimed.remove(near)
                        cluster.append((x + dx, y + dy))
                if distance > _SHORT_DISTANCE:
                    yield
            searched.add((x, y))
            yield
        found.append(cluster)
    return found


def normalised(cells: Iterable[Cell]) -> tuple[frozenset[Cell], int, int]:
    """The shape of some cells with its corner at (0, 0), and where that corner was."""
    cells = list(cells)
    left, top = min(x for x, _, _ in cells), min(y for _, y, _ in cells)
    return frozenset((x - left, y - top, state) for x, y, state in cells), left, top
