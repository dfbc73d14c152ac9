"""The kernels, compiled to WebAssembly, and the machines that run them."""

import sys

from lifelab.wasm.machine import Machine

if sys.platform == "emscripten":
    from lifelab.wasm.browser import BrowserMachine as HostMachine
else:
    from lifelab.wasm.native import NativeMachine as HostMachine

HOST_NAME = "wasm"


class Pool:
    """Machines that are used again, since a browser is slow to free a memory."""

    def __init__(self) -> None:
        self._idle: list[Machine] = []

    def take(self) -> Machine:
        """A machine whose memory may hold anything."""
        try:
            return self._idle.pop()
        except IndexError:
            return HostMachine()

    def give_back(self, machine: Machine) -> None:
        if isinstance(machine, HostMachine) and machine.is_worth_keeping():
            self._idle.append(machine)
