"""What the universes that run on kernels have in common."""

import math
from abc import ABC, abstractmethod
from time import perf_counter
from typing import ClassVar

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.rule import Rule, circuit
from lifelab.universe.protocol import Window
from lifelab.wasm import PoolClient
from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program


class KernelUniverse(PoolClient, ABC):
    """A `Universe` in the memory of one machine.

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
        self._own_ceiling, self._fuel, self._planes = ceiling, fuel, circuit.planes(rule)
        self._tree: Quadtree | None = None  # cached until the cells change
        self._start()
        self.load(Quadtree())

    @classmethod
    def program(cls, rule: Rule) -> Program:
        """The kernels with the rule's circuit. A family that has none overrides this."""
        family = getattr(rule.transition, "NAME", "").lower()
        substitutes = (("generations", family),) if family else ()
        return Program(cls.KERNELS, circuit.source(rule), substitutes)

    @property
    def _ceiling(self) -> int:
        """Less than its own while other universes hold much of a page's budget."""
        return self._machine.allowance(self._own_ceiling)

    def load(self, tree: Quadtree, generation: int = 0) -> None:
        self._tree = self._load(tree)
        self.generation = generation

    def advance(self, generations: int, seconds: float = math.inf) -> int:
        start, deadline = self.generation, perf_counter() + seconds
        while self.generation < start + generations:
            if done := self._work(start + generations - self.generation):
                self.generation += done
                self._tree = None
            if perf_counter() >= deadline:
                break
        return self.generation - start

    def populations(self, steps: int, every: int) -> list[int]:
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
    def size(self) -> int: ...

    def sample(self, window: Window) -> bytes:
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
