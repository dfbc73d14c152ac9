"""The public value: some cells, their rule, and their generation."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Literal

from lifelab import formats, limits
from lifelab.errors import LifeError
from lifelab.quadtree import Box, Quadtree
from lifelab.render import pictures
from lifelab.rule import LIFE, Rule
from lifelab.universe import open_universe

Cells = Quadtree | Iterable[Sequence[int]]


@dataclass(frozen=True, init=False, repr=False)
class Pattern:
    """Immutable. x grows to the right and y downwards, and both are unbounded.

    Patterns are equal if their cells, places and rules are. The generation, the name and the
    comments are labels, so a still life equals its own future.
    """

    tree: Quadtree
    rule: Rule
    generation: int = field(compare=False)
    name: str = field(compare=False)
    comments: tuple[str, ...] = field(compare=False)

    def __init__(
        self,
        cells: Cells = (),
        rule: Rule | str = LIFE,
        generation: int = 0,
        name: str = "",
        comments: Iterable[str] = (),
    ) -> None:
        """Each of the cells is (x, y) or (x, y, state)."""
        tree = cells if isinstance(cells, Quadtree) else Quadtree.from_cells(cells)
        rule = Rule.parse(rule)
        _check_fit(tree, rule)
        vars(self).update(
            tree=tree,
            rule=rule,
            generation=whole_generations(generation),
            name=name,
            comments=(comments,) if isinstance(comments, str) else tuple(comments),
        )

    @classmethod
    def from_document(cls, document: formats.Document) -> "Pattern":
        return cls(
            document.tree, document.rule, document.generation, document.name, document.comments
        )

    def to_document(self) -> formats.Document:
        return formats.Document(self.tree, self.rule, self.generation, self.name, self.comments)

    def to_text(self, format: str = "rle") -> str:
        """The pattern as rle, cells, life105, life106, macrocell or matrix."""
        return formats.write(self.to_document(), format)

    @property
    def population(self) -> int:
        return self.tree.population

    @property
    def bounds(self) -> Box | None:
        """The (x, y, width, height) of the live cells, or None if there are none."""
        return self.tree.bounds

    def cells(self) -> Iterator[tuple[int, int]]:
        """(x, y) of every cell that is not dead, in reading order."""
        return ((x, y) for x, y, _ in self.tree.cells())

    __iter__ = cells

    def __getitem__(self, place: tuple[int, int]) -> int:
        return self.tree[place]

    def advance(self, generations: int = 1) -> "Pattern":
        """The pattern exactly that many generations on."""
        generations = whole_generations(generations)
        with open_universe(self.rule) as universe:
            universe.load(self.tree, self.generation)
            universe.advance(generations)
            return self.replace(cells=universe.tree(), generation=universe.generation)

    def replace(
        self,
        *,
        cells: Cells | None = None,
        rule: Rule | str | None = None,
        generation: int | None = None,
        name: str | None = None,
        comments: Iterable[str] | None = None,
    ) -> "Pattern":
        return Pattern(
            self.tree if cells is None else cells,
            self.rule if rule is None else rule,
            self.generation if generation is None else generation,
            self.name if name is None else name,
            self.comments if comments is None else comments,
        )

    def with_rule(self, rule: Rule | str) -> "Pattern":
        """The same cells under another rule. A rule with no grid after it runs on the plane."""
        return self.replace(rule=rule)

    def translate(self, dx: int, dy: int) -> "Pattern":
        return self.replace(cells=self.tree.translate(dx, dy))

    def rotate(self, turns: int = 1) -> "Pattern":
        """Quarter turns clockwise. The top left corner of the bounds stays where it is."""
        tree = self.tree
        for _ in range(turns % 4):
            tree = tree.transpose().flip_x()
        return self._in_place(tree)

    def flip(self, axis: Literal["x", "y"] = "x") -> "Pattern":
        """Swap left and right ("x") or top and bottom ("y"), within the same bounds."""
        if axis not in ("x", "y"):
            raise LifeError("flip along 'x' or 'y', not {axis}", axis=repr(axis))
        return self._in_place(self.tree.flip_x() if axis == "x" else self.tree.flip_y())

    def crop(self, x: int, y: int, width: int, height: int) -> "Pattern":
        return self.replace(cells=self.tree.crop(Box(*map(operator.index, (x, y, width, height)))))

    def union(self, other: "Pattern") -> "Pattern":
        """The cells of both under this one's rule. Where both have a cell, the other's is kept."""
        return self.replace(cells=self.tree.union(other.tree))

    __or__ = union

    def __str__(self) -> str:
        return pictures.text(self.tree, self.rule)

    def __repr__(self) -> str:
        where = f" from {self.bounds[:2]}" if self.bounds else ""
        cells = f"population {self.population:,}{where}"
        return f"<Pattern: {self.rule}, generation {self.generation:,}, {cells}>\n{self}"

    def _repr_svg_(self) -> str:
        return pictures.svg(self.tree, self.rule)

    def _in_place(self, tree: Quadtree) -> "Pattern":
        old, new = self.bounds, tree.bounds
        return (
            self.replace(cells=tree.translate(old.x - new.x, old.y - new.y))
            if old and new
            else self
        )


def parse(text: str | bytes) -> Pattern:
    """Read a pattern in any format, which is told by its content."""
    return Pattern.from_document(formats.read(text))


def load(path: str | PathLike[str]) -> Pattern:
    """Read a pattern file in any format, gzipped or not."""
    with Path(path).open("rb") as file:
        return parse(file.read(limits.FILE_BYTES + 1))


def checked(pattern: Pattern) -> Pattern:
    """For public functions, to which a learner may well hand a matrix."""
    if not isinstance(pattern, Pattern):
        raise LifeError(
            "expected a Pattern, but got {type}: make one with lifelab.parse",
            type=type(pattern).__name__,
        )
    return pattern


def whole_generations(count: int) -> int:
    if not hasattr(count, "__index__") or count < 0:
        raise LifeError(
            "a number of generations is a whole number, 0 or more, not {count}", count=repr(count)
        )
    return operator.index(count)


def _check_fit(tree: Quadtree, rule: Rule) -> None:
    if tree.max_state >= rule.states:
        raise LifeError(
            "the pattern has a cell in state {state}, which rule {rule} lacks",
            state=tree.max_state,
            rule=str(rule),
        )
    if rule.grid and tree.bounds and rule.grid.clip(tree.bounds) != tree.bounds:
        raise LifeError(
            "the pattern has cells outside the board {grid}, whose centre is (0, 0): "
            "move it, crop it or choose a larger board",
            grid=str(rule.grid),
        )
