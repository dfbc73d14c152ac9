"""The exercise that was set, its right answers, and the matrices that it is tried on."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from lifelab.errors import LifeError
from lifelab.rule import LIFE, Grid, Rule

Matrix = list[list[int]]
Frozen = tuple[tuple[int, ...], ...]
Place = tuple[int, int]  # row, column


@dataclass(frozen=True)
class Exercise:
    """The next state under a rule, on a torus or with all outside the matrix dead."""

    rule: Rule = LIFE
    wrap: bool = False

    @classmethod
    def parse(cls, rule: Rule | str = LIFE, wrap: bool = False) -> "Exercise":
        """A rule's markings are no part of an exercise."""
        rule = Rule.parse(rule)
        if rule.grid:
            raise LifeError(
                "The check tries matrices of many sizes, so give the rule without :{grid}. "
                "For a torus, choose wrapping edges.",
                grid=str(rule.grid),
            )
        if rule.transition.radius > 1:
            raise LifeError(
                "The check tries small matrices, so it takes only rules of the nearest neighbours."
            )
        return cls(Rule.of(rule.transition.plain), bool(wrap))

    def rule_for(self, matrix: Matrix) -> Rule:
        return self.rule.with_grid(Grid("T" if self.wrap else "P", len(matrix[0]), len(matrix)))

    def next_state(self, matrix: Matrix) -> Matrix:
        return [list(row) for row in _next_state(self, frozen(matrix))]

    def allows(self, matrix: Matrix) -> bool:
        """On a torus under 3 x 3 a cell is a neighbour twice, which no exercise defines."""
        return not self.wrap or min(shape(matrix)) >= 3

    def small_matrices(self) -> Iterator[Matrix]:
        """Every matrix of up to 8 cells, and every 3 x 3: fewest cells first, then fewest alive."""
        shapes = [(rows, columns) for rows in range(1, 9) for columns in range(1, 8 // rows + 1)]
        shapes.append((3, 3))
        for area in range(1, 10):
            fitting = [columns for rows, columns in shapes if rows * columns == area]
            for cells, columns in product(sorted(product((1, 0), repeat=area), key=sum), fitting):
                matrix = [list(cells[start : start + columns]) for start in range(0, area, columns)]
                if self.allows(matrix):
                    yield matrix

    def larger_matrices(self) -> Iterator[Matrix]:
        """Soups of many shapes. Long ones pass 64, a machine word, and 256, where `is` fails."""
        for rows, columns in product(range(3, 9), repeat=2):
            yield from self.soups(rows, columns, (0, 0.25, 0.5, 1))
        yield from self._dense_and_long()
        for size in (3, 70), (70, 3), (3, 280), (280, 3):
            yield from self.soups(*size, (0.4,))

    def few_matrices(self) -> Iterator[Matrix]:
        """For a program that is started anew for each, and may have arrays of a fixed size."""
        for rows, columns in sorted(product(range(1, 5), repeat=2), key=sum):
            yield from filter(self.allows, self.soups(rows, columns, (0.4, 0.7, 1)))
        yield from self._dense_and_long()

    def _dense_and_long(self) -> Iterator[Matrix]:
        yield from self.soups(12, 12, (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9))
        for size in (1, 20), (20, 1), (26, 30):
            yield from filter(self.allows, self.soups(*size, (0.4,)))

    def soups(self, rows: int, columns: int, densities: Iterable[float]) -> Iterator[Matrix]:
        """Seeded, so that the same function always gets the same verdict."""
        chance = random.Random(rows * 1000 + columns)

        def cell(density: float) -> int:
            if self.rule.states > 2 and chance.random() < 0.15:
                return chance.randrange(2, self.rule.states)
            return int(chance.random() < density)

        for density in densities:
            yield [[cell(density) for _ in range(columns)] for _ in range(rows)]


@lru_cache(maxsize=4096)
def _next_state(exercise: Exercise, matrix: Frozen) -> Frozen:
    rows, columns, rule = len(matrix), len(matrix[0]), exercise.rule

    def state(row: int, column: int) -> int:
        is_seen = exercise.wrap or (0 <= row < rows and 0 <= column < columns)
        return matrix[row % rows][column % columns] if is_seen else 0

    def next_state(y: int, x: int) -> int:
        around = [state(y + dy, x + dx) for dx, dy in rule.neighbours]
        return rule.transition.next_state(matrix[y][x], around)

    return tuple(tuple(next_state(y, x) for x in range(columns)) for y in range(rows))


def frozen(matrix: Matrix) -> Frozen:
    return tuple(map(tuple, matrix))


def shape(matrix: Matrix) -> tuple[int, int]:
    return len(matrix), len(matrix[0])


def places(matrix: Matrix) -> list[Place]:
    """In reading order."""
    return list(product(range(len(matrix)), range(len(matrix[0]))))


def blank(matrix: Matrix) -> Matrix:
    return [[0] * len(row) for row in matrix]


def copy(matrix: Matrix) -> Matrix:
    return [row[:] for row in matrix]


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]
