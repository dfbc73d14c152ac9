"""A rule that depends on the weight of a cell's live neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from lifelab.errors import RuleError
from lifelab.rule.grid import Grid
from lifelab.rule.lattice import HEXAGONAL, SQUARE, Lattice, Symmetry
from lifelab.rule.long_range.counts import Counts, shifted
from lifelab.rule.long_range.mask import Mask
from lifelab.rule.transition import Transition

_IS_ALIVE = bytes(state == 1 for state in range(256))


@dataclass(frozen=True)
class LongRange(Transition):
    """Two are equal if they do the same, however they are spelt. States decay as in Generations."""

    KERNEL = "sums"

    mask: Mask = field(repr=False)
    states: int
    births: Counts
    survivals: Counts  # of the neighbours alone
    middle: int = field(compare=False)  # the weight that the spelling gives to the cell itself
    is_hexagonal: bool = field(compare=False)
    spelling: str = field(compare=False)

    @property
    def neighbours(self) -> Mask:
        return self.mask

    @property
    def radius(self) -> int:
        return self.mask.radius

    @property
    def lattice(self) -> Lattice:
        return HEXAGONAL if self.is_hexagonal else SQUARE

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return tuple(filter(self.mask.is_kept_by, self.lattice.symmetries))

    def count(self, state: int, around: Sequence[int]) -> int:
        """The weight of the live neighbours, and of the cell itself if the spelling counts it."""
        live, mask = bytes(around).translate(_IS_ALIVE), self.mask
        weight = sum(compress(mask.weights, live)) if mask.is_weighted else live.count(1)
        return weight + self.middle * (state == 1)

    def counts_to_live(self, state: int) -> Counts:
        """The values of `count` at which a cell is alive next."""
        if state == 1:
            return shifted(self.survivals, self.middle)
        return () if state else self.births

    def after_count(self, state: int, count: int) -> int:
        if any(count in each for each in self.counts_to_live(state)):
            return 1
        return (state + 1) % self.states if state else 0

    def next_state(self, state: int, around: Sequence[int]) -> int:
        return self.after_count(state, self.count(state, around))

    def check_grid(self, grid: Grid | None) -> None:
        """With two states, B0 runs anywhere: a pattern holds what differs from the background."""
        if grid and (grid.kind not in "PT" or grid.shift_x or grid.shift_y):
            raise RuleError(
                "Larger than Life does not run on the grid {grid}: "
                "it takes the plane, a dead border (P) or a torus (T) without a shift",
                grid=str(grid),
            )
        if self.states > 2:
            super().check_grid(grid)
