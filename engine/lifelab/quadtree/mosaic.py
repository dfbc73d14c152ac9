"""Tiles while they are being filled, a row of cells at a time."""

from array import array
from operator import itemgetter

from lifelab.quadtree.tiles import LEVEL, PLANE_BYTES, SIDE

Planes = list[tuple[int, int]]  # a bit of the state, and which cells have it, the leftmost lowest
Place = tuple[int, int, int]  # a tile's column and row, and a bit of the state

BIT_AS_DIGIT = [(b"0" * 2**bit + b"1" * 2**bit) * (128 >> bit) for bit in range(8)]


def planes_of(states: bytes) -> Planes:
    highest = max(states.translate(None, b"\0\1"), default=1)
    digits = (states.translate(BIT_AS_DIGIT[bit]) for bit in range(highest.bit_length()))
    return [(bit, int(row[::-1], 2)) for bit, row in enumerate(digits) if b"1" in row]


class Mosaic(dict[Place, "array[int]"]):
    """The 64 rows of each plane of each tile. A plane is made when it is first drawn on."""

    def __missing__(self, place: Place) -> "array[int]":
        self._add(place, rows := array("Q", bytes(PLANE_BYTES)))
        return rows

    def _add(self, place: Place, rows: "array[int]") -> None:
        self[place] = rows

    def draw(self, x: int, y: int, planes: Planes) -> None:
        """Add the cells that run rightwards from (x, y)."""
        for bit, cells in planes:
            cells <<= x % SIDE
            if cells.bit_length() <= SIDE:
                self[x >> LEVEL, y >> LEVEL, bit][y % SIDE] |= cells
                continue
            words = array("Q", cells.to_bytes(8 * (cells.bit_length() // SIDE + 1), "little"))
            self.draw_words(x >> LEVEL, y, bit, words)

    def draw_words(self, first_column: int, y: int, bit: int, words: "array[int]") -> None:
        for column, word in enumerate(words, first_column):
            if word:
                self[column, y >> LEVEL, bit][y % SIDE] |= word

    def draw_plane(self, place: Place, plane: bytes) -> None:
        if place in self:
            both = int.from_bytes(self[place], "little") | int.from_bytes(plane, "little")
            self[place] = array("Q", both.to_bytes(PLANE_BYTES, "little"))
        else:
            self._add(place, array("Q", plane))

    def take_tiles(self) -> dict[tuple[int, int], bytes]:
        """The tiles by their column and row. The mosaic is left empty."""
        placed: dict[tuple[int, int], bytes] = {}
        for column, row, bit in sorted(self, key=itemgetter(2)):
            below = placed.get((column, row), b"").ljust(bit * PLANE_BYTES, b"\0")
            placed[column, row] = below + self.pop((column, row, bit)).tobytes()
        return placed
