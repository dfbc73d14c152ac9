"""The rule that a file names, and what it asks of the file's cells."""

import re

from lifelab.errors import FormatError, LifeError
from lifelab.messages import Message
from lifelab.quadtree import Quadtree
from lifelab.regex import regex
from lifelab.rule import LIFE, Rule

_HISTORY = regex(r"(?<=\w)History(?=\s*+(?::|$))", re.IGNORECASE)
_HISTORY_STATES = 7
_BOUNDARY = 6


class FileRule:
    """The rule that a file names, and what the file's states become in it.

    In a History rule odd states are alive, and the others mark where something has been.
    """

    def __init__(self, text: str) -> None:
        self.text = text.strip() or str(LIFE)
        plain, self._is_history = _HISTORY.subn("", self.text)
        try:
            self.rule = Rule.parse(plain)
        except LifeError:
            self.rule = Rule.parse(self.text)  # refuses it by its full name
        if self._is_history and self.rule.states > 2:
            self.rule = Rule.parse(self.text)
        self.states = _HISTORY_STATES if self._is_history else self.rule.states

    @property
    def notices(self) -> tuple[Message, ...]:
        if not self._is_history:
            return ()
        name, rule = self.text.partition(":")[0], self.rule.spelling
        return (
            Message("{name} is read as {rule}. Its markings are dropped.", name=name, rule=rule),
        )

    def state(self, number: int) -> int:
        if number >= self.states:
            raise FormatError("rule {rule} has no state {state}", rule=self.text, state=number)
        if self._is_history and number == _BOUNDARY:
            raise FormatError(
                "state 6 of {rule} kills its neighbours, and Lifelab does not run it",
                rule=self.text,
            )
        return number % 2 if self._is_history else number


def _is_on_grid(tree: Quadtree, rule: Rule) -> bool:
    return not rule.grid or not tree.bounds or rule.grid.clip(tree.bounds) == tree.bounds


def check_on_grid(tree: Quadtree, rule: Rule) -> None:
    if not _is_on_grid(tree, rule):
        raise FormatError("some of the cells lie outside the grid of rule {rule}", rule=str(rule))


def onto_grid(tree: Quadtree, rule: Rule) -> Quadtree:
    """The cells where they are or, if the rule's grid does not reach there, in its middle."""
    if tree.bounds and not _is_on_grid(tree, rule):
        x, y, width, height = tree.bounds
        tree = tree.translate(-(width // 2) - x, -(height // 2) - y)
        check_on_grid(tree, rule)
    return tree
