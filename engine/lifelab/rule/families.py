"""Which family a rule's name belongs to. The larger ones are imported only when they are named."""

import re

from lifelab.errors import RuleError, UnknownRuleError
from lifelab.regex import regex
from lifelab.rule import notation, presets
from lifelab.rule.lifelike import LifeLike, Wolfram
from lifelab.rule.transition import Transition

_LONGEST = 400  # characters: a Hensel rule with every letter written out takes about 130

_LONG_RANGE = regex(r"(?i)R\d+,|\d+(?:,\d+){4}$")
_WOLFRAM = regex(r"(?i)(?:W|Rule)(\d{1,3})", re.ASCII)
_MARKED = regex(r"(?i)(.*?)(History|Super|Investigator)")

# What Golly runs and Lifelab does not, known so that each is refused for what it is.
_TRIANGULAR = regex(r"(?i)[bs\dxyz]*[/_][bsc\dxyz/_]*L[EVIO]?(?:History|Super|Investigator)?")
_MARGOLUS = regex(r"(?i)M(?:S,D)?\d+(?:[,;]\d+){15}")
_VON_NEUMANN = regex(r"(?i)JvN-?29|Nobili-?32|Hutton-?32")


def parse(text: str) -> Transition:
    """The transition that is spelt or named so, with no spaces and no grid."""
    if len(text) <= _LONGEST:
        text = presets.named(text) or text
    if _LONG_RANGE.match(text):
        from lifelab.rule import long_range

        return long_range.parse(text)
    if len(text) > _LONGEST:
        raise RuleError("{rule} is not a rule", rule=repr(text)[:80])
    _refuse_by_name(text)
    if transition := _life_like(text) or _marked(text):
        return transition
    from lifelab.rule import tables

    if table := tables.built_in(text):
        return table
    raise _unknown(text)


def _life_like(text: str) -> LifeLike | None:
    if found := _WOLFRAM.fullmatch(text):
        if int(found[1]) > 255:
            raise RuleError("rule {rule!r}: Wolfram's rules run from W0 to W255", rule=text)
        return Wolfram.numbered(int(found[1]))
    return None if _MARKED.fullmatch(text) else notation.parse(text)


def _marked(text: str) -> Transition | None:
    if not (found := _MARKED.fullmatch(text)):
        return None
    from lifelab.rule.marked import FAMILIES

    name, family = found[1].rstrip("-_"), FAMILIES[found[2].lower()]
    if name.lower() in ("", "state"):  # StateInvestigator is the older name of LifeInvestigator
        name = "Life"
    name = presets.named(name) or name
    base = _life_like(name)
    if _LONG_RANGE.match(name) or (base and base.states > 2):
        raise RuleError(
            "rule {rule!r}: {family} goes with a Life-like rule of two states",
            rule=text,
            family=family.NAME,
        )
    return base and family(base)


def _refuse_by_name(text: str) -> None:
    if _TRIANGULAR.fullmatch(text):
        raise RuleError("rule {rule!r}: Lifelab does not run triangular grids", rule=text)
    if _MARGOLUS.fullmatch(text):
        raise RuleError("rule {rule!r}: Lifelab does not run Margolus notation", rule=text)
    if _VON_NEUMANN.fullmatch(text):
        raise RuleError(
            "rule {rule!r}: Lifelab does not run Golly's built-in von Neumann machines", rule=text
        )


def _unknown(text: str) -> RuleError:
    if name := presets.closest(text):
        return UnknownRuleError("unknown rule {rule!r}: did you mean {name}?", rule=text, name=name)
    if not text or "/" in text:
        return RuleError("unknown rule {rule!r}: write one such as B3/S23", rule=text)
    return UnknownRuleError(
        "unknown rule {rule!r}: write one such as B3/S23, or supply the file {rule}.rule", rule=text
    )
