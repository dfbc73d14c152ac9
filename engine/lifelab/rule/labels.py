"""Rules and states as a sentence names them."""

from lifelab.messages import Message
from lifelab.rule import Rule, Transition

_LONGEST = 48  # characters: a custom neighbourhood can take a million


def state_label(transition: Transition, state: int) -> str:
    """Its name and, unless the states are only dead and alive, its number."""
    name = transition.state_names.get(state)
    if not name:
        return Message("state {state}", state=state)
    if transition.states == 2:
        return name
    return Message("{name} (state {state})", name=name, state=state)


def rule_label(rule: Rule) -> str:
    """Its common name or else its spelling, cut short if need be."""
    return rule.name or shortened(rule.spelling)


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "\N{HORIZONTAL ELLIPSIS}"
