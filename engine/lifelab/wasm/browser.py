"""The host in Pyodide: the browser's own WebAssembly. No other module here touches JavaScript."""

import os
from contextlib import suppress
from functools import lru_cache
from typing import Any

from js import Object, Uint8Array, Uint8ClampedArray, WebAssembly, XMLHttpRequest
from pyodide.ffi import JsException, to_js

from lifelab.errors import LifeError
from lifelab.wasm import prebuilt
from lifelab.wasm.compiler import compile_program
from lifelab.wasm.machine import KEPT_PROGRAMS, Kernels, Machine
from lifelab.wasm.program import Program


def download(path: str) -> bytes:
    """One of the site's files. Python runs in workers, where waiting for it holds up no page."""
    request = XMLHttpRequest.new()
    request.open("GET", os.environ["LIFELAB_SITE"] + path, False)
    request.responseType = "arraybuffer"
    with suppress(JsException):
        request.send()
    if request.status != 200:
        raise LifeError("Part of the page could not be loaded. Check the connection, and reload.")
    content: bytes = request.response.to_bytes()
    return content


def _object(**fields: object) -> Any:
    return to_js(fields, dict_converter=Object.fromEntries)


@lru_cache(maxsize=KEPT_PROGRAMS)
def _module(program: Program) -> Any:
    return WebAssembly.Module.new(to_js(prebuilt.MODULES.get(program) or compile_program(program)))


class BrowserMachine(Machine):
    """A machine on a `WebAssembly.Memory` of the browser's."""

    HOST = "wasm"

    def __init__(self) -> None:
        super().__init__()
        self._memory = WebAssembly.Memory.new(_object(initial=0))
        self._bytes = Uint8Array.new(self._memory.buffer)

    def read(self, address: int, size: int) -> bytes:
        data: bytes = self._bytes.subarray(address, address + size).to_bytes()
        return data

    def write(self, address: int, data: bytes) -> None:
        self._bytes.subarray(address, address + len(data)).assign(data)

    def view(self, address: int, size: int) -> Any:
        return Uint8ClampedArray.new(self._memory.buffer, address, size)

    def _grow(self, pages: int) -> bool:
        try:
            self._memory.grow(pages)
        except JsException:
            return False
        self._bytes = Uint8Array.new(self._memory.buffer)
        return True

    def _instantiate(self, program: Program) -> Kernels:
        imports = _object(env={"memory": self._memory})
        return dict(Object.entries(WebAssembly.Instance.new(_module(program), imports).exports))
