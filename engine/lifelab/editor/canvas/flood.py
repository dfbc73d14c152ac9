"""The flood fill: a scanline search, in a window that grows until it holds the region."""

from collections.abc import Generator

from lifelab import limits
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError, LimitError
from lifelab.quadtree import Box, Quadtree, raster
from lifelab.render.view import Cell, grown

_WINDOWS = 64, 512, limits.FLOOD_SIDE
_SPANS_A_STEP = 256


def flood(
    workspace: Workspace, cell: Cell, state: int, selection: Box | None, is_hexagonal: bool
) -> Generator[None, None, None]:
    """Paint the cells that have the state of `cell` and are joined to it by their sides.

    The selection, if the cell is in it, and the edges of a board are walls.
    """
    tree, grid, revision = workspace.pattern.tree, workspace.rule.grid, workspace.revision
    if grid and not grid.contains(*cell):
        return
    # A region that gets past the pattern's bounds goes on for ever, or until it meets a wall.
    room, walls = (grown(tree.bounds or Box(*cell, 1, 1), margin) for margin in (1, 2))
    if grid:
        room, walls = grid.across(room), grid.across(walls)
    if selection and selection.contains(*cell):
        room = walls = selection
    for side in _WINDOWS:
        window = _window(cell, side, room)
        if window.contains(*cell) and (
            region := (yield from _region(tree, cell, window, walls, is_hexagonal))
        ):
            break
        if window == room or not room.contains(*cell):
            raise LifeError(
                "that region is not enclosed: close its outline, or select a box to fill"
            )
    else:
        raise LimitError(
            "that region is not enclosed within {side:,} cells a side", side=limits.FLOOD_SIDE
        )
    if workspace.revision == revision:
        workspace.edit_cells(tree.difference(region).union(region.map_states([0, state])))


def _window(cell: Cell, side: int, room: Box) -> Box:
    """A part of the room, with the cell as near to its middle as can be."""
    width, height = min(side, room.width), min(side, room.height)
    x = min(max(cell[0] - width // 2, room.x), room.right - width)
    y = min(max(cell[1] - height // 2, room.y), room.bottom - height)
    return Box(x, y, width, height)


def _region(
    tree: Quadtree, cell: Cell, window: Box, walls: Box, is_hexagonal: bool
) -> Generator[None, None, Quadtree | None]:
    """The region in state 1, or None if it reaches a side of the window that is not a wall."""
    width, height, own = window.width, window.height, tree[cell]
    is_own = bytes(state == own for state in range(256))
    unvisited = bytearray(raster.from_tree(tree, window).cells).translate(is_own)
    region, spans = bytearray(len(unvisited)), 0
    seeds = [(cell[1] - window.y) * width + cell[0] - window.x]
    while seeds:
        if not unvisited[seed := seeds.pop()]:
            continue
        y = seed // width
        row = y * width
        start = max(unvisited.rfind(0, row, seed) + 1, row)
        end = row + width if (found := unvisited.find(0, seed, row + width)) < 0 else found
        unvisited[start:end], region[start:end] = bytes(end - start), b"\1" * (end - start)
        left, right = start - row, end - row
        if (
            (left == 0 and window.x > walls.x)
            or (right == width and window.right < walls.right)
            or (y == 0 and window.y > walls.y)
            or (y == height - 1 and window.bottom < walls.bottom)
        ):
            return None
        # A hexagon also touches the cells to its north-west and south-east.
        if y > 0:
            above = row - width
            seeds += _starts(unvisited, above + max(left - is_hexagonal, 0), above + right)
        if y < height - 1:
            below = row + width
            seeds += _starts(unvisited, below + left, below + min(right + is_hexagonal, width))
        if (spans := spans + 1) % _SPANS_A_STEP == 0:
            yield
    return raster.to_tree(raster.Raster(region, width, height), 2).translate(window.x, window.y)


def _starts(unvisited: bytearray, at: int, end: int) -> list[int]:
    """Where each run of unvisited cells begins."""
    starts = []
    while 0 <= at < end and (at := unvisited.find(1, at, end)) >= 0:
        starts.append(at)
        at = unvisited.find(0, at, end)
    return starts
