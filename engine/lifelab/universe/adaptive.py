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
from lifelab.universe.plane import Plane
from lifelab.universe.protocol import Universe, Window
from lifelab.wasm.machine import Machine

if TYPE_CHECKING:
    from lifelab.universe.tiled import TiledPlane

_TILES_SHARE = 8  # they have an eighth of the ceiling
_LEAST_TILES_BYTES = 64 << 10
_SOUP_CELLS = 1 << 13
_SOUP_SPARSITY = 64  # the most cells of a soup's square to each live one
_MAP_LEVEL = 8

# Rough costs in seconds. They only say when a measurement is worth making.
_PYTHON_SLOWNESS = 3 if sys.platform == "emscripten" else 1
_COMPILING = 0.03 * _PYTHON_SLOWNESS
_MOVING_A_LEAF = 1.5e-5 * _PYTHON_SLOWNESS
_RUNNING_A_CELL = 1e-10  # for a generation, on tiles that are dense

_SLICE = 0.004
_LONGEST_STALL = 0.15
_WAKING_GENERATIONS = 4  # after a load, before tiles fall asleep
_PROBE_GENERATIONS = 1 << 10
_PROBE_TIMINGS = 3  # the best counts, as a browser optimises a kernel only once it has run


class _HashLife(Plane):
    """A `Plane` that leaves the tiles their part of a ceiling."""

    def __init__(self, rule: Rule, ceiling: int, fuel: int, machine: Machine | None) -> None:
        self._whole_ceiling = ceiling
        super().__init__(rule, ceiling - _tiles_ceiling(ceiling), fuel, machine)

    def most_leaves(self) -> int:
        """About how many leaves have cells, or more, from a small map of the whole pattern."""
        level, (x, y) = self._store.root[1], self._centre
        shrink, half = max(level - _MAP_LEVEL, tiles.LEVEL), 1 << (level - 1)
        side = 1 << (level - shrink)
        blocks = self.sample(Window(x - half, y - half, side, side, shrink)).count(1)
        return min(self.population // 4, blocks << (2 * (shrink - tiles.LEVEL)))

    def _too_large(self) -> LimitError:
        return LimitError(
            "the pattern does not fit in {megabytes:,} MB of memory",
            megabytes=self._whole_ceiling >> 20,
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
        self._is_time_to_choose = False
        self._switch: Iterator[bool] = iter(())  # the steps that are left of a probe or a move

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
        before = (self.tree(), self.generation) if self.is_tiled else None
        if self._load_tiles(tree, generation):
            self._holder = self._tiles
            return
        if before:  # the tiles have lost these cells, and the new ones may not fit anywhere
            self._load_hashlife(*before)
        self._load_hashlife(tree, generation)

    def advance(self, generations: int, seconds: float = math.inf) -> int:
        start, began = self.generation, perf_counter()
        deadline = began + seconds
        while (remaining := start + generations - self.generation) > 0:
            if not self._keep_switching(remaining, may_stall=seconds == math.inf):
                self._run(remaining, min(deadline - perf_counter(), _SLICE), seconds / 4)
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
        for engine in self._opened:
            engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, generations: int, seconds: float, idle_seconds: float) -> None:
        """Work that is all done within `idle_seconds` keeps nobody waiting, and is not measured."""
        began = perf_counter()
        try:
            done = self._engine.advance(generations, seconds)
        except LimitError:
            if not self.is_tiled:
                raise
            self._load_hashlife(self.tree(), self.generation)
            self._chooser = Chooser()
            return
        took = perf_counter() - began
        if done < generations or took > idle_seconds or idle_seconds == math.inf:
            self._is_time_to_choose = self._chooser.record(took, done)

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

    def _load_tiles(self, tree: Quadtree, generation: int) -> bool:
        """Copy cells to the tiles, if they fit there."""
        if _tiles_ceiling(self._ceiling):
            with suppress(LimitError):
                self._tiles.load(tree, generation)
                return True
        return False

    def _keep_switching(self, remaining: int, *, may_stall: bool) -> bool:
        """Take a step of a probe or a move, if one is due or under way. The cells wait for it."""
        if self._is_time_to_choose and _tiles_ceiling(self._ceiling):
            self._is_time_to_choose = False
            self._switch = self._choose(remaining, may_stall)
        began = perf_counter()
        if is_switching := next(self._switch, False):
            self._chooser.charge(perf_counter() - began)
        return is_switching

    def _choose(self, remaining: int, may_stall: bool) -> Iterator[bool]:
        chooser = self._chooser
        # A move is not sliced, so it must be short beside the wait for the next picture.
        longest = math.inf if may_stall else max(_LONGEST_STALL, chooser.seconds_for(remaining))
        compiling = _COMPILING if len(self._opened) < 2 else 0
        if self.is_tiled:
            moving = self._tiles.occupied_tiles() * _MOVING_A_LEAF / 4
            if moving <= longest and chooser.starts_trial(remaining, moving, compiling):
                yield from self._move_to_hashlife()
        elif chooser.may_probe(compiling):
            if not chooser.wants_probe(remaining, min(self.population, 1 << 64) * _RUNNING_A_CELL):
                return
            moving = min(self._hashlife.most_leaves(), 1 << 64) * _MOVING_A_LEAF
            if moving <= longest and chooser.may_probe(moving + compiling):
                yield from self._probe_tiles(remaining)

    def _move_to_hashlife(self) -> Iterator[bool]:
        tree = self.tree()
        yield True
        engine = self._hashlife
        yield True
        with suppress(LimitError):
            engine.load(tree, self.generation)
            self._holder = engine
        self._chooser.start_stint()
        yield True

    def _probe_tiles(self, remaining: int) -> Iterator[bool]:
        """Time the tiles on a copy of the cells, and move there if they are quicker."""
        tree, generation = self.tree(), self.generation
        yield True
        engine = self._tiles
        yield True
        rate = math.inf
        if self._load_tiles(tree, generation):
            with suppress(LimitError):
                while waking := generation + _WAKING_GENERATIONS - engine.generation:
                    yield True
                    engine.advance(waking, _SLICE)
                for _ in range(_PROBE_TIMINGS):
                    rate = min(rate, (yield from _timed(engine)))
        if self._chooser.ends_probe(remaining, rate) and self._load_tiles(tree, generation):
            self._holder = engine
            self._chooser.start_stint()
        yield True


def _timed(engine: Universe) -> Generator[bool, None, float]:
    """The seconds that a generation takes."""
    seconds = done = 0.0
    while not done:
        yield True
        began = perf_counter()
        done = engine.advance(_PROBE_GENERATIONS, _SLICE / 4)
        seconds += perf_counter() - began
    return seconds / done


def _tiles_ceiling(ceiling: int) -> int:
    share = ceiling // _TILES_SHARE
    return share if share >= _LEAST_TILES_BYTES else 0


def _is_soup(tree: Quadtree) -> bool:
    """Whether a pattern is large and dense, and its fullest part is random: it does not zip."""
    if tree.population < max(_SOUP_CELLS, (1 << (2 * tree.level)) // _SOUP_SPARSITY):
        return False
    node = tree.root
    while not isinstance(node, bytes):
        node = max(nodes.children(node), key=nodes.population)
    return len(zlib.compress(node, 1)) > tiles.PLANE_BYTES // 2
