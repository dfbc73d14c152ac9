"""Splits an object of any rule by experiment: an island comes away if nothing changes for it."""

from lifelab.analysis.clusters import TOUCHING, Cell, clusters, folding, listed
from lifelab.analysis.lab import LISTING, Job, Lab
from lifelab.analysis.orbits import Orbit, cells_at, find_body

_MOST_ISLANDS = 64  # an object of more is a machine, and is counted whole


def separate(lab: Lab, orbit: Orbit) -> Job[list[list[Cell]]]:
    """The pieces, as cells of the first phase."""
    states = yield from listed(orbit.phases[0])
    groups = yield from clusters(states, TOUCHING, folding(None))
    islands = [[(x, y, states[x, y]) for x, y in group] for group in groups]
    pieces: list[list[Cell]] = []
    rest = [cell for island in islands for cell in island]
    if not orbit.rule.grid and len(islands) <= _MOST_ISLANDS:
        for island in islands:
            others = sorted(set(rest) - set(island))
            if others and (yield from _make_up(lab, orbit, [*pieces, island, others])):
                pieces.append(island)
                rest = others
    return [*pieces, rest]


def _make_up(lab: Lab, orbit: Orbit, pieces: list[list[Cell]]) -> Job[bool]:
    """Whether the pieces, each run alone, add up to every phase of the object."""
    bodies, room = [], max(phase.population for phase in orbit.phases)
    for piece in pieces:
        body = yield from find_body(lab, piece, orbit.first_generation, orbit.period, room)
        if not body or body.orbit.velocity != orbit.velocity or orbit.period % body.orbit.period:
            return False
        bodies.append(body)
    for generation, phase in enumerate(orbit.phases, orbit.first_generation):
        lab.spend(phase.population * LISTING)
        cells = [cell for each in cells_at(bodies, generation) for cell in each]
        if sorted(cells) != sorted(phase.cells()):
            return False
        yield
    return True
