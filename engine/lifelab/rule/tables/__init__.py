"""Rules that are given as a table, a tree or a Python function."""

from lifelab.rule.tables.classics import built_in
from lifelab.rule.tables.function import from_function
from lifelab.rule.tables.rule_file import parse
from lifelab.rule.tables.table import Table
from lifelab.rule.tables.tree import DecisionTree

__all__ = ["DecisionTree", "Table", "built_in", "from_function", "parse"]
