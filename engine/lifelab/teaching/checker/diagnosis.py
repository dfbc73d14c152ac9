"""Naming a function's mistakes from its behaviour, and never from its text.

A mistake is named only if a stepper that makes it gives the function's own answer on every trial of
3 x 3 or more. Failing that, a finding says no more than what was seen. Either way it comes with a
test of whether a trial shows it, by which the example is chosen.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from typing import Any, NamedTuple

from lifelab.teaching.checker import findings
from lifelab.teaching.checker.exercise import Matrix, places, shape, transposed
from lifelab.teaching.checker.findings import Finding, Mistake
from lifelab.teaching.checker.hypotheses import Hypothesis, Stepper, hypotheses
from lifelab.teaching.checker.theories import TOP, Sample
from lifelab.teaching.checker.trials import Function, Test, Trial, Trials, attempt

# Most are near a third alive, where Life is busiest. The rest bring out the rare counts.
_DENSITIES = (0.35, 0.5, 0.25, 0.4, 0.3, 0.45, 0.35, 0.2, 0.1, 0.6, 0.7, 0.8, 0.9, 0.9)
_SIDE = 12
_FIXED_SIDES = (_SIDE, 40, 200)  # the most that a size written into the code is looked for at


class Evidence(NamedTuple):
    finding: Finding
    is_shown_by: Test


def diagnose(trials: Trials) -> tuple[list[Finding], Trial]:
    """What is wrong with a failing function, and the smallest trial that shows the first."""
    squares = trials.soups(_SIDE, _SIDE, _DENSITIES)
    squares += [trial for side in (3, 4, 7) for trial in trials.soups(side, side, _DENSITIES)]
    if not trials.brief:
        small = trials.exercise.small_matrices()
        squares += [trials.run(matrix) for matrix in small if shape(matrix) == (3, 3)]
    if hypothesis := _explanation(trials, squares):
        found = [*_named(hypothesis), *_shape_mistakes(trials, hypothesis.stepper)]
    else:
        found = list(_fixed_size(trials, squares)) or list(_observations(trials, squares))
    found.sort(key=lambda evidence: evidence.finding.mistake is Mistake.OTHER)
    if found and (example := trials.smallest_failure(found[0].is_shown_by)):
        return [evidence.finding for evidence in found], example
    example = trials.smallest_failure(lambda trial: True)
    assert example
    is_forgetful = attempt(trials.function, trials.exercise, example.given).got == example.got
    return [_symptom(example), *([] if is_forgetful else [findings.REMEMBERS])], example


def _symptom(trial: Trial) -> Finding:
    """What can be said from one failure alone."""
    if trial.error is not None:
        # NumPy also raises IndexError for a mask of the wrong shape.
        is_outside = isinstance(trial.error, IndexError) and "out of" in str(trial.error)
        return findings.BAD_INDEX if is_outside else findings.RAISES
    if trial.got is None:
        return findings.NOT_A_MATRIX
    if not trial.right_shape:
        return findings.WRONG_SIZE
    return findings.NOT_A_STATE if trial.answer is None else findings.UNKNOWN


def _reproduces(stepper: Stepper, trial: Trial) -> bool:
    return trial.got is not None and trial.got == stepper(trial.given)


def _explanation(trials: Trials, evidence: Sequence[Trial]) -> Hypothesis | None:
    """The simplest hypothesis that reproduces all the evidence, which begins with its soups."""
    if any(trial.got is None for trial in evidence):
        return None
    soups = evidence[: len(_DENSITIES)]
    samples = [Sample(trial.given, answer) for trial in soups if (answer := trial.answer)]
    if not all(trial.passed for trial in evidence) and _ignores_neighbours(evidence):
        return None
    for hypothesis in hypotheses(trials.exercise, samples, partial(_slices, trials)):
        if all(_reproduces(hypothesis.stepper, trial) for trial in evidence):
            return hypothesis
    return None


def _slices(trials: Trials, side: int) -> bool:
    """A slice from -1 is empty only in a matrix of 3 or more, so thin ones tell it from a skip."""
    thin = trials.soups(*((2, _SIDE) if side == TOP else (_SIDE, 2)), _DENSITIES)
    answers = (answer for trial in thin if (answer := trial.answer))
    return any(any((answer if side == TOP else transposed(answer))[0]) for answer in answers)


def _named(hypothesis: Hypothesis) -> Iterator[Evidence]:
    def shows(alone: Stepper, trial: Trial) -> bool:
        """The first wrong cell, to which the report points, is one that this mistake spoils."""
        if not _reproduces(hypothesis.stepper, trial):
            return False
        spoilt = alone(trial.given)
        if not (got := trial.answer) or shape(spoilt) != shape(got):
            return spoilt != trial.expected
        y, x = next((y, x) for y, x in places(got) if got[y][x] != trial.expected[y][x])
        return spoilt[y][x] == got[y][x]

    return (Evidence(finding, partial(shows, alone)) for finding, alone in hypothesis.mistakes)


def _shape_mistakes(trials: Trials, stepper: Stepper) -> Iterator[Evidence]:
    """For a function that is that stepper on squares."""
    wide, tall = (
        [trial for trial in trials.soups(*size, _DENSITIES) if not _reproduces(stepper, trial)]
        for size in ((5, 9), (9, 5))
    )

    def is_turned(trial: Trial) -> bool:
        """With height and width swapped, the longer is used on the shorter side either way up."""
        if trial.got:
            return (len(trial.got), len(trial.got[0])) == shape(trial.given)[::-1]
        return isinstance(trial.error, IndexError)

    def is_cut_short(trial: Trial) -> bool:
        """If that is guarded against, only the square in the corner comes out right."""
        got, right = trial.answer, stepper(trial.given)
        return got is not None and all(got[row][:4] == right[row][:4] for row in range(4))

    def is_oblong(trial: Trial) -> bool:
        rows, columns = shape(trial.given)
        is_thin_too = min(rows, columns) < 3 and not copes_with_thin_squares
        return rows != columns and not is_thin_too and not _reproduces(stepper, trial)

    thin = [trial for side in (1, 2) for trial in trials.soups(side, side, (0.5, 1))]
    copes_with_thin_squares = all(_reproduces(stepper, trial) for trial in thin)
    if wide and tall and any(all(map(sign, wide + tall)) for sign in (is_turned, is_cut_short)):
        yield Evidence(findings.SWAPPED_SIZES, is_oblong)
    elif len(wide + tall) > 2:  # one or two could be a rare slip that the squares missed
        yield Evidence(findings.ASSUMES_SQUARE, is_oblong)


def _fixed_size(trials: Trials, squares: Sequence[Trial]) -> Iterator[Evidence]:
    """It can be explained at one size, and has no answer a row and a column off."""
    for rows, columns in _telling_sizes(trials, squares):
        if min(rows, columns) < 3 or max(rows, columns) > _FIXED_SIDES[-1]:
            continue
        # Enough cells to tell the hypotheses apart, and no more.
        count = min(200, max(3, len(_DENSITIES) * _SIDE**2 // (rows * columns)))
        soups = trials.soups(rows, columns, islice(cycle(_DENSITIES), count))
        if not all(trial.answer for trial in soups):
            continue
        smaller, larger = (trials.soups(rows + d, columns + d, (0.4, 0.6)) for d in (-1, 1))
        if all(trial.answer for trial in smaller + larger):
            continue
        hypothesis = _explanation(trials, soups)
        if hypothesis and not any(
            all(_reproduces(hypothesis.stepper, trial) for trial in near)
            for near in (smaller, larger)
        ):
            yield Evidence(findings.fixed_size(rows, columns), lambda trial: not trial.answer)
            yield from _named(hypothesis)
            return


def _telling_sizes(trials: Trials, squares: Sequence[Trial]) -> Iterator[tuple[int, int]]:
    """The size of its result, the least that it does not raise on, and any square that it takes."""

    def copes(rows: int, columns: int) -> bool:
        return trials.soups(rows, columns, [0.4])[0].error is None

    results = (trial.got for trial in squares if trial.got and not trial.right_shape)
    yield from dict.fromkeys((len(got), len(got[0])) for got in list(results)[:1])
    if all(trial.error is None for trial in squares) and copes(2, 2):
        return
    if ample := next((side for side in _FIXED_SIDES if copes(side, side)), None):
        rows = bisect_left(range(ample), True, 3, key=lambda rows: copes(rows, ample))
        columns = bisect_left(range(ample), True, 3, key=lambda columns: copes(ample, columns))
        yield rows, columns
        if got := trials.soups(rows, columns, [0.4])[0].got:
            yield len(got), len(got[0])
    else:
        yield from [(side, side) for side in range(3, 33) if copes(side, side)][:1]


def _observations(trials: Trials, squares: Sequence[Trial]) -> Iterator[Evidence]:
    """What holds on every trial, for a function that no hypothesis reproduces."""

    def has_answer(trial: Trial) -> bool:
        return trial.answer is not None

    def has_one_row_object(trial: Trial) -> bool:
        rows = trial.returned
        return isinstance(rows, list) and len(rows) > 1 and all(row is rows[0] for row in rows)

    def is_mended_by_late_writes(trial: Trial) -> bool:
        return attempt(_writing_late(trials.function), trials.exercise, trial.given).passed

    def is_wrong_only_at_edges(trial: Trial) -> bool:
        got, right = trial.answer, trial.expected
        return got is not None and _middle(got) == _middle(right)

    soups = squares[: len(_DENSITIES)]
    if all(map(has_one_row_object, squares)):
        yield Evidence(findings.ALIASED_ROWS, has_one_row_object)
    elif not all(map(has_answer, squares)):
        return
    elif all(trial.got == trial.given for trial in squares):
        is_none = squares[0].returned is None
        yield Evidence(findings.NO_RETURN if is_none else findings.UNCHANGED, has_answer)
    elif _ignores_neighbours(squares):
        yield Evidence(findings.IGNORES_NEIGHBOURS, has_answer)
    elif all(trial.passed for trial in soups):
        return
    elif all(map(is_mended_by_late_writes, squares)):
        yield Evidence(findings.IN_PLACE, is_mended_by_late_writes)
    elif all(trials.run(_symmetric(trial.given)).passed for trial in squares):
        yield Evidence(findings.SWAPPED_INDICES, lambda trial: len(set(shape(trial.given))) == 1)
    elif all(map(is_wrong_only_at_edges, squares)):
        yield Evidence(findings.WRONG_AT_EDGES, has_answer)


def _ignores_neighbours(evidence: Sequence[Trial]) -> bool:
    if not all(trial.answer for trial in evidence):
        return False
    changes = {
        change
        for trial in evidence
        for old, new in zip(trial.given, trial.answer or (), strict=True)
        for change in zip(old, new, strict=True)
    }
    return len(changes) == len({old for old, _ in changes})


def _middle(matrix: Matrix) -> Matrix:
    return [row[1:-1] for row in matrix[1:-1]]


def _symmetric(square: Matrix) -> Matrix:
    indices = range(len(square))
    return [[square[min(row, column)][max(row, column)] for column in indices] for row in indices]


class _LateRow(list[int]):
    """A row that keeps what is written to it aside, so that it still reads as the old row."""

    def __init__(self, cells: list[int]) -> None:
        super().__init__(cells)
        self.written = cells[:]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.written[index] = value


def _writing_late(function: Function) -> Function:
    """The function as it would be if it could not see its own changes to its argument."""

    def mended(matrix: Matrix) -> object:
        rows: Matrix = [_LateRow(row) for row in matrix]
        result: Any = function(rows)
        return [getattr(row, "written", row) for row in (rows if result is None else result)]

    return mended
