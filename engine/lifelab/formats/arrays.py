"""Arrays in memory: lists of rows, NumPy's arrays, and any other buffer of two dimensions."""

import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from importlib import import_module
from typing import Any

from lifelab import limits
from lifelab.errors import LifeError, LimitError, RuleError
from lifelab.messages import Message
from lifelab.quadtree import Box, Quadtree, raster
from lifelab.quadtree.raster import Raster
from lifelab.rule import Grid, Rule


def read(array: Any, rule: Rule | str) -> Raster:
    """The cells, which must be states of the rule."""
    states = _on_a_board(rule, Grid("P", 1, 1)).states
    return _in_bulk(array, states) or _row_by_row(array, states)


def board(cells: Raster, rule: Rule | str, wrap: bool) -> tuple[Quadtree, Rule]:
    """The cells on a board of their size. The rule may bring edges of its own, if they fit."""
    _, width, height = cells
    if not width or not height:
        raise LifeError("the matrix is empty, and a board needs at least one cell")
    rule = _on_a_board(rule, Grid("T" if wrap else "P", width, height))
    grid = rule.grid
    if not grid or (grid.width, grid.height) != (width, height) or (wrap and grid.kind != "T"):
        raise LifeError(
            "the rule's grid {grid} does not suit this {width} x {height} matrix and its edges",
            grid=str(grid),
            width=width,
            height=height,
        )
    return raster.to_tree(cells, rule.states).translate(-(width // 2), -(height // 2)), rule


def _on_a_board(rule: Rule | str, grid: Grid) -> Rule:
    try:
        parsed = Rule.parse(rule)
    except RuleError as error:
        with suppress(RuleError):  # some rules run on a board, and not on the plane
            return Rule.parse(f"{rule}:{grid}")
        raise error from None
    return parsed if parsed.grid else parsed.with_grid(grid)


def _in_bulk(array: Any, states: int) -> Raster | None:
    """None for what is not a buffer, and for a wrong cell, which `_row_by_row` then names."""
    numpy = sys.modules.get("numpy")
    if numpy and (hasattr(array, "__array__") or isinstance(array, memoryview)):
        values = numpy.asarray(array)
        if values.ndim != 2 or values.dtype.kind not in "biuf" or not values.size:
            return None
        check_size(*values.shape[::-1])
        lowest = 0 if values.dtype.kind in "bu" else values.min()
        if not 0 <= lowest <= values.max() < states:
            return None
        cells = numpy.ascontiguousarray(values, "uint8")
        if values.dtype.kind == "f" and (cells != values).any():
            return None
        return Raster(memoryview(cells.ravel()), *values.shape[::-1])
    with suppress(TypeError), memoryview(array) as view:
        if view.shape and view.ndim == 2 and view.format[-1] in "B?":
            data = view.tobytes()
            return Raster(data, *view.shape[::-1]) if _are_states(data, states) else None
    return None


def _are_states(cells: bytes, states: int) -> bool:
    return not cells.translate(None, bytes(range(states)))


def _row_by_row(matrix: Any, states: int) -> Raster:
    if hasattr(matrix, "__array__"):
        matrix = matrix.__array__()
    if hasattr(matrix, "tolist"):
        matrix = matrix.tolist()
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
        rows.append(_states(row if type(row) is list else list(row), known, y))
        if len(rows[y]) != len(rows[0]):
            raise LifeError(
                "row {row} (counting from 0) has length {length}, but the first has length {first}",
                row=y,
                length=len(rows[y]),
                first=len(rows[0]),
            )
    return Raster(b"".join(rows), len(rows[0]) if rows else 0, len(rows))


def _states(cells: list[Any], known: Mapping[Any, int], y: int) -> bytes:
    with suppress(TypeError, ValueError):
        if _are_states(row := bytes(cells), len(known)):
            return row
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
    if isinstance(value, str | Mapping | Set):
        return False
    return isinstance(value, Iterable) or hasattr(value, "_length_")  # as ctypes' arrays have


def looks_like_a_matrix(cells: Sequence[Any]) -> bool:
    """Whether what was given as (x, y) or (x, y, state) makes more sense as rows of 0 and 1."""
    with suppress(TypeError, ValueError):
        if cells and all(len(row) == len(cells[0]) and set(row) <= {0, 1} for row in cells):
            is_distinct = len({tuple(row[:2]) for row in cells}) == len(cells)
            # People write a cell as a tuple, and have no reason to list a dead one otherwise.
            are_cells = len(cells[0]) == 2 or (
                len(cells[0]) == 3 and all(row[2] or isinstance(row, tuple) for row in cells)
            )
            return not (is_distinct and are_cells)
    return False


def write(tree: Quadtree, box: Box) -> Any:
    """A NumPy array of uint8 or, without NumPy, a memoryview of the same shape."""
    if min(box.width, box.height) < 0:
        raise LifeError("a box cannot have a negative width or height")
    check_size(box.width, box.height)
    cells = raster.from_tree(tree, box).cells
    try:
        return import_module("numpy").frombuffer(cells, "uint8").reshape(box.height, box.width)
    except ImportError:
        return memoryview(cells).cast("B", (box.height, box.width)) if cells else memoryview(cells)


def check_size(width: int, height: int) -> None:
    if width * height > limits.BOARD_CELLS or max(width, height) > limits.BOARD_SIDE:
        raise LimitError(
            "an array of {width:,} x {height:,} is too large: "
            "the limit is {side:,} cells a side and {cells:,} in all",
            width=width,
            height=height,
            side=limits.BOARD_SIDE,
            cells=limits.BOARD_CELLS,
        )
