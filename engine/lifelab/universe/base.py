"""The base class of the universes."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from time import perf_counter
from typing import ClassVar

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Rule, circuit
from lifelab.wasm import PoolClient
from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program


@dataclass(frozen=True)
class Window:
    """Columns x rows of blocks, each 2^shrink cells a side. The first holds the cell (x, y)."""

    x: int
    y: int
    columns: int
    rows: int
    shrink: int


class Universe(PoolClient, ABC):
    """A pattern while it runs. Close it, or use it in a `with`, so that its memory is reused.

    It uses at most `ceiling` bytes, besides the buffers for input and output. A kernel returns when
    it has spent `fuel`, of which a unit is about a microsecond's work.
    """

    IDLE: ClassVar[list[Machine]] = []
    KERNELS: ClassVar[tuple[str, ...]]

    def __init__(
        self,
        rule: Rule,
        ceiling: int = limits.MEMORY_BYTES,
        fuel: int = 2000,
        machine: Machine | None = None,
    ) -> None:
        super().__init__(self.program(rule), machine)
        self.rule, self.generation = rule, 0
        self._ceiling, self._fuel, self._planes = ceiling, fuel, circuit.planes(rule)
        self._tree: Quadtree | None = None  # cached until the cells change
        self._start()
        self.load(Quadtree())

    @classmethod
    def program(cls, rule: Rule) -> Program:
        return Program(cls.KERNELS, circuit.source(rule))

    def load(self, tree: Quadtree, generation: int = 0) -> None:
        """Replace the cells. Subtrees that are already loaded cost nothing."""
        self._tree = self._load(tree)
        self.generation = generation

    def advance(self, generations: int, seconds: float = math.inf) -> int:
        """Run until `generations` are done or the time is up, and return how many are done.

        That may be 0, but partial work is kept: call again with the remainder. After a LimitError,
        the universe is at the last generation that it could hold.
        """
        start, deadline = self.generation, perf_counter() + seconds
        while self.generation < start + generations:
            if done := self._work(start + generations - self.generation):
                self.generation += done
                self._tree = None
            if perf_counter() >= deadline:
                break
        return self.generation - start

    def populations(self, steps: int, every: int) -> list[int]:
        """Advance by `every` generations so many times, and give the population after each."""
        found = []
        for _ in range(steps):
            self.advance(every)
            found.append(self.population)
        return found

    def tree(self) -> Quadtree:
        if self._tree is None:
            self._tree = self._unload()
        return self._tree

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def size(self) -> int:
        """The bytes in use. Making the tree costs no more than a pass over them."""

    def sample(self, window: Window) -> bytes:
        """A byte for each block: a single cell's state, or else 1 if anything lives there."""
        size = window.columns * window.rows
        address = self._scratch(size)
        self._kernels["clear_map"](address, window.columns, window.rows, window.shrink)
        self._plot(window)
        return self._machine.read(address, size)

    def _too_large(self) -> LimitError:
        return LimitError(
            "the pattern does not fit in {megabytes:,} MB of memory", megabytes=self._ceiling >> 20
        )

    @abstractmethod
    def _start(self) -> None:
        """Initialise the memory, which may hold stale data."""

    @abstractmethod
    def _load(self, tree: Quadtree) -> Quadtree:
        """Load the cells, and return them in the form that is cheapest to edit and reload."""

    @abstractmethod
    def _unload(self) -> Quadtree: ...

    @abstractmethod
    def _work(self, generations: int) -> int:
        """Spend up to `fuel` on at most `generations`, and return how many are done."""

    @abstractmethod
    def _plot(self, window: Window) -> None: ...

    @abstractmethod
    def _scratch(self, size: int) -> int:
        """The address of a scratch buffer, valid until the universe next changes."""


def covered(window: Window, x: int, y: int) -> Box:
    """A window's cells, with blocks aligned to the cell (x, y) and measured from there."""
    shrink = window.shrink
    left, top = ((window.x - x) >> shrink) << shrink, ((window.y - y) >> shrink) << shrink
    return Box(left, top, window.columns << shrink, window.rows << shrink)
