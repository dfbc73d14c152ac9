"""Larger than Life and HROT: rules that count the live cells of a large neighbourhood."""

from lifelab.rule.long_range.notation import parse
from lifelab.rule.long_range.transition import LongRange

__all__ = ["LongRange", "parse"]
