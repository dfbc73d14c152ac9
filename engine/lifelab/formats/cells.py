"""Between rows of cells and trees, within the limits, for the formats that list every cell."""

from array import array
from collections.abc import Iterable, Iterator
from operator import itemgetter

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.quadtree import Box, Quadtree, Span, nodes, tiles

Planes = list[tuple[int, int]]  # a bit of the state, and which cells have it, the leftmost lowest
Stroke = tuple[int, int, Planes]  # x, y, and the cells from there rightwards

_NEAR_BITS = 14  # tiles within 2 to this power of each other share most of their branches
_BIT_AS_DIGIT = [(b"0" * 2**bit + b"1" * 2**bit) * (128 >> bit) for bit in range(8)]


def planes_of(states: bytes) -> Planes:
    highest = max(states.translate(None, b"\0\1"), default=1)
    digits = (states.translate(_BIT_AS_DIGIT[bit]) for bit in range(highest.bit_length()))
    return [(bit, int(row[::-1], 2)) for bit, row in enumerate(digits) if b"1" in row]


class _Sheets(dict[tuple[int, int, int], "array[int]"]):
    """The planes of tiles by column, row and bit. Each is made, and counted, when first used."""

    cost = 0
    _last = (0, 0)

    def __missing__(self, key: tuple[int, int, int]) -> "array[int]":
        column, row, _ = key
        distance = max(abs(column - self._last[0]), abs(row - self._last[1]))
        self._last = column, row
        self.cost += 1 + max(0, distance.bit_length() - _NEAR_BITS)
        if self.cost > limits.LISTED_TILES:
            raise _too_scattered()
        sheet = self[key] = array("Q", bytes(tiles.PLANE_BYTES))
        return sheet


def draw(strokes: Iterable[Stroke]) -> Quadtree:
    sheets = _Sheets()
    for x, y, planes in strokes:
        for bit, cells in planes:
            cells <<= x & 63
            if cells.bit_length() <= 64:
                sheets[x >> 6, y >> 6, bit][y & 63] |= cells
                continue
            words = array("Q", cells.to_bytes(8 * (cells.bit_length() // 64 + 1), "little"))
            if len(words) - words.count(0) > limits.LISTED_TILES:
                raise _too_scattered()
            for column, word in enumerate(words, x >> 6):
                if word:
                    sheets[column, y >> 6, bit][y & 63] |= word
    placed: dict[tuple[int, int], bytes] = {}
    for column, row, bit in sorted(sheets, key=itemgetter(2)):
        below = placed.get((column, row), b"").ljust(bit * tiles.PLANE_BYTES, b"\0")
        placed[column, row] = below + sheets.pop((column, row, bit)).tobytes()
    tree = Quadtree.from_tiles(placed)
    if tree.population > limits.LISTED_CELLS:
        raise too_many_cells()
    return tree


def build(spans: Iterable[Span]) -> Quadtree:
    return draw((x, y, planes_of(states)) for x, y, states in spans)


def check_listable(tree: Quadtree) -> None:
    """Refuse to write a file that reading would refuse."""
    if tree.population > limits.LISTED_CELLS:
        raise too_many_cells()
    planes = nodes.fold(tree.root, lambda tile: len(tile) // tiles.PLANE_BYTES, sum, 0)
    if planes > limits.LISTED_TILES:
        raise _too_scattered()
    # Read back, a tile may fall across four. Only near the limit is it worth finding out.
    if 4 * planes * max(1, tree.level - tiles.LEVEL - _NEAR_BITS) > limits.LISTED_TILES:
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
