"""Any Life-like rule as a small boolean circuit, written out as the kernels' `circuit` module.

A wire is represented by its truth table: an integer with a bit for each of the 512 neighbourhoods.
The kernels' adder, run on such integers, gives the tables of its own signals. A decision diagram is
built from those signals, or from the nine cells alone. Neighbourhoods that cannot reach a branch
are "don't cares", which lets the branch reuse wires. Life takes three gates after the adder.
"""

from collections.abc import Sequence
from functools import lru_cache

from lifelab.kernels import adder
from lifelab.rule import Rule, neighbourhood
from lifelab.rule.lifelike import LifeLike

_ALWAYS = (1 << neighbourhood.COUNT) - 1
# A cell's table is blocks of zeros and ones in turn, as long as its bit's place value.
_CELLS = [(_ALWAYS // (2 ** (2**bit) + 1)) << 2**bit for bit in reversed(range(9))]
_SIGNALS = adder.signals(*(adder.row_sums(*_CELLS[at : at + 3]) for at in (0, 3, 6)))
_COUNT = [signal for signal in _SIGNALS if signal not in _CELLS]
_NW, _N, _NE, _W, _CENTRE, _E, _SW, _S, _SE = _CELLS

_ADDER_GATES = 18
_FEW_GATES = 12  # no other order could beat the adder and this many
_ORDERS = [
    [*_COUNT[:3], _CENTRE, *_COUNT[3:], _N, _S, _W, _E, _NW, _SE, _NE, _SW],
    [_CENTRE, *_COUNT, _N, _E, _S, _W, _NE, _SE, _SW, _NW],
    [_CENTRE, *_COUNT, _NW, _N, _NE, _E, _SE, _S, _SW, _W],
    [_CENTRE, _NW, _N, _NE, _E, _SE, _S, _SW, _W],
    [_CENTRE, _N, _S, _W, _E, _NW, _SE, _NE, _SW],
]

_AND, _OR, _XOR, _AND_NOT = "{} & {}", "{} | {}", "{} ^ {}", "and_not({}, {})"


class _Circuit:
    """The gates that compute a truth table, found by branching on signals in a given order."""

    def __init__(self, table: int, order: Sequence[int]) -> None:
        self.order = order
        self.names = {0: "splat(0)", _ALWAYS: "splat(-1)"}
        self.names |= {signal: f"wires[{_SIGNALS.index(signal)}]" for signal in order}
        self.gates: list[str] = []
        self.output = self.names[self._wire(table, _ALWAYS ^ table)]

    def cost(self) -> int:
        return len(self.gates) + _ADDER_GATES * (_COUNT[0] in self.order)

    def _wire(self, on: int, off: int) -> int:
        """A wire that is 1 in the neighbourhoods `on`, and 0 in the neighbourhoods `off`."""
        care = on | off
        matching = {wire & care: wire for wire in reversed(self.names)}
        if on in matching:
            return matching[on]
        return self._one_gate(on, off, matching) or self._branch(on, off)

    def _one_gate(self, on: int, off: int, wires: dict[int, int]) -> int | None:
        covers = [wire for wire in wires.values() if not on & ~wire]
        parts = [wire for wire in wires.values() if not off & wire]
        blockers = [wire for wire in wires.values() if not on & wire]
        for a in covers:
            for b in covers:
                if not a & b & off:
                    return self._gate(_AND, a, b)
            for b in blockers:
                if not a & ~b & off:
                    return self._gate(_AND_NOT, a, b)
        for a in parts:
            for b in parts:
                if not on & ~(a | b):
                    return self._gate(_OR, a, b)
        for seen, a in wires.items():
            if (seen ^ on) in wires:
                return self._gate(_XOR, a, wires[seen ^ on])
        return None

    def _branch(self, on: int, off: int) -> int:
        """Branch on one signal, preferably one for which a side's output is constant."""
        useful = [signal for signal in self.order if 0 != ((on | off) & signal) != (on | off)]
        for signal in useful:
            if not on & ~signal:
                return self._gate(_AND, self._wire(on, off & signal), signal)
            if not on & signal:
                return self._gate(_AND_NOT, self._wire(on, off & ~signal), signal)
            if not off & signal:
                return self._gate(_OR, self._wire(on & ~signal, off), signal)
        signal = useful[0]
        low = self._wire(on & ~signal, off & ~signal)
        wrong = ((on & ~low) | (off & low)) & signal
        if not wrong:
            return low
        change = self._wire(wrong, (on | off) & signal & ~wrong)
        return self._gate(_XOR, low, self._gate(_AND, change, signal))

    def _gate(self, kind: str, a: int, b: int) -> int:
        wire = {_AND: a & b, _OR: a | b, _XOR: a ^ b, _AND_NOT: a & ~b}[kind]
        if wire not in self.names:
            name = f"gate{len(self.gates)}"
            self.gates.append(f"{name} = {kind.format(self.names[a], self.names[b])}")
            self.names[wire] = name
        return wire


def planes(rule: Rule) -> int:
    """The bits that a cell's state takes."""
    return (rule.states - 1).bit_length()


def source(rule: Rule) -> str:
    """A marked family's circuit is its base rule's, and its own kernel module does the rest."""
    base = rule.transition.plain
    assert isinstance(base, LifeLike)
    return (
        f"STATES = {rule.states}\n"
        f"PLANES = {planes(rule)}\n"
        f"HAS_BACKGROUND = {rule.has_background}\n"
        f"BACKGROUND_STAYS = {bool(rule.background(0))}\n"
        f"NEIGHBOURS = {neighbourhood.number(rule.neighbours)}\n"
        f"@inline\ndef decide(wires):\n    {_body(base.table)}\n"
    )


@lru_cache(maxsize=32)
def _body(table: int) -> str:
    best = _Circuit(table, _ORDERS[0])
    if len(best.gates) > _FEW_GATES:
        best = min([best, *(_Circuit(table, order) for order in _ORDERS[1:])], key=_Circuit.cost)
    return "\n    ".join([*best.gates, f"return {best.output}"])
