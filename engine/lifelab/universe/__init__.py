"""A pattern while it runs: on a bounded Board, in a Tube, or on the unbounded Plane."""

from lifelab import limits
from lifelab.rule import Rule
from lifelab.universe.base import Universe
from lifelab.universe.board import Board
from lifelab.universe.plane import Plane
from lifelab.universe.tube import Tube

__all__ = ["Universe", "open_universe", "universe_for"]


def universe_for(rule: Rule) -> type[Universe]:
    if rule.grid is None:
        return Plane
    return Board if rule.grid.box else Tube


def open_universe(rule: Rule, ceiling: int = limits.MEMORY_BYTES) -> Universe:
    """An empty universe of the kind that a rule's grid calls for."""
    return universe_for(rule)(rule, ceiling)
