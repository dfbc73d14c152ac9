"""The isotropic rules in which an object works, and a rule's name on Catagolue.

An isotropic rule is a set of conditions, such as B3a or S2k. The object runs alike in every rule
that agrees on the conditions which arise in it, so the least such rule has none of the others, and
the greatest has them all.
"""

from collections.abc import Iterable, Set
from functools import cache

from lifelab.quadtree import tiles
from lifelab.rule import Rule, Transition, neighbourhood
from lifelab.rule.lattice import SQUARE
from lifelab.rule.lifelike import LifeLike
from lifelab.rule.neighbourhood import CENTRE

INNER_SIDE = tiles.SIDE - 2  # of the cells of a tile whose neighbours are all in it

_INNER = sum(((1 << INNER_SIDE) - 1) << (y * tiles.SIDE + 1) for y in range(1, INNER_SIDE + 1))
_CATAGOLUE_RANGES = range(2, 8)


def is_isotropic(transition: Transition) -> bool:
    is_life_like = isinstance(transition, LifeLike)
    return is_life_like and transition.symmetries == transition.lattice.symmetries


def neighbourhoods_in(tile: bytes) -> Iterable[int]:
    """Those of a tile's inner cells, but for dying cells, whose next state is fixed."""
    lowest, *higher = tiles.planes(tile)
    dying = 0
    for plane in higher:
        dying |= plane
    alive = lowest & ~dying
    cells_by_number = {0: _INNER & ~dying}
    for dx, dy in neighbourhood.BLOCK:
        offset, bit = dy * tiles.SIDE + dx, neighbourhood.number([(dx, dy)])
        there = alive >> offset if offset > 0 else alive << -offset
        cells_by_number = {
            number: cells
            for without, both in cells_by_number.items()
            for number, cells in ((without | bit, both & there), (without, both & ~there))
            if cells
        }
    return cells_by_number


def rule_range(transition: LifeLike, arising: Set[int]) -> tuple[Rule, Rule]:
    """The least and the greatest rule that do as this one does in those neighbourhoods."""
    conditions = _conditions(transition.lattice == SQUARE)
    free = {name for name, numbers in conditions.items() if numbers.isdisjoint(arising)}
    own = _own_conditions(transition)
    return _rule(own - free, transition), _rule(own | free, transition)


def catagolue_name(transition: Transition) -> str | None:
    """Such as b3s23, g4b2s345 or r5b34t45s34t58. None for the families that are not linked to."""
    states = f"g{transition.states}" if transition.states > 2 else ""
    if transition.fills_space:
        return None
    if isinstance(transition, LifeLike) and is_isotropic(transition):
        spelling = _rule(_own_conditions(transition), transition, two_states=True).spelling
        return states + spelling.replace("/", "").lower()
    if transition.KERNEL == "sums" and transition.radius in _CATAGOLUE_RANGES:
        name = _larger_than_life_name(transition)
        return name and states + name
    return None


def _larger_than_life_name(transition: Transition) -> str | None:
    """Catagolue's have a square neighbourhood, and count a surviving cell itself."""
    from lifelab.rule.long_range.transition import LongRange  # which few analyses need

    assert isinstance(transition, LongRange)
    mask, births, survivals = transition.mask, transition.births, transition.survivals
    is_square = len(mask) == (2 * mask.radius + 1) ** 2 - 1 and not mask.is_weighted
    if not is_square or len(births) != 1 or len(survivals) != 1:
        return None
    (birth,), (survival,) = births, survivals
    return f"r{mask.radius}b{birth[0]}t{birth[-1]}s{survival[0] + 1}t{survival[-1] + 1}"


@cache
def _conditions(is_square: bool) -> dict[str, frozenset[int]]:
    """Each condition's neighbourhoods, by its name."""
    suffix, found = "" if is_square else "H", {}
    for count in range(len(neighbourhood.NEIGHBOURS[suffix]) + 1):
        shapes = neighbourhood.by_letter(count, suffix)
        for letter, numbers in (shapes or {"": neighbourhood.with_count(count, suffix)}).items():
            found[f"B{count}{letter}"] = numbers
            found[f"S{count}{letter}"] = frozenset(number | CENTRE for number in numbers)
    return found


def _own_conditions(transition: LifeLike) -> set[str]:
    conditions = _conditions(transition.lattice == SQUARE)
    return {name for name, numbers in conditions.items() if (transition.table >> min(numbers)) & 1}


def _rule(conditions: Set[str], like: LifeLike, *, two_states: bool = False) -> Rule:
    birth, survival = ("".join(c[1:] for c in sorted(conditions) if c[0] == half) for half in "BS")
    states, suffix = 2 if two_states else like.states, "" if like.lattice == SQUARE else "H"
    return Rule.parse(f"B{birth}/S{survival}/{states}{suffix}")
