"""Small pictures of cells: in text for a terminal, and in SVG for a notebook."""

import re

from lifelab.quadtree import Box, Quadtree
from lifelab.render.screen import Style
from lifelab.rule import Rule
from lifelab.universe import open_universe
from lifelab.universe.base import Window

_TEXT_SIDE = 200
_SVG_SIDE = 256  # cells, or blocks of them
_SVG_PIXELS = 480
_LETTERS = b".O23456789".ljust(256, b"#")


def text(tree: Quadtree, rule: Rule) -> str:
    """A small board whole, or else the live cells: `O` alive, `.` dead, and digits dying."""
    box = _frame(tree, rule, _TEXT_SIDE)
    shown = Box(box.x, box.y, min(box.width, _TEXT_SIDE), min(box.height, _TEXT_SIDE))
    rows = [bytearray(shown.width) for _ in range(shown.height)]
    for x, y, states in tree.crop(shown).spans():
        rows[y - box.y][x - box.x : x - box.x + len(states)] = states
    lines = [row.translate(_LETTERS).decode() for row in rows]
    if shown != box:
        lines.append(f"(the top left corner of {box.width:,} x {box.height:,} cells)")
    return "\n".join(lines)


def svg(tree: Quadtree, rule: Rule) -> str:
    """The whole pattern. In a large one, a dot stands for a block where something lives."""
    box = _frame(tree, rule, _SVG_SIDE)
    shrink = ((max(box.width, box.height) - 1) // _SVG_SIDE).bit_length()
    # One block more than the box needs, since the universe aligns blocks in its own way.
    columns, rows = ((side - 1 >> shrink) + 1 + (shrink > 0) for side in (box.width, box.height))
    with open_universe(rule) as universe:
        universe.load(tree)
        blocks = universe.sample(Window(box.x, box.y, columns, rows, shrink))
    paths: dict[int, list[str]] = {}
    for y in range(rows):
        for run in re.finditer(rb"(?s)([^\0])\1*", blocks[y * columns : (y + 1) * columns]):
            length = len(run[0])
            paths.setdefault(run[0][0], []).append(f"M{run.start()} {y}h{length}v1h-{length}z")
    scale, style = min(16, _SVG_PIXELS // max(columns, rows)), Style()
    shapes = "".join(
        f'<path fill="#{style.colour(state, rule.states):06x}" d="{"".join(path)}"/>'
        for state, path in paths.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {columns + 2} {rows + 2}" '
        f'width="{(columns + 2) * scale}" height="{(rows + 2) * scale}" '
        f'shape-rendering="crispEdges"><rect x="-1" y="-1" width="100%" height="100%" '
        f'fill="#{style.dead:06x}"/>{shapes}</svg>'
    )


def _frame(tree: Quadtree, rule: Rule, side: int) -> Box:
    board = rule.grid and rule.grid.box
    if board and max(board.width, board.height) <= side:
        return board
    return tree.bounds or Box(0, 0, 1, 1)
