"""Small pictures of cells: in text for a terminal, in SVG for a notebook, and as PNG or GIF."""

import io
import re

from lifelab import limits
from lifelab.errors import LifeError, LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.render.style import Style
from lifelab.rule import Rule
from lifelab.universe import Window, open_universe

_TEXT_SIDE = 200
_SVG_SIDE = 256  # cells, or blocks of them
_SVG_PIXELS = 480
_FRAME_MILLISECONDS = 100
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
    window = _window(box, _SVG_SIDE)
    columns, rows = window.columns, window.rows
    with open_universe(rule) as universe:
        universe.load(tree)
        blocks = universe.sample(window)
    paths: dict[int, list[str]] = {}
    for y in range(rows):
        for run in re.finditer(rb"(?s)([^\0])\1*", blocks[y * columns : (y + 1) * columns]):
            length = len(run[0])
            paths.setdefault(run[0][0], []).append(f"M{run.start()} {y}h{length}v1h-{length}z")
    scale, style = min(16, _SVG_PIXELS // max(columns, rows)), Style()
    colours = style.colours(rule.transition)
    shapes = "".join(
        f'<path fill="#{colours[state]:06x}" d="{"".join(path)}"/>' for state, path in paths.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {columns + 2} {rows + 2}" '
        f'width="{(columns + 2) * scale}" height="{(rows + 2) * scale}" '
        f'shape-rendering="crispEdges"><rect x="-1" y="-1" width="100%" height="100%" '
        f'fill="#{style.dead:06x}"/>{shapes}</svg>'
    )


def image(tree: Quadtree, rule: Rule, generation: int, frames: int, format: str) -> bytes:
    """A "png", or a "gif" of a generation a frame, in a box that holds them all."""
    try:
        from PIL import Image
    except ImportError:
        raise LifeError("PNG and GIF need Pillow: pip install 'lifelab[images]'") from None
    if frames - 1 > limits.GIF_FRAMES:
        raise LimitError("a GIF shows at most {limit} generations", limit=limits.GIF_FRAMES)
    side = limits.GIF_SIDE if format == "gif" else limits.PNG_SIDE
    palette = b"".join(colour.to_bytes(3) for colour in Style().colours(rule.transition))
    pictures = []
    with open_universe(rule) as universe:
        universe.load(tree, generation)
        boxes = [_frame(tree, rule, side)]
        for _ in range(frames - 1):
            universe.advance(1)
            boxes += [_frame(now, rule, side)] if (now := universe.tree()).bounds else []
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
        window = _window(Box(x, y, right - x, bottom - y), side)
        size = window.columns, window.rows
        scale = max(1, min(16, limits.GIF_SIDE // max(size)))
        universe.load(tree, generation)
        for frame in range(frames):
            universe.advance(min(frame, 1))
            picture = Image.frombytes("P", size, universe.sample(window))
            picture.putpalette(palette)
            pictures.append(picture.resize((scale * size[0], scale * size[1])))
    file = io.BytesIO()
    animation = {"save_all": True, "append_images": pictures[1:], "duration": _FRAME_MILLISECONDS}
    pictures[0].save(file, format, **(animation | {"loop": 0} if format == "gif" else {}))
    return file.getvalue()


def _window(box: Box, side: int) -> Window:
    """Blocks of cells, as small as they can be with about that many along a side."""
    shrink = ((max(box.width, box.height) - 1) // side).bit_length()
    # One block more than the box needs, since the universe aligns blocks in its own way.
    columns, rows = ((cells - 1 >> shrink) + 1 + (shrink > 0) for cells in (box.width, box.height))
    return Window(box.x, box.y, columns, rows, shrink)


def _frame(tree: Quadtree, rule: Rule, side: int) -> Box:
    board = rule.grid and rule.grid.box
    if board and max(board.width, board.height) <= side:
        return board
    return tree.bounds or Box(0, 0, 1, 1)
