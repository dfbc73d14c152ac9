"""Any Life-like rule as a small boolean circuit, written out as the kernels' `circuit` module.

A wire is represented by its truth table: an integer with a bit for each of the 512 neighbourhoods.
The kernels' adder, run on such integers, gives the tables of its own signals. A decision diagram is
built from those signals, or from the nine cells alone. Neighbourhoods that cannot reach a branch
are "don't cares", which lets the branch reuse wires. Life takes three gates after the adder.

An isotropic rule of many letters takes half as many gates if the neighbourhood is first reflected
into a standard position, as the diagram then has 192 cases to tell apart in place of 512.
"""

from collections.abc import Sequence
from functools import lru_cache, partial

from lifelab.kernels import adder
from lifelab.rule import Rule, neighbourhood
from lifelab.rule.lattice import SQUARE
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

_RING = [_N, _NE, _E, _SE, _S, _SW, _W, _NW]
_REFLECTING_PAYS = 55  # gates, above which it is tried
# Of the centre, four signals about the sides, and four about the corners.
_REFLECTED_ORDERS = [
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (0, 8, 7, 6, 5, 1, 2, 3, 4),
    (1, 2, 3, 4, 0, 5, 6, 7, 8),
    (5, 6, 7, 8, 0, 1, 2, 3, 4),
]
_GOOD_CUT = 1 / 5  # of the cases that are left

_AND, _OR, _XOR, _AND_NOT = "{} & {}", "{} | {}", "{} ^ {}", "and_not({}, {})"


class _Circuit:
    """The gates that compute a truth table, found by branching on signals in a given order."""

    def __init__(self, table: int, order: Sequence[int]) -> None:
        self.names = {0: "splat(0)", _ALWAYS: "splat(-1)"}
        self.names |= {signal: f"wires[{_SIGNALS.index(signal)}]" for signal in order}
        self.gates: list[str] = []
        self.order = self._branching_order(order)
        self.output = self.names[self._wire(table, _ALWAYS ^ table)]

    def cost(self) -> int:
        return len(self.gates) + _ADDER_GATES * (_COUNT[0] in self.order)

    def _branching_order(self, inputs: Sequence[int]) -> Sequence[int]:
        return inputs

    def _wire(self, on: int, off: int) -> int:
        """A wire that is 1 in the neighbourhoods `on`, and 0 in the neighbourhoods `off`."""
        care = on | off
        matching = {wire & care: wire for wire in reversed(self.names)}
        if on in matching:
            return matching[on]
        return self._one_gate(on, off, matching) or self._cut(on, off) or self._branch(on, off)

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

    def _cut(self, on: int, off: int) -> int | None:
        """End with a gate whose other input, a wire that there is already, settles many cases."""
        most, best = _GOOD_CUT * (on | off).bit_count(), None
        for wire in self.names:
            if not on & ~wire:
                kind, settled = _AND, off & ~wire
            elif not on & wire:
                kind, settled = _AND_NOT, off & wire
            elif not off & wire:
                kind, settled = _OR, on & wire
            else:
                continue
            if settled.bit_count() > most:
                most, best = settled.bit_count(), (kind, settled, wire)
        if best is None:
            return None
        kind, settled, wire = best
        return self._gate(kind, self._wire(on & ~settled, off & ~settled), wire)

    def _branch(self, on: int, off: int) -> int:
        """Solve the cases where the next signal is 0, and correct that where it is 1."""
        signal = next(each for each in self.order if 0 != ((on | off) & each) != (on | off))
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


class _ReflectedCircuit(_Circuit):
    """Of an isotropic table: it branches on the neighbourhood as it is after three reflections.

    They leave no more alive to the west than to the east, nor to the north than to the south, nor
    across than down. With the ring of cells turned by one, sides and corners change roles.
    """

    def __init__(self, table: int, ring: Sequence[int], picks: Sequence[int]) -> None:
        self._picks = picks
        super().__init__(table, [_CENTRE, *ring])

    def _branching_order(self, inputs: Sequence[int]) -> Sequence[int]:
        centre, n, ne, e, se, s, sw, w, nw = inputs
        both, either, xor = (partial(self._gate, kind) for kind in (_AND, _OR, _XOR))
        # Of two wires that may be swapped, keep the first and their difference, which stays.
        top, bottom = xor(nw, ne), xor(sw, se)
        nw, sw = xor(nw, both(top, w)), xor(sw, both(bottom, w))
        left, parity = xor(nw, sw), xor(top, bottom)
        nw, top = xor(nw, both(left, n)), xor(top, both(parity, n))
        w, e, n, s = both(w, e), either(w, e), both(n, s), either(n, s)
        transposes, diagonal = either(w, self._gate(_AND_NOT, e, n)), xor(top, left)
        top = xor(top, both(diagonal, transposes))
        sides = either(w, n), both(e, s), either(e, s), both(w, n)
        signals = centre, *sides, nw, top, diagonal, parity
        return [signals[pick] for pick in self._picks]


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
        f"@inline\ndef decide(wires):\n    {_body(base)}\n"
    )


@lru_cache(maxsize=32)
def _body(base: LifeLike) -> str:
    table = base.table
    best = _Circuit(table, _ORDERS[0])
    others: list[_Circuit] = []
    if best.cost() > _REFLECTING_PAYS and base.symmetries == SQUARE.symmetries:
        rings = _RING, _RING[1:] + _RING[:1]
        others += [_ReflectedCircuit(table, r, picks) for r in rings for picks in _REFLECTED_ORDERS]
    if len(best.gates) > _FEW_GATES and (not others or best.cost() < 2 * _REFLECTING_PAYS):
        others += [_Circuit(table, order) for order in _ORDERS[1:]]
    best = min([best, *others], key=_Circuit.cost)
    return "\n    ".join([*best.gates, f"return {best.output}"])
