"""The compiler's representation of values and local variables."""

from collections.abc import Iterator
from typing import NamedTuple

from lifelab.wasm import encoding


class UnsupportedError(Exception):
    """Code outside the kernel subset. The compiler adds the line."""


class Local:
    """A WebAssembly local variable: its type, and the instructions that get and set it."""

    __slots__ = ("get", "kind", "set")

    def __init__(self, kind: str, index: int) -> None:
        self.kind = kind
        self.get = encoding.GET + encoding.number(index)
        self.set = encoding.SET + encoding.number(index)


# What can be used any number of times without running code: a constant, a local, or a tuple.
Atom = int | Local | tuple["Atom", ...]


class Value(NamedTuple):
    """Code to run, and its result: an atom, the type of what it leaves on the stack, or None."""

    code: bytes
    result: Atom | str | None

    def kind(self) -> str | None:
        """The type. A constant is untyped until it is used with a typed value."""
        if isinstance(self.result, Local):
            return self.result.kind
        return self.result if isinstance(self.result, str) else None

    def pushed(self, kind: str) -> bytes:
        """Code that leaves the value on the stack."""
        code, result = self
        if isinstance(result, Local) and result.kind == kind:
            return code + result.get
        if result == kind:
            return code
        if isinstance(result, int) and kind in encoding.CONSTANT:
            return code + encoding.constant(result, kind)
        raise UnsupportedError(f"expected {kind}")

    def constant(self) -> int | None:
        return self.result if isinstance(self.result, int) and not self.code else None

    def condition(self) -> bytes:
        """Code that leaves an i32 which is 0 if the value is false."""
        if self.kind() == "i64":
            return self.pushed("i64") + encoding.IS_ZERO["i64"] + encoding.IS_ZERO["i32"]
        return self.pushed("i32")


class Locals:
    """The local variables of one WebAssembly function."""

    def __init__(self) -> None:
        self.kinds: list[str] = []

    def new(self, kind: str) -> Local:
        self.kinds.append(kind)
        return Local(kind, len(self.kinds) - 1)

    def shaped_like(self, result: Atom | str | None) -> Atom:
        if isinstance(result, tuple):
            return tuple(map(self.shaped_like, result))
        return self.new(Value(b"", result).kind() or "i32")

    def spill(self, value: Value) -> tuple[bytes, Atom]:
        """Spill a value to a new local, if it is on the stack."""
        if isinstance(value.result, str):
            local = self.new(value.result)
            return value.code + local.set, local
        if value.result is None:
            raise UnsupportedError("this gives no value")
        return value.code, value.result


def assignment(target: Atom, value: Value) -> bytes:
    """Code that reads every source before it writes a target, so that `a, b = b, a` works."""
    pairs = list(_matched(target, value.result))
    reads = b"".join(Value(b"", result).pushed(local.kind) for local, result in pairs)
    return value.code + reads + b"".join(local.set for local, _ in reversed(pairs))


def _matched(target: Atom, result: Atom | str | None) -> Iterator[tuple[Local, Atom | str | None]]:
    if isinstance(target, Local):
        yield target, result
    elif isinstance(target, tuple) and isinstance(result, tuple) and len(target) == len(result):
        for pair in zip(target, result, strict=True):
            yield from _matched(*pair)
    else:
        raise UnsupportedError("the two sides have different shapes")
