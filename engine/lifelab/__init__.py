"""Conway's Game of Life, from a learner's matrix to a billion generations."""

from lifelab.errors import FormatError, LifeError, LimitError, RuleError
from lifelab.matrix import step
from lifelab.pattern import Pattern, load, parse
from lifelab.rule import Rule

__all__ = [
    "FormatError",
    "LifeError",
    "LimitError",
    "Pattern",
    "Rule",
    "RuleError",
    "load",
    "parse",
    "step",
]
