"""Rules that are given as a table, a tree or a Python function."""

from collections.abc import Callable

from lifelab.errors import RuleError
from lifelab.rule.transition import Transition


def parse(text: str) -> Transition:
    """Read the text of a `.rule` file."""
    raise RuleError("Lifelab does not run rule tables")


def built_in(name: str) -> Transition | None:
    """The table of that name, if Lifelab has it."""
    return None


def from_function(f: Callable[..., int], states: int, neighbourhood: str, name: str) -> Transition:
    raise RuleError("Lifelab does not run rule tables")
