"""Which cells make up the object at a place."""

from fractions import Fraction
from itertools import chain

from lifelab import limits
from lifelab.analysis.clusters import clusters, folding, interacting
from lifelab.analysis.lab import Lab, Moment, finish, live_cells
from lifelab.analysis.orbits import follow, is_flooded
from lifelab.errors import LimitError
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.render.view import Cell, grown

_NEAR = 8  # CSS pixels by which the pointer may miss
_LONGEST_REACH = 16  # between an object's cells, however long the rule's range
_WIDEST_GAP = 8  # between the parts of an object that repeats
_LONGEST_PERIOD = 64
_RUN_CELLS = 500  # a larger cluster is not run to see whether it repeats


def object_at(pattern: Pattern, cell: Cell, zoom: Fraction) -> Quadtree:
    """The cluster at or beside a cell, with the markings in its box. It may be empty.

    Some objects fall into parts in some phases, as the pentadecathlon does. So a cluster that does
    not repeat alone is joined to those near it, if together they do.
    """
    live = live_cells(pattern)
    seed = _nearest(live.tree, cell, int(_NEAR / zoom) + 1)
    if seed is None:
        return Quadtree()
    reach = min(interacting(live.rule), _LONGEST_REACH)
    found = _cluster(live.tree, seed, reach)
    if found is None:
        raise LimitError(
            "an object is picked from at most {limit:,} cells: drag a box round it instead",
            limit=limits.OBJECT_CELLS,
        )
    if not is_flooded(live.rule):
        found = _repeating(live, found, seed, reach) or found
    assert found.bounds
    return pattern.tree.crop(found.bounds).difference(live.tree.difference(found))


def _nearest(tree: Quadtree, cell: Cell, tolerance: int) -> Cell | None:
    """A live cell in the least square round `cell` that has one, found by binary search."""

    def within(distance: int) -> Quadtree:
        return tree.crop(grown(Box(*cell, 1, 1), distance))

    low, high = 0, tolerance
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if within(middle).bounds else (middle + 1, high)
    return next(((x, y) for x, y, _ in within(low).cells()), None)


def _cluster(
    tree: Quadtree, seed: Cell, reach: int, most: int = limits.OBJECT_CELLS
) -> Quadtree | None:
    """The cells linked to a seed by steps of at most `reach`, or None if too many lie about."""
    window = grown(Box(*seed, 1, 1), 4 * reach)
    while (near := tree.crop(window)).population <= most:
        places = chain([seed], ((x, y) for x, y, _ in near.cells()))
        others = finish(clusters(places, reach, folding(None)))[1:]
        found = near.difference(Quadtree.from_cells(chain(*others)))
        assert found.bounds
        needed = grown(found.bounds, reach)
        if window.overlap(needed) == needed:
            return found
        window = grown(window, window.width // 2)
    return None


def _repeating(live: Pattern, cluster: Quadtree, seed: Cell, reach: int) -> Quadtree | None:
    """The cluster, or the first wider one, that repeats when it is alone."""
    rule, tried = live.rule.with_grid(None), None
    wider = (
        _cluster(live.tree, seed, gap, _RUN_CELLS) for gap in range(reach + 1, _WIDEST_GAP + 1)
    )
    with Lab(rule) as lab:
        for cells in chain([cluster], wider) if reach < _WIDEST_GAP else ():
            if cells is None or cells.population > _RUN_CELLS:
                break
            start, room = Moment(cells, live.generation), 4 * cells.population + 32
            if cells != tried and finish(follow(lab, rule, start, _LONGEST_PERIOD, room)):
                return cells
            tried = cells
    return None
