"""Small pictures of patterns, as SVG paths: sharp at any size, and coloured by the page's CSS."""

from lifelab.quadtree import Box, Quadtree

# A picture is at least this many cells across, so that a block does not fill it.
_LEAST_SIDE = 7
# Up to this many across, there is room for gaps between the cells, which let them be counted.
_GAPS_UNTIL = 16


def thumbnail(tree: Quadtree) -> dict[str, str]:
    """The frame and paths of an `svg.thumbnail`. It costs by the cells."""
    left, top, width, height = tree.bounds or Box(0, 0, 0, 0)
    side = max(width, height, _LEAST_SIDE)
    size = 0.88 if side <= _GAPS_UNTIL else 1
    live: list[str] = []
    dying: list[str] = []
    for x, y, state in tree.cells():
        (live if state == 1 else dying).append(f"M{x - left} {y - top}h{size}v{size}h-{size}z")
    frame = f"{(width - side) / 2} {(height - side) / 2} {side} {side}"
    return {"frame": frame, "live": "".join(live), "dying": "".join(dying)}
