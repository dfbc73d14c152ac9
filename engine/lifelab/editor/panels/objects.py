"""The objects of a census, as panels list them and mark them on the board."""

from collections.abc import Iterable

from lifelab.analysis.clusters import folding
from lifelab.analysis.orbits import Body
from lifelab.editor.canvas.overlay import Mark
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.quadtree import Box
from lifelab.render.view import View
from lifelab.rule import Grid

_MOST_MARKS = 2000
_LEAST_MARK = 12  # CSS pixels across, so that a glider is found however far out the view is


def kind_of(code: str) -> Message:
    """What an apgcode's prefix says, as in `xp2_7` or `ov_s300`."""
    prefix = code.removeprefix("ov_").removeprefix("x").partition("_")[0]
    number = readable(int(prefix[1:]))
    if prefix[0] == "q":
        return Message("spaceship, period {period}", period=number)
    if prefix[0] == "p":
        return Message("oscillator, period {period}", period=number)
    return Message("still life, {cells} cells", cells=number)


def box_on_board(body: Body, generation: int, grid: Grid | None) -> Box:
    """A box that holds the body through its period, with a cell to spare all round."""
    orbit, age = body.orbit, generation - body.generation
    x, y, width, height = orbit.hull
    dx, dy = (distance * age // orbit.period for distance in orbit.displacement)
    middle = body.x + dx + x + width // 2, body.y + dy + y + height // 2
    x, y = folding(grid)(*middle) or middle
    return Box(x - width // 2 - 1, y - height // 2 - 1, width + 2, height + 2)


def around(boxes: list[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)


def marks_of(boxes: Iterable[Box], view: View) -> list[Mark]:
    least, in_sight = int(_LEAST_MARK / view.zoom), view.box
    shown = [_at_least(box, least) for box in boxes if box.overlap(in_sight)]
    return [Mark(box, shape) for box in shown[:_MOST_MARKS] for shape in ("fill", "outline")]


def _at_least(box: Box, side: int) -> Box:
    dx, dy = max(0, side - box.width) // 2, max(0, side - box.height) // 2
    return Box(box.x - dx, box.y - dy, box.width + 2 * dx, box.height + 2 * dy)
