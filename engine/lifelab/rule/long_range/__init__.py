"""Larger than Life and HROT."""

from lifelab.errors import RuleError
from lifelab.rule.transition import Transition


def parse(text: str) -> Transition:
    raise RuleError("{rule!r} is a Larger than Life rule, which Lifelab does not run", rule=text)
