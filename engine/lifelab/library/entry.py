"""One named pattern, and what is known of it."""

from typing import NamedTuple

from lifelab.messages import Message
from lifelab.pattern import Pattern, parse


class Entry(NamedTuple):
    """A library pattern. `kind`, `period`, `lifespan` and `apgcode` are `lifelab.identify`'s."""

    id: str  # Links hold it, so it never changes.
    group: str
    name: Message
    description: Message
    cells: str
    rule: str = "B3/S23"
    kind: str = "unknown"
    period: int | None = None
    lifespan: int | None = None
    apgcode: str | None = None
    discoverer: str | None = None
    year: int | None = None
    aliases: tuple[str, ...] = ()  # What else it is called, in any language.
    former_apgcode: str | None = None  # As the first release wrote it, if that differs.

    @property
    def apgcodes(self) -> tuple[str, ...]:
        """The codes that it is found by."""
        return tuple(filter(None, (self.apgcode, self.former_apgcode)))

    @property
    def credit(self) -> Message | None:
        """Who found it and when, as far as that is known."""
        if self.discoverer and self.year:
            return Message("Found by {who} in {year}", who=self.discoverer, year=self.year)
        if self.discoverer:
            return Message("Found by {who}", who=self.discoverer)
        return Message("Found in {year}", year=self.year) if self.year else None

    def pattern(self) -> Pattern:
        """The pattern on the infinite plane, with its top left corner at (0, 0)."""
        comments = tuple(filter(None, (self.description, self.credit)))
        tree = parse(self.cells, markings=True).tree
        return Pattern(tree, self.rule, name=self.name, comments=comments)
