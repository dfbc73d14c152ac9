"""A grid with one infinite side: a board that moves and grows along it."""

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.universe.board import Board

_LEAST_MARGIN = 256


class Tube(Board):
    """A board over one section of the tube, laid out again before any cell can reach its ends."""

    def _load(self, tree: Quadtree) -> Quadtree:
        self._fit(tree)
        self._earlier, self._earlier_age, self._earlier_life = tree, 0, 1
        return super()._load(tree)

    def _work(self, generations: int) -> int:
        if self._period:  # a pattern that repeats in place never reaches the ends
            return super()._work(generations)
        if not self._safe_generations:
            tree = self.tree()
            if skipped := self._skip_periods(tree, generations):
                return skipped
            if self._fit(tree):
                self._tree = super()._load(tree)
        done = super()._work(min(generations, self._safe_generations))
        self._safe_generations -= done
        self._earlier_age += done
        return done

    def _skip_periods(self, tree: Quadtree, generations: int) -> int:
        """If the cells are a translation of an earlier generation, skip whole periods."""
        then, now, period = self._earlier.bounds, tree.bounds, self._cycle(self._earlier_age)
        if then and now and 0 < period <= generations:
            dx, dy = (0, now.y - then.y) if self._grid.width else (now.x - then.x, 0)
            if self._earlier.translate(dx, dy) == tree:
                periods = generations // period
                self.load(tree.translate(periods * dx, periods * dy), self.generation)
                return periods * period
        if self._earlier_age >= self._earlier_life:
            self._earlier, self._earlier_age, self._earlier_life = (
                tree,
                0,
                2 * self._earlier_age,
            )
        return 0

    def _cycle(self, generations: int) -> int:
        """A period must be a multiple of the background's too."""
        return generations if self.rule.background(generations) == self.rule.background(0) else 0

    def _fit(self, tree: Quadtree) -> bool:
        """Lay the board out again if the cells are near one of its ends, and return True if so."""
        live = tree.bounds or Box(0, 0, 1, 1)
        length = live.height if self._grid.width else live.width
        margin = max(_LEAST_MARGIN, length // 8)
        needed = self._stretch(live, margin)
        if moving := self._box.overlap(needed) != needed:
            box = self._stretch(live, 2 * margin)
            if length > limits.BOARD_SIDE or box.width * box.height > limits.BOARD_CELLS:
                raise LimitError("the pattern is too long for a tube of this width")
            self._lay_out(box)
        self._safe_generations = margin - 1
        return moving

    def _stretch(self, live: Box, margin: int) -> Box:
        x, y, width, height = live
        return self._grid.across(
            Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
        )
