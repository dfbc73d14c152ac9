"""The pattern on screen: a run, and the universe that holds one generation of it."""

from collections.abc import Callable

from lifelab.editor.history import History, Run, weight
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.universe import open_universe

HISTORY_SHARE = 1 / 16  # of the memory ceiling, for undo and the timeline together

# A checkpoint is made once running again would take this many times as long as making it.
_CHECKPOINT_WORTH = 40
_LEAST_RERUN = 0.2  # seconds
_SECONDS_A_CELL, _SECONDS_A_BYTE = 3e-7, 2e-8  # two rough bounds on the making of a tree


class Session:
    def __init__(self, start: Pattern, clock: Callable[[], float], ceiling: int) -> None:
        self.history = History(budget=int(ceiling * HISTORY_SHARE))
        self.run = Run(start, weight(start.tree))
        self.universe = open_universe(start.rule, ceiling=ceiling)
        self.universe.load(start.tree, start.generation)
        self._clock, self.ceiling = clock, ceiling
        self._known = start  # the last generation that there is a tree of
        self._rested = 0.0
        self._rerun = 0.0  # seconds of running since the last checkpoint
        self._before_edit = start.tree, 0  # and its bytes, if no run has counted them

    @property
    def generation(self) -> int:
        return self.universe.generation

    @property
    def pattern(self) -> Pattern:
        """The generation on screen. The first call at each one has to make its tree."""
        if self._known.generation != self.generation:
            began, tree = self._clock(), self.universe.tree()
            self._known = self._known.replace(cells=tree, generation=self.generation)
            self._rested = began + 5 * (self._clock() - began)
        return self._known

    @property
    def bounds(self) -> Box | None:
        return self.pattern.tree.bounds

    def can_spare_a_tree(self) -> bool:
        """Whether making trees has taken less than a fifth of the time since the last was begun."""
        return self._clock() >= self._rested

    def begin(self, start: Pattern) -> None:
        """Start a new piece of work."""
        self._start(Run(start, weight(start.tree)))

    def edit(self, start: Pattern, *, again: bool, rewinds: bool) -> None:
        """Carry the work on from a changed pattern. An edit made `again` replaces the last one."""
        earlier = self.run.earlier if again else self.run
        while earlier and earlier.start.generation >= start.generation:
            earlier = earlier.earlier
        if not again:
            before = self._known.tree
            self._before_edit = before, 0 if self._known is self.run.start else weight(before)
        before, uncounted = self._before_edit
        size = uncounted + weight(start.tree, before)
        self._start(Run(start, size, earlier if rewinds else None, self.run.origin))

    def rewind(self, run: Run, generation: int) -> None:
        """Get as near to a generation as is possible without running."""
        nearest = run.nearest(generation)
        if run is not self.run or not nearest.generation <= self.generation <= generation:
            self._load(nearest)
            self.run = run

    def advance(self, generations: int, seconds: float) -> int:
        began = self._clock()
        try:
            return self.universe.advance(generations, seconds=seconds)
        finally:
            self._rerun += self._clock() - began
            self.run.furthest = max(self.run.furthest, self.generation)

    def wants_checkpoint(self, spare_seconds: float) -> bool:
        if self._rerun < _LEAST_RERUN:
            return False
        cells = min(self.universe.population, 1 << 64)
        cost = min(cells * _SECONDS_A_CELL, self.universe.size * _SECONDS_A_BYTE)
        return cost < min(spare_seconds, self._rerun / _CHECKPOINT_WORTH)

    def checkpoint(self) -> None:
        size = weight(self.pattern.tree)
        self.run.checkpoints[self.generation] = self.pattern, size
        self._rerun = 0
        self.history.charge(size, self.run)

    def _start(self, run: Run) -> None:
        self._load(run.start)
        self.run = run
        self.history.charge(run.size, run)

    def _load(self, pattern: Pattern) -> None:
        """Put a pattern in the universe. If it does not fit, nothing has changed."""
        old = self.universe
        same_rule = str(pattern.rule) == str(old.rule)
        new = old if same_rule else open_universe(pattern.rule, ceiling=self.ceiling)
        try:
            new.load(pattern.tree, pattern.generation)
            self.universe, self._known, self._rerun = new, pattern, 0
        finally:
            if not same_rule:
                (old if self.universe is new else new).close()
