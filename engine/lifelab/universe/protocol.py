"""What the rest of Lifelab asks of a universe."""

import math
from dataclasses import dataclass
from typing import Protocol, Self

from lifelab.quadtree import Quadtree
from lifelab.rule import Rule
from lifelab.wasm.machine import Machine


@dataclass(frozen=True)
class Window:
    """Columns x rows of blocks, each 2^shrink cells a side. The first holds the cell (x, y)."""

    x: int
    y: int
    columns: int
    rows: int
    shrink: int


class Universe(Protocol):
    """A pattern while it runs. Close it, or use it in a `with`, so that its memory is reused."""

    @property
    def rule(self) -> Rule: ...

    @property
    def generation(self) -> int: ...

    @property
    def population(self) -> int: ...

    @property
    def size(self) -> int:
        """The bytes in use. Making the tree costs no more than a pass over them."""

    @property
    def host(self) -> str:
        """How its kernels run: "wasm" when compiled, or "python"."""

    def load(self, tree: Quadtree, generation: int = 0) -> None:
        """Replace the cells. Subtrees that are already loaded cost nothing."""

    def advance(self, generations: int, seconds: float = math.inf) -> int:
        """Run until `generations` are done or the time is up, and return how many are done.

        That may be 0, but partial work is kept: call again with the remainder. After a LimitError,
        the universe is at the last generation that it could hold.
        """

    def populations(self, steps: int, every: int) -> list[int]:
        """Advance by `every` generations so many times, and give the population after each."""

    def tree(self) -> Quadtree: ...

    def sample(self, window: Window) -> bytes:
        """A byte for each block: the state of one of its cells, and 0 only if all are dead."""

    def close(self) -> None: ...

    def __enter__(self) -> Self: ...

    def __exit__(self, *_: object) -> None: ...


class Opener(Protocol):
    """Opens an empty universe that uses at most `ceiling` bytes. `fuel` is its unit of work."""

    def __call__(
        self, rule: Rule, ceiling: int = ..., fuel: int = ..., machine: Machine | None = None
    ) -> Universe: ...
