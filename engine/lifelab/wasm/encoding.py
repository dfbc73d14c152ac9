"""WebAssembly's binary format: its opcodes, and the sections of a module."""

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple

TYPES = {"i32": b"\x7f", "i64": b"\x7e", "v128": b"\x7b"}

LOOP, IF, ELSE, END = b"\x03\x40", b"\x04", b"\x05", b"\x0b"
NO_RESULT, UNREACHABLE, RETURN, DROP = b"\x40", b"\x00", b"\x0f", b"\x1a"
BRANCH_IF, CALL, GET, SET = b"\x0d", b"\x10", b"\x20", b"\x21"
CONSTANT = {"i32": b"\x41", "i64": b"\x42"}
IS_ZERO = {"i32": b"\x45", "i64": b"\x50"}
SELECT, SHUFFLE = b"\x1b", b"\xfd\x0d"

OPERATORS: dict[type[ast.AST], dict[str, bytes]] = {
    ast.Add: {"i32": b"\x6a", "i64": b"\x7c"},
    ast.Sub: {"i32": b"\x6b", "i64": b"\x7d"},
    ast.Mult: {"i32": b"\x6c", "i64": b"\x7e"},
    ast.BitAnd: {"i32": b"\x71", "i64": b"\x83", "v128": b"\xfd\x4e"},
    ast.BitOr: {"i32": b"\x72", "i64": b"\x84", "v128": b"\xfd\x50"},
    ast.BitXor: {"i32": b"\x73", "i64": b"\x85", "v128": b"\xfd\x51"},
    ast.LShift: {"i32": b"\x74", "i64": b"\x86", "v128": b"\xfd\xcb\x01"},
    ast.RShift: {"i32": b"\x75", "i64": b"\x88", "v128": b"\xfd\xcd\x01"},
    ast.Eq: {"i32": b"\x46", "i64": b"\x51"},
    ast.NotEq: {"i32": b"\x47", "i64": b"\x52"},
    ast.Lt: {"i32": b"\x48", "i64": b"\x54"},
    ast.Gt: {"i32": b"\x4a", "i64": b"\x56"},
    ast.LtE: {"i32": b"\x4c", "i64": b"\x58"},
    ast.GtE: {"i32": b"\x4e", "i64": b"\x5a"},
}


class Signature(NamedTuple):
    """A function's parameter and result types."""

    parameters: tuple[str, ...]
    result: str | None


_OF_VECTOR = Signature(("v128",), "v128")
OF_TWO_VECTORS = Signature(("v128", "v128"), "v128")

# The functions of `kernels.language`. A load or a store is followed by its offset.
INTRINSICS = {
    "load8": (Signature(("i32",), "i32"), b"\x2d\0"),
    "load16": (Signature(("i32",), "i32"), b"\x2f\0"),
    "load32": (Signature(("i32",), "i32"), b"\x28\0"),
    "load64": (Signature(("i32",), "i64"), b"\x29\0"),
    "load128": (Signature(("i32",), "v128"), b"\xfd\x00\0"),
    "store8": (Signature(("i32", "i32"), None), b"\x3a\0"),
    "store16": (Signature(("i32", "i32"), None), b"\x3b\0"),
    "store32": (Signature(("i32", "i32"), None), b"\x36\0"),
    "store64": (Signature(("i32", "i64"), None), b"\x37\0"),
    "store128": (Signature(("i32", "v128"), None), b"\xfd\x0b\0"),
    "copy": (Signature(("i32", "i32", "i32"), None), b"\xfc\x0a\0\0"),
    "fill": (Signature(("i32", "i32", "i32"), None), b"\xfc\x0b\0"),
    "i64": (Signature(("i64",), "i64"), b""),
    "narrow": (Signature(("i64",), "i32"), b"\xa7"),
    "widen": (Signature(("i32",), "i64"), b"\xad"),
    "bit_count": (Signature(("i64",), "i64"), b"\x7b"),
    "trailing_zeros": (Signature(("i64",), "i64"), b"\x7a"),
    "leading_zeros": (Signature(("i64",), "i64"), b"\x79"),
    "splat": (Signature(("i32",), "v128"), b"\xfd\x11"),
    "and_not": (OF_TWO_VECTORS, b"\xfd\x4f"),
    "any_bit": (Signature(("v128",), "i32"), b"\xfd\x53"),
    "select": (Signature(("v128", "v128", "v128"), "v128"), b"\xfd\x52"),
    "signs8": (Signature(("v128",), "i32"), b"\xfd\x64"),
    "signs32": (Signature(("v128",), "i32"), b"\xfd\xa4\x01"),
    "shift_left32": (Signature(("v128", "i32"), "v128"), b"\xfd\xab\x01"),
    "shift_right32": (Signature(("v128", "i32"), "v128"), b"\xfd\xad\x01"),
    "add8": (OF_TWO_VECTORS, b"\xfd\x6e"),
    "add16": (OF_TWO_VECTORS, b"\xfd\x8e\x01"),
    "add32": (OF_TWO_VECTORS, b"\xfd\xae\x01"),
    "sub8": (OF_TWO_VECTORS, b"\xfd\x71"),
    "sub16": (OF_TWO_VECTORS, b"\xfd\x91\x01"),
    "sub32": (OF_TWO_VECTORS, b"\xfd\xb1\x01"),
    "mul16": (OF_TWO_VECTORS, b"\xfd\x95\x01"),
    "mul32": (OF_TWO_VECTORS, b"\xfd\xb5\x01"),
    "equal8": (OF_TWO_VECTORS, b"\xfd\x23"),
    "equal32": (OF_TWO_VECTORS, b"\xfd\x37"),
    "greater8": (OF_TWO_VECTORS, b"\xfd\x27"),
    "greater16": (OF_TWO_VECTORS, b"\xfd\x31"),
    "greater32": (OF_TWO_VECTORS, b"\xfd\x3b"),
    "pack16": (OF_TWO_VECTORS, b"\xfd\x65"),
    "pack32": (OF_TWO_VECTORS, b"\xfd\x85\x01"),
    "extend_low8": (_OF_VECTOR, b"\xfd\x87\x01"),
    "extend_high8": (_OF_VECTOR, b"\xfd\x88\x01"),
    "extend_low16": (_OF_VECTOR, b"\xfd\xa7\x01"),
    "extend_high16": (_OF_VECTOR, b"\xfd\xa8\x01"),
}


class Function(NamedTuple):
    """A compiled function, ready to be encoded in a module."""

    signature: Signature
    local_types: Sequence[str]  # after the parameters
    code: bytes
    exported_as: str | None


def number(value: int) -> bytes:
    """Signed LEB128, which serves for unsigned numbers too."""
    encoded = bytearray()
    while not -64 <= value < 64:
        encoded.append((value & 0x7F) | 0x80)
        value >>= 7
    encoded.append(value & 0x7F)
    return bytes(encoded)


def constant(value: int, kind: str) -> bytes:
    half = 2**31 if kind == "i32" else 2**63
    return CONSTANT[kind] + number((value + half) % (2 * half) - half)


def module(functions: Sequence[Function]) -> bytes:
    """A module that imports its memory as `env.memory`."""
    types = [
        b"\x60" + _vector(TYPES[kind] for kind in parameters) + _vector(_results(result))
        for (parameters, result), *_ in functions
    ]
    imports = [_sized(b"env") + _sized(b"memory") + b"\x02\0\0"]
    exports = [
        _sized(function.exported_as.encode()) + b"\0" + number(at)
        for at, function in enumerate(functions)
        if function.exported_as
    ]
    bodies = [
        _sized(_vector(b"\1" + TYPES[kind] for kind in function.local_types) + function.code + END)
        for function in functions
    ]
    declarations = [number(at) for at in range(len(functions))]
    sections = {1: types, 2: imports, 3: declarations, 7: exports, 10: bodies}
    return b"\0asm\1\0\0\0" + b"".join(
        bytes([section]) + _sized(_vector(entries)) for section, entries in sections.items()
    )


def _results(result: str | None) -> list[bytes]:
    return [TYPES[result]] if result else []


def _sized(data: bytes) -> bytes:
    return number(len(data)) + data


def _vector(entries: Iterable[bytes]) -> bytes:
    listed = list(entries)
    return number(len(listed)) + b"".join(listed)
