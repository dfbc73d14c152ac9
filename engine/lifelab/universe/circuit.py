"""The universes of the rules that run as a circuit over bit planes."""

from lifelab.rule import Rule
from lifelab.universe.adaptive import AdaptivePlane
from lifelab.universe.board import Board
from lifelab.universe.protocol import Opener
from lifelab.universe.tube import Tube


def universe_for(rule: Rule) -> Opener:
    if rule.grid is None:
        return AdaptivePlane
    return Board if rule.grid.box else Tube
