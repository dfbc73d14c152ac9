"""A grid with one infinite side: a board that moves and grows along it."""

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.quadtree import Box, Quadtree
from lifelab.universe.board import Board

_LEAST_MARGIN = 256


class Tube(Board):
    """The board is a stretch of the tube, and runs for as long as no cell can reach its ends."""

    def _load(self, tree: Quadtree) -> Quadtree:
        self._fit(tree)
        self._landmark, self._landmark_age, self._landmark_life = tree, 0, 1
        return super()._load(tree)

    def _work(self, generations: int) -> int:
        if self._period:  # what repeats in place stays in place
            return super()._work(generations)
        if not self._safe_generations:
            tree = self.tree()
            if skipped := self._skip_laps(tree, generations):
                return skipped
            if self._fit(tree):
                self._tree = super()._load(tree)
        done = super()._work(min(generations, self._safe_generations))
        self._safe_generations -= done
        self._landmark_age += done
        return done

    def _skip_laps(self, tree: Quadtree, generations: int) -> int:
        """If the cells are an earlier generation's, moved along, go on by whole laps of that."""
        then, now, lap = self._landmark.bounds, tree.bounds, self._cycle(self._landmark_age)
        if then and now and 0 < lap <= generations:
            dx, dy = (0, now.y - then.y) if self._grid.width else (now.x - then.x, 0)
            if self._landmark.translate(dx, dy) == tree:
                laps = generations // lap
                self.load(tree.translate(laps * dx, laps * dy), self.generation)
                return laps * lap
        if self._landmark_age >= self._landmark_life:
            self._landmark, self._landmark_age, self._landmark_life = (
                tree,
                0,
                2 * self._landmark_age,
            )
        return 0

    def _cycle(self, generations: int) -> int:
        """The background must have come round too."""
        return generations if self.rule.background(generations) == self.rule.background(0) else 0

    def _fit(self, tree: Quadtree) -> bool:
        """Lay the board out anew if the cells are near one of its ends, and say whether."""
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
