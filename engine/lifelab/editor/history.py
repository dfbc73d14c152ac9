"""What undo and the timeline remember, within one budget of bytes.

A run is kept as its start and a number of generations, so time passing costs no memory. Where it
would be slow to run again, a checkpoint shortens the way.
"""

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lifelab.editor.view import View
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.quadtree.nodes import Branch, Node, children

_OVERHEAD = 160  # bytes that Python spends on a node, or on a step of undo

_serials = count()


def weight(tree: Quadtree, beside: Quadtree | None = None) -> int:
    """About how many bytes a tree takes, without what it shares with the tree it was made from."""
    shared = beside.root if beside is not None and beside.square == tree.square else None
    stack: list[tuple[Node, Node]] = [(tree.root, shared)]
    seen, total = set[int](), _OVERHEAD
    while stack:
        node, old = stack.pop()
        if node is not None and node is not old and id(node) not in seen:
            seen.add(id(node))
            total += _OVERHEAD
            if isinstance(node, Branch):
                stack += zip(node.children, children(old), strict=True)
            else:
                total += len(node)
    return total


class Run:
    """A pattern and the generations that follow from it.

    An edit starts a new run. If it is made part of the way through one, that is its `earlier`
    run, and going back in time crosses into it. Runs that are edits of one another are one piece
    of work, and have the same `origin`.
    """

    def __init__(
        self, start: Pattern, size: int, earlier: "Run | None" = None, origin: int | None = None
    ) -> None:
        self.start, self.size, self.earlier = start, size, earlier
        self.serial = next(_serials)
        self.origin = self.serial if origin is None else origin
        self.furthest = start.generation
        self.checkpoints: dict[int, tuple[Pattern, int]] = {}  # with their sizes, by generation

    def lineage(self) -> Iterator["Run"]:
        run: Run | None = self
        while run:
            yield run
            run = run.earlier

    @property
    def first_generation(self) -> int:
        return min(run.start.generation for run in self.lineage())

    def at(self, generation: int) -> "Run | None":
        """This run or the earlier one that a generation belongs to."""
        return next((run for run in self.lineage() if run.start.generation <= generation), None)

    def nearest(self, generation: int) -> Pattern:
        """The last pattern that is known at or before a generation."""
        known = max((at for at in self.checkpoints if at <= generation), default=None)
        return self.start if known is None else self.checkpoints[known][0]

    def thin(self) -> None:
        """Drop every other checkpoint, the oldest included."""
        for generation in sorted(self.checkpoints)[::2]:
            del self.checkpoints[generation]

    @property
    def bytes(self) -> int:
        return self.size + sum(size for _, size in self.checkpoints.values())


class Moment(NamedTuple):
    """What undo comes back to. It has a view only if the step from it moved the view."""

    run: Run
    generation: int
    selection: Box | None = None
    view: View | None = None


class History:
    def __init__(self, budget: int) -> None:
        self.past: deque[Moment] = deque()
        self.future: deque[Moment] = deque()
        self.budget = budget
        self.group: object = None
        self._unchecked = 0  # bytes added since the budget was last checked

    def continues(self, group: object) -> bool:
        return group is not None and group == self.group

    def record(self, moment: Moment, group: object = None) -> None:
        """Note where a step starts from. Steps in a row with the same group are undone as one."""
        if not self.continues(group):
            self.past.append(moment)
            self._unchecked += _OVERHEAD
        self.future.clear()
        self.group = group

    def charge(self, size: int, current: Run) -> None:
        """Count some new bytes. Over the budget, checkpoints go first and then the oldest steps."""
        self._unchecked += size
        if self._unchecked < self.budget // 16:
            return
        self._unchecked = 0
        while self.bytes(current) > self.budget * 15 // 16:
            runs = self._runs(current)
            if any(run.checkpoints for run in runs):
                for run in runs:
                    run.thin()
            elif oldest := self.past or self.future:
                for _ in range(len(oldest) // 8 + 1):
                    oldest.popleft()
            else:
                current.earlier = None
                return

    def bytes(self, current: Run) -> int:
        steps = len(self.past) + len(self.future)
        return steps * _OVERHEAD + sum(run.bytes for run in self._runs(current))

    def _runs(self, current: Run) -> set[Run]:
        runs: set[Run] = set()
        for last in (current, *(moment.run for moment in (*self.past, *self.future))):
            for run in last.lineage():
                if run in runs:
                    break
                runs.add(run)
        return runs
