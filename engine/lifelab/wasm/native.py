"""The host on CPython: wasmtime."""

import atexit
import sys
import weakref
from functools import cache, lru_cache, partial

import wasmtime

from lifelab.wasm.compiler import compile_program
from lifelab.wasm.machine import KEPT_PROGRAMS, PAGE_BYTES, SMALL_BYTES, Kernels, Machine
from lifelab.wasm.program import Program


def _address_space_is_limited() -> bool:
    """Whether `ulimit -v` is in force, as it is on many shared machines and in graders."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # a forked process would wait for ever for its threads
    if _address_space_is_limited():
        # By default each memory reserves over 4 GiB of addresses, to save checking every access.
        config.memory_reservation = 0
        config.memory_reservation_for_growth = SMALL_BYTES
        config.memory_guard_size = PAGE_BYTES
    engine = wasmtime.Engine(config)
    # wasmtime objects that survive until interpreter shutdown print errors as they are freed.
    atexit.register(engine.close)
    atexit.register(_module.cache_clear)
    return engine


@lru_cache(maxsize=KEPT_PROGRAMS)
def _module(program: Program) -> wasmtime.Module:
    return wasmtime.Module(_engine(), compile_program(program))


class NativeMachine(Machine):
    """A machine in a wasmtime store."""

    HOST = "wasm"

    def __init__(self) -> None:
        super().__init__()
        self._store = wasmtime.Store(_engine())
        self._memory = wasmtime.Memory(self._store, wasmtime.MemoryType(wasmtime.Limits(0, None)))
        self._bytes = memoryview(b"")
        self._closer = weakref.finalize(self, self._store.close)

    def read(self, address: int, size: int) -> bytes:
        return self._bytes[address : address + size].tobytes()

    def write(self, address: int, data: bytes) -> None:
        self._bytes[address : address + len(data)] = data

    def is_reusable(self) -> bool:
        """Only a small, open store is pooled, as a store frees nothing until it is closed.

        The store is closed already if it is Python's cycle collector that releases the machine.
        """
        return self._closer.alive and super().is_reusable() and len(self._instances) < KEPT_PROGRAMS

    def _grow(self, pages: int) -> bool:
        try:
            self._memory.grow(self._store, pages)
        except wasmtime.WasmtimeError:
            return False
        self._bytes = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
        return True

    def _instantiate(self, program: Program) -> Kernels:
        exports = wasmtime.Instance(self._store, _module(program), [self._memory]).exports(
            self._store
        )
        return {
            name: partial(function, self._store)
            for name, function in exports.items()
            if isinstance(function, wasmtime.Func)
        }
