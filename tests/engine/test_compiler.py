"""Compiled kernels give what the same source gives as plain Python."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import Rule
from lifelab.kernels import circuit as life_circuit
from lifelab.rule import circuit
from lifelab.wasm import HostMachine, encoding
from lifelab.wasm.compiler import KernelError, compile_program
from lifelab.wasm.plain import PlainMachine
from lifelab.wasm.program import Program

EVERYTHING = """
THIRD = 100 // 3
@inline
def swapped(a, b):
    a, b = b, a
    return a, b
def bump(at: i32) -> i32:
    store32(at, load32(at) + 1)
    return 1
@export
def run(a: i32, b: i32) -> i32:
    x, y, u, v = load64(0), load64(8), load128(0), load128(16)
    words = [a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, -a, ~a, a + THIRD,
             a < b, a <= b, a > b, a >= b, a == b, a != b, not a, a if b else -7,
             x < y, x >= y, narrow(x), any_bit(u), load8(3), load16(5),
             min(a, b + 1), max(a, 3), min(4, THIRD), load32(0) + bump(0) + load32(0)]
    longs = [x + y, x - y, x * y, x << widen(b), x >> widen(b), ~x, widen(a),
             x * 0xFFFFFFFFFFFFFFF1, bit_count(x), trailing_zeros(x), leading_zeros(x), max(x, y)]
    vectors = [u & v, u | v, u ^ v, u << b, u >> b, and_not(u, v), splat(a),
               shift_left32(u, b), shift_right32(u, b),
               shuffle(u, v, (7, 0, 5, 2)), shuffle8(u, v, [31 - 2 * i for i in range(16)])]
    store16(61, a)
    for at in range(len(words)):
        store32(64 + 4 * at, words[at])
    for at in range(len(longs)):
        store64(256 + 8 * at, longs[at])
    for at in range(len(vectors)):
        store128(512 + 16 * at, vectors[at])
    if a > 0 and bump(32) or b > 0 and bump(36):
        fill(700, a & 255, 9)
    else:
        copy(701, 0, 20)
    turns = 0
    while x and turns < 40:
        x, turns = x >> 3, turns + 1
    a, b = swapped(a, b)
    return a - b + turns
"""
words = st.integers(-(2**31), 2**31 - 1) | st.integers(-2, 66)
MACHINES = HostMachine(), PlainMachine()


@given(words, words, st.lists(st.integers(0, 2**64 - 1), min_size=4, max_size=4))
def test_every_construct_of_the_subset(a, b, data):
    outcomes = []
    for machine in MACHINES:
        machine.reserve(1024)
        machine.write(0, struct.pack("<4Q", *data).ljust(1024, b"\0"))
        outcomes.append(
            (machine.kernels(Program((), EVERYTHING))["run"](a, b), machine.read(0, 1024))
        )
    assert outcomes[0] == outcomes[1]


ON_VECTORS = {
    name: signature
    for name, (signature, _) in encoding.INTRINSICS.items()
    if set(signature.parameters) == {"v128"}
}
LANES = "@export\ndef run() -> None:\n    v = [load128(16 * i) for i in range(3)]\n" + "".join(
    f"    store{128 if result == 'v128' else 32}({48 + 16 * at}, "
    f"{name}({', '.join(f'v[{i}]' for i in range(len(parameters)))}))\n"
    for at, (name, (parameters, result)) in enumerate(ON_VECTORS.items())
)


@given(st.lists(st.sampled_from([0, 0, 0, 1, 77, 127, 128, 255, 255]), min_size=48, max_size=48))
def test_every_function_of_vectors(data):
    outcomes = []
    for machine in MACHINES:
        machine.reserve(1024)
        machine.write(0, bytes(data).ljust(1024, b"\0"))
        machine.kernels(Program((), LANES))["run"]()
        outcomes.append({name: machine.read(48 + 16 * i, 16) for i, name in enumerate(ON_VECTORS)})
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return a / 2", "no Div"),
        ("return a // 2", "no FloorDiv"),
        ("return 0 < a < 9", "not in the kernel subset"),
        ("return load64(0) + a", "expected i64"),
        ("return b", "b is not defined"),
        ("return abs(a)", "abs is not a kernel function"),
        ("return (1, 2)[a]", "not a constant"),
        ("b = shuffle(splat(a), splat(a), (0, 1, 2, 8))", "not a constant for each lane"),
        ("b = 1.5", "not in the kernel subset"),
        ("for b in range(a): pass", "not a constant"),
        ("import os", "not in the kernel subset"),
    ],
)
def test_all_else_is_refused_with_its_line(line, cause):
    with pytest.raises(KernelError, match=f"line 3: .*{cause}") as caught:
        compile_program(Program((), f"@export\ndef f(a: i32) -> i32:\n    {line}\n"))
    assert line[:8] in str(caught.value)


def test_the_circuit_written_out_for_readers_is_lifes():
    wires = circuit._SIGNALS
    assert life_circuit.decide(wires) == Rule.parse("Life").table


def test_the_circuit_found_for_life_is_as_small():
    assert circuit.source(Rule.parse("Life")).count("\n    gate") == 3
