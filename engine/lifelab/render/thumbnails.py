"""Small pictures of patterns, as SVG paths: sharp at any size, and coloured by the page's CSS."""

from collections import defaultdict
from fractions import Fraction

from lifelab.quadtree import Box, Quadtree
from lifelab.render.style import Style
from lifelab.render.tiling import tiling_of
from lifelab.rule import LIFE, Rule, Transition

# A picture is at least this many cells across, so that a block does not fill it.
_LEAST_SIDE = 7
# Up to this many across, there is room for gaps between the cells, which let them be counted.
_GAPS_UNTIL = 16
_SHAPES_UNTIL = 40  # and up to this many, for their shapes

_THEMES = Style(), Style(dead=0x000000, live=0xFFFFFF)


def thumbnail(tree: Quadtree, rule: Rule = LIFE) -> dict[str, str]:
    """The frame and paths of an `svg.thumbnail`. It costs by the cells.

    The paths are "live" and "dying" or, in a rule with colours of its own, one for each colour,
    under a key such as "#006400 #00ff00": as the light theme shows it, and as the dark one does.
    """
    x, y, _, _ = tree.bounds or Box(0, 0, 0, 0)
    tree, tiling, keys = tree.translate(-x, -y), tiling_of(rule), _keys(rule.transition)
    left, top, width, height = tiling.extent_of(tree)
    side = max(width, height, Fraction(_LEAST_SIDE))
    size, rough = 0.88 if side <= _GAPS_UNTIL else 1, side > _SHAPES_UNTIL
    paths: defaultdict[str, list[str]] = defaultdict(list, live=[], dying=[])
    for x, y, state in tree.cells():
        paths[keys.get(state, "dying")].append(tiling.outline(x, y, 1, 1, size, rough))
    frame = left + (width - side) / 2, top + (height - side) / 2, side, side
    joined = {key: "".join(path) for key, path in paths.items()}
    return {"frame": " ".join(f"{float(number):g}" for number in frame), **joined}


def _keys(transition: Transition) -> dict[int, str]:
    if not transition.colours and transition.alive == {1}:
        return {1: "live"}
    pairs = zip(*(theme.colours(transition) for theme in _THEMES), strict=True)
    return {state: f"#{light:06x} #{dark:06x}" for state, (light, dark) in enumerate(pairs)}
