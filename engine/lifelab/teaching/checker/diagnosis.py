"""Naming a function's mistakes from its behaviour, and never from its text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lifelab.teaching.checker import findings
from lifelab.teaching.checker.findings import Finding, Mistake
from lifelab.teaching.checker.theories import (
    ADJACENT,
    ALL_EIGHT,
    BOTTOM,
    LEFT,
    RIGHT,
    SIDES,
    TOP,
    Edge,
    Sample,
    Table,
    Theory,
    fit,
    judge_edge,
    old_state,
)
from lifelab.teaching.checker.trials import Function, Matrix, Trial, attempt, next_state, soups

# Most are near a third alive, where Life is busiest. The rest bring out the rare counts.
_DENSITIES = (0.35, 0.5, 0.25, 0.4, 0.3, 0.45, 0.35, 0.2, 0.1, 0.6, 0.7, 0.8, 0.9, 0.9)
_SIDE = 12


def diagnose(function: Function, smallest: Trial) -> list[Finding]:
    """What is wrong with a function that fails on `smallest`: at least one finding."""
    squares = _trials(function, soups(_SIDE, _SIDE, _DENSITIES))
    if all(trial.passed for trial in squares):
        found = list(_shape_mistakes(function))
    elif _rows_are_aliased(function, squares):
        found = [findings.ALIASED_ROWS]
    elif all(trial.answer for trial in squares):
        found = list(_counting_mistakes(function, squares))
    else:
        found = []
    found.sort(key=lambda finding: finding.mistake is Mistake.OTHER)
    if not found or (found[0].mistake is Mistake.OTHER and smallest.answer is None):
        found.insert(0, _symptom(smallest))
    return found


def _trials(function: Function, matrices: Iterable[Matrix]) -> list[Trial]:
    return [attempt(function, matrix) for matrix in matrices]


def _samples(trials: Iterable[Trial]) -> list[Sample]:
    return [Sample(trial.given, answer) for trial in trials if (answer := trial.answer)]


def _symptom(trial: Trial) -> Finding:
    """What can be said from one failure alone."""
    if trial.error is not None:
        return findings.BAD_INDEX if isinstance(trial.error, IndexError) else findings.RAISES
    if trial.got is None:
        return findings.NOT_A_MATRIX
    if not trial.right_shape:
        return findings.WRONG_SIZE
    return findings.NOT_0_OR_1 if trial.answer is None else findings.UNKNOWN


def _shape_mistakes(function: Function) -> Iterator[Finding]:
    """For a function that is right on squares."""
    wide, tall = (_trials(function, soups(*shape, _DENSITIES)) for shape in ((5, 9), (9, 5)))
    if all(trial.passed for trial in wide + tall):
        return

    def turned(trial: Trial) -> bool:
        """With height and width swapped, the longer is used on the shorter side either way up."""
        if trial.got:
            return (len(trial.got), len(trial.got[0])) == (len(trial.given[0]), len(trial.given))
        return isinstance(trial.error, IndexError)

    def cut_short(trial: Trial) -> bool:
        """If that is guarded against, only the square in the corner comes out right."""
        if trial.passed or not (answer := trial.answer):
            return False
        return all(answer[row][:4] == trial.expected[row][:4] for row in range(4))

    swapped = any(any(map(sign, wide)) and any(map(sign, tall)) for sign in (turned, cut_short))
    yield findings.SWAPPED_SIZES if swapped else findings.ASSUMES_SQUARE


def _rows_are_aliased(function: Function, squares: Sequence[Trial]) -> bool:
    def one_list(rows: object) -> bool:
        return isinstance(rows, list) and len(rows) > 1 and all(row is rows[0] for row in rows)

    def same_rows(sample: Sample) -> bool:
        return all(row == sample.got[0] for row in sample.got)

    def old_rows_shared(sample: Sample) -> bool:
        return sample.got == next_state([sample.given[-1]] * len(sample.given))

    def counts_shared(sample: Sample) -> bool:
        """Then, in one column, cells in the same state meet the same fate."""
        columns = zip(_transposed(sample.given), _transposed(sample.got), strict=True)
        return all(len(set(zip(old, new, strict=True))) == len(set(old)) for old, new in columns)

    if all(one_list(trial.returned) for trial in squares):
        return True
    # The shared rows may be a working copy, or be copied before they are handed back.
    samples = _samples(squares)
    samples += _samples(_trials(function, soups(3, 3, _DENSITIES * 8))) if samples else []
    if not samples or _ignores_neighbours(samples):
        return False
    return any(all(map(sign, samples)) for sign in (same_rows, old_rows_shared, counts_shared))


def _ignores_neighbours(samples: Iterable[Sample]) -> bool:
    changes = {
        change
        for given, got in samples
        for old, new in zip(given, got, strict=True)
        for change in zip(old, new, strict=True)
    }
    return len(changes) == len({old for old, _ in changes})


def _counting_mistakes(function: Function, squares: Sequence[Trial]) -> Iterator[Finding]:
    """For a function that answers squares with matrices, but wrong ones."""
    samples = _samples(squares)
    if all(given == got for given, got in samples):
        yield findings.NO_RETURN if squares[0].returned is None else findings.UNCHANGED
    elif _ignores_neighbours(samples):
        yield findings.IGNORES_NEIGHBOURS
    elif all(attempt(function, _symmetric(trial.given)).passed for trial in squares):
        # Only a swap of the axes goes unnoticed by every matrix that is its own transpose.
        yield findings.SWAPPED_INDICES
    elif fitted := fit(samples):
        yield from _middle_mistakes(*fitted)
        yield from _edge_mistakes(function, *fitted, samples)
    elif fit([Sample(given, _transposed(got)) for given, got in samples]):
        yield findings.SWAPPED_INDICES
    elif all(attempt(_writing_late(function), trial.given).passed for trial in squares):
        yield findings.IN_PLACE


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


def _transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]


def _symmetric(square: Matrix) -> Matrix:
    indices = range(len(square))
    return [[square[min(row, column)][max(row, column)] for column in indices] for row in indices]


def _middle_mistakes(theory: Theory, table: Table) -> Iterator[Finding]:
    def follows(births: set[int], survivals: set[int]) -> bool:
        return all(
            lives == (count in (survivals if alive else births))
            for (alive, count), lives in table.items()
        )

    if theory.sight is not old_state:
        yield findings.IN_PLACE
    if missed := [offset for offset in ALL_EIGHT if offset not in theory.offsets]:
        only_diagonals = not set(missed) & set(ADJACENT)
        yield findings.missed_neighbours(missed, only_diagonals)
    if follows({3}, {2, 3}):
        return
    if follows({3}, {1, 2}):  # a live cell that counts itself finds one too many
        yield findings.COUNTS_ITSELF
    else:
        lives = [evidence for evidence in sorted(table) if table[evidence]]
        births, survivals = ([n for state, n in lives if state == alive] for alive in (0, 1))
        yield findings.wrong_counts(births, survivals)


def _edge_mistakes(
    function: Function, theory: Theory, table: Table, squares: Sequence[Sample]
) -> Iterator[Finding]:
    shapes = (2, _SIDE), (_SIDE, 2)
    thin = _samples(_trials(function, (m for shape in shapes for m in soups(*shape, _DENSITIES))))
    edges = {side: judge_edge(side, theory, table, squares, thin) for side in SIDES}
    # Index -1 joins two sides in one direction only. Modulo joins them in both.
    joined = {
        (edges[first], edges[last]).count(Edge.WRAPPED)
        for first, last in ((TOP, BOTTOM), (LEFT, RIGHT))
    }
    if 2 in joined:
        yield findings.WRAPS
    if 1 in joined:
        yield findings.NEGATIVE_INDEX
    for edge, finding in (
        (Edge.EMPTY_SLICE, findings.NEGATIVE_SLICE),
        (Edge.NOT_UPDATED, findings.BORDER_NOT_UPDATED),
        (Edge.NOT_COUNTED, findings.BORDER_NOT_COUNTED),
        (Edge.UNKNOWN, findings.WRONG_AT_EDGES),
    ):
        if edge in edges.values():
            yield finding
