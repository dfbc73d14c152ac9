"""Small pictures of patterns, as SVG paths: sharp at any size, and coloured by the page's CSS."""

import re

from lifelab.quadtree import Box, Quadtree

# A picture shows at least this many cells across, so that a block does not fill it.
_LEAST_SIDE = 7
_LIVE = re.compile(rb"\x01+")
_DYING = re.compile(rb"[\x02-\xff]+")


def thumbnail(tree: Quadtree) -> dict[str, str]:
    """What `static/panels/thumbnail.js` shows. It costs by the cells: keep it for small things."""
    left, top, width, height = tree.bounds or Box(0, 0, 0, 0)
    spans = list(tree.translate(-left, -top).spans())

    def path(runs: re.Pattern[bytes]) -> str:
        return "".join(
            f"M{x + run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
            for x, y, states in spans
            for run in runs.finditer(states)
        )

    side = max(width, height, _LEAST_SIDE)
    frame = f"{(width - side) / 2} {(height - side) / 2} {side} {side}"
    return {"frame": frame, "live": path(_LIVE), "dying": path(_DYING)}
