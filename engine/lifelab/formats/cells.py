"""Between rows of cells and trees, within the limits, for the formats that list every cell."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lifelab import limits
from lifelab.errors import FormatError, LifeError, LimitError
from lifelab.messages import Message
from lifelab.quadtree import Box, Quadtree, Span, nodes, tiles
from lifelab.rule import LIFE, Rule

_HISTORY = re.compile(r"(?<=\w)History(?=\s*(?::|$))", re.IGNORECASE)
_HISTORY_STATES = 7
_BOUNDARY = 6
_FAR_BITS = 20


class FileRule:
    """The rule that a file names, and what the file's states become in it.

    In a History rule odd states are alive, and the others mark where something has been.
    """

    def __init__(self, text: str) -> None:
        self.text = text.strip() or str(LIFE)
        plain, self._is_history = _HISTORY.subn("", self.text)
        try:
            self.rule = Rule.parse(plain)
        except LifeError:
            self.rule = Rule.parse(self.text)  # refuses it by its full name
        if self._is_history and self.rule.states > 2:
            self.rule = Rule.parse(self.text)
        self.states = _HISTORY_STATES if self._is_history else self.rule.states

    @property
    def notices(self) -> tuple[Message, ...]:
        if not self._is_history:
            return ()
        name, rule = self.text.partition(":")[0], self.rule.spelling
        return (
            Message("{name} is read as {rule}. Its markings are dropped.", name=name, rule=rule),
        )

    def state(self, number: int) -> int:
        if number >= self.states:
            raise FormatError("rule {rule} has no state {state}", rule=self.text, state=number)
        if self._is_history and number == _BOUNDARY:
            raise FormatError(
                "state 6 of {rule} kills its neighbours, and Lifelab does not run it",
                rule=self.text,
            )
        return number % 2 if self._is_history else number


def build(spans: Iterable[Span]) -> Quadtree:
    return Quadtree.from_spans(_within_limits(spans))


def listed(tree: Quadtree) -> Iterator[Span]:
    """A tree's spans, if a file of them could be read back."""
    check_listable(tree)
    return _within_limits(tree.spans())


def check_listable(tree: Quadtree) -> None:
    if tree.population > limits.LISTED_CELLS:
        raise too_many_cells()
    if nodes.fold(tree.root, lambda _: 1, sum, 0) > limits.LISTED_TILES:
        raise _too_scattered()


def _within_limits(spans: Iterable[Span]) -> Iterator[Span]:
    """Count what the spans cost in a tree, before they do."""
    bands: defaultdict[int, set[int]] = defaultdict(set)
    cells = pieces = last_x = last_y = 0
    for x, y, states in spans:
        live = len(states) - states.count(0)
        if not live:
            continue
        cells += live
        if cells > limits.LISTED_CELLS:
            raise too_many_cells()
        columns = bands[y >> tiles.LEVEL]
        before = len(columns)
        columns.update(range(x >> tiles.LEVEL, (x + len(states) - 1 >> tiles.LEVEL) + 1))
        if len(columns) > before:
            # A tile far from the others also needs a branch of its own at every level between.
            distance = max(abs(x - last_x), abs(y - last_y))
            pieces += len(columns) - before + max(0, distance.bit_length() - _FAR_BITS)
            last_x, last_y = x, y
            if pieces > limits.LISTED_TILES:
                raise _too_scattered()
        yield x, y, states


def too_many_cells() -> LimitError:
    return LimitError("the pattern has more than {limit:,} live cells", limit=limits.LISTED_CELLS)


def _too_scattered() -> LimitError:
    return LimitError(
        "the pattern is spread over more than {limit:,} tiles of 64 x 64 cells",
        limit=limits.LISTED_TILES,
    )


def picture(tree: Quadtree, box: Box, dead_and_live: bytes) -> Iterator[str]:
    """Every row of a box, as a character a cell."""
    if box.width * box.height > limits.PICTURE_CELLS or max(box[2:]) > limits.PICTURE_SIDE:
        raise LimitError(
            "the limit for a picture is {side:,} cells a side and {cells:,} in all",
            side=limits.PICTURE_SIDE,
            cells=limits.PICTURE_CELLS,
        )
    area = bytearray(box.width * box.height)
    for x, y, states in tree.spans():
        start = (y - box.y) * box.width + x - box.x
        area[start : start + len(states)] = states
    text = area.translate(bytes.maketrans(b"\0\1", dead_and_live)).decode()
    return (text[start : start + box.width] for start in range(0, len(text), box.width))


def is_on_grid(tree: Quadtree, rule: Rule) -> bool:
    return not rule.grid or not tree.bounds or rule.grid.clip(tree.bounds) == tree.bounds


def check_on_grid(tree: Quadtree, rule: Rule) -> None:
    if not is_on_grid(tree, rule):
        raise FormatError("some of the cells lie outside the grid of rule {rule}", rule=str(rule))


def onto_grid(tree: Quadtree, rule: Rule) -> Quadtree:
    """The cells where they are or, if the rule's grid does not reach there, in its middle."""
    if tree.bounds and not is_on_grid(tree, rule):
        x, y, width, height = tree.bounds
        tree = tree.translate(-(width // 2) - x, -(height // 2) - y)
        check_on_grid(tree, rule)
    return tree
