"""Between rows of cells and trees, within the limits, for the formats that list every cell."""

from array import array
from collections.abc import Iterable, Iterator

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.formats.text import Steps, finished
from lifelab.quadtree import Box, Quadtree, Span, nodes, tiles
from lifelab.quadtree.mosaic import Mosaic, Place, Planes, planes_of

Stroke = tuple[int, int, Planes]  # x, y, and the cells from there rightwards

_NEAR_BITS = 14  # tiles within 2 to this power of each other share most of their branches


class CountedMosaic(Mosaic):
    """Refuses to grow past the limits."""

    _cost = 0
    _last = (0, 0)

    def _add(self, place: Place, rows: "array[int]") -> None:
        column, row, _ = place
        distance = max(abs(column - self._last[0]), abs(row - self._last[1]))
        self._last = column, row
        self._cost += 1 + max(0, distance.bit_length() - _NEAR_BITS)
        if self._cost > limits.LISTED_TILES:
            raise _too_scattered()
        self[place] = rows

    def draw_words(self, first_column: int, y: int, bit: int, words: "array[int]") -> None:
        if len(words) - words.count(0) > limits.LISTED_TILES:
            raise _too_scattered()
        super().draw_words(first_column, y, bit, words)

    def tree(self) -> Steps[Quadtree]:
        placed = self.take_tiles()
        yield
        tree = Quadtree.from_tiles(placed)
        if tree.population > limits.LISTED_CELLS:
            raise too_many_cells()
        return tree


def draw(strokes: Iterable[Stroke]) -> Quadtree:
    mosaic = CountedMosaic()
    for stroke in strokes:
        mosaic.draw(*stroke)
    return finished(mosaic.tree())


def build(spans: Iterable[Span]) -> Quadtree:
    return draw((x, y, planes_of(states)) for x, y, states in spans)


def check_listable(tree: Quadtree) -> None:
    """Refuse to write a file that reading would refuse."""
    if tree.population > limits.LISTED_CELLS:
        raise too_many_cells()
    # Read back, a tile may fall across four. Only near the limit is it worth finding out.
    most = limits.LISTED_TILES // (4 * max(1, tree.level - tiles.LEVEL - _NEAR_BITS))
    if tree.population * tree.max_state.bit_length() <= most:
        return
    planes = nodes.fold(tree.root, lambda tile: len(tile) // tiles.PLANE_BYTES, sum, 0)
    if planes > limits.LISTED_TILES:
        raise _too_scattered()
    if planes > most:
        build(tree.spans())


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
