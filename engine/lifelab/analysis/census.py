"""Counts the objects that a pattern leaves."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from lifelab import library
from lifelab.analysis.apgcode import apgcode
from lifelab.analysis.clusters import INTERACTING, Cell, clusters, folding
from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Job, Lab, Moment, finish
from lifelab.analysis.orbits import Body, find_body
from lifelab.analysis.settling import fate
from lifelab.analysis.splitting import split
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.rule import Rule


def census(pattern: Pattern) -> Counter[str]:
    """How many of each object, by apgcode, there are once the pattern has settled.

    Raises LifeError for a gun or a puffer, and LimitError if it does not settle within the budget.
    """
    with Lab(pattern.rule) as lab:
        end = finish(fate(lab, Moment(pattern.tree, pattern.generation)))
        if isinstance(end, Engine):
            raise LifeError("a gun or a puffer never settles, so it has no census")
        return counts(finish(objects(lab, end.bodies)))


def objects(lab: Lab, bodies: Iterable[Body]) -> Job[dict[str, list[Body]]]:
    """The smallest pieces of the bodies that repeat on their own, by apgcode, commonest first."""
    found = defaultdict(list)
    for body in bodies:
        for piece in (yield from _pieces(lab, body)):
            if piece.orbit.apgcode is None:
                piece.orbit.apgcode = yield from apgcode(piece.orbit)
            found[piece.orbit.apgcode].append(piece)
        yield
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))


def counts(found: dict[str, list[Body]]) -> Counter[str]:
    return Counter({code: len(bodies) for code, bodies in found.items()})


def common_name(code: str) -> Message | None:
    entry = library.by_apgcode(code)
    return entry.name if entry else None


def _pieces(lab: Lab, body: Body) -> Job[list[Body]]:
    orbit = body.orbit
    if orbit.parts is None:
        orbit.parts = yield from split(orbit)
    if len(orbit.parts) == 1:
        return [body]
    pieces, room = [], max(phase.population for phase in orbit.phases)
    for part in orbit.parts:
        cells = [(x + body.x, y + body.y, state) for x, y, state in part]
        if orbit.rule.grid:
            cells = yield from _unrolled(orbit.rule, cells)
        piece = yield from find_body(lab, cells, body.generation, orbit.period, room)
        assert piece, "a part repeats on its own"
        pieces.append(piece)
    return pieces


def _unrolled(rule: Rule, cells: list[Cell]) -> Job[list[Cell]]:
    """Cells of a board, put back together where a seam runs through them."""
    states, fold = {(x, y): state for x, y, state in cells}, folding(rule.grid)
    groups = yield from clusters(states, INTERACTING, fold)
    return [(x, y, states[at]) for group in groups for x, y in group if (at := fold(x, y))]
