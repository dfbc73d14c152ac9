"""The exercise that it all starts from: the next state of a matrix of 0 and 1."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.pattern import Pattern, whole_generations
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import LIFE, Grid, Rule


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
    rule, generations = Rule.parse(rule), whole_generations(generations)
    rows = _rows(matrix, rule.states)
    if not rows or not rows[0]:
        return [[] for _ in rows]
    width, height = len(rows[0]), len(rows)
    grid = rule.grid or Grid("T" if wrap else "P", width, height)
    if (grid.width, grid.height) != (width, height) or (wrap and grid.kind != "T"):
        raise LifeError(
            "the rule's grid {grid} does not suit this {width} x {height} matrix and its edges",
            grid=str(grid),
            width=width,
            height=height,
        )
    left, top, _, _ = grid.across(Box(0, 0, 1, 1))
    tree = Quadtree.from_spans((0, y, row) for y, row in enumerate(rows)).translate(left, top)
    result = [[0] * width for _ in rows]
    for x, y, states in Pattern(tree, rule.with_grid(grid)).advance(generations).tree.spans():
        result[y - top][x - left : x - left + len(states)] = states
    return result


def _rows(matrix: Iterable[Iterable[Any]], states: int) -> list[bytes]:
    if not _is_sequence(matrix):
        raise LifeError("a matrix is a list of rows, not {value}", value=repr(matrix)[:40])
    known = {state: state for state in range(states)}  # True, 1.0 and NumPy's 1 all find 1
    rows: list[bytes] = []
    for y, row in enumerate(matrix):
        if not _is_sequence(row):
            raise LifeError(
                "row {row} (counting from 0) is {value}, not a list of cells",
                row=y,
                value=repr(row)[:40],
            )
        rows.append(_states(list(row), known, y))
        if len(rows[y]) != len(rows[0]):
            raise LifeError(
                "row {row} (counting from 0) has length {length}, but the first has length {first}",
                row=y,
                length=len(rows[y]),
                first=len(rows[0]),
            )
    return rows


def _states(cells: list[Any], known: Mapping[Any, int], y: int) -> bytes:
    try:
        return bytes(map(known.__getitem__, cells))
    except (KeyError, TypeError):
        x = next(x for x, cell in enumerate(cells) if not (cell.__hash__ and cell in known))
        raise LifeError(
            "row {row}, column {column} (counting from 0) is {value}, but a cell is {allowed}",
            row=y,
            column=x,
            value=repr(cells[x])[:40],
            allowed=Message("0 or 1")
            if len(known) == 2
            else Message("from 0 to {last}", last=len(known) - 1),
        ) from None


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping | Set)
