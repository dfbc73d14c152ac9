"""Objects that repeat: an Orbit is a kind of object, and a Body is one of them in its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from lifelab.analysis.clusters import Cell, folded, folding, normalised
from lifelab.analysis.lab import STOP, Job, Lab, Moment, advance
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Grid, Rule
from lifelab.rule.marked import Marked

Velocity = tuple[Fraction, Fraction]

_MEMO_SHAPES = 1024
_MEMO_CELLS = 1024  # over all its phases: larger objects are rare, and are not cached


@dataclass(eq=False)
class Orbit:
    """One period of an object's phases, after which the object has moved by `displacement`."""

    rule: Rule  # has a grid only if the object depends on the board's edges
    phases: list[Quadtree]
    displacement: tuple[int, int]
    first_generation: int  # only its parity matters, and only in B0 rules
    apgcode: str | None = None  # this and `parts` are cached by the first census that needs them
    parts: list[list[Cell]] | None = None

    @property
    def period(self) -> int:
        return len(self.phases)

    @cached_property
    def velocity(self) -> Velocity:
        dx, dy = self.displacement
        return Fraction(dx, self.period), Fraction(dy, self.period)

    @cached_property
    def hull(self) -> Box:
        """A bounding box of every phase, in a frame that moves at the object's velocity."""
        vx, vy = self.velocity
        xs, ys = [], []
        for age, phase in enumerate(self.phases):
            box = phase.bounds or Box(0, 0, 0, 0)
            xs += [box.x - vx * age, box.right - vx * age]
            ys += [box.y - vy * age, box.bottom - vy * age]
        left, top = floor(min(xs)), floor(min(ys))
        return Box(left, top, ceil(max(xs)) - left, ceil(max(ys)) - top)

    @cached_property
    def is_alive(self) -> bool:
        """False for what never has a live cell, such as a boundary in History."""
        return any(living(phase, self.rule).population for phase in self.phases)

    def phase(self, age: int) -> tuple[Quadtree, int, int]:
        """The phase at any age, negative too, and its displacement."""
        laps, rest = divmod(age, self.period)
        return self.phases[rest], laps * self.displacement[0], laps * self.displacement[1]


class Body(NamedTuple):
    """One object: at `generation`, its orbit's first phase at (x, y) on the unrolled board."""

    orbit: Orbit
    x: int
    y: int
    generation: int


def living(tree: Quadtree, rule: Rule) -> Quadtree:
    """The cells that a census is about: all of them, but for a marked rule's fixtures."""
    if not isinstance(rule.transition, Marked):
        return tree
    return tree.map_states([int(state in rule.transition.alive) for state in range(rule.states)])


def cells_at(bodies: Sequence[Body], generation: int) -> Iterator[list[Cell]]:
    """Each body's cells at any generation, past or future, had it been alone."""
    cells_of = lru_cache(maxsize=None)(lambda orbit, rest: list(orbit.phases[rest].cells()))
    for orbit, left, top, seen in bodies:
        _, dx, dy = orbit.phase(generation - seen)
        cells = cells_of(orbit, (generation - seen) % orbit.period)
        yield [(x + left + dx, y + top + dy, state) for x, y, state in cells]


def find_body(
    lab: Lab, cells: list[Cell], generation: int, longest: int, room: int
) -> Job[Body | None]:
    """The cells as a body, if alone they repeat within `longest` generations and `room` cells."""
    if not is_flooded(lab.rule):
        body = yield from _on_the_plane(lab, cells, generation, longest, room)
        if lab.rule.grid is None or (body and (yield from _ignores_the_edges(lab, body))):
            return body
    start = Moment(_on_the_board(lab.rule, cells), generation)
    orbit = yield from follow(lab, lab.rule, start, longest, room)
    return Body(orbit, 0, 0, generation) if orbit else None


def is_flooded(rule: Rule) -> bool:
    """Whether this is B0 on a board, where no space stays empty to separate objects."""
    return rule.transition.fills_space and not rule.has_background


@lru_cache(maxsize=8)
def _memo(rule: Rule) -> dict[tuple[frozenset[Cell], int], Orbit]:
    """A rule's cache of small orbits, by shape and background. Ash is mostly the same few."""
    return {}


def _on_the_plane(
    lab: Lab, cells: list[Cell], generation: int, longest: int, room: int
) -> Job[Body | None]:
    rule = lab.rule.with_grid(None) if lab.rule.grid else lab.rule
    shape, x, y = normalised(cells)
    memo, key = _memo(rule), (shape, rule.background(generation))
    orbit = memo.get(key)
    if orbit is None:
        start = Moment(Quadtree.from_cells(shape), generation)
        orbit = yield from follow(lab, rule, start, longest, room)
        if orbit and len(shape) * orbit.period <= _MEMO_CELLS:
            if len(memo) == _MEMO_SHAPES:
                memo.clear()
            memo[key] = orbit
    if orbit is None or orbit.period > longest:
        return None
    if key not in lab.paid_for:  # charge cache hits too, so that the work is deterministic
        lab.paid_for.add(key)
        lab.spend(orbit.period * STOP)
    return Body(orbit, x, y, generation)


def follow(lab: Lab, rule: Rule, start: Moment, longest: int, room: int) -> Job[Orbit | None]:
    """Run cells in isolation until they repeat, or clearly will not within the limits."""
    universe, phases = lab.load(start, rule), [start.tree]
    for age in count(1):
        yield from advance(universe, 1)
        if universe.population > room:
            break
        tree = universe.tree()
        shift = _shift(start.tree, tree, rule)
        if shift and rule.background(start.generation) == rule.background(universe.generation):
            return Orbit(rule, phases, shift, start.generation)
        if age == longest or tree == phases[age // 2] != start.tree:  # a cycle without the start
            break
        phases.append(tree)
    return None


def _shift(before: Quadtree, after: Quadtree, rule: Rule) -> tuple[int, int] | None:
    """The translation along the infinite axes that turns `before` into `after`, if any."""
    if before.population != after.population:
        return None
    nowhere = Box(0, 0, 0, 0)
    old, new = before.bounds or nowhere, after.bounds or nowhere
    dx = 0 if rule.grid and rule.grid.width else new.x - old.x
    dy = 0 if rule.grid and rule.grid.height else new.y - old.y
    return (dx, dy) if before.translate(dx, dy) == after else None


def is_clear_of_edges(body: Body, grid: Grid, generations: int) -> bool:
    """Whether a body of the plane stays out of reach of a board's edges for that long."""
    orbit = body.orbit
    x, y, width, height = orbit.hull
    dx, dy = (ceil(abs(v) * generations) + orbit.rule.transition.radius for v in orbit.velocity)
    reach = Box(body.x + x - dx, body.y + y - dy, width + 2 * dx, height + 2 * dy)
    return not orbit.rule.grid and grid.clip(reach) == reach


def _ignores_the_edges(lab: Lab, body: Body) -> Job[bool]:
    """Whether a body goes through a period on the board just as it does on the plane."""
    assert lab.rule.grid
    if is_clear_of_edges(body, lab.rule.grid, body.orbit.period):
        return True

    def expected(generation: int) -> Moment:
        return Moment(_on_the_board(lab.rule, *cells_at([body], generation)), generation)

    start = expected(body.generation)
    lab.pay_for(start, body.orbit.period)
    lab.spend(body.orbit.period * STOP)
    universe = lab.load(start)
    for _ in range(body.orbit.period):
        yield from advance(universe, 1)
        if universe.tree() != expected(universe.generation).tree:
            return False
    return True


def _on_the_board(rule: Rule, cells: list[Cell]) -> Quadtree:
    states = folded(cells, folding(rule.grid))
    return Quadtree.from_cells((x, y, state) for (x, y), state in states.items())
