"""The transition of a rule table or a rule tree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from lifelab.messages import Message
from lifelab.rule.lattice import IDENTITY, Lattice, Offset, Symmetry
from lifelab.rule.tables.neighbourhoods import CENTRE, PERMUTE, Neighbourhood
from lifelab.rule.tables.rows import Row, Rows
from lifelab.rule.tables.tree import DecisionTree
from lifelab.rule.transition import Transition


@dataclass(frozen=True, repr=False)
class Table(Transition):
    """Two are equal if their names, trees and looks are, whatever their layout and comments."""

    KERNEL = "tree"

    spelling: str
    tree: DecisionTree
    neighbourhood: Neighbourhood = field(hash=False)
    names: Mapping[int, str] = field(hash=False)
    palette: Mapping[int, int] = field(hash=False)
    rows: Rows | None = field(compare=False)  # None if the rule was given as a tree
    text: str = field(compare=False)  # empty if the rule is built in
    explainer: Callable[[int, Sequence[int], int], Message] | None = field(
        default=None, compare=False
    )

    def __post_init__(self) -> None:
        vars(self).update(states=self.tree.states)

    def __repr__(self) -> str:
        return f"<Table: {self.spelling}, {self.states} states>"

    def __reduce__(self) -> tuple[object, ...]:
        from lifelab.rule import tables

        return (tables.parse, (self.text,)) if self.text else (tables.built_in, (self.spelling,))

    @property
    def definition(self) -> str:
        return self.text

    @property
    def neighbours(self) -> tuple[Offset, ...]:
        return self.neighbourhood.ring

    @property
    def lattice(self) -> Lattice:
        return self.neighbourhood.lattice

    @property
    def alive(self) -> frozenset[int]:
        return frozenset(range(1, self.states))

    @property
    def state_names(self) -> Mapping[int, str]:
        return self.names or (super().state_names if self.states == 2 else {0: Message("empty")})

    @property
    def colours(self) -> Mapping[int, int]:
        return self.palette

    def next_state(self, state: int, around: Sequence[int]) -> int:
        """A table's own rows decide, so that tests can hold its compiled tree to them."""
        if self.rows:
            return _match(self.rows, state, tuple(around))[1]
        cells = dict(zip(self.neighbours, around, strict=True))
        return self.tree.walk(cells | {CENTRE: state})

    def matching_row(self, state: int, around: Sequence[int]) -> tuple[int, str] | None:
        """The row that decides: its line in the definition, and its text. A tree has no rows."""
        row = self.rows and _match(self.rows, state, tuple(around))[0]
        return (row.line, row.text) if row else None

    def reason(self, state: int, around: Sequence[int]) -> Message | None:
        """Why a cell gets its next state, in words. Only a table that is built in has them."""
        if not self.explainer:
            return None
        return self.explainer(state, around, self.next_state(state, around))

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        group, lacking = {IDENTITY}, set[Symmetry]()
        for symmetry in sorted(self.lattice.symmetries, key=self._declares, reverse=True):
            if symmetry in group or any(symmetry.then(each) in lacking for each in group):
                continue
            if self._declares(symmetry) or self.tree.has_symmetry(symmetry):
                group.add(symmetry)
                while products := {a.then(b) for a in group for b in group} - group:
                    group |= products
            else:
                lacking.add(symmetry)
        return tuple(filter(group.__contains__, self.lattice.symmetries))

    def _declares(self, symmetry: Symmetry) -> bool:
        """Whether the table's `symmetries:` line includes this one, which then needs no proof."""
        images = [symmetry(*at) for at in self.neighbours]
        if not self.rows or set(images) != set(self.neighbours):
            return False
        order = tuple(map(self.neighbours.index, images))
        return self.rows.symmetry == PERMUTE or order in self.rows.arrangements


@lru_cache(maxsize=1 << 14)
def _match(rows: Rows, state: int, around: tuple[int, ...]) -> tuple[Row | None, int]:
    return rows.match(state, around)
