"""How a cell changes: what every family of rules has to say of itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from lifelab.errors import RuleError
from lifelab.messages import Message
from lifelab.rule.grid import Grid
from lifelab.rule.lattice import SQUARE, Lattice, Offset, Symmetry

MAX_STATES = 256


class Transition(ABC):
    """An immutable, hashable rule without its grid. State 0 is empty space."""

    KERNEL: ClassVar[str]  # the module of `lifelab.universe` that runs the family

    states: int
    spelling: str  # as Golly writes it

    @property
    @abstractmethod
    def neighbours(self) -> Sequence[Offset]:
        """The places that a cell looks at, as (dx, dy). Its own is not one of them."""

    @abstractmethod
    def next_state(self, state: int, around: Sequence[int]) -> int:
        """What becomes of a cell, given its neighbours' states in order. The kernels' oracle."""

    @property
    @abstractmethod
    def symmetries(self) -> tuple[Symmetry, ...]:
        """Those of the lattice's symmetries that do not change how any pattern runs."""

    @property
    def lattice(self) -> Lattice:
        return SQUARE

    @property
    def radius(self) -> int:
        """The furthest that a cell looks along either axis."""
        return 1

    @property
    def alive(self) -> frozenset[int]:
        """The states that are living cells, rather than traces of them."""
        return frozenset([1])

    @property
    def plain(self) -> "Transition":
        """The transition without its markings, which is itself if it has none."""
        return self

    @property
    def definition(self) -> str:
        """The text of a `.rule` file, if the spelling alone does not define the transition."""
        return ""

    @property
    def state_names(self) -> Mapping[int, str]:
        """A `Message` for a name of ours, and plain text for a user's. A state may have none."""
        names = {0: Message("dead"), 1: Message("alive")}
        return names | dict.fromkeys(range(2, self.states), Message("dying"))

    @property
    def colours(self) -> Mapping[int, int]:
        """0xRRGGBB for the states that have colours of their own, meant for a dark background."""
        return {}

    @cached_property
    def fills_space(self) -> bool:
        """Whether empty space does not stay empty, as with B0."""
        return self.next_state(0, bytes(len(self.neighbours))) != 0

    def check_grid(self, grid: Grid | None) -> None:
        """Raise a RuleError if the transition cannot run there."""
        if self.fills_space and not (grid and grid.box):
            raise RuleError(
                "rule {rule!r} fills empty space, so it needs a bounded board such as {example}",
                rule=self.spelling,
                example=f"{self.spelling}:P100,100",
            )
