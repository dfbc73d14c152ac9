"""Small boards as matrices of 0 and 1."""

from collections.abc import Sequence

from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import LIFE, Rule

Matrix = list[list[int]]


def board_of(rule: Rule, longest_side: int) -> Box | None:
    """The rule's board, if it can be written as a matrix of at most that size."""
    box = rule.grid.box if rule.grid else None
    fits = box and rule.states == 2 and max(box.width, box.height) <= longest_side
    return box if fits else None


def matrix_of(tree: Quadtree, box: Box) -> Matrix:
    matrix = [[0] * box.width for _ in range(box.height)]
    for x, y, state in tree.crop(box).cells():
        matrix[y - box.y][x - box.x] = state
    return matrix


def tree_of(matrix: Sequence[Sequence[int]]) -> Quadtree:
    """The matrix's cells, placed as on a board of its size."""
    left, top = -(len(matrix[0]) // 2), -(len(matrix) // 2)
    return Quadtree.from_spans((left, y, bytes(row)) for y, row in enumerate(matrix, top))


def as_board(
    matrix: Sequence[Sequence[int]], name: str, rule: Rule = LIFE, wrap: bool = False
) -> Pattern:
    return Pattern.from_array(matrix, rule, wrap).replace(name=name)
