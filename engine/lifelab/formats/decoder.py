"""The Python end of `kernels/runs.py`."""

import struct
from collections.abc import Iterator, Mapping
from typing import ClassVar

from lifelab.kernels import runs as kernel
from lifelab.wasm import PoolClient
from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program

__all__ = ["Decoder", "kernel"]

Plane = tuple[int, int, int, bytes]  # a tile's column and row, a bit of the state, and its cells

_PLANE = struct.Struct(f"<2i{kernel.WORDS - kernel.NEXT}x{kernel.PLANE_SIZE - kernel.WORDS}s")


class Decoder(PoolClient):
    """Turns runs into planes, given the state that each symbol stands for."""

    IDLE: ClassVar[list[Machine]] = []

    def __init__(
        self, states: Mapping[str, int], prefixes: str, machine: Machine | None = None
    ) -> None:
        super().__init__(Program(("runs",)), machine)
        self._first_prefix = ord(prefixes[0])
        letters = [chr(kernel.LETTER_A + at) for at in range(kernel.LETTERS)]
        symbols = [*map(chr, range(256)), *(first + last for first in prefixes for last in letters)]
        table = struct.pack(f"<{len(symbols)}i", *(states.get(each, -1) for each in symbols))
        self._machine.reserve(kernel.END)
        self._machine.write(kernel.SYMBOLS, table)

    def decode(
        self, text: bytes, x: int, y: int, left: int
    ) -> tuple[int, int, int, Iterator[Plane]]:
        """The number of bytes that it could read, the cell that comes next, and what they drew."""
        machine = self._machine
        machine.write(kernel.TEXT, text)
        read = self._kernels["decode_runs"](len(text), x, y, left, self._first_prefix)
        x, y, used = map(machine.read_word, (kernel.COLUMN, kernel.ROW, kernel.USED))
        drawn = _PLANE.iter_unpack(machine.read(kernel.PLANES, used))
        return read, x, y, ((key >> 3, row, key & 7, cells) for key, row, cells in drawn)
