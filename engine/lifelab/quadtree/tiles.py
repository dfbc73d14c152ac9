"""The leaves of a quadtree: 64 x 64 cells in a `bytes`.

A tile is one or more planes of 512 bytes, and plane p holds bit p of every cell's state. Read as a
little-endian integer, a plane has the cell (x, y) at bit 64 y + x. The last plane is never empty,
and a tile with no live cell is None, so equal cells make equal tiles.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import compress, zip_longest
from operator import or_

from lifelab.quadtree.box import Box

LEVEL = 6
SIDE = 1 << LEVEL
AREA = SIDE * SIDE
PLANE_BYTES = AREA // 8

Tile = bytes | None
Placed = Mapping[tuple[int, int], bytes]  # tiles by their column and row
Span = tuple[int, int, bytes]  # x, y, and the states of the cells from there rightwards

_ROW = (1 << SIDE) - 1
_ALL = (1 << AREA) - 1
_FIRST_COLUMN = _ALL // _ROW
_DIGIT_AS_BIT = bytes.maketrans(b"01", b"\0\1")
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def planes(tile: Tile) -> list[int]:
    data = tile or b""
    starts = range(0, len(data), PLANE_BYTES)
    return [int.from_bytes(data[at : at + PLANE_BYTES], "little") for at in starts]


def from_planes(bits: Iterable[int]) -> Tile:
    return trim(b"".join(plane.to_bytes(PLANE_BYTES, "little") for plane in bits))


def from_bits(bits: int) -> bytes:
    """From one number that has all the planes, the first lowest. It is empty if that is 0."""
    return bits.to_bytes(-(-bits.bit_length() // AREA) * PLANE_BYTES, "little")


def trim(data: bytes) -> Tile:
    """Make a tile of planes whose last ones may be empty."""
    count = -(-len(data.rstrip(b"\0")) // PLANE_BYTES)
    return data[: count * PLANE_BYTES] or None


def occupied(tile: bytes) -> int:
    """The plane of the cells that are not dead."""
    if len(tile) == PLANE_BYTES:
        return int.from_bytes(tile, "little")
    return reduce(or_, planes(tile))


def state(tile: bytes, x: int, y: int) -> int:
    column = tile[y * 8 + x // 8 :: PLANE_BYTES]
    return sum((byte >> x % 8 & 1) << bit for bit, byte in enumerate(column))


def max_state(tile: bytes) -> int:
    if len(tile) == PLANE_BYTES:
        return 1
    highest, candidates = 0, _ALL
    for bit, plane in reversed(list(enumerate(planes(tile)))):
        if candidates & plane:
            highest, candidates = highest | 1 << bit, candidates & plane
    return highest


def bounds(plane: int) -> Box:
    """The box of a plane that is not empty."""
    top, bottom = _lowest_bit(plane) // SIDE, (plane.bit_length() - 1) // SIDE
    for rows in (32, 16, 8, 4, 2, 1):
        plane |= plane >> rows * SIDE
    left, right = _lowest_bit(plane), (plane & _ROW).bit_length()
    return Box(left, top, right - left, bottom + 1 - top)


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _rectangle(x: int, y: int, width: int, height: int) -> int:
    rows = _FIRST_COLUMN >> (SIDE - height) * SIDE << y * SIDE
    return (rows << x + width) - (rows << x)


def crop(tile: bytes, box: Box, *, inside: bool) -> Tile:
    mask = _rectangle(*box) if inside else ~_rectangle(*box)
    return from_planes(plane & mask for plane in planes(tile))


def subtract(tile: bytes, other: bytes) -> Tile:
    free = ~occupied(other)
    return from_planes(plane & free for plane in planes(tile))


def overlay(under: bytes, over: bytes) -> Tile:
    free = ~occupied(over)
    return from_planes(
        a & free | b for a, b in zip_longest(*map(planes, (under, over)), fillvalue=0)
    )


def map_states(tile: bytes, states: Sequence[int]) -> Tile:
    """Each plane splits the cells in two, so the work goes by the states that the tile has."""
    cells_by_state = {0: _ALL}
    for bit, plane in enumerate(planes(tile)):
        cells_by_state = {
            state: cells
            for low, both in cells_by_state.items()
            for state, cells in ((low, both & ~plane), (low | 1 << bit, both & plane))
            if cells
        }
    mapped = [0] * 8
    for state, cells in cells_by_state.items():
        new = states[state] if 0 < state < len(states) else 0
        for bit in range(new.bit_length()):
            if new >> bit & 1:
                mapped[bit] |= cells
    return from_planes(mapped)


def window(quarters: Iterable[Tile], x: int, y: int) -> Tile:
    """The tile whose corner is at (x, y) in a square of four tiles."""
    western = _rectangle(0, 0, SIDE - x, SIDE)
    eastern = _ALL ^ western

    def plane(nw: int, ne: int, sw: int, se: int) -> int:
        north = nw >> x & western | ne << SIDE - x & eastern
        south = sw >> x & western | se << SIDE - x & eastern
        return (north | south << AREA) >> y * SIDE & _ALL

    return from_planes(plane(*four) for four in zip_longest(*map(planes, quarters), fillvalue=0))


def shifted(placed: Placed, x: int, y: int) -> dict[tuple[int, int], bytes]:
    """Tiles, with all their cells moved left and up by less than a tile."""
    western = _rectangle(0, 0, x, SIDE)
    eastern, rise = _ALL ^ western, (SIDE - y) * SIDE
    moved: dict[tuple[int, int], int] = {}  # with all the planes of a tile in one number
    for (i, j), tile in placed.items():
        for bit, plane in enumerate(planes(tile)):
            for column, cells in (
                (i - 1, (plane & western) << SIDE - x),
                (i, (plane & eastern) >> x),
            ):
                if cells:
                    for row, part in (j - 1, cells << rise & _ALL), (j, cells >> y * SIDE):
                        if part:
                            moved[column, row] = moved.get((column, row), 0) | part << bit * AREA
    return {place: from_bits(bits) for place, bits in moved.items()}


def flip_y(tile: bytes) -> bytes:
    rows = memoryview(tile).cast("Q")
    return b"".join(rows[at : at + SIDE][::-1].tobytes() for at in range(0, len(rows), SIDE))


def flip_x(tile: bytes) -> bytes:
    rows = array("Q", tile.translate(_REVERSED_BITS))
    rows.byteswap()
    return rows.tobytes()


def _north_east_quarters(half: int) -> int:
    """With the tile cut into squares of side 2 * half, the north-east quarter of each."""
    row = _ROW // (2**half + 1) << half
    return sum(row << y * SIDE for y in range(SIDE) if not y & half)


_TRANSPOSING_SWAPS = [(2**k * (SIDE - 1), _north_east_quarters(2**k)) for k in range(LEVEL)]


def transpose(tile: bytes) -> Tile:
    def transposed(plane: int) -> int:
        for distance, mask in _TRANSPOSING_SWAPS:
            different = (plane ^ plane >> distance) & mask
            plane ^= different | different << distance
        return plane

    return from_planes(map(transposed, planes(tile)))


def spans(strip: Sequence[bytes]) -> Iterator[Span]:
    """The live part of each row of some tiles that lie side by side, from the first's corner."""
    size = max(map(len, strip))
    words = memoryview(b"".join(tile.ljust(size, b"\0") for tile in strip)).cast("Q")
    step, width = size // 8, len(strip) * SIDE
    together = reduce(or_, map(occupied, strip)).to_bytes(PLANE_BYTES, "little")
    for y in compress(range(SIDE), memoryview(together).cast("Q")):
        row = 0
        for bit, at in enumerate(range(y, step, SIDE)):
            if bits := int.from_bytes(words[at::step].tobytes(), "little"):
                row |= int.from_bytes(f"{bits:b}".encode().translate(_DIGIT_AS_BIT), "big") << bit
        states = row.to_bytes(width, "little").lstrip(b"\0")
        yield width - len(states), y, states.rstrip(b"\0")
