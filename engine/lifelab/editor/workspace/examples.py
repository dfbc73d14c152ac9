"""Something to try a rule on, where cells that were made for Life show nothing of it."""

from lifelab import library
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.rule import Rule
from lifelab.rule.labels import rule_label
from lifelab.rule.lifelike import Wolfram

_SOUP_SIDE = 160


def example(rule: Rule) -> Pattern:
    """The library's first pattern in the rule; or else one cell for Wolfram's, or a soup."""
    for entry in library.classics():
        if entry.rule.partition(":")[0] == rule.spelling:
            return entry.pattern()
    plane, name = rule.with_grid(None), rule_label(rule)
    if isinstance(rule.transition, Wolfram):
        return Pattern([(0, 0)], plane, name=Message("{rule} from one cell", rule=name))
    soup = Pattern.random(_SOUP_SIDE, _SOUP_SIDE, seed=1).tree
    return Pattern(soup, plane, name=Message("A soup in {rule}", rule=name))
