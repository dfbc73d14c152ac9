"""What undo and the timeline remember, within one budget of bytes.

A run is kept as its start and a number of generations, so time passing costs no memory. Where it
would be slow to run again, a checkpoint shortens the way.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.quadtree.nodes import Branch, Node, children
from lifelab.render.view import Framing
from lifelab.rule import Rule

OVERHEAD = 160  # bytes that Python spends on a node, or on a step of undo


def weight(tree: Quadtree, beside: Quadtree | None = None) -> int:
    """About how many bytes a tree takes, without what it shares with the tree it was made from."""
    shared = beside.root if beside is not None and beside.square == tree.square else None
    stack: list[tuple[Node, Node]] = [(tree.root, shared)]
    seen, total = set[int](), OVERHEAD
    while stack:
        node, old = stack.pop()
        if node is not None and node is not old and id(node) not in seen:
            seen.add(id(node))
            total += OVERHEAD
            if isinstance(node, Branch):
                stack += zip(node.children, children(old), strict=True)
            else:
                total += len(node)
    return total


class Run:
    """Some cells at a generation, and the generations that follow from them.

    An edit starts a new run. If it is made part of the way through one, that is its `earlier`
    run, and going back in time crosses into it.
    """

    def __init__(
        self,
        tree: Quadtree,
        rule: Rule,
        generation: int,
        size: int,
        earlier: "Run | None" = None,
        is_drawn: bool = False,
    ) -> None:
        self.tree, self.rule, self.generation = tree, rule, generation
        self.size, self.earlier = size, earlier
        self.is_drawn = is_drawn  # by the user, and so not to be had again by any other means
        self.furthest = generation
        self.checkpoints: dict[int, tuple[Pattern, int]] = {}  # with their sizes, by generation

    @staticmethod
    def of(pattern: Pattern) -> "Run":
        return Run(pattern.tree, pattern.rule, pattern.generation, weight(pattern.tree))

    @cached_property
    def start(self) -> Pattern:
        return Pattern(self.tree, self.rule, self.generation)

    def lineage(self) -> Iterator["Run"]:
        run: Run | None = self
        while run:
            yield run
            run = run.earlier

    @property
    def first_generation(self) -> int:
        return min(run.generation for run in self.lineage())

    def at(self, generation: int) -> "Run | None":
        """This run or the earlier one that a generation belongs to."""
        return next((run for run in self.lineage() if run.generation <= generation), None)

    def nearest(self, generation: int) -> Pattern:
        """The last pattern that is known at or before a generation."""
        known = max((at for at in self.checkpoints if at <= generation), default=None)
        return self.start if known is None else self.checkpoints[known][0]

    def add_checkpoint(self, pattern: Pattern) -> int:
        """Gives its size."""
        size = weight(pattern.tree)
        self.checkpoints[pattern.generation] = pattern, size
        return size

    def thin(self) -> None:
        """Drop every other checkpoint, the oldest included."""
        for generation in sorted(self.checkpoints)[::2]:
            del self.checkpoints[generation]

    @property
    def bytes(self) -> int:
        return self.size + sum(size for _, size in self.checkpoints.values())


class Snapshot(NamedTuple):
    """A state that undo can come back to."""

    run: Run
    generation: int
    selection: Box | None = None
    framing: Framing | None = None
    comments: tuple[str, ...] | None = None  # the work's notes and script; None leaves them alone


class History:
    """The undo and redo stacks. Edits that leave the redo stack are kept, as `undone`."""

    def __init__(self) -> None:
        self.past: list[Snapshot] = []
        self.future: list[Snapshot] = []
        self.undone: list[Snapshot] = []
        self.group: object = None
        self._unchecked = 0  # bytes added since the budget was last checked

    def continues(self, group: object) -> bool:
        return group is not None and group == self.group

    def record(self, before: Snapshot, group: object = None) -> None:
        """Note where a step starts from. Steps in a row with the same group are undone as one."""
        if not self.continues(group):
            self.past.append(before)
            self._unchecked += OVERHEAD
        if self.future:
            kept = {snapshot.run for snapshot in (*self.past, *self.undone)}
            lost = {s.run: s for s in reversed(self.future) if s.run.is_drawn and s.run not in kept}
            self.undone += lost.values()
            self.future.clear()
        self.group = group

    def charge(self, size: int, current: Run, budget: int) -> bool:
        """Count some new bytes, and say whether steps were dropped to stay within the budget.

        Checkpoints go first, then the oldest undone edits, and then all steps but the last.
        """
        self._unchecked += size
        if self._unchecked < budget // 16:
            return False
        self._unchecked, dropped = 0, False
        while self.bytes(current) > budget * 15 // 16:
            runs = self.runs(current)
            if any(run.checkpoints for run in runs):
                for run in runs:
                    run.thin()
            elif self.undone or len(self.past) > 1 or self.future:
                oldest = self.undone or (self.past if len(self.past) > 1 else self.future)
                del oldest[: len(oldest) // 8 + 1]
                self._shorten_timelines(current)
                dropped = True
            else:
                break
        return dropped

    def _shorten_timelines(self, current: Run) -> None:
        """A run that undo no longer reaches leaves the timeline too, unless it is the start."""
        kept = {current, *(each.run for each in (*self.past, *self.future, *self.undone))}
        for run in kept:
            while run.earlier and run.earlier.earlier and run.earlier not in kept:
                run.earlier = run.earlier.earlier

    def bytes(self, current: Run) -> int:
        steps = len(self.past) + len(self.future) + len(self.undone)
        return steps * OVERHEAD + sum(run.bytes for run in self.runs(current))

    def runs(self, current: Run) -> set[Run]:
        runs: set[Run] = set()
        for last in (current, *(s.run for s in (*self.past, *self.future, *self.undone))):
            for run in last.lineage():
                if run in runs:
                    break
                runs.add(run)
        return runs
