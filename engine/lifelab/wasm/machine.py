"""What a host offers: one growable memory, and programs that run on it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar
from weakref import WeakSet

from lifelab.errors import LimitError
from lifelab.wasm.program import Program

PAGE_BYTES = 1 << 16
KEPT_PROGRAMS = 32
SMALL_BYTES = 64 << 20

Kernels = Mapping[str, Callable[..., int]]


class Machine(ABC):
    """A WebAssembly memory, and a cache of the programs instantiated on it."""

    HOST: ClassVar[str]
    budget: ClassVar[float] = math.inf  # bytes, for all machines together: a page sets it
    _all: ClassVar["WeakSet[Machine]"] = WeakSet()

    def __init__(self) -> None:
        self.size = 0
        self._instances: dict[Program, Kernels] = {}
        self._all.add(self)

    def kernels(self, program: Program) -> Kernels:
        """A program's exported functions, by name."""
        if program not in self._instances:
            if len(self._instances) == KEPT_PROGRAMS:
                self._instances.clear()
            self._instances[program] = self._instantiate(program)
        return self._instances[program]

    def allowance(self, ceiling: int) -> int:
        """What the other machines leave of the budget, up to a ceiling, and never very little."""
        if self.budget == math.inf:
            return ceiling
        left = int(self.budget) - sum(other.size for other in self._all if other is not self)
        return min(ceiling, max(left, self.size, SMALL_BYTES))

    def reserve(self, size: int) -> None:
        """Make the memory at least this large. It never shrinks."""
        if size > self.size:
            pages = -((self.size - size) // PAGE_BYTES)
            if size >= 2**31 or not self._grow(pages):
                raise LimitError("this device has no more memory to give")
            self.size += pages * PAGE_BYTES

    def read_word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little", signed=True)

    def is_reusable(self) -> bool:
        """Whether to return this machine to the pool, rather than free it. It never shrinks."""
        return self.size <= SMALL_BYTES

    @abstractmethod
    def read(self, address: int, size: int) -> bytes: ...

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...

    def view(self, address: int, size: int) -> Any:
        """Some memory in the form that the host draws from, valid until the memory next grows."""
        return self.read(address, size)

    @abstractmethod
    def _grow(self, pages: int) -> bool: ...

    @abstractmethod
    def _instantiate(self, program: Program) -> Kernels: ...
