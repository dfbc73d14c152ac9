"""The quick test: kernels run a pattern until it is clusters that recur, and a cache names those.

The test is exact when it answers. The kernels show that the clusters' envelopes do not touch, and
the cache that each cluster, alone, stays inside its envelope. So each runs as it would alone.
"""

import struct
from collections.abc import Container
from functools import lru_cache
from itertools import islice, product, starmap
from typing import ClassVar, NamedTuple

from lifelab.analysis.clusters import Cell, Place, interacting, normalised
from lifelab.analysis.lab import Job, Lab, Moment
from lifelab.analysis.objects import counts, objects
from lifelab.analysis.orbits import Body, find_body
from lifelab.errors import LimitError
from lifelab.kernels import ash, envelope
from lifelab.quadtree import tiles
from lifelab.rule import Rule, circuit
from lifelab.rule.lifelike import LifeLike
from lifelab.universe.board import changed_leaves
from lifelab.wasm import PoolClient
from lifelab.wasm.machine import Machine
from lifelab.wasm.program import Program

_HIGHEST_LEVEL = 20  # of a tree whose places stay far inside 32 bits
_CACHED_SHAPES = 1 << 14
# Once the population has not set a record for so long, the period is too long for the kernels.
_PATIENCE_STRIDES, _PATIENCE_FACTOR = 1024, 4
_SHAPE_END = bytes([envelope.SHAPE_END])


class Settled(NamedTuple):
    """A pattern that settled at some generation from `earliest` to `latest`."""

    codes: list[str]  # an apgcode for each object
    earliest: int
    latest: int


class _Shape(NamedTuple):
    """A cluster: the places of its envelope, each with its first state, and its kind of period."""

    places: tuple[Cell, ...]
    moves_in: int  # the generations of the envelope, or 0 if the cluster stays where it is

    @classmethod
    def decoded(cls, data: bytes) -> "_Shape":
        width, strides, states = data[0], data[1], enumerate(data[2:])
        places = ((at % width, at // width, state - 1) for at, state in states if state)
        return cls(tuple(places), ash.STRIDE * strides)

    def canonical(self, rule: Rule) -> "_Shape":
        """The same for each orientation that the rule allows."""
        images = (
            normalised((a * x + b * y, c * x + d * y, state) for x, y, state in self.places)[0]
            for a, b, c, d in rule.transition.symmetries
        )
        return self._replace(places=tuple(min(map(sorted, images))))

    def body(self, lab: Lab, generation: int) -> Job[Body | None]:
        cells = [cell for cell in self.places if cell[2]]
        longest = self.moves_in or ash.STRIDE * ash.MOST_STRIDES
        return find_body(lab, cells, generation, longest, room=len(self.places))


def applies(rule: Rule) -> bool:
    is_lifelike = isinstance(rule.transition, LifeLike)
    return is_lifelike and rule.grid is None and rule.states < envelope.SHAPE_END


@lru_cache(maxsize=8)
def _cache(rule: Rule, background: int) -> dict[bytes | _Shape, list[str] | None]:
    """The objects in each shape, as written and as canonical. None if it cannot do alone."""
    return {}


class QuickTest(PoolClient):
    """Settles one pattern after another, in a rule to which it `applies`."""

    IDLE: ClassVar[list[Machine]] = []

    def __init__(self, rule: Rule, machine: Machine | None = None) -> None:
        super().__init__(self.program(rule), machine)
        self._rule = rule
        self._record = struct.Struct(f"<2i{circuit.planes(rule) * tiles.PLANE_BYTES}s")
        self._machine.reserve(self._kernels["ash_bytes"]())
        self._kernels["prepare_ash"]()

    @staticmethod
    def program(rule: Rule) -> Program:
        return Program(("ash",), circuit.source(rule))

    def settle(self, start: Moment, slices: int) -> Job[Settled | None]:
        """None if the test cannot vouch for the pattern. Raises LimitError if it keeps growing."""
        if not self._load(start):
            return None
        for _ in range(slices):
            outcome = self._kernels["settle"]()
            age, peak_age, period, quiet = struct.unpack("<4i", self._machine.read(ash.AGE, 16))
            if outcome == ash.SETTLED:
                earliest, latest = (
                    start.generation + ash.STRIDE * strides
                    for strides in (max(0, age - period - quiet - 1), age - period)
                )
                codes = yield from self._codes(latest)
                if codes is None and self._kernels["is_ash"](interacting(self._rule)):
                    codes = yield from self._codes(latest)
                return None if codes is None else Settled(codes, earliest, latest)
            if outcome == ash.OVERGROWN:
                break
            if age > _PATIENCE_STRIDES + _PATIENCE_FACTOR * peak_age:
                return None
            yield
        if outcome == ash.OVERGROWN or 2 * peak_age > age:
            raise LimitError(
                "the pattern was followed for {generations:,} generations and did not settle",
                generations=ash.STRIDE * age,
            )
        return None

    def bodies(self, lab: Lab, start: Moment, settled: Settled) -> Job[list[Body]]:
        """The clusters of the pattern that was last settled, in their places."""
        shapes, bodies = self._shapes(), []
        fields = self._machine.read(envelope.CLUSTERS, envelope.CLUSTER_SIZE * len(shapes))
        for shape, (left, top, *_) in zip(shapes, struct.iter_unpack("<6i", fields), strict=True):
            body = yield from _Shape.decoded(shape).body(lab, settled.latest)
            assert body, "a cluster that has a name repeats"
            x, y = start.tree.x + left + body.x, start.tree.y + top + body.y
            bodies.append(body._replace(x=x, y=y))
            yield
        return bodies

    def _load(self, start: Moment) -> bool:
        tree = start.tree
        if tree.level > _HIGHEST_LEVEL or tree.population > ash.ASH_CELLS:
            return False
        leaves = islice(changed_leaves(None, tree.root, tree.level), ash.ASH_TILES)
        records = b"".join(starmap(self._record.pack, leaves))
        if len(records) > ash.INPUT_BYTES:
            return False
        header = struct.pack("<2i", len(records), start.generation % 2)
        self._machine.write(ash.INPUT_SIZE, header + records)
        return bool(self._kernels["start_settling"]())

    def _shapes(self) -> list[bytes]:
        size = self._machine.read_word(envelope.SHAPES_END) - envelope.SHAPES
        return self._machine.read(envelope.SHAPES, size).split(_SHAPE_END)[:-1]

    def _codes(self, generation: int) -> Job[list[str] | None]:
        cache, codes = _cache(self._rule, self._rule.background(generation)), []
        if len(cache) > _CACHED_SHAPES:
            cache.clear()
        for written in self._shapes():
            if written not in cache:
                shape = _Shape.decoded(written).canonical(self._rule)
                if shape not in cache:
                    cache[shape] = yield from _analyse(self._rule, shape, generation)
                cache[written] = cache[shape]
                yield
            if (known := cache[written]) is None:
                return None
            codes += known
        return codes


def _analyse(rule: Rule, shape: _Shape, generation: int) -> Job[list[str] | None]:
    """The objects in a new shape, if alone it repeats and stays inside its envelope."""
    with Lab(rule) as lab:
        body = yield from shape.body(lab, generation)
        if body is None or any(body.orbit.displacement) != bool(shape.moves_in):
            return None
        laps, rest = divmod(shape.moves_in or body.orbit.period, body.orbit.period)
        if rest or not (
            yield from _stays_inside(body, laps, {place[:2] for place in shape.places})
        ):
            return None
        return list(counts((yield from objects(lab, [body]))).elements())


def _stays_inside(body: Body, laps: int, places: Container[Place]) -> Job[bool]:
    """Whether a body keeps to those places for so many of its periods."""
    dx, dy = body.orbit.displacement
    for age, phase in enumerate(body.orbit.phases):
        # A ship's last generation is its first phase once more.
        for (x, y, _), lap in product(phase.cells(), range(laps + (age == 0))):
            if (body.x + x + lap * dx, body.y + y + lap * dy) not in places:
                return False
        yield
    return True
