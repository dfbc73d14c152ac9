"""One named pattern, and what is known of it."""

from typing import NamedTuple

from lifelab.messages import Message
from lifelab.pattern import Pattern, parse
from lifelab.rule import LIFE, presets


class Entry(NamedTuple):
    """A library pattern. Its kind, period, speed, lifespan and apgcode are `identify`'s."""

    id: str  # Links hold it, so it never changes.
    group: str
    name: Message
    description: Message
    cells: str = ""  # Those of a built entry come from `constructions`.
    rule: str = "B3/S23"
    kind: str = "unknown"
    period: int | None = None
    lifespan: int | None = None
    apgcode: str | None = None
    discoverer: str | None = None
    year: int | None = None
    aliases: tuple[str, ...] = ()  # What else it is called, in any language.
    former_apgcode: str | None = None  # As the first release wrote it, if that differs.
    speed: str | None = None  # Such as "c/4 diagonal".
    script: str | None = None  # LifeViewer's commands, for the view and the speed that it opens at.
    preview: str | None = None  # Cells for its thumbnail, if its own are too many or show nothing.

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

    @property
    def facts(self) -> list[str]:
        """What its card says under the description."""
        credit = ", ".join(str(part) for part in (self.discoverer, self.year) if part)
        rule = self.rule.partition(":")[0] != LIFE.spelling and self.rule_name
        return [fact for fact in (rule, self._behaviour(), self._speed(), credit) if fact]

    @property
    def rule_name(self) -> str:
        spelling = self.rule.partition(":")[0]
        return presets.name_of(spelling) or spelling

    def pattern(self) -> Pattern:
        """The pattern with its top left corner at (0, 0) or, if it has a board, on that."""
        script = self.script and f"[[ {self.script} ]]"
        comments = tuple(filter(None, (self.description, self.credit, script)))
        tree = parse(self.cells, markings=True).tree
        return Pattern(tree, self.rule, name=self.name, comments=comments)

    def _behaviour(self) -> Message | None:
        if self.lifespan:
            return Message("Lasts {count:,} generations", count=self.lifespan)
        if self.period and self.kind != "still life":
            return Message("Period {period}", period=self.period)
        return None

    def _speed(self) -> str:
        speed, _, direction = (self.speed or "").partition(" ")
        if direction == "diagonal":
            return Message("{speed} diagonal", speed=speed)
        return Message("{speed} orthogonal", speed=speed) if direction else speed
