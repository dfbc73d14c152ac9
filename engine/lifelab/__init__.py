"""Conway's Game of Life, from a learner's matrix to a billion generations."""

from lifelab.analysis.census import census
from lifelab.analysis.checker import Mistake, Verdict, check
from lifelab.analysis.explanation import Explanation, explain
from lifelab.analysis.identify import identify
from lifelab.errors import FormatError, LifeError, LimitError, RuleError
from lifelab.matrix import step
from lifelab.pattern import Pattern, load, parse
from lifelab.rule import Rule

__all__ = [
    "Explanation",
    "FormatError",
    "LifeError",
    "LimitError",
    "Mistake",
    "Pattern",
    "Rule",
    "RuleError",
    "Verdict",
    "census",
    "check",
    "explain",
    "identify",
    "load",
    "parse",
    "step",
]
