"""Splits one generation into periodic objects, if it holds nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from math import lcm

from lifelab.analysis.clusters import Place, clusters, folded, folding, interacting, listed
from lifelab.analysis.lab import FRAME, LISTING, STOP, Job, Lab, Moment, advance
from lifelab.analysis.orbits import Body, Velocity, cells_at, find_body, follow, is_flooded
from lifelab.quadtree import Quadtree


def survey(lab: Lab, moment: Moment, longest: int) -> Job[list[Body] | None]:
    """The bodies, or None if some part does not repeat within `longest` generations.

    Over that time, cells whose tracks never come near each other cannot have interacted. So each
    cluster of tracks is tried alone, and bodies of one velocity will never disturb each other.
    """
    tracks = yield from _tracks(lab, moment, longest)
    lab.spend(_clustering_cost(tracks, lab.rule.transition.radius))
    states, places = (yield from listed(moment.tree)), (yield from listed(tracks))
    fold = folding(lab.rule.grid)
    if is_flooded(lab.rule):
        groups = [list(places)] if places else []
    else:
        groups = yield from clusters(places, interacting(lab.rule), fold)

    bodies = []
    for group in sorted(groups, key=len, reverse=True):  # the largest is the likeliest to fail
        cells = [(x, y, states[at]) for x, y in group if (at := fold(x, y)) in states]
        body = yield from find_body(lab, cells, moment.generation, longest, room=len(group))
        if body is None:
            # A long ship may lay objects at its front and clear them away periods later.
            whole = yield from follow(lab, lab.rule, moment, longest, room=len(places))
            return [Body(whole, 0, 0, moment.generation)] if whole else None
        bodies.append(body)
        yield

    # Ships that fly together must have been watched through every pairing of their phases.
    periods: defaultdict[Velocity, set[int]] = defaultdict(set)
    for orbit in {body.orbit for body in bodies if any(body.orbit.displacement)}:
        periods[orbit.velocity].add(orbit.period)
    return bodies if all(lcm(*together) <= longest for together in periods.values()) else None


def holds_only(lab: Lab, moment: Moment, bodies: Sequence[Body]) -> Job[bool]:
    """Whether a generation consists of exactly these bodies, each extrapolated to it."""
    phases = (body.orbit.phase(moment.generation - body.generation)[0] for body in bodies)
    if sum(phase.population for phase in phases) != moment.tree.population:
        return False
    return (yield from placed(lab, bodies, moment.generation)) == (yield from listed(moment.tree))


def placed(lab: Lab, bodies: Sequence[Body], generation: int) -> Job[dict[Place, int]]:
    """The states of the cells that the bodies have at a generation."""
    states, fold = {}, folding(lab.rule.grid)
    for cells in cells_at(bodies, generation):
        states.update(folded(cells, fold))
        yield
    return states


def _clustering_cost(tracks: Quadtree, radius: int) -> int:
    """A search round a cell costs by the range, and by its square if the cell adjoins no other."""
    if radius == 1:
        return tracks.population * LISTING
    corners = tracks.difference(tracks.translate(1, 0)).difference(tracks.translate(0, 1))
    return (tracks.population + corners.population * radius) * radius * LISTING // 2


def _tracks(lab: Lab, moment: Moment, generations: int) -> Job[Quadtree]:
    """Every cell that is not dead at some time in the next generations."""
    lab.spend(generations * (4 * STOP + FRAME * moment.tree.population))
    lab.pay_for(moment, generations)
    universe, tracks = lab.load(moment), moment.tree
    for _ in range(generations):
        yield from advance(universe, 1)
        tracks = tracks.union(universe.tree())
    return tracks
