"""The exercise that it all starts from: the next state of a matrix of 0 and 1."""

from collections.abc import Iterable
from typing import Any

from lifelab.formats import arrays
from lifelab.pattern import Pattern, whole_generations
from lifelab.quadtree import Box, raster
from lifelab.rule import LIFE, Rule


def step(
    matrix: Iterable[Iterable[Any]],
    generations: int = 1,
    rule: Rule | str = LIFE,
    wrap: bool = False,
) -> list[list[int]]:
    """The next state of a matrix, as a new one. All outside it is dead, unless it wraps round.

    Under a rule with more than two states, the cells are those states. A rule may bring edges of
    its own, such as `B3/S23:K4*,4`, if they are the matrix's size.
    """
    generations, cells = whole_generations(generations), arrays.read(matrix, rule)
    _, width, height = cells
    if width and height:
        after = Pattern(*arrays.board(cells, rule, wrap)).advance(generations)
        cells = raster.from_tree(after.tree, Box(-(width // 2), -(height // 2), width, height))
    return [list(bytes(row)) for row in cells.rows()]
