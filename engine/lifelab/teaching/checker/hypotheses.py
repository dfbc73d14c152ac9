"""The usual mistakes as steppers, so that each can be compared with what a function really does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, product
from typing import NamedTuple

from lifelab.teaching.checker import findings
from lifelab.teaching.checker.exercise import (
    Exercise,
    Matrix,
    Place,
    blank,
    copy,
    places,
    transposed,
)
from lifelab.teaching.checker.findings import Finding, Mistake
from lifelab.teaching.checker.theories import BOTTOM, LEFT, RIGHT, TOP, Edge, Sample, Theory, fits

Stepper = Callable[[Matrix], Matrix]
Region = Callable[[Matrix, Matrix], Sequence[Place] | None]  # of a matrix and its next state

_FITTED_SIDE = 8  # a smaller soup has too little middle


class Hypothesis(NamedTuple):
    """A stepper, and its mistakes. Each comes with a stepper that makes only that one."""

    stepper: Stepper
    mistakes: tuple[tuple[Finding, Stepper], ...] = ()


def hypotheses(
    exercise: Exercise, samples: Sequence[Sample], slices: Callable[[int], bool]
) -> Iterator[Hypothesis]:
    """The simplest first. `samples` are of one shape; `slices` tells a side's empty slice."""
    right = Theory.of(exercise)
    other_edges = replace(exercise, wrap=not exercise.wrap).next_state
    edge_mistake = findings.DOES_NOT_WRAP if exercise.wrap else findings.WRAPS
    bases = [
        Hypothesis(exercise.next_state),
        Hypothesis(other_edges, ((edge_mistake, other_edges),)),
    ]
    yield from bases
    if right and samples and min(len(samples[0].got), len(samples[0].got[0])) >= _FITTED_SIDE:
        for theory in fits(right, samples):
            yield Hypothesis(theory, tuple(_mistakes(right, theory, slices)))
    for base, (finding, spoil) in product(bases, _spoilers()):
        alone = partial(spoil, exercise.next_state)
        yield Hypothesis(partial(spoil, base.stepper), ((finding, alone), *base.mistakes))
    for finding, stepper in _miscounts(right) if right else ():
        yield Hypothesis(stepper, ((finding, stepper),))


def _mistakes(
    right: Theory, theory: Theory, slices: Callable[[int], bool]
) -> Iterator[tuple[Finding, Stepper]]:
    if theory.in_place:
        yield findings.IN_PLACE, replace(right, in_place=theory.in_place)
    if missed := [offset for offset in right.offsets if offset not in theory.offsets]:
        yield _missed(missed, theory.offsets), replace(right, offsets=theory.offsets)
    if theory.own:
        yield findings.COUNTS_ITSELF, replace(right, own=theory.own)
    if theory.table != right.table:
        yield _other_table(right, theory), replace(right, table=theory.table)
    sides: dict[Finding, list[int]] = {}
    for side, edge in enumerate(theory.edges):
        if edge is not right.edges[side]:
            sides.setdefault(_edge_mistake(theory.edges, side, slices), []).append(side)
    for finding, wrong in sides.items():
        edges = tuple((theory if side in wrong else right).edges[side] for side in range(4))
        yield finding, replace(right, edges=edges)


def _missed(missed: list[Place], counted: Sequence[Place]) -> Finding:
    if all(map(all, missed)):
        return findings.missed_neighbours(missed, Mistake.NO_DIAGONALS)
    for axis in 0, 1:
        if len(counted) == 3 and {offset[axis] for offset in counted} == {-1}:
            return findings.COUNT_RETURNS_EARLY
        if len(counted) == 3 and {offset[axis] for offset in counted} == {1}:
            return findings.COUNT_OUTSIDE_LOOP
    return findings.missed_neighbours(missed, Mistake.OTHER)


def _other_table(right: Theory, theory: Theory) -> Finding:
    """A count that is one out, or doubled, looks like another rule, and is not called one."""
    evidence = list(product((0, 1), range(len(right.offsets) + 1)))
    for times, plus in (1, 1), (1, -1), (2, 0):
        seen = {(state, n): (state, times * n + plus) for state, n in evidence}
        if theory.table == {true for true, false in seen.items() if false in right.table}:
            return findings.wrong_counts(right.table, theory.table, Mistake.OTHER)
    return findings.wrong_counts(right.table, theory.table, Mistake.WRONG_COUNTS)


def _edge_mistake(edges: Sequence[Edge], side: int, slices: Callable[[int], bool]) -> Finding:
    opposite = {TOP: BOTTOM, BOTTOM: TOP, LEFT: RIGHT, RIGHT: LEFT}[side]
    match edges[side]:
        case Edge.DEAD:
            return findings.DOES_NOT_WRAP
        case Edge.WRAPPED:  # index -1 joins two sides in one direction only, and % in both
            return findings.WRAPS if edges[opposite] is Edge.WRAPPED else findings.NEGATIVE_INDEX
        case Edge.CLEARED if side in (TOP, LEFT) and slices(side):
            return findings.NEGATIVE_SLICE
        case Edge.CLEARED | Edge.KEPT:
            return findings.BORDER_NOT_UPDATED
        case Edge.NOT_COUNTED | Edge.NOT_IN_BLOCK:
            return findings.BORDER_NOT_COUNTED
        case Edge.STOPS:
            return findings.STOPS_COUNTING


def _spoilers() -> Iterator[tuple[Finding, Callable[[Stepper, Matrix], Matrix]]]:
    """Mistakes in what is done with cells that were worked out rightly."""
    early: list[Region] = [
        lambda old, new: [at for at in places(old) if at[0] == 0],
        lambda old, new: [at for at in places(old) if at[1] == 0],
        lambda old, new: [(0, 0)],
    ]
    late: list[Region] = [
        lambda old, new: [at for at in places(old) if at[1] == len(old[0]) - 1],
        lambda old, new: [at for at in places(old) if at[0] == len(old) - 1],
        lambda old, new: places(old)[-1:],
    ]
    changes = list(product((0, 1), (0, 1)))
    branches = chain.from_iterable(combinations(changes, size) for size in (1, 2, 3))
    in_a_branch = [partial(_up_to_first, branch) for branch in branches]
    for region, rest in product(early + in_a_branch, (blank, copy)):
        yield findings.RETURNS_EARLY, partial(_only, region, rest)
    for region, rest in product(late, (blank, copy)):
        yield findings.OUTSIDE_LOOP, partial(_only, region, rest)
    yield findings.RETURNS_EARLY, lambda step, old: step(old)[:1]
    yield findings.RETURNS_EARLY, lambda step, old: [step(old)[0][:1]]
    yield findings.APPENDS_OUTSIDE_LOOP, lambda step, old: step(old)[-1:]
    yield findings.APPENDS_OUTSIDE_LOOP, lambda step, old: [row[-1:] for row in step(old)]
    yield findings.ALIASED_ROWS, lambda step, old: step(old)[-1:] * len(old)
    yield findings.ALIASED_ROWS, lambda step, old: [[*map(max, transposed(step(old)))]] * len(old)
    yield findings.ALIASED_ROWS, lambda step, old: step(old[-1:] * len(old))


def _up_to_first(
    changes: Sequence[tuple[int, int]], old: Matrix, new: Matrix
) -> Sequence[Place] | None:
    """The cells that are reached if `return` is in the branch for some changes of state."""
    order = places(old)
    for index, (y, x) in enumerate(order):
        if (old[y][x], new[y][x]) in changes:
            return order[: index + 1]
    return None


def _only(region: Region, rest: Stepper, step: Stepper, old: Matrix) -> Matrix:
    new, result = step(old), rest(old)
    cells = region(old, new)
    if cells is None:  # it never returns, and its argument is as it was
        return old
    for y, x in cells:
        result[y][x] = new[y][x]
    return result


def _miscounts(right: Theory) -> Iterator[tuple[Finding, Stepper]]:
    for by_columns, resets_each_line in product((False, True), repeat=2):
        yield findings.COUNT_NOT_RESET, partial(_carrying, right, by_columns, resets_each_line)
    for offset in (0, 1), (1, 0), (1, 1):
        yield findings.COUNTS_ITSELF, partial(_taking_off_another, right, offset)
    yield findings.COUNTS_THE_DEAD, partial(_counted_at, right, _among_the_living)
    yield findings.ALIASED_ROWS, partial(_counted_at, right, _in_the_last_row)


def _carrying(right: Theory, by_columns: bool, resets_each_line: bool, old: Matrix) -> Matrix:
    new, count = blank(old), 0
    for y, x in sorted(places(old), key=lambda place: place[::-1] if by_columns else place):
        if resets_each_line and (y if by_columns else x) == 0:
            count = 0
        count += right.count(Sample(old, old), y, x)
        new[y][x] = int((old[y][x], count) in right.table)
    return new


def _taking_off_another(right: Theory, offset: Place, old: Matrix) -> Matrix:
    """What is taken off the block's sum is where the counting loops ended, and not the middle."""
    new = blank(old)
    for y, x in places(old):
        other = old[min(y + offset[0], len(old) - 1)][min(x + offset[1], len(old[0]) - 1)]
        count = right.count(Sample(old, old), y, x) + old[y][x] - other
        new[y][x] = int((old[y][x], count) in right.table)
    return new


def _among_the_living(old: Matrix, y: int) -> tuple[Matrix, int]:
    return [[1] * len(old[0])] * len(old), y


def _in_the_last_row(old: Matrix, y: int) -> tuple[Matrix, int]:
    return old, len(old) - 1


def _counted_at(
    right: Theory, where: Callable[[Matrix, int], tuple[Matrix, int]], old: Matrix
) -> Matrix:
    """The next state, if each row's counts are taken from another matrix or another row."""
    new = blank(old)
    for y, x in places(old):
        matrix, row = where(old, y)
        new[y][x] = int((old[y][x], right.count(Sample(matrix, matrix), row, x)) in right.table)
    return new
