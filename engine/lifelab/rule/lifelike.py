"""Life and its kin: a table of the 512 neighbourhoods, and as in Generations some dying states."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from lifelab.errors import RuleError
from lifelab.rule import neighbourhood
from lifelab.rule.grid import Grid
from lifelab.rule.lattice import HEXAGONAL, SQUARE, Lattice, Offset, Symmetry
from lifelab.rule.neighbourhood import CENTRE
from lifelab.rule.transition import Transition


@dataclass(frozen=True)
class LifeLike(Transition):
    """Two are equal if they do the same, however they are spelt."""

    KERNEL = "circuit"

    table: int  # bit n says whether the centre of neighbourhood n is alive next
    states: int
    suffix: str = field(compare=False)  # which neighbours count: a key of NEIGHBOURS
    spelling: str = field(compare=False)

    @property
    def neighbours(self) -> tuple[Offset, ...]:
        return neighbourhood.NEIGHBOURS[self.suffix]

    @property
    def lattice(self) -> Lattice:
        return HEXAGONAL if self.suffix == "H" else SQUARE

    def next_state(self, state: int, around: Sequence[int]) -> int:
        if state <= 1 and self.fires(state == 1, [each == 1 for each in around]):
            return 1
        return (state + 1) % self.states if state else 0

    def fires(self, is_alive: bool, live: Sequence[bool]) -> bool:
        """Whether a cell is born or survives, given which of its neighbours are alive."""
        number = sum(compress(neighbourhood.BITS[self.suffix], live)) + CENTRE * is_alive
        return bool((self.table >> number) & 1)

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

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        def keeps(symmetry: Symmetry) -> bool:
            pairs = [(0, 0), (CENTRE, CENTRE)]  # each neighbourhood, and its image
            for offset in self.neighbours:
                bit, image = (neighbourhood.number([at]) for at in (offset, symmetry(*offset)))
                pairs += [(n | bit, m | image) for n, m in pairs]
            return not any(((self.table >> n) ^ (self.table >> m)) & 1 for n, m in pairs)

        return tuple(filter(keeps, self.lattice.symmetries))

    def check_grid(self, grid: Grid | None) -> None:
        """With two states, B0 runs anywhere: a pattern holds what differs from the background."""
        if self.fills_space and self.states > 2 and not (grid and grid.box):
            raise RuleError(
                "rule {rule!r}: with more than two states, B0 needs a bounded board",
                rule=f"{self.spelling}:{grid}" if grid else self.spelling,
            )


@dataclass(frozen=True)
class Wolfram(LifeLike):
    """An elementary automaton, which writes each generation in the row under the last."""

    @classmethod
    def numbered(cls, number: int) -> "Wolfram":
        """Live cells stay, and a dead one is born if bit 4 NW + 2 N + NE of the number is set."""
        table = sum(
            1 << n for n in range(neighbourhood.COUNT) if n & CENTRE or (number >> (n >> 6)) & 1
        )
        return cls(table, 2, "", f"W{number}")

    def check_grid(self, grid: Grid | None) -> None:
        Transition.check_grid(self, grid)
