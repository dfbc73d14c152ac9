"""Runs patterns for an analysis, a few milliseconds at a time and within a budget.

Each stage of an analysis is a Job: a generator that yields whenever it can be interrupted, and
returns its answer. The page resumes a job between frames, and `finish` runs one to completion.
"""

from collections.abc import Generator, Hashable
from contextlib import ExitStack
from typing import NamedTuple, TypeVar

from lifelab.errors import LimitError
from lifelab.pattern import Pattern
from lifelab.quadtree import Quadtree
from lifelab.rule import Rule
from lifelab.rule.marked import BOUNDARY, History
from lifelab.universe import Universe, open_universe

Answer = TypeVar("Answer")
Job = Generator[None, None, Answer]

# Work is counted, not timed, so that an answer never depends on the machine. The unit is one live
# cell run for one generation by the kernels, about a nanosecond. Other operations cost:
STOP = 1 << 17  # for stopping after a generation to inspect it
FRAME = 64  # per cell, for reading a generation out as a tree
LISTING = 4096  # per cell, for iterating over the cells in Python
_BOARD_CELLS_A_UNIT = 32  # a board is swept whole, however little lives on it
_KERNEL_COSTS = {"circuit": 1, "tree": 16, "sums": 16}  # of a cell, beside one of Life

LONGEST_RANGE = 100  # past which finding what can interact takes too long

_SLICE_SECONDS = 0.002
_MEMORY_BYTES = 1 << 28


class Budget(NamedTuple):
    """The limits at which an analysis gives up."""

    generations: int = 1 << 19
    cells: int = 1_000_000
    work: int = 1 << 33


class Moment(NamedTuple):
    """Some cells, and their generation."""

    tree: Quadtree
    generation: int


def live_cells(pattern: Pattern) -> Pattern:
    """The pattern without History's or Super's markings, whose trails would never repeat."""
    marked = pattern.rule.transition
    if not isinstance(marked, History):
        return pattern
    boundaries = pattern.tree.map_states([int(state == BOUNDARY) for state in range(marked.states)])
    transition, states = marked.unmarked(has_boundary=boundaries.population > 0)
    rule = Rule.of(transition, pattern.rule.grid)
    return pattern.replace(cells=pattern.tree.map_states(states), rule=rule)


def finish(job: Job[Answer]) -> Answer:
    while True:
        try:
            next(job)
        except StopIteration as end:
            answer: Answer = end.value
            return answer


class Lab(ExitStack):
    """The universes and the budget of one analysis. Exceeding the budget raises LimitError."""

    def __init__(self, rule: Rule, budget: Budget | None = None) -> None:
        super().__init__()
        self.rule, self.budget = rule, budget or Budget()
        self.work = 0
        self.age = 0  # how many generations of the pattern have been searched
        self.paid_for: set[Hashable] = set()  # the object shapes already charged for
        self._universes: dict[Rule, Universe] = {}

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.budget.work:
            raise self.exhausted()

    def exhausted(self) -> LimitError:
        return LimitError(
            "the pattern was followed for {generations:,} generations and did not settle",
            generations=self.age,
        )

    def admit(self, population: int) -> None:
        if self.rule.transition.radius > LONGEST_RANGE:
            raise LimitError("rules of a range over {range} are not analysed", range=LONGEST_RANGE)
        if population > self.budget.cells:
            raise LimitError(
                "patterns that reach more than {cells:,} cells are not analysed",
                cells=self.budget.cells,
            )

    def load(self, moment: Moment, rule: Rule | None = None) -> Universe:
        """A universe that holds the moment, until the next load in that rule."""
        rule = rule or self.rule
        if rule not in self._universes:
            self._universes[rule] = self.enter_context(open_universe(rule, ceiling=_MEMORY_BYTES))
        self._universes[rule].load(*moment)
        return self._universes[rule]

    def pay_for(self, moment: Moment, generations: int, *, periodic: bool = False) -> None:
        """Charge for a run before it is made. On the plane, HashLife makes a periodic one free."""
        grid, box = self.rule.grid, moment.tree.bounds
        kernel = self.rule.transition.KERNEL
        cells = 0 if periodic and kernel != "sums" else moment.tree.population
        if grid and (board := grid.across(box) if box else grid.box):
            cells = 1 + board.width * board.height // _BOARD_CELLS_A_UNIT
        self.spend(cells * generations * _KERNEL_COSTS[kernel])

    def after(self, moment: Moment, generations: int) -> Job[Moment]:
        universe = self.load(moment)
        yield from advance(universe, generations)
        self.admit(universe.population)
        return Moment(universe.tree(), universe.generation)


def advance(universe: Universe, generations: int) -> Job[None]:
    while generations:
        generations -= universe.advance(generations, seconds=_SLICE_SECONDS)
        yield
