"""Rules that are given as a table, a tree or a Python function."""

from collections.abc import Callable

from lifelab.errors import RuleError
from lifelab.rule.tables.rule_file import parse
from lifelab.rule.tables.table import Table
from lifelab.rule.tables.tree import DecisionTree
from lifelab.rule.transition import Transition

__all__ = ["DecisionTree", "Table", "built_in", "from_function", "parse"]


def built_in(name: str) -> Transition | None:
    """The table of that name, if Lifelab has it."""
    return None


def from_function(f: Callable[..., int], states: int, neighbourhood: str, name: str) -> Transition:
    raise RuleError("Lifelab does not run rule tables")
