"""The rows of a table, and what they mean: the first that matches a cell gives its next state."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from lifelab.rule.tables.neighbourhoods import PERMUTE, Arrangement, Neighbourhood

States = int  # a set of states: bit n stands for state n
Case = tuple[tuple[States, ...], int]  # what the cell and each neighbour may be, and the next state


class Row(NamedTuple):
    """A variable that occurs twice in a row is bound: it has the same value in each place."""

    line: int
    text: str
    inputs: tuple[States | str, ...]  # the cell, then its neighbours; a name is a bound variable
    output: int | str
    bound: Mapping[str, Sequence[int]]  # the values of each, the slowest to change first

    @property
    def case_count(self) -> int:
        return prod(map(len, self.bound.values()))

    def cases(self, among: Container[int] = range(256)) -> Iterator[Case]:
        """The row with each choice of values for its bound variables, in the order of trial."""
        choices = ([state for state in values if state in among] for values in self.bound.values())
        for choice in product(*choices):
            value = dict(zip(self.bound, choice, strict=True))
            inputs = [1 << value[each] if isinstance(each, str) else each for each in self.inputs]
            yield tuple(inputs), value[self.output] if isinstance(self.output, str) else self.output


@dataclass(frozen=True, eq=False)
class Rows:
    """A whole `@TABLE`."""

    states: int
    neighbourhood: Neighbourhood
    symmetry: str
    rows: Sequence[Row]

    @cached_property
    def arrangements(self) -> list[Arrangement]:
        return self.neighbourhood.arrangements(self.symmetry)

    def match(self, state: int, around: Sequence[int]) -> tuple[Row | None, int]:
        """The first row that matches, and the next state. With no row, the cell stays as it is."""
        present = {state, *around}
        for row in self._by_centre[state]:
            for (centre, *wanted), output in row.cases(present):
                if (centre >> state) & 1 and self._fits(wanted, around):
                    return row, output
        return None, state

    @cached_property
    def _by_centre(self) -> list[list[Row]]:
        """For each state, the rows that may be about a cell in it."""
        return [
            [
                row
                for row in self.rows
                if isinstance(own := row.inputs[0], str) or (own >> state) & 1
            ]
            for state in range(self.states)
        ]

    def _fits(self, wanted: Sequence[States], around: Sequence[int]) -> bool:
        if self.symmetry != PERMUTE:
            return any(
                all((states >> around[i]) & 1 for states, i in zip(wanted, order, strict=True))
                for order in self.arrangements
            )
        unmatched = {tuple(sorted(around))}
        for states in wanted:
            unmatched = {
                left[:i] + left[i + 1 :]
                for left in unmatched
                for i, state in enumerate(left)
                if (states >> state) & 1
            }
        return bool(unmatched)
