"""One analysis as the tab shows it: the identity, and a row for each kind of object."""

from typing import NamedTuple

from lifelab.analysis.clusters import folding
from lifelab.analysis.growth import Engine
from lifelab.analysis.identify import Identity, identifying
from lifelab.analysis.lab import Job, Lab, Moment
from lifelab.analysis.objects import Objects, common_name, objects
from lifelab.analysis.orbits import Body
from lifelab.editor.page.elements import picture
from lifelab.editor.protocol import Elements
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.quadtree import Box
from lifelab.render.thumbnails import thumbnail
from lifelab.rule import Grid

MOST_ROWS = 200
_PICTURED_SIDE = 256


class Analysis(NamedTuple):
    identity: Identity
    rows: dict[str, Elements]  # by apgcode
    objects: Objects  # those that are on the board from `settled` on
    settled: int


def analysing(lab: Lab, start: Moment) -> Job[Analysis]:
    identity, end = yield from identifying(lab, start)
    if end is None:
        return Analysis(identity, {}, {}, start.generation)
    if isinstance(end, Engine):
        found, analysis = end.output, Analysis(identity, {}, {}, start.generation)
    else:
        found = yield from objects(lab, end.bodies)
        analysis = Analysis(identity, {}, found, end.settled.generation)
    for code, bodies in list(found.items())[:MOST_ROWS]:
        analysis.rows[code] = _row(code, len(bodies), bodies[0])
        yield
    return analysis


def box_on_board(body: Body, generation: int, grid: Grid | None) -> Box:
    """A box that holds the body through its period, with a cell to spare all round."""
    orbit, age = body.orbit, generation - body.generation
    x, y, width, height = orbit.hull
    dx, dy = (distance * age // orbit.period for distance in orbit.displacement)
    middle = body.x + dx + x + width // 2, body.y + dy + y + height // 2
    x, y = folding(grid)(*middle) or middle
    return Box(x - width // 2 - 1, y - height // 2 - 1, width + 2, height + 2)


def _row(code: str, count: int, example: Body) -> Elements:
    orbit = example.orbit
    if any(orbit.displacement):
        kind = Message("spaceship, period {period}", period=readable(orbit.period))
    elif orbit.period > 1:
        kind = Message("oscillator, period {period}", period=readable(orbit.period))
    else:
        kind = Message("still life, {cells} cells", cells=readable(orbit.phases[0].population))
    is_small = max(orbit.hull.width, orbit.hull.height) <= _PICTURED_SIDE
    return {
        **picture(thumbnail(orbit.phases[0], orbit.rule) if is_small else None),
        "": {"data-count": str(count)},
        ".name": {"text": common_name(code) or kind},
        "code": {"text": code},
        ".count": {"text": readable(count)},
    }
