"""Conway's Game of Life, from a learner's matrix to a billion generations."""

from importlib import import_module
from typing import TYPE_CHECKING

from lifelab.errors import FormatError, LifeError, LimitError, RuleError
from lifelab.matrix import step
from lifelab.pattern import Pattern, load, parse
from lifelab.rule import Rule

if TYPE_CHECKING:
    from lifelab.analysis.census import census
    from lifelab.analysis.identify import identify
    from lifelab.teaching.checker import Mistake, Verdict, check
    from lifelab.teaching.explanation import Explanation, explain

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

# The page's first frame needs none of these, so each is imported when it is first asked for.
_LAZY = {
    "census": "analysis.census",
    "identify": "analysis.identify",
    "check": "teaching.checker",
    "Mistake": "teaching.checker",
    "Verdict": "teaching.checker",
    "explain": "teaching.explanation",
    "Explanation": "teaching.explanation",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'lifelab' has no attribute {name!r}")
    return getattr(import_module(f"lifelab.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
