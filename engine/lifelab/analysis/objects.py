"""Sorts bodies into the objects that a census counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from lifelab import library
from lifelab.analysis.apgcode import apgcode
from lifelab.analysis.clusters import Cell, clusters, folding, interacting
from lifelab.analysis.lab import Job, Lab
from lifelab.analysis.orbits import Body, find_body
from lifelab.analysis.separating import separate
from lifelab.analysis.splitting import split
from lifelab.messages import Message
from lifelab.rule import Rule
from lifelab.rule.lifelike import LifeLike

Objects = dict[str, list[Body]]  # by apgcode


def objects(lab: Lab, bodies: Iterable[Body]) -> Job[Objects]:
    """The smallest pieces of the bodies that repeat on their own, by apgcode, commonest first."""
    found = defaultdict(list)
    for body in bodies:
        for piece in (yield from _pieces(lab, body)):
            if not piece.orbit.is_alive:
                continue
            if piece.orbit.apgcode is None:
                piece.orbit.apgcode = yield from apgcode(piece.orbit)
            found[piece.orbit.apgcode].append(piece)
        yield
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))


def counts(found: Objects) -> Counter[str]:
    return Counter({code: len(bodies) for code, bodies in found.items()})


def commonest_first(census: Counter[str]) -> Counter[str]:
    """In the order of `objects`, which does not depend on what was found first."""
    return Counter(dict(sorted(census.items(), key=lambda row: (-row[1], row[0]))))


def common_name(code: str) -> Message | None:
    entry = library.by_apgcode(code)
    return entry.name if entry else None


def _pieces(lab: Lab, body: Body) -> Job[list[Body]]:
    orbit = body.orbit
    if orbit.parts is None:
        is_life_like = isinstance(orbit.rule.transition, LifeLike)
        orbit.parts = yield from split(orbit) if is_life_like else separate(lab, orbit)
    if len(orbit.parts) == 1:
        return [body]
    pieces, room = [], max(phase.population for phase in orbit.phases)
    for part in orbit.parts:
        cells = [(x + body.x, y + body.y, state) for x, y, state in part]
        if orbit.rule.grid:
            cells = yield from _unrolled(orbit.rule, cells)
        piece = yield from find_body(lab, cells, body.generation, orbit.period, room)
        assert piece, "a part repeats on its own"
        # In a crowded body, `split` may have run out of choices before it was done.
        pieces += yield from _pieces(lab, piece)
    return pieces


def _unrolled(rule: Rule, cells: list[Cell]) -> Job[list[Cell]]:
    """A board's cells, with each cluster that crosses a seam made contiguous."""
    states, fold = {(x, y): state for x, y, state in cells}, folding(rule.grid)
    groups = yield from clusters(states, interacting(rule), fold)
    return [(x, y, states[at]) for group in groups for x, y in group if (at := fold(x, y))]
