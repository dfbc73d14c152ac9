"""The figures that describe a still life, an oscillator or a spaceship over its period.

They are worked out a tile at a time, with each phase of a tile as one integer, so the cost goes by
the tiles that the object touches and not by its bounding box.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise, product
from operator import or_, xor
from typing import cast

from lifelab.analysis import isotropic
from lifelab.analysis.clusters import Place, listed
from lifelab.analysis.lab import Job
from lifelab.analysis.orbits import Orbit, living
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree, nodes, tiles
from lifelab.rule import Rule, neighbourhood
from lifelab.rule.lifelike import LifeLike

LONGEST_PERIOD = 1 << 13
MOST_TILES = 1 << 16  # those that the object ever touches, times its period

_ORDERS = 6, 4, 3, 2  # of the turns and reflections of both lattices


@dataclass(frozen=True)
class Measures:
    """A figure that does not apply to the object, or to its rule or board, is None."""

    populations: tuple[int, int]  # the least and the greatest
    bounding_box: tuple[int, int] | None = None  # a width and a height
    mod: int | None = None
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    period_map: dict[int, Pattern] | None = field(default=None, hash=False)  # cells, by period
    rule_range: tuple[Rule, Rule] | None = None  # the least and the greatest

    def to_dict(self) -> dict[str, object]:
        """Plain data, for JSON. The period map becomes the number of cells of each period."""
        counts = {period: cells.population for period, cells in (self.period_map or {}).items()}
        rules = self.rule_range and [str(rule) for rule in self.rule_range]
        return {**vars(self), "period_map": counts or None, "rule_range": rules}

    def facts(self) -> list[tuple[Message, str]]:
        """The figures that apply, as labels and values for display."""
        (least, most), box, rules = self.populations, self.bounding_box, self.rule_range
        cells = Message("{least:,} to {most:,}", least=least, most=most)
        facts = [
            (Message("Cells"), cells if least < most else f"{least:,}"),
            (Message("Bounding box"), box and f"{box[0]:,} x {box[1]:,}"),
            (Message("Mod"), self.mod and f"{self.mod:,}"),
            (Message("Heat"), _decimal(self.heat)),
            (Message("Volatility"), _decimal(self.volatility)),
            (Message("Strict volatility"), _decimal(self.strict_volatility)),
            (Message("Least rule"), rules and str(rules[0])),
            (Message("Greatest rule"), rules and str(rules[1])),
        ]
        return [(label, value) for label, value in facts if value]


def admit(first: Quadtree, period: int) -> None:
    """Refuse an object, before its phases are run, if its first one shows it to be too large."""
    _check_size(len(_squares_near(first, tiles.SIDE)), period)


def measures(orbit: Orbit) -> Job[Measures]:
    """Raises LimitError for an object that is too large, or has too long a period."""
    rule, period, (dx, dy) = orbit.rule, orbit.period, orbit.displacement
    phases, places = [], set[Place]()
    for phase in *orbit.phases, orbit.phases[0].translate(dx, dy):
        phases.append(living(phase, rule))
        places |= _squares_near(phase, tiles.SIDE)
        _check_size(len(places), period)
        yield
    populations = [phase.population for phase in phases]
    extremes = min(populations), max(populations)
    if rule.grid and ((dx and rule.grid.width) or (dy and rule.grid.height)):
        return Measures(extremes)  # ships that are crossing a seam are in pieces

    moves = bool(dx or dy)
    changes = moves or period > 1
    heat = volatility = strict_volatility = period_map = None
    if changes and rule.background(0) == rule.background(1):  # or else the whole plane flashes
        heat, period_map = yield from _activity(phases, places, has_map=not moves)
    if period_map:
        counts = {each: cells.population for each, cells in period_map.items()}
        involved = sum(counts.values())
        volatility = (involved - counts.get(1, 0)) / involved
        strict_volatility = counts.get(period, 0) / involved
    return Measures(
        extremes,
        _bounding_box(phases, moves=moves),
        (yield from _mod(orbit)) if changes and not rule.grid else None,
        heat,
        volatility,
        strict_volatility,
        period_map or None,
        (yield from _rule_range(orbit)),
    )


def _check_size(count: int, period: int) -> None:
    if period > LONGEST_PERIOD:
        raise LimitError("periods over {period:,} are not measured", period=LONGEST_PERIOD)
    if count * period > MOST_TILES:
        raise LimitError("the pattern is too large to measure over its period")


def _squares_near(tree: Quadtree, side: int, reach: int = 0) -> set[Place]:
    """With the plane cut into squares, the column and row of those that may hold a live cell, or
    be within reach of one."""
    found: set[Place] = set()
    for level, top, band in nodes.bands(tree.root, tree.level):
        for left, tile in band if level == tiles.LEVEL else ():
            x, y, width, height = tiles.bounds(tiles.occupied(cast(bytes, tile)))
            columns, rows = (
                range((start - reach) // side, (start + length - 1 + reach) // side + 1)
                for start, length in ((tree.x + left + x, width), (tree.y + top + y, height))
            )
            found.update(product(columns, rows))
    return found


def _tile_at(tree: Quadtree, x: int, y: int) -> bytes:
    return cast(tiles.Tile, tree.window(tiles.LEVEL, x, y)) or b""


def _bounding_box(phases: Sequence[Quadtree], *, moves: bool) -> tuple[int, int] | None:
    """The box that holds every phase: in its place, or if the object moves, each by itself."""
    boxes: list[Box] = [phase.bounds for phase in phases if phase.bounds]
    if not boxes:
        return None
    if moves:
        return max(box.width for box in boxes), max(box.height for box in boxes)
    return (
        max(box.right for box in boxes) - min(box.x for box in boxes),
        max(box.bottom for box in boxes) - min(box.y for box in boxes),
    )


def _activity(
    phases: Sequence[Quadtree], places: set[Place], *, has_map: bool
) -> Job[tuple[float, dict[int, Pattern]]]:
    """The heat and the period map, from the phases of a period and the first of the next."""
    period, changes = len(phases) - 1, 0
    divisors = [d for d in range(1, period + 1) if period % d == 0] if has_map else []
    by_period: defaultdict[int, dict[Place, bytes]] = defaultdict(dict)
    for column, row in places:
        history = []
        for phase in phases:
            tile = _tile_at(phase, column * tiles.SIDE, row * tiles.SIDE)
            history.append(int.from_bytes(tile, "little"))
            yield
        changes += sum(_occupied(a ^ b).bit_count() for a, b in pairwise(history))
        unsorted = _occupied(reduce(or_, history))
        for divisor in divisors:
            differing = _occupied(reduce(or_, map(xor, history, history[divisor:])))
            if cells := unsorted & ~differing:
                by_period[divisor][column, row] = tiles.from_bits(cells)
            unsorted &= differing
            yield
    period_map = {each: Pattern(Quadtree.from_tiles(by_period[each])) for each in sorted(by_period)}
    return changes / period, period_map


def _occupied(planes: int) -> int:
    return tiles.occupied(tiles.from_bits(planes)) if planes >> tiles.AREA else planes


def _mod(orbit: Orbit) -> Job[int]:
    """The first generation that is the first phase again, turned or reflected as the rule allows.

    Repeating that symmetry brings the first phase back, so its order times the mod is the period.
    """
    rule, first, start = orbit.rule, orbit.phases[0], orbit.first_generation
    for age in (orbit.period // order for order in _ORDERS if orbit.period % order == 0):
        later = orbit.phases[age]
        is_alike = rule.background(start) == rule.background(start + age)
        is_alike &= later.population == first.population
        if is_alike and (yield from _are_congruent(first, later, rule)):
            return age
    return orbit.period


def _are_congruent(first: Quadtree, second: Quadtree, rule: Rule) -> Job[bool]:
    """A symmetry takes the centre of mass with it, which gives the only shift worth trying."""
    these, those = (yield from listed(first)), (yield from listed(second))
    old, new = ([sum(at[axis] for at in cells) for axis in (0, 1)] for cells in (these, those))
    for symmetry in rule.transition.symmetries:
        dx, dy = ((b - a) // len(these) for a, b in zip(symmetry(*old), new, strict=True))
        for place, state in these.items():
            x, y = symmetry(*place)
            if those.get((x + dx, y + dy)) != state:
                break
            yield
        else:
            return True
    return False


def _rule_range(orbit: Orbit) -> Job[tuple[Rule, Rule] | None]:
    rule, side = orbit.rule, isotropic.INNER_SIDE
    if rule.grid or not isotropic.is_isotropic(rule.transition):
        return None
    arising, seen = {0}, set()  # B0 is never free, as it changes what empty space is
    for generation, phase in enumerate(orbit.phases, orbit.first_generation):
        inverted = (neighbourhood.COUNT - 1) * rule.background(generation)
        arising.add(inverted)
        for column, row in _squares_near(phase, side, reach=1):
            tile = _tile_at(phase, column * side - 1, row * side - 1)
            if tile and (tile, inverted) not in seen:
                seen.add((tile, inverted))
                arising.update(number ^ inverted for number in isotropic.neighbourhoods_in(tile))
            yield
    return isotropic.rule_range(cast(LifeLike, rule.transition), arising)


def _decimal(number: float | None) -> str | None:
    """To two places, or to as many more as keep it from seeming to be 0 or 1."""
    if number is None:
        return None
    places = 2
    while round(number, places) in (0, 1) and number not in (0, 1):
        places += 1
    return f"{number:,.{places}f}".rstrip("0").rstrip(".")
