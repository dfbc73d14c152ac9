"""Random cells."""

from itertools import product
from random import Random

from lifelab.quadtree import Box, Quadtree, tiles

_DENSITY_BITS = 24


def soup(width: int, height: int, density: float, chance: Random) -> Quadtree:
    """Each cell of a box at (0, 0) is alive with that probability.

    A tile is made whole. For each binary digit of the density, from the lowest, a 1 ORs random bits
    in and a 0 ANDs them in: that takes a probability p to (1 + p) / 2 or to p / 2.
    """
    digits = f"{round(density * 2**_DENSITY_BITS):0{_DENSITY_BITS + 1}b}"
    placed = {}
    for row, column in product(range(-(-height // tiles.SIDE)), range(-(-width // tiles.SIDE))):
        plane = int(digits[0]) * (2**tiles.AREA - 1)
        for digit in reversed(digits[1:].rstrip("0")):
            bits = chance.getrandbits(tiles.AREA)
            plane = plane | bits if digit == "1" else plane & bits
        if tile := tiles.from_planes([plane]):
            placed[column, row] = tile
    return Quadtree.from_tiles(placed).crop(Box(0, 0, width, height))
