"""The subset of Python that kernels are written in, and its intrinsics as plain Python.

Values     `i32` (signed), `i64` (unsigned) and `v128` (two i64 lanes), which wrap; integer
           constants; and tuples or lists, whose lengths and indices are known when compiling.
Statements assignment, `if`, `while`, `return`, and `for` over a constant range or a tuple, which is
           unrolled, as comprehensions are.
Operators  `+ - * & | ^ << >> ~`, one comparison, `and`, `or`, `not`, `a if c else b`, `min` and
           `max` of two values, and on constants `//` and `%` too.
Functions  are annotated with those three types. One marked `@inline` may also take and return
           tuples and constants. One marked `@export` is called from outside, with i32 alone.
Lanes      of 8, 16 or 32 bits are reached through functions, such as `add8`.
Memory     is one flat array of bytes, reached through the functions below.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar

Function = TypeVar("Function")

memory: ContextVar[bytearray] = ContextVar("memory")


def _wrapping(name: str, bits: int, offset: int) -> type[int]:
    """A type of integer whose values run from -offset, and whose operators wrap round."""
    kind: type[int]

    def wrapped(operation: Callable[..., int]) -> Callable[..., int]:
        return lambda *operands: kind(operation(*operands))

    def new(cls: type[int], value: int) -> int:
        return int.__new__(cls, (int(value) + offset) % 2**bits - offset)

    def shift(operation: Callable[[int, int], int]) -> Callable[[int, int], int]:
        lane = min(bits, 64)
        return lambda value, count: kind(
            sum(
                (
                    operation(
                        (int(value) >> at) % 2**lane if bits > lane else int(value), count % lane
                    )
                    % 2**lane
                )
                << at
                for at in range(0, bits, lane)
            )
        )

    binary = ["add", "sub", "mul", "and", "or", "xor"]
    names = [*binary, *(f"r{each}" for each in binary), "neg", "invert"]
    methods = {f"__{each}__": wrapped(getattr(int, f"__{each}__")) for each in names}
    shifts = {"__lshift__": shift(operator.lshift), "__rshift__": shift(operator.rshift)}
    kind = type(name, (int,), {"__new__": new, **methods, **shifts})
    return kind


if TYPE_CHECKING:
    i32 = int
    i64 = int
    v128 = int
else:
    i32 = _wrapping("i32", 32, 2**31)
    i64 = _wrapping("i64", 64, 0)
    v128 = _wrapping("v128", 128, 0)

Vectors = Sequence[v128]


def inline(function: Function) -> Function:
    return function


def export(function: Function) -> Function:
    return function


def _load(address: int, size: int) -> int:
    return int.from_bytes(_bytes(address, size), "little")


def _store(address: int, size: int, value: int) -> None:
    _bytes(address, size)[:] = (int(value) % 256**size).to_bytes(size, "little")


def _bytes(address: int, size: int) -> memoryview:
    start, end = int(address), int(address) + int(size)
    if not 0 <= start <= end <= len(memory.get()):
        raise IndexError(f"{size} bytes at {address} are outside the memory")
    return memoryview(memory.get())[start:end]


def load8(address: i32) -> i32:
    return i32(_load(address, 1))


def load16(address: i32) -> i32:
    return i32(_load(address, 2))


def load32(address: i32) -> i32:
    return i32(_load(address, 4))


def load64(address: i32) -> i64:
    return i64(_load(address, 8))


def load128(address: i32) -> v128:
    return v128(_load(address, 16))


def store8(address: i32, value: i32) -> None:
    _store(address, 1, value)


def store16(address: i32, value: i32) -> None:
    _store(address, 2, value)


def store32(address: i32, value: i32) -> None:
    _store(address, 4, value)


def store64(address: i32, value: i64) -> None:
    _store(address, 8, value)


def store128(address: i32, value: v128) -> None:
    _store(address, 16, value)


def fill(address: i32, byte: i32, size: i32) -> None:
    _bytes(address, size)[:] = bytes([byte]) * int(size)


def copy(target: i32, source: i32, size: i32) -> None:
    _bytes(target, size)[:] = _bytes(source, size).tobytes()


def narrow(value: i64) -> i32:
    """Truncate to the low 32 bits."""
    return i32(value)


def widen(value: i32) -> i64:
    """Zero-extend to 64 bits."""
    return i64(int(value) % 2**32)


def bit_count(value: i64) -> i64:
    return i64(int(value).bit_count())


def trailing_zeros(value: i64) -> i64:
    return i64((int(value) & -int(value)).bit_length() - 1 if value else 64)


def leading_zeros(value: i64) -> i64:
    return i64(64 - int(value).bit_length())


def splat(value: i32) -> v128:
    """Four copies side by side."""
    return v128(sum((int(value) % 2**32) << at for at in (0, 32, 64, 96)))


def and_not(kept: v128, cleared: v128) -> v128:
    return kept & ~cleared


def any_bit(value: v128) -> i32:
    return i32(value != 0)


def shuffle(low: v128, high: v128, picks: tuple[int, int, int, int]) -> v128:
    """Four of the eight 32-bit words in two vectors. The picks are constants."""
    words = int(low) | (int(high) << 128)
    return v128(sum(((words >> (32 * pick)) % 2**32) << (32 * at) for at, pick in enumerate(picks)))


def shuffle8(low: v128, high: v128, picks: Sequence[int]) -> v128:
    """Sixteen of the 32 bytes in two vectors. The picks are constants."""
    both = _lanes(low, 8) + _lanes(high, 8)
    return _vector((both[pick] for pick in picks), 8)


def select(chosen: v128, other: v128, mask: v128) -> v128:
    """The bits of `chosen` where the mask is set, and elsewhere those of `other`."""
    return (chosen & mask) | (other & ~mask)


def shift_left32(value: v128, count: i32) -> v128:
    return _vector((lane << (int(count) % 32) for lane in _lanes(value, 32)), 32)


def shift_right32(value: v128, count: i32) -> v128:
    """Unsigned, as `>>` is on a vector."""
    return _vector(((lane % 2**32) >> (int(count) % 32) for lane in _lanes(value, 32)), 32)


def _lanes(value: v128, bits: int) -> list[int]:
    """A vector's lanes, as signed numbers."""
    half = 1 << (bits - 1)
    return [((int(value) >> at) + half) % (2 * half) - half for at in range(0, 128, bits)]


def _vector(lanes: Iterable[int], bits: int) -> v128:
    return v128(sum((lane % (1 << bits)) << (bits * at) for at, lane in enumerate(lanes)))


def _lanewise(operation: Callable[[int, int], int], bits: int) -> Callable[[v128, v128], v128]:
    return lambda a, b: _vector(map(operation, _lanes(a, bits), _lanes(b, bits)), bits)


def _signs(bits: int) -> Callable[[v128], i32]:
    return lambda value: i32(sum((lane < 0) << at for at, lane in enumerate(_lanes(value, bits))))


def _packing(bits: int) -> Callable[[v128, v128], v128]:
    most = (1 << (bits // 2 - 1)) - 1
    return lambda low, high: _vector(
        (max(~most, min(lane, most)) for lane in _lanes(low, bits) + _lanes(high, bits)), bits // 2
    )


def _extending(bits: int, half: slice) -> Callable[[v128], v128]:
    return lambda value: _vector(_lanes(value, bits)[half], 2 * bits)


# Lanes are signed, and wrap. A comparison sets every bit of the lanes in which it holds.
add8, add16, add32 = (_lanewise(operator.add, bits) for bits in (8, 16, 32))
sub8, sub16, sub32 = (_lanewise(operator.sub, bits) for bits in (8, 16, 32))
mul16, mul32 = (_lanewise(operator.mul, bits) for bits in (16, 32))
equal8, equal32 = (_lanewise(lambda a, b: -(a == b), bits) for bits in (8, 32))
greater8, greater16, greater32 = (_lanewise(lambda a, b: -(a > b), bits) for bits in (8, 16, 32))

signs8, signs32 = _signs(8), _signs(32)  # the top bit of each lane, side by side

# The lanes of two vectors at half their width, saturated; and half of a vector's at twice theirs.
pack16, pack32 = _packing(16), _packing(32)
extend_low8, extend_high8 = _extending(8, slice(8)), _extending(8, slice(8, 16))
extend_low16, extend_high16 = _extending(16, slice(4)), _extending(16, slice(4, 8))
