"""The text of `.rule` files, where it comes with a pattern: after it, or in a post before it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lifelab.regex import regex
from lifelab.rule import Rule

COMMENTED = "#@ "  # before each line in a macrocell file, where Golly takes only comments and nodes

_START = regex(rf"(?:^(?:{COMMENTED})?|(?<=!))[ \t\ufeff]*+@RULE\b[ \t]*+(\S*+)", re.I | re.M)
_TRANSITIONS = regex(r"^[ \t]*+@(?:TABLE|TREE)\b", re.I | re.M)
_UNCOMMENTED = regex(rf"^{COMMENTED}?", re.M)


class Definition(NamedTuple):
    name: str
    text: str
    line: int = 1  # on which it starts, in the text that it came in

    @property
    def has_transitions(self) -> bool:
        """Some files only give colours or icons to a rule that its name defines."""
        return bool(_TRANSITIONS.search(self.text))


def split(text: str) -> tuple[str, tuple[Definition, ...]]:
    """All before the first `@RULE`, and the definitions from there on."""
    starts = list(_START.finditer(text)) if "@" in text else []
    if not starts:
        return text, ()
    definitions, line, counted = [], 1, 0
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), None], strict=True):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        part = text[start.start() : end]
        part = _UNCOMMENTED.sub("", part) if part.startswith(COMMENTED) else part
        definitions.append(Definition(start[1], part.strip(), line))
    return text[: starts[0].start()], tuple(definitions)


def lines(rule: Rule, prefix: str = "") -> Iterator[str]:
    """What a file needs after its cells, to be read where the rule's name is not known."""
    if definition := rule.transition.definition:
        yield "".join(f"{prefix}{line}\n" for line in definition.strip().split("\n"))


def matching_name(name: str, names: Iterable[str]) -> str | None:
    """That name or, as Windows and macOS find files, one that differs from it only in case."""
    alike = [each for each in names if each.casefold() == name.casefold()]
    return name if name in alike else min(alike, default=None)
