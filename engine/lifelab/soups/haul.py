"""What a search has found."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from lifelab.analysis.identify import identify
from lifelab.analysis.objects import commonest_first
from lifelab.errors import LifeError
from lifelab.pattern import Pattern
from lifelab.rule import LIFE, Rule
from lifelab.soups.layouts import soup


class SoupId(NamedTuple):
    """One soup of a search. Hauls with different seeds add up, so the number is not enough."""

    number: int
    seed: str

    def __str__(self) -> str:
        return f"{self.seed}{self.number}"


class Lifespan(NamedTuple):
    """What is known of a soup's lifespan. The quick test gives only bounds."""

    soup: SoupId
    least: int
    most: int


@dataclass(frozen=True, repr=False)
class Haul:
    """The objects that some soups left. Hauls of one rule and symmetry add up, in any order."""

    rule: Rule = LIFE
    symmetry: str = "C1"
    soups: int = 0
    census: Counter[str] = field(default_factory=Counter)  # by apgcode
    origins: Mapping[str, SoupId] = field(default_factory=dict)  # the first soup of each apgcode
    given_up: tuple[SoupId, ...] = ()
    contenders: tuple[Lifespan, ...] = ()  # the soups that may be the longest-lived

    @cached_property
    def first_soup(self) -> dict[str, int]:
        """For each apgcode, the least number of a soup that left it."""
        return {code: self.origins[code].number for code in self.census}

    @cached_property
    def unsettled(self) -> list[int]:
        """The numbers of the soups that were given up on. They add nothing to the census."""
        return [each.number for each in self.given_up]

    @property
    def longest_lived(self) -> tuple[str, int] | None:
        """The whole seed of the soup that took longest to settle, and its lifespan."""
        return next(((str(each.soup), each.least) for each in self.narrowed().contenders), None)

    def soup_of(self, apgcode: str) -> Pattern:
        """The first soup that left an object."""
        if apgcode not in self.origins:
            raise LifeError("the haul has no {code!r}", code=str(apgcode)[:80])
        return soup(str(self.origins[apgcode]), self.symmetry, self.rule)

    def rarest_first(self) -> list[tuple[str, int]]:
        """Each apgcode and its count. Of equally rare objects, the latest find comes first."""
        return sorted(self.census.items(), key=lambda row: (row[1], -self.first_soup[row[0]], row))

    def narrowed(self, record: int = 0) -> "Haul":
        """The haul with one contender, measured exactly, or none if none can reach `record`."""
        measured = []
        for each in sorted(self.contenders, key=lambda each: -each.least):
            if each.most < record:
                continue
            if each.least < each.most:
                found = identify(soup(str(each.soup), self.symmetry, self.rule))
                each = Lifespan(each.soup, *[found.lifespan or each.least] * 2)
            measured.append(each)
            record = max(record, each.least)
        return replace(self, contenders=leading(measured)[:1])

    def __add__(self, other: "Haul") -> "Haul":
        if not isinstance(other, Haul):
            return NotImplemented
        if (self.rule, self.symmetry) != (other.rule, other.symmetry):
            raise LifeError("only hauls of the same rule and symmetry add up")
        origins = dict(self.origins)
        for code, origin in other.origins.items():
            origins[code] = min(origin, origins.get(code, origin))
        return Haul(
            self.rule,
            self.symmetry,
            self.soups + other.soups,
            commonest_first(self.census + other.census),
            origins,
            tuple(sorted(self.given_up + other.given_up)),
            leading(self.contenders + other.contenders),
        )

    def __radd__(self, other: int) -> "Haul":
        """`sum` starts from 0."""
        return self if other == 0 else NotImplemented

    def __repr__(self) -> str:
        return (
            f"<Haul: {self.soups:,} soups of {self.rule} {self.symmetry}, "
            f"{self.census.total():,} objects of {len(self.census):,} kinds, "
            f"{len(self.given_up):,} unsettled>"
        )

    def _repr_html_(self) -> str:
        from lifelab.soups.notebook import as_html

        objects = [(code, count, str(self.origins[code])) for code, count in self.rarest_first()]
        return as_html(repr(self)[1:-1], self.rule, objects)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `lifelab search --json` prints it."""
        return {
            "soups": self.soups,
            "census": dict(self.census),
            "first_soup": self.first_soup,
            "unsettled": self.unsettled,
        }


def leading(lifespans: Iterable[Lifespan]) -> tuple[Lifespan, ...]:
    """Those that no other is sure to exceed."""
    ordered = sorted(set(lifespans))
    record = max((each.least for each in ordered), default=0)
    return tuple(each for each in ordered if each.most >= record)
