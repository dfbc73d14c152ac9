"""A rectangle of cells as a byte each, to and from a quadtree, with no step of Python per cell."""

import sys
from array import array
from typing import NamedTuple, cast

from lifelab.quadtree import Box, Quadtree, nodes, tiles
from lifelab.quadtree.mosaic import BIT_AS_DIGIT
from lifelab.quadtree.tiles import PLANE_BYTES, SIDE

_DIGIT_AS_BIT = bytes.maketrans(b"01", b"\0\1")


class Raster(NamedTuple):
    """`cells` has the rows one after another."""

    cells: bytes | bytearray | memoryview
    width: int
    height: int

    def rows(self) -> list[memoryview]:
        view = memoryview(self.cells)
        return [view[y * self.width : (y + 1) * self.width] for y in range(self.height)]


def to_tree(raster: Raster, states: int) -> Quadtree:
    """With its corner at (0, 0)."""
    columns, rows = -(-raster.width // SIDE), -(-raster.height // SIDE)
    cells = raster.cells
    if padding := bytes(-raster.width % SIDE):
        cells = padding.join([*raster.rows(), b""])
    planes = [
        array("Q", _pack(cells, bit, states).ljust(columns * rows * PLANE_BYTES, b"\0"))
        for bit in range((states - 1).bit_length())
    ]
    placed = {}
    for column in range(columns):
        strips = [words[column::columns].tobytes() for words in planes]
        for row, at in enumerate(range(0, rows * PLANE_BYTES, PLANE_BYTES)):
            if tile := tiles.trim(b"".join([strip[at : at + PLANE_BYTES] for strip in strips])):
                placed[column, row] = tile
    return Quadtree.from_tiles(placed)


def from_tree(tree: Quadtree, box: Box) -> Raster:
    """The cells in a box, in memory that the caller may write to."""
    width, height = box.width, box.height
    if not width or not height:
        return Raster(bytearray(), width, height)
    level = max(tiles.LEVEL, (max(width, height) - 1).bit_length())
    framed = Quadtree(tree.window(level, box.x, box.y), level).crop(Box(0, 0, width, height))
    columns, rows = -(-width // SIDE), -(-height // SIDE)
    strips = [[b""] * rows for _ in range(columns)]
    for band_level, y, band in nodes.bands(framed.root, level):
        for x, tile in band if band_level == tiles.LEVEL else ():
            strips[x // SIDE][y // SIDE] = cast(bytes, tile)

    def plane(bit: int) -> memoryview:
        words = array("Q", bytes(columns * rows * PLANE_BYTES))
        part, empty = slice(bit * PLANE_BYTES, (bit + 1) * PLANE_BYTES), bytes(PLANE_BYTES)
        for column, strip in enumerate(strips):
            words[column::columns] = array("Q", b"".join([tile[part] or empty for tile in strip]))
        return _unpack(words[: columns * height].tobytes())

    cells = plane(0)
    if (bits := framed.max_state.bit_length()) > 1:
        total = sum(int.from_bytes(plane(bit), "little") << bit for bit in range(bits))
        cells = memoryview(bytearray(total.to_bytes(len(cells), "little")))
    if width % SIDE:
        padded = Raster(cells, columns * SIDE, height)
        return Raster(bytearray().join([row[:width] for row in padded.rows()]), width, height)
    return Raster(cells, width, height)


# NumPy does these two some twenty times as fast, but is not worth importing for them.


def _pack(cells: bytes | bytearray | memoryview, bit: int, states: int) -> bytes:
    """One bit of each cell, eight to a byte, the first lowest."""
    if numpy := sys.modules.get("numpy"):
        values = numpy.frombuffer(cells, "uint8")
        return bytes(numpy.packbits(values & 1 << bit if states > 2 else values, bitorder="little"))
    digits = bytes(cells).translate(BIT_AS_DIGIT[bit])[::-1]
    return int(digits or b"0", 2).to_bytes(len(cells) // 8, "little")


def _unpack(bits: bytes) -> memoryview:
    if numpy := sys.modules.get("numpy"):
        return memoryview(numpy.unpackbits(numpy.frombuffer(bits, "uint8"), bitorder="little"))
    digits = format(int.from_bytes(bits, "little"), f"0{8 * len(bits)}b")
    return memoryview(bytearray(digits.encode().translate(_DIGIT_AS_BIT)[::-1]))
