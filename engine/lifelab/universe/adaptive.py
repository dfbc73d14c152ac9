"""The unbounded plane, on HashLife or on tiles: whichever is quicker for the pattern in hand.

Both are exact, so the cells never depend on which ran. Each has a machine and a part of the
ceiling, and is neither opened nor compiled until it is needed. `chooser` says when that is.
"""

import math
import sys
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Self

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.quadtree import Quadtree, nodes, tiles
from lifelab.rule import Rule
from lifelab.universe.chooser import Chooser
from lifelab.universe.protocol import Universe, Window
from lifelab.universe.sliced import SlicedPlane
from lifelab.wasm.machine import Machine

if TYPE_CHECKING:
    from lifelab.universe.tiled import TiledPlane

_TILES_SHARE = 8  # they have an eighth of the ceiling
_LEAST_TILES_BYTES = 64 << 10
_SOUP_CELLS = 1 << 13
_SOUP_SPARSITY = 64  # the most cells of a soup's box to each live one

# Rough costs in seconds. They only say when a measurement is worth making.
_PYTHON_SLOWNESS = 3 if sys.platform == "emscripten" else 1
_COMPILING = 0.03 * _PYTHON_SLOWNESS
_MOVING_A_LEAF = 1.5e-5 * _PYTHON_SLOWNESS
_RUNNING_A_CELL = 1e-10  # for a generation, on tiles that are dense

_SLICE = 0.004
_LONGEST_STALL = 0.25
_WAKING_GENERATIONS = 4  # after a load, before tiles fall asleep
_PROBE_GENERATIONS = 1 << 10
_PROBE_TIMINGS = 3  # the best counts, as a browser optimises a kernel only once it has run


class _HashLife(SlicedPlane):
    """HashLife that leaves the tiles their part of a ceiling."""

    def __init__(self, rule: Rule, ceiling: int, fuel: int, machine: Machine | None) -> None:
        self._whole_ceiling = ceiling
        super().__init__(rule, ceiling - _tiles_ceiling(ceiling), fuel, machine)

    def _too_large(self) -> LimitError:
        return LimitError(
            "the pattern does not fit in {megabytes:,} MB of memory",
            megabytes=self._machine.allowance(self._whole_ceiling) >> 20,
        )


class AdaptivePlane:
    """A `Universe` with no edges, which passes each call to the engine that holds the cells."""

    def __init__(
        self,
        rule: Rule,
        ceiling: int = limits.MEMORY_BYTES,
        fuel: int = 2000,
        machine: Machine | None = None,
    ) -> None:
        self.rule, self._ceiling, self._fuel, self._machine = rule, ceiling, fuel, machine
        self._opened: list[Universe] = []
        self._holder: Universe | None = None
        self._chooser = Chooser()
        self._is_time_to_choose = self._is_behind = False
        self._switch: Iterator[None] = iter(())  # the slices that are left of a probe or a move
        self._switch_generations = 0  # that were still to run when it began

    @cached_property
    def _hashlife(self) -> _HashLife:
        engine = _HashLife(self.rule, self._ceiling, self._fuel, self._machine)
        self._opened.append(engine)
        return engine

    @cached_property
    def _tiles(self) -> "TiledPlane":
        from lifelab.universe.tiled import TiledPlane

        machine = self._machine and type(self._machine)()
        engine = TiledPlane(self.rule, _tiles_ceiling(self._ceiling), self._fuel, machine)
        self._opened.append(engine)
        return engine

    @property
    def _engine(self) -> Universe:
        return self._holder or self._hashlife

    @property
    def is_tiled(self) -> bool:
        return self._holder is not None and not isinstance(self._holder, _HashLife)

    @property
    def generation(self) -> int:
        return self._engine.generation

    @property
    def population(self) -> int:
        return self._engine.population

    @property
    def size(self) -> int:
        return self._engine.size

    @property
    def host(self) -> str:
        return self._engine.host

    def tree(self) -> Quadtree:
        return self._engine.tree()

    def sample(self, window: Window) -> bytes:
        return self._engine.sample(window)

    def load(self, tree: Quadtree, generation: int = 0) -> None:
        """A soup starts on tiles, and what may be an edit stays there. The rest is HashLife's."""
        self._switch, self._is_time_to_choose = iter(()), False
        self._chooser = Chooser()
        stays = self.is_tiled and self.population < 2 * tree.population < 4 * self.population
        if not (stays or _is_soup(tree)):
            self._load_hashlife(tree, generation)
            return
        # A load that fails loses the tiles' cells, which matters if HashLife has no room either.
        before = (self.tree(), self.generation) if self.is_tiled and self._is_large(tree) else None
        if _tiles_ceiling(self._ceiling):
            with suppress(LimitError):
                self._tiles.load(tree, generation)
                self._holder = self._tiles
                return
        if before:
            self._load_hashlife(*before)
        self._load_hashlife(tree, generation)

    def advance(self, generations: int, seconds: float = math.inf) -> int:
        start, began = self.generation, perf_counter()
        deadline = began + seconds
        while (remaining := start + generations - self.generation) > 0:
            if not self._keep_switching(remaining, may_stall=seconds == math.inf):
                self._run(remaining, min(deadline - perf_counter(), _SLICE), seconds == math.inf)
            if perf_counter() >= deadline:
                break
        return self.generation - start

    def populations(self, steps: int, every: int) -> list[int]:
        start = self.tree(), self.generation
        try:
            return self._populations(steps, every)
        except LimitError:
            if not self.is_tiled:
                raise
        self._load_hashlife(*start)  # the counts of the last batch are lost
        return self._hashlife.populations(steps, every)

    def close(self) -> None:
        self._switch = iter(())  # which refers to this plane, and would keep its memory
        for engine in self._opened:
            engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, generations: int, seconds: float, is_awaited: bool) -> None:
        """Work that nobody waits for, as it fits in one slice of a frame, is not measured."""
        began = perf_counter()
        try:
            done = self._engine.advance(generations, seconds)
        except LimitError:
            if not self.is_tiled:
                raise
            self._chooser, self._switch = Chooser(), self._move_to_hashlife()
            self._switch_generations = 0
            return
        if is_awaited or self._is_behind or done < generations:
            self._is_time_to_choose = self._chooser.record(perf_counter() - began, done)
        self._is_behind = done < generations

    def _populations(self, steps: int, every: int) -> list[int]:
        """In batches that take about a slice, between which the cells may move."""
        found: list[int] = []
        batch = 1
        while count := min(batch, steps - len(found)):
            if not self._keep_switching(every, may_stall=True):
                began = perf_counter()
                found += self._engine.populations(count, every)
                took = perf_counter() - began
                self._is_time_to_choose = self._chooser.record(took, count * every)
                batch = 2 * batch if took < _SLICE else max(1, batch // 2)
        return found

    def _load_hashlife(self, tree: Quadtree, generation: int) -> None:
        self._hashlife.load(tree, generation)
        self._holder = self._hashlife

    def _is_large(self, tree: Quadtree) -> bool:
        """False only if the cells fit many times over."""
        box, margin = tree.bounds, 2 * tiles.SIDE
        return box is not None and 8 * (box.width + margin) * (box.height + margin) > self._ceiling

    def _keep_switching(self, remaining: int, *, may_stall: bool) -> bool:
        """Do a slice of a probe or a move, if one is due or under way. The cells wait for it."""
        if self._is_time_to_choose and _tiles_ceiling(self._ceiling):
            self._is_time_to_choose = False
            self._switch, self._switch_generations = self._choose(remaining, may_stall), remaining
        if remaining < self._switch_generations:  # the jump that it was for has been given up
            self._switch = iter(())
        began = perf_counter()
        if is_switching := next(self._switch, True) is None:
            self._chooser.charge(perf_counter() - began)
        return is_switching

    def _choose(self, remaining: int, may_stall: bool) -> Iterator[None]:
        chooser = self._chooser
        # The run stands still during a move, which must be short beside the wait for a picture.
        longest = math.inf if may_stall else max(_LONGEST_STALL, chooser.seconds_for(remaining))
        compiling = _COMPILING if len(self._opened) < 2 else 0
        if self.is_tiled:
            moving = self._tiles.occupied_tiles() * _MOVING_A_LEAF / 4
            population = self.population
            if moving <= longest and chooser.starts_trial(remaining, population, moving, compiling):
                with suppress(LimitError):
                    yield from self._move_to_hashlife()
        elif chooser.may_probe(compiling):
            if not chooser.wants_probe(remaining, min(self.population, 1 << 64) * _RUNNING_A_CELL):
                return
            moving = min(self._hashlife.most_leaves(), 1 << 64) * _MOVING_A_LEAF
            if moving <= longest and chooser.may_probe(moving + compiling):
                yield from self._probe_tiles(remaining)

    def _move_to_hashlife(self) -> Iterator[None]:
        tree = yield from self._tiles.tree_in_slices()
        yield from self._hashlife.load_in_slices(tree, self.generation)
        self._holder = self._hashlife
        self._chooser.start_stint()
        yield

    def _probe_tiles(self, remaining: int) -> Iterator[None]:
        """Time the tiles on a copy of the cells, and move there if they are quicker."""
        tree, generation = (yield from self._hashlife.tree_in_slices()), self.generation
        rate = math.inf
        with suppress(LimitError):
            yield from self._tiles.load_in_slices(tree, generation)
            rate = yield from _measured(self._tiles)
        if self._chooser.ends_probe(remaining, rate):
            with suppress(LimitError):
                yield from self._tiles.load_in_slices(tree, generation)
                self._holder = self._tiles
                self._chooser.start_stint()
        yield


def _measured(engine: Universe) -> Generator[None, None, float]:
    """The seconds that a generation takes on tiles that have just been loaded."""
    awake_until, rates = engine.generation + _WAKING_GENERATIONS, []
    while engine.generation < awake_until:
        engine.advance(awake_until - engine.generation, _SLICE)
        yield
    for _ in range(_PROBE_TIMINGS):
        seconds = done = 0.0
        while not done:
            began = perf_counter()
            done = engine.advance(_PROBE_GENERATIONS, _SLICE / 4)
            seconds += perf_counter() - began
            yield
        rates.append(seconds / done)
    return min(rates)


def _tiles_ceiling(ceiling: int) -> int:
    share = ceiling // _TILES_SHARE
    return share if share >= _LEAST_TILES_BYTES else 0


def _is_soup(tree: Quadtree) -> bool:
    """Whether a pattern is large and dense, and its fullest part is random: it does not zip."""
    box = tree.bounds if tree.population >= _SOUP_CELLS else None
    if box is None or box.width * box.height > _SOUP_SPARSITY * tree.population:
        return False
    node = tree.root
    while not isinstance(node, bytes):
        node = max(nodes.children(node), key=nodes.population)
    return len(zlib.compress(node, 1)) > tiles.PLANE_BYTES * 2 // 3
