"""Small pictures of cells: in text for a terminal, in SVG for a notebook, and as PNG or GIF."""

import io
from fractions import Fraction
from functools import reduce
from math import ceil, floor

from lifelab import limits
from lifelab.errors import LifeError, LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.render.screen import Screen
from lifelab.render.style import Style
from lifelab.render.tiling import SQUARES, Extent, Tiling, Viewport, tiling_of
from lifelab.rule import Rule
from lifelab.universe import Window, open_universe

_TEXT_SIDE = 200
_SVG_SIDE = 256  # cells, or blocks of them
_SVG_PIXELS = 480
_LARGEST_CELL = 16  # pixels
_FRAME_MILLISECONDS = 100
_LETTERS = b".O23456789".ljust(256, b"#")


def text(tree: Quadtree, rule: Rule) -> str:
    """A small board whole, or else the live cells: `O` alive, `.` dead, and other states' digits.

    Past 9, dying states are all `#`. Where such states differ in kind, every cell is a number.
    """
    box = _frame(tree, rule, _TEXT_SIDE)
    shown = Box(box.x, box.y, min(box.width, _TEXT_SIDE), min(box.height, _TEXT_SIDE))
    rows = [bytearray(shown.width) for _ in range(shown.height)]
    for x, y, states in tree.crop(shown).spans():
        rows[y - box.y][x - box.x : x - box.x + len(states)] = states
    if rule.table is None and (highest := max(map(max, rows))) > 9:
        width = len(str(highest))
        lines = [" ".join(f"{state or '.':>{width}}" for state in row) for row in rows]
    else:
        lines = [row.translate(_LETTERS).decode() for row in rows]
    if shown != box:
        lines.append(f"(the top left corner of {box.width:,} x {box.height:,} cells)")
    return "\n".join(lines)


def svg(tree: Quadtree, rule: Rule) -> str:
    """The whole pattern. In a large one, a dot stands for a block where something lives."""
    from lifelab.render.svg import SHAPED_FROM, Paths  # which the page's first frame has no use for

    box = _frame(tree, rule, _SVG_SIDE)
    window = _window(box, _SVG_SIDE)
    with open_universe(rule) as universe:
        universe.load(tree)
        data = universe.sample(window)
    whole, tiling = Box(0, 0, window.columns, window.rows), tiling_of(rule)
    rows = [data[start : start + whole.width] for start in range(0, len(data), whole.width)]
    is_board = bool(rule.grid and rule.grid.box == box) and tiling is not SQUARES  # it slants
    blocks = Quadtree.from_spans((0, y, row) for y, row in enumerate(rows))
    extent = tiling.extent_of(blocks) if box is tree.bounds else tiling.extent(whole)
    left, top, width, height = map(float, extent)
    scale, style = max(1, min(_LARGEST_CELL, int(_SVG_PIXELS / max(width, height)))), Style()
    paths = Paths(tiling, rough=scale < SHAPED_FROM)
    if is_board:
        paths.add_box(0, whole)
    for y, row in enumerate(rows):
        paths.add_row(0, y, row)
    shapes = paths.markup(style.colours(rule.transition))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" '
        f'viewBox="{left - 1:g} {top - 1:g} {width + 2:g} {height + 2:g}" '
        f'width="{(width + 2) * scale:g}" height="{(height + 2) * scale:g}" '
        f'shape-rendering="{tiling.shape_rendering}">'
        f'<rect x="{left - 1:g}" y="{top - 1:g}" width="100%" height="100%" '
        f'fill="#{style.outside if is_board else style.dead:06x}"/>{shapes}</svg>'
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
    style, tiling = Style(), tiling_of(rule)
    colours = [*style.colours(rule.transition), style.outside][:256]
    palette, outside = b"".join(colour.to_bytes(3) for colour in colours), rule.states % 256

    def extent(cells: Quadtree) -> Extent:
        box = _frame(cells, rule, side)
        return tiling.extent_of(cells) if box is cells.bounds else tiling.extent(box)

    pictures = []
    with open_universe(rule) as universe, Screen() as screen:
        universe.load(tree, generation)
        extents = [extent(tree)]
        for _ in range(frames - 1):
            universe.advance(1)
            extents += [extent(now)] if (now := universe.tree()).bounds else []
        viewport = viewport_of(reduce(Extent.joined, extents), tiling, side)
        universe.load(tree, generation)
        for frame in range(frames):
            universe.advance(min(frame, 1))
            states = screen.states(universe, viewport, outside)
            pictures.append(Image.frombytes("P", (viewport.width, viewport.height), states))
            pictures[-1].putpalette(palette)
    file = io.BytesIO()
    animation = {"save_all": True, "append_images": pictures[1:], "duration": _FRAME_MILLISECONDS}
    pictures[0].save(file, format, **(animation | {"loop": 0} if format == "gif" else {}))
    return file.getvalue()


def viewport_of(extent: Extent, tiling: Tiling, side: int) -> Viewport:
    """All of an extent in about `side` pixels, or in fewer if that gives each cell a pixel."""
    left, top, width, height = extent
    longest = max(width, height)
    if longest <= side * tiling.pitch:
        pixels = min(Fraction(_LARGEST_CELL), min(side, limits.GIF_SIDE) / longest)
        zoom, spare = max(Fraction(tiling.crisp(pixels, floor)), 1 / tiling.pitch), 0
    else:  # with room for one more block, since the universe aligns blocks in its own way
        shrink = (ceil(longest / (side * tiling.pitch)) - 1).bit_length()
        zoom, spare = 1 / (tiling.pitch * (1 << shrink)), 1
    columns, rows = (ceil(length * zoom) + spare for length in (width, height))
    return Viewport(*tiling.point(left, top), zoom, columns, rows, tiling)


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
