"""The universe of Larger than Life, on the plane, a dead border, a torus or a tube."""

import struct
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple, cast

from lifelab.kernels import sums as stages
from lifelab.kernels import sums_count as counting
from lifelab.kernels import sums_sectors as sectors
from lifelab.kernels.sums_grid import GRID_WIDTH
from lifelab.kernels.sums_lanes import GROUP
from lifelab.quadtree import Quadtree, tiles
from lifelab.quadtree.nodes import Node
from lifelab.rule import Rule
from lifelab.universe.base import KernelUniverse, covered
from lifelab.universe.board import changed_leaves
from lifelab.universe.protocol import Opener, Window
from lifelab.universe.sums_axis import Axis
from lifelab.universe.sums_plan import plan_for
from lifelab.wasm.program import Program

_BATCH_TILES = 4096
_FIRST_SNAPSHOT = 16  # generations after a load
_MOST_WATCHED_BYTES = 32 << 20  # a larger pattern takes too long to compare, and seldom repeats
_PLACED_SECTOR = struct.Struct("<3i")

Placed = tuple[int, int, bytes]  # a tile's corner, from the origin, and its planes


class Cycle(NamedTuple):
    """After `period` generations the same cells are back, moved by (dx, dy)."""

    period: int
    dx: int
    dy: int


def universe_for(rule: Rule) -> Opener:
    return Sums


class Sums(KernelUniverse):
    """Sectors of a byte a cell, of which only those near a change are run.

    The kernels measure from an origin, (`_x`, `_y`). Once the cells repeat, whole periods are
    skipped by moving that origin.
    """

    KERNELS = ("sums",)
    _untouched: int  # the memory from there on has never been written
    _limit: int  # the end of the memory that sectors may take

    @classmethod
    def program(cls, rule: Rule) -> Program:
        return Program(cls.KERNELS, plan_for(rule).source, (("sums_rule", "circuit"),))

    def _start(self) -> None:
        plan, grid = plan_for(self.rule), self.rule.grid
        self._width, self._height = (grid.width, grid.height) if grid else (0, 0)
        self._side = side = plan.sector_side
        # The imported constants are those of the sample rule in `kernels.sums_rule`.
        self._sector_bytes = sectors.SECTOR_BYTES + 2 * (side**2 - sectors.SIDE**2)
        self._tile = struct.Struct(f"<2i{self._planes * tiles.PLANE_BYTES}s")
        self._fills_grid = self.rule.transition.fills_space and not self.rule.has_background
        self._first_sector = self._limit = (plan.end + 63) & -64
        if self._limit > self._ceiling:
            raise self._too_large()
        self._untouched = self._machine.size
        self._machine.reserve(self._limit)
        self._write(plan.start, *plan.words)
        self._write(counting.RANGES, *plan.range_addresses)
        self._write(GRID_WIDTH, self._width, self._height, bool(grid and grid.kind == "T"))
        # So many cells can be decided within the fuel of one call.
        cells = GROUP * max(1, self._fuel * stages.STEPS_PER_FUEL // plan.group_fuel)
        at_once = min(cells, side), max(1, min(cells // side, side))
        flags = plan.alternates, self._fills_grid
        self._write(stages.REACH, plan.reach, plan.group_fuel, *at_once, *flags)

    def _write(self, address: int, *words: int) -> None:
        self._machine.write(address, struct.pack(f"<{len(words)}I", *words))

    @property
    def population(self) -> int:
        return self._machine.read_word(sectors.POPULATION)

    @property
    def size(self) -> int:
        return self._machine.read_word(sectors.SECTOR_COUNT) * self._sector_bytes

    @property
    def _most_sectors(self) -> int:
        return max(0, self._ceiling - self._first_sector) // self._sector_bytes

    def _make_room(self, count: int) -> None:
        """Have the memory for so many sectors in all."""
        limit = max(self._limit, self._first_sector + count * self._sector_bytes)
        self._machine.reserve(limit)
        self._limit = limit
        self._write(sectors.SECTORS_LIMIT, limit, 0)

    def _scratch(self, size: int) -> int:
        self._machine.reserve(self._limit + size)
        self._touch(self._limit + size)
        return self._limit

    def _touch(self, end: int) -> None:
        """Note that the memory up to an address may no longer be 0."""
        self._untouched = max(self._untouched, end)
        self._write(sectors.UNTOUCHED, self._untouched)

    def _load(self, tree: Quadtree) -> Quadtree:
        tree = self._framed(tree)
        if not self._edit(tree):
            self._replace(tree)
        self._cycle: Cycle | None = None
        self._last_match: tuple[int, Quadtree] | None = None
        self._until_snapshot = self._snapshot_life = _FIRST_SNAPSHOT
        self._forget_snapshot()
        return tree

    def _framed(self, tree: Quadtree) -> Quadtree:
        """The cells that are on the grid, in a tree whose tiles line up with its edges."""
        if not self.rule.grid:
            return tree
        box = self.rule.grid.across(tree.square)
        level = max(tiles.LEVEL, (max(box.width, box.height) - 1).bit_length())
        return Quadtree(tree.window(level, box.x, box.y), level, box.x, box.y).crop(box)

    def _differences(self, old: Node, tree: Quadtree, x: int, y: int) -> list[Placed]:
        """The tiles that differ, measured from (x, y). The list stops once past the ceiling."""
        most = self._most_sectors * (self._side // tiles.SIDE) ** 2
        return [
            (tree.x - x + column * tiles.SIDE, tree.y - y + row * tiles.SIDE, tile)
            for column, row, tile in islice(changed_leaves(old, tree.root, tree.level), most + 1)
        ]

    def _sectors_of(self, placed: Sequence[Placed]) -> int:
        return len({(x & -self._side, y & -self._side) for x, y, _ in placed})

    def _edit(self, tree: Quadtree) -> bool:
        """Load only the tiles that differ from the last tree's, if the layout allows it."""
        old = self._tree
        if not (old and old.root and tree.square.overlap(old.square) == old.square):
            return False
        if (tree.x - self._x) % tiles.SIDE or (tree.y - self._y) % tiles.SIDE:
            return False
        placed = self._differences(old.window(tree.level, tree.x, tree.y), tree, self._x, self._y)
        count = self._machine.read_word(sectors.SECTOR_COUNT) + self._sectors_of(placed)
        if count > self._most_sectors or not all(
            self._across.has_room_for(x) and self._down.has_room_for(y) for x, y, _ in placed
        ):
            return False
        self._put(placed, count)
        return True

    def _origin_for(self, tree: Quadtree) -> tuple[int, int]:
        """A grid's edge. Along an endless side, such that a small pattern lies in one sector."""
        box = tree.bounds or tree.square
        dx = (box.x - tree.x + (box.width - self._side + tiles.SIDE) // 2) & -tiles.SIDE
        dy = (box.y - tree.y + (box.height - self._side + tiles.SIDE) // 2) & -tiles.SIDE
        dx, dy = self._where_endless(dx, dy)
        return tree.x + dx, tree.y + dy

    def _where_endless(self, dx: int, dy: int) -> tuple[int, int]:
        """The part of a move that is along the endless sides."""
        return 0 if self._width else dx, 0 if self._height else dy

    def _replace(self, tree: Quadtree) -> None:
        """Lay all the cells out afresh, from a new origin."""
        origin = self._origin_for(tree)
        placed, side = self._differences(None, tree, *origin), self._side
        if self._fills_grid:  # every sector has to be run, even an empty one
            corners = range(0, self._width, side), range(0, self._height, side)
            placed[:0] = [(x, y, b"") for x, y in product(*corners)]
        if (count := self._sectors_of(placed)) > self._most_sectors:
            raise self._too_large()
        self._kernels["clear_sectors"](self._first_sector)
        self._touch(self._limit)
        self._limit = self._first_sector
        self._x, self._y = origin
        self._across = Axis(() if self._width else (x for x, _, _ in placed), side)
        self._down = Axis(() if self._height else (y for _, y, _ in placed), side)
        leeway = min(self._across.leeway, self._down.leeway)
        self._safe_generations = max(1, leeway // self.rule.transition.radius - 1)
        self._put(placed, count)

    def _put(self, placed: Sequence[Placed], sector_count: int) -> None:
        self._make_room(sector_count)
        for first in range(0, len(placed), _BATCH_TILES):
            data = b"".join(
                self._tile.pack(self._across.inner(x), self._down.inner(y), tile)
                for x, y, tile in placed[first : first + _BATCH_TILES]
            )
            start = self._scratch(len(data))
            self._machine.write(start, data)
            self._kernels["put_tiles"](start, start + len(data))
        self._kernels["measure_changed"]()
        self._write(stages.STAGE, stages.WAKING)

    def _unload(self) -> Quadtree:
        end, tiles_each = self._machine.read_word(sectors.SECTORS_END), self._side**2 // tiles.AREA
        step = _BATCH_TILES // tiles_each * self._sector_bytes
        start = self._scratch(min(step, end - self._first_sector))  # tiles take less than sectors
        placed: dict[tuple[int, int], bytes] = {}
        for sector in range(self._first_sector, end, step):
            stop = self._kernels["get_tiles"](start, sector, min(sector + step, end))
            for x, y, planes in self._tile.iter_unpack(self._machine.read(start, stop - start)):
                place = self._across.outer(x) >> tiles.LEVEL, self._down.outer(y) >> tiles.LEVEL
                placed[place] = cast(bytes, tiles.trim(planes))
        return self._framed(Quadtree.from_tiles(placed).translate(self._x, self._y))

    def _work(self, generations: int) -> int:
        if self._cycle and generations >= self._cycle.period:
            return self._skip(self._cycle, generations // self._cycle.period)
        if not self._safe_generations:  # cells may be about to cross a gap that an axis closed up
            self._replace(self.tree())
        if not self._until_snapshot:
            self._take_snapshot()
        asked = min(generations, self._safe_generations, self._until_snapshot)
        done = self._kernels["run"](asked, self.generation % 2, self._fuel)
        self._safe_generations -= done
        self._until_snapshot -= done
        if self._machine.read_word(stages.REPEATS):
            self._look_for_cycle(self.generation + done)
        elif not done and self._machine.read_word(sectors.IS_FULL):
            count = self._machine.read_word(sectors.SECTOR_COUNT)
            if count >= self._most_sectors:
                raise self._too_large()
            self._make_room(min(count + count // 4 + 8, self._most_sectors))
        return done

    def _take_snapshot(self) -> None:
        """Brent's algorithm: each snapshot stands twice as long as the last."""
        self._until_snapshot = self._snapshot_life = 2 * self._snapshot_life
        if self._cycle or self.size > _MOST_WATCHED_BYTES:
            self._forget_snapshot()
        else:
            self._kernels["take_snapshot"](self.generation % 2)

    def _forget_snapshot(self) -> None:
        self._write(stages.SNAPSHOT_POPULATION, 0xFFFFFFFF)

    def _look_for_cycle(self, generation: int) -> None:
        """A snapshot is only a hash, so the cells of one match are compared with the next's."""
        tree, last = self._unload(), self._last_match
        self._last_match = generation, tree
        if last and self.rule.background(last[0]) == self.rule.background(generation):
            then, now = last[1].bounds, tree.bounds
            dx, dy = self._where_endless(now.x - then.x, now.y - then.y) if then and now else (0, 0)
            if last[1].translate(dx, dy) == tree:
                self._cycle = Cycle(generation - last[0], dx, dy)
                self._forget_snapshot()

    def _skip(self, cycle: Cycle, periods: int) -> int:
        origin = Quadtree(x=self._x, y=self._y).translate(periods * cycle.dx, periods * cycle.dy)
        self._x, self._y = origin.x, origin.y
        return periods * cycle.period

    def _plot(self, window: Window) -> None:
        area, shrink, side = covered(window, self._x, self._y), window.shrink, self._side
        map_bytes = window.columns * window.rows
        count = self._machine.read_word(sectors.SECTOR_COUNT)
        start = self._scratch(map_bytes + count * _PLACED_SECTOR.size) + map_bytes
        listed = self._machine.read(start, self._kernels["list_sectors"](start) - start)
        seen = []
        for sector, x, y in _PLACED_SECTOR.iter_unpack(listed):
            left, top = self._across.outer(x) - area.x, self._down.outer(y) - area.y
            if -side < left < area.width and -side < top < area.height:
                seen.append(_PLACED_SECTOR.pack(sector, left >> shrink, top >> shrink))
        self._machine.write(start, data := b"".join(seen))
        self._kernels["plot_sectors"](start, start + len(data))
