"""A rule: how a cell changes, and the grid that it lives on."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from lifelab.errors import RuleError
from lifelab.rule import neighbourhood, notation, presets
from lifelab.rule.grid import Grid
from lifelab.rule.neighbourhood import CENTRE, Offset
from lifelab.rule.presets import PRESETS

__all__ = ["LIFE", "PRESETS", "Grid", "Rule"]

_LONGEST = 400  # characters: a Hensel rule with every letter written out takes about 130


@dataclass(frozen=True, repr=False)
class Rule:
    """Made by `Rule.parse`. Two rules are equal if they do the same, however they are spelt."""

    table: int  # bit n says whether the centre of neighbourhood n is alive next
    states: int
    suffix: str = field(compare=False)
    spelling: str = field(compare=False)
    grid: Grid | None = None

    def __post_init__(self) -> None:
        if self.has_background and self.states > 2:
            raise RuleError(
                "rule {rule!r}: with more than two states, B0 needs a bounded board", rule=str(self)
            )

    @staticmethod
    def parse(text: "str | Rule") -> "Rule":
        """Read a rule in any notation, or a name such as HighLife, and a grid after a colon."""
        if isinstance(text, Rule):
            return text
        if not isinstance(text, str) or len(text) > _LONGEST:
            raise RuleError("{rule} is not a rule", rule=repr(text)[:80])
        return _parse(text)

    def __str__(self) -> str:
        return f"{self.spelling}:{self.grid}" if self.grid else self.spelling

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"

    def with_grid(self, grid: Grid | None) -> "Rule":
        return replace(self, grid=grid)

    @property
    def name(self) -> str:
        """The common name, or an empty string."""
        return next((name for name, text in PRESETS.items() if text == self.spelling), "")

    @property
    def neighbours(self) -> tuple[Offset, ...]:
        """Where the neighbours that count are, as (dx, dy)."""
        return neighbourhood.NEIGHBOURS[self.suffix]

    @cached_property
    def counts(self) -> tuple[frozenset[int], frozenset[int]] | None:
        """The numbers of neighbours for birth and for survival; None if their places matter."""
        births, survivals = set[int](), set[int]()
        for count in range(len(self.neighbours) + 1):
            alike = neighbourhood.with_count(count, self.suffix)
            for centre, counts in (0, births), (CENTRE, survivals):
                outcomes = {(self.table >> (n | centre)) & 1 for n in alike}
                if len(outcomes) > 1:
                    return None
                if 1 in outcomes:
                    counts.add(count)
        return frozenset(births), frozenset(survivals)

    def next_state(self, state: int, live: Iterable[Offset]) -> int:
        """What becomes of a cell whose neighbours at those offsets are in state 1."""
        if state <= 1 and (self.table >> (neighbourhood.number(live) | (state * CENTRE))) & 1:
            return 1
        return (state + 1) % self.states if state else 0

    @property
    def has_background(self) -> bool:
        """Whether this is B0 on an endless grid, where all the empty space comes alive at once."""
        return bool(self.table & 1) and not (self.grid and self.grid.box)

    def background(self, generation: int) -> int:
        """The true state of empty space. A pattern holds the cells that differ from it.

        As in Golly, a background that can survive is always alive, and one that cannot is alive
        in odd generations.
        """
        if not self.has_background:
            return 0
        return (self.table >> (neighbourhood.COUNT - 1)) | (generation % 2)


@lru_cache(maxsize=64)
def _parse(text: str) -> Rule:
    transition, _, grid = "".join(unicodedata.normalize("NFKC", text).split()).partition(":")
    return Rule(*notation.parse(presets.named(transition) or transition), Grid.parse(grid))


LIFE = Rule.parse("B3/S23")
