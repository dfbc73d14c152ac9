"""The kernels, compiled to WebAssembly, and the machines that run them."""

import sys
from typing import ClassVar, Self

from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program

if sys.platform == "emscripten":
    from lifelab.wasm.browser import BrowserMachine as HostMachine
else:
    from lifelab.wasm.native import NativeMachine as HostMachine


class PoolClient:
    """Holds a machine from a pool, with a program loaded, until it is closed or its `with` ends.

    Machines are pooled because a browser is slow to free a memory, so a machine's memory may hold
    stale data. Each kind of client has its own pool, `IDLE`, as their memories differ in size.
    """

    IDLE: ClassVar[list[Machine]]

    def __init__(self, program: Program, machine: Machine | None = None) -> None:
        self._machine = machine or self._acquire()
        self._kernels = self._machine.kernels(program)

    @property
    def host(self) -> str:
        """How its kernels run: "wasm" when compiled, or "python"."""
        return self._machine.HOST

    def _acquire(self) -> Machine:
        try:
            return self.IDLE.pop()
        except IndexError:
            return HostMachine()

    def close(self) -> None:
        machine = self._machine
        if self._kernels and isinstance(machine, HostMachine) and machine.is_reusable():
            self.IDLE.append(machine)
        self._kernels = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
