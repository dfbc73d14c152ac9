"""The public value: some cells, their rule, and their generation."""

import operator
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Literal, SupportsIndex

from lifelab import formats, limits
from lifelab.errors import LifeError, LimitError
from lifelab.formats import arrays
from lifelab.quadtree import Box, Quadtree
from lifelab.quadtree.soup import soup
from lifelab.render import pictures
from lifelab.rule import LIFE, Rule
from lifelab.universe import open_universe

Cells = Quadtree | Iterable[Sequence[int]]
Folders = str | PathLike[str] | Iterable[str | PathLike[str]]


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
        tree = cells if isinstance(cells, Quadtree) else _tree_of(list(cells))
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
    def from_array(cls, a: Any, rule: Rule | str = LIFE, wrap: bool = False) -> "Pattern":
        """Rows of states, as a board of their size with a dead border or, with `wrap`, a torus."""
        return cls(*arrays.board(arrays.read(a, rule), rule, wrap))

    @classmethod
    def random(
        cls,
        width: int,
        height: int,
        density: float = 0.5,
        seed: int | str | None = None,
        rule: Rule | str = LIFE,
    ) -> "Pattern":
        """A soup with its corner at (0, 0) or, if the rule has a grid, in the middle of that."""
        rule = Rule.parse(rule)
        if not all(hasattr(side, "__index__") and side >= 0 for side in (width, height)):
            raise LifeError("a soup's width and height are whole numbers, 0 or more")
        if not hasattr(density, "__float__") or not 0 <= density <= 1:
            raise LifeError("a density is from 0 to 1, not {density}", density=repr(density))
        width, height = operator.index(width), operator.index(height)
        arrays.check_size(width, height)
        chance = Random(operator.index(seed) if isinstance(seed, SupportsIndex) else seed)
        tree = soup(width, height, density, chance)
        return cls(tree.translate(-(width // 2), -(height // 2)) if rule.grid else tree, rule)

    @classmethod
    def from_document(cls, document: formats.Document) -> "Pattern":
        return cls(
            document.tree, document.rule, document.generation, document.name, document.comments
        )

    def to_document(self) -> formats.Document:
        return formats.Document(self.tree, self.rule, self.generation, self.name, self.comments)

    def to_text(self, format: str = "rle") -> str:
        """The pattern as rle, cells, life105, life106, macrocell or matrix.

        If Golly would misread the text, there is a UserWarning.
        """
        return self._written(format)

    def _written(self, format: str) -> str:
        from lifelab.formats import golly

        text = formats.write(document := self.to_document(), format)
        if warning := golly.warning(document, format):
            warnings.warn(str(warning), stacklevel=3)
        return text

    def to_array(self, box: Sequence[int] | None = None) -> Any:
        """The states in (x, y, width, height), or of the whole board, or on the plane the bounds.

        It is a NumPy array of uint8 or, where NumPy is not installed, a memoryview.
        """
        if box is None:
            box = self.bounds or Box(0, 0, 0, 0)
            box = self.rule.grid.across(box) if self.rule.grid else box
        return arrays.write(self.tree, Box(*map(operator.index, box)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise LifeError("a pattern is not stored as an array, so it has to be copied into one")
        array = self.to_array()
        return array if dtype is None else array.astype(dtype, copy=False)

    def save(self, path: str | PathLike[str], generations: int | None = None) -> None:
        """Write the format that the extension names. A .gif shows that many generations more."""
        from lifelab.formats import files  # which the page's first frame has no use for

        path = Path(path)
        kind = path.suffix.lower()
        if (kind == ".gif") != (generations is not None):
            raise LifeError("generations= goes with a .gif, and a .gif needs it")
        if kind == ".svg":
            data = self._repr_svg_().encode()
        elif kind in (".png", ".gif"):
            frames = 1 + whole_generations(generations or 0)
            data = pictures.image(self.tree, self.rule, self.generation, frames, kind[1:])
        elif named := files.formats_of(path):
            data = self._written(named[0]).encode()
        else:
            raise files.unknown_extension(path, ".svg", ".png", ".gif")
        files.save(path, data)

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

    def populations(self, generations: int, every: int = 1) -> list[int]:
        """The population now, and after each step of `every`, up to that many generations on."""
        generations = whole_generations(generations)
        if not hasattr(every, "__index__") or every < 1:
            raise LifeError("every is a whole number, 1 or more, not {every}", every=repr(every))
        if (steps := generations // operator.index(every)) > limits.POPULATIONS:
            raise LimitError(
                "that is more than {limit:,} populations: make every larger",
                limit=limits.POPULATIONS,
            )
        with open_universe(self.rule) as universe:
            universe.load(self.tree, self.generation)
            return [self.population, *universe.populations(steps, operator.index(every))]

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


def parse(text: str | bytes, markings: bool = False, rules: Folders = ()) -> Pattern:
    """Read a pattern in any format, which is told by its content.

    The markings of History and Super are dropped, unless they are asked for or one is a boundary.
    `rules` are folders, in which a rule that the text names is looked for as NAME.rule.
    """
    from lifelab.formats import files

    return Pattern.from_document(formats.read(text, files.rule_book(rules, markings)))


def load(path: str | PathLike[str], markings: bool = False, rules: Folders = ()) -> Pattern:
    """Read a pattern file as `parse` does, gzipped or not. Its rule may also lie beside it."""
    from lifelab.formats import files

    book = files.rule_book(rules, markings, beside=path)
    return Pattern.from_document(formats.read(files.contents(path), book))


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


def _tree_of(cells: list[Sequence[int]]) -> Quadtree:
    if arrays.looks_like_a_matrix(cells):
        error = LifeError(
            "this looks like a 0/1 matrix, but Pattern takes a list of (x, y): "
            "use Pattern.from_array"
        )
        warnings.warn(str(error), stacklevel=3)
        if len(cells[0]) not in (2, 3):
            raise error
    return Quadtree.from_cells(cells)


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
