"""One analysis as the tab shows it: the identity, and a row for each kind of object."""

from typing import NamedTuple

from lifelab.analysis.growth import Engine
from lifelab.analysis.identify import Identity
from lifelab.analysis.lab import Job, Lab, Moment
from lifelab.analysis.objects import Objects, common_name, objects
from lifelab.analysis.orbits import Body
from lifelab.analysis.settling import Ash
from lifelab.editor.page.elements import picture
from lifelab.editor.panels.objects import kind_of
from lifelab.editor.protocol import Elements
from lifelab.numerals import readable
from lifelab.render.thumbnails import thumbnail

MOST_ROWS = 200
_PICTURED_SIDE = 256


class Analysis(NamedTuple):
    identity: Identity
    rows: dict[str, Elements]  # by apgcode
    objects: Objects  # those that are on the board from `settled` on
    settled: int


def analysing(
    lab: Lab, start: Moment, identity: Identity, end: Ash | Engine | None
) -> Job[Analysis]:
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


def _row(code: str, count: int, example: Body) -> Elements:
    orbit = example.orbit
    is_small = max(orbit.hull.width, orbit.hull.height) <= _PICTURED_SIDE
    return {
        **picture(thumbnail(orbit.phases[0], orbit.rule) if is_small else None),
        "": {"data-count": str(count)},
        ".name": {"text": common_name(code) or kind_of(code)},
        "code": {"text": code},
        ".count": {"text": readable(count)},
    }
