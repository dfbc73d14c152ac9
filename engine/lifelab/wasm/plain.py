"""A host that runs the kernels as the plain Python they are.

It is far too slow for users. It is how kernels are debugged and how the compiler is tested.
"""

import ast
from collections.abc import Callable, Sequence

from lifelab.kernels import language
from lifelab.wasm.machine import PAGE_BYTES, Kernels, Machine
from lifelab.wasm.program import Program


class PlainMachine(Machine):
    """A machine whose memory is a bytearray, and whose kernels Python interprets."""

    HOST = "python"

    def __init__(self) -> None:
        super().__init__()
        self._memory = bytearray()

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._memory[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        memoryview(self._memory)[address : address + len(data)] = data

    def _grow(self, pages: int) -> bool:
        self._memory += bytes(pages * PAGE_BYTES)
        return True

    def _instantiate(self, program: Program) -> Kernels:
        exports = {}

        def export(function: Callable[..., int]) -> Callable[..., int]:
            def call(*arguments: int) -> int:
                language.memory.set(self._memory)
                return int(function(*map(language.i32, arguments)) or 0)

            exports[function.__name__] = call
            return function

        namespace = vars(language) | {"export": export, "Sequence": Sequence}
        for name, statements in program.sources():
            path = language.__file__.replace("language.py", f"{name}.py")
            exec(compile(ast.Module(statements, []), path, "exec"), namespace)
        return exports
