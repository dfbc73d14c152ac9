"""A pattern while it runs. Each kind of kernel has a module here, with a `universe_for`."""

from importlib import import_module

from lifelab import limits
from lifelab.rule import Rule
from lifelab.universe.protocol import Opener, Universe, Window

__all__ = ["Universe", "Window", "open_universe", "universe_for"]


def universe_for(rule: Rule) -> Opener:
    """The kind of universe that a rule's family and grid call for."""
    opener: Opener = import_module(f"{__name__}.{rule.transition.KERNEL}").universe_for(rule)
    return opener


def open_universe(rule: Rule, ceiling: int = limits.MEMORY_BYTES) -> Universe:
    return universe_for(rule)(rule, ceiling)
