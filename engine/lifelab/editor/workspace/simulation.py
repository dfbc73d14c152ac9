"""The pattern on screen: a run, and the universe that holds one generation of it."""

from lifelab.editor.scheduler import Clock
from lifelab.editor.workspace.history import Run, weight
from lifelab.pattern import Pattern
from lifelab.universe import open_universe

# A checkpoint is made once running again would take this many times as long as making it.
_CHECKPOINT_WORTH = 40
_LEAST_RERUN = 0.2  # seconds
_SECONDS_A_CELL, _SECONDS_A_BYTE = 3e-7, 2e-8  # two rough bounds on the making of a tree


class Simulation:
    """Owns the universe. Its cells become a tree only when someone asks for the pattern."""

    def __init__(self, clock: Clock, ceiling: int) -> None:
        self._clock, self.ceiling = clock, ceiling
        self.run = Run.of(Pattern())
        self.universe = open_universe(self.run.rule, ceiling=ceiling)
        self._known = self.run.start  # the last generation that there is a tree of
        self._next_spare_tree = 0.0
        self._rerun = 0.0  # seconds of running since the last checkpoint
        self._before_edit = self.run.tree, 0  # and its bytes, if no run has counted them

    @property
    def generation(self) -> int:
        return self.universe.generation

    @property
    def pattern(self) -> Pattern:
        if self._known.generation != self.generation:
            began, tree = self._clock(), self.universe.tree()
            self._known = self._known.replace(cells=tree, generation=self.generation)
            self._next_spare_tree = began + 5 * (self._clock() - began)
        return self._known

    @property
    def tree_seconds(self) -> float:
        """An estimate of how long `pattern` would take."""
        if self._known.generation == self.generation:
            return 0
        cells = min(self.universe.population, 1 << 64)
        return min(cells * _SECONDS_A_CELL, self.universe.size * _SECONDS_A_BYTE)

    def can_spare_a_tree(self) -> bool:
        """Whether making trees has taken less than a fifth of the time since the last was begun."""
        return self._clock() >= self._next_spare_tree

    def edit(self, pattern: Pattern, *, amends: bool, is_drawn: bool) -> None:
        """Start a run from a changed pattern. An edit that `amends` replaces the last one."""
        earlier = self.run.earlier if amends else self.run
        while earlier and earlier.generation >= pattern.generation:
            earlier = earlier.earlier
        if pattern.rule != self.run.rule:
            earlier = None
        if not amends:
            before = self._known.tree
            self._before_edit = before, 0 if self._known is self.run.start else weight(before)
        before, uncounted = self._before_edit
        size = uncounted + weight(pattern.tree, before)
        run = Run(pattern.tree, pattern.rule, pattern.generation, size, earlier, is_drawn)
        self.rewind(run, run.generation)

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
        worth = min(spare_seconds, self._rerun / _CHECKPOINT_WORTH)
        return self._rerun >= _LEAST_RERUN and self.tree_seconds < worth

    def checkpoint(self) -> int:
        """Gives its size."""
        self._rerun = 0
        return self.run.add_checkpoint(self.pattern)

    def _load(self, pattern: Pattern) -> None:
        """Put a pattern in the universe. If it does not fit, nothing has changed."""
        old = self.universe
        same_rule = pattern.rule is old.rule or pattern.rule.definition == old.rule.definition
        new = old if same_rule else open_universe(pattern.rule, ceiling=self.ceiling)
        try:
            new.load(pattern.tree, pattern.generation)
            self.universe, self._known, self._rerun = new, pattern, 0
        finally:
            if not same_rule:
                (old if self.universe is new else new).close()
