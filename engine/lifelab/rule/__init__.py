"""A rule: how a cell changes, and the grid that it lives on."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lifelab.errors import RuleError
from lifelab.regex import regex
from lifelab.rule import families, presets
from lifelab.rule.grid import Grid
from lifelab.rule.lattice import Offset
from lifelab.rule.lifelike import LifeLike
from lifelab.rule.presets import PRESETS
from lifelab.rule.transition import Transition

__all__ = ["LIFE", "PRESETS", "Grid", "Rule", "Transition"]

_RULE_FILE = regex(r"(?i)(?<![^\r\n])[ \t\ufeff]*@RULE\b")


@dataclass(frozen=True, init=False, repr=False)
class Rule:
    """Made by `Rule.parse`. Rules of a family are equal if they do the same, however spelt."""

    transition: Transition
    grid: Grid | None = None

    def __init__(
        self, table: int, states: int, suffix: str, spelling: str, grid: Grid | None = None
    ) -> None:
        """A Life-like rule. `Rule.of` makes one of any family."""
        vars(self).update(vars(Rule.of(LifeLike(table, states, suffix, spelling), grid)))

    @classmethod
    def of(cls, transition: Transition, grid: Grid | None = None) -> "Rule":
        transition.check_grid(grid)
        rule = cls.__new__(cls)
        vars(rule).update(transition=transition, grid=grid)
        return rule

    @staticmethod
    def parse(text: "str | Rule") -> "Rule":
        """Read a rule in any notation, or a name such as HighLife, and a grid after a colon.

        The text may also be a whole `.rule` file, with its name and a grid on a line above it.
        """
        if isinstance(text, Rule):
            return text
        if not isinstance(text, str):
            raise RuleError("{rule} is not a rule", rule=repr(text)[:80])
        return _parse(text)

    @staticmethod
    def from_function(
        f: Callable[..., int], states: int = 2, neighbourhood: str = "moore", name: str = ""
    ) -> "Rule":
        """The rule in which a cell becomes `f(state, neighbours)`, clockwise from the north.

        As in any rule's name, a grid may follow a colon.
        """
        from lifelab.rule import tables

        name, _, grid = str(name or "").partition(":")
        return Rule.of(tables.from_function(f, states, neighbourhood, name), Grid.parse(grid))

    def __str__(self) -> str:
        return f"{self.spelling}:{self.grid}" if self.grid else self.spelling

    def __repr__(self) -> str:
        if self.transition.definition:
            return f"<Rule: {self}, {self.states} states>"
        return f"Rule.parse({str(self)!r})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The first release pickled the arguments of `__init__`."""
        if "transition" not in state:
            state = vars(Rule(*map(state.__getitem__, _FIRST_FIELDS)))
        vars(self).update(state)

    @property
    def definition(self) -> str:
        """Text that `Rule.parse` reads back anywhere: the rule, and its table if it has one."""
        return f"{self}\n{self.transition.definition}".rstrip("\n")

    def with_grid(self, grid: Grid | None) -> "Rule":
        return Rule.of(self.transition, grid)

    @property
    def states(self) -> int:
        return self.transition.states

    @property
    def spelling(self) -> str:
        return self.transition.spelling

    @property
    def name(self) -> str:
        """The common name, or an empty string."""
        return "" if self.transition.definition else presets.name_of(self.spelling)

    @property
    def neighbours(self) -> Sequence[Offset]:
        """Where the neighbours that count are, as (dx, dy)."""
        return self.transition.neighbours

    @property
    def table(self) -> int | None:
        """In a Life-like rule, bit n says whether the centre of neighbourhood n is alive next."""
        return self.transition.table if isinstance(self.transition, LifeLike) else None

    @property
    def suffix(self) -> str:
        """V or H, if a Life-like rule's neighbourhood is von Neumann's or hexagonal."""
        return self.transition.suffix if isinstance(self.transition, LifeLike) else ""

    @property
    def counts(self) -> tuple[frozenset[int], frozenset[int]] | None:
        """The numbers of neighbours for birth and for survival, if they define a Life-like rule."""
        return self.transition.counts if isinstance(self.transition, LifeLike) else None

    def next_state(self, state: int, live: Iterable[Offset]) -> int:
        """What becomes of a cell whose neighbours at those offsets are in state 1 alone."""
        live = set(live)
        return self.transition.next_state(state, [int(at in live) for at in self.neighbours])

    @property
    def has_background(self) -> bool:
        """Whether this is B0 on an endless grid, where all the empty space comes alive at once."""
        return self.transition.fills_space and not (self.grid and self.grid.box)

    def background(self, generation: int) -> int:
        """The true state of empty space. A pattern holds the cells that differ from it.

        As in Golly, a background that can survive is always alive, and one that cannot is alive
        in odd generations.
        """
        if not self.has_background:
            return 0
        return self.transition.next_state(1, b"\1" * len(self.neighbours)) | (generation % 2)


_FIRST_FIELDS = "table", "states", "suffix", "spelling", "grid"


@lru_cache(maxsize=64)
def _parse(text: str) -> Rule:
    start = found.start() if (found := _RULE_FILE.search(text)) else len(text)
    name, _, grid = "".join(unicodedata.normalize("NFKC", text[:start]).split()).partition(":")
    if not found:
        return Rule.of(families.parse(name), Grid.parse(grid))
    from lifelab.rule import tables

    transition = tables.parse(text)
    return Rule.of(transition, Grid.parse(grid) if name == transition.spelling else None)


LIFE = Rule.parse("B3/S23")
