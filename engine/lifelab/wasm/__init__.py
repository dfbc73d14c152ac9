"""The kernels, compiled to WebAssembly, and the machines that run them."""

import sys
from typing import ClassVar, Self

from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program

if sys.platform == "emscripten":
    from lifelab.wasm.browser import BrowserMachine as HostMachine
else:
    from lifelab.wasm.native import NativeMachine as HostMachine


class Borrower:
    """Has a machine, with a program on it, until it is closed or its `with` ends.

    Machines are used again, since a browser is slow to free a memory, so a borrowed one's memory
    may hold anything. Each kind of borrower has its own, as their sizes differ.
    """

    IDLE: ClassVar[list[Machine]]

    def __init__(self, program: Program, machine: Machine | None = None) -> None:
        self._machine = machine or self._borrow()
        self._kernels = self._machine.kernels(program)

    @property
    def host(self) -> str:
        """How its kernels run: "wasm" when compiled, or "python"."""
        return self._machine.HOST

    def _borrow(self) -> Machine:
        try:
            return self.IDLE.pop()
        except IndexError:
            return HostMachine()

    def close(self) -> None:
        machine = self._machine
        if self._kernels and isinstance(machine, HostMachine) and machine.is_worth_keeping():
            self.IDLE.append(machine)
        self._kernels = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
