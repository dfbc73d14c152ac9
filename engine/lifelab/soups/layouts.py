"""Soups: 16 x 16 cells from the SHA-256 of a seed, and their images under a symmetry."""

from functools import cache
from hashlib import sha256
from itertools import compress, product
from typing import NamedTuple

from lifelab.errors import LifeError, RuleError
from lifelab.pattern import Pattern
from lifelab.quadtree import Quadtree, tiles
from lifelab.rule import LIFE, Rule
from lifelab.rule.lattice import Symmetry

_SIDE = 16
_MARGIN = 8  # in its leaf, which puts a plain soup in the middle of one tile of the tiled plane
_DIGIT_AS_BIT = bytes.maketrans(b"01", b"\0\1")


class Layout(NamedTuple):
    """A box with the hashed square in its top left corner, and symmetries about its centre."""

    width: int
    height: int
    generators: tuple[Symmetry, ...]


_HALF_TURN, _QUARTER_TURN = Symmetry(-1, 0, 0, -1), Symmetry(0, -1, 1, 0)
_FLIP_X, _FLIP_Y = Symmetry(-1, 0, 0, 1), Symmetry(1, 0, 0, -1)

LAYOUTS = {
    "C1": Layout(16, 16, ()),
    "C2_4": Layout(16, 32, (_HALF_TURN,)),
    "C4_1": Layout(31, 31, (_QUARTER_TURN,)),
    "D2_+1": Layout(16, 31, (_FLIP_Y,)),
    "D4_+4": Layout(32, 32, (_FLIP_X, _FLIP_Y)),
    "D8_1": Layout(31, 31, (_QUARTER_TURN, _FLIP_X)),
}


def soup(seed: str, symmetry: str = "C1", rule: Rule | str = LIFE) -> Pattern:
    """The soup of a seed, with its corner at (0, 0) or, on a board, in the middle of that.

    Soup 5 of a search whose seed is "k_open" is `soup("k_open5")`.
    """
    rule = Rule.parse(rule)
    symmetry = checked_symmetry(symmetry, rule)
    return Pattern(cells_of(checked_seed(seed), symmetry, rule), rule)


def symmetries_of(rule: Rule) -> list[str]:
    """The names of the symmetries that a soup keeps in a rule."""
    kept = set(rule.transition.symmetries)
    return [name for name, layout in LAYOUTS.items() if kept.issuperset(layout.generators)]


def checked_seed(seed: str | int) -> str:
    if not isinstance(seed, str | int):
        raise LifeError("a seed is text, not {seed}", seed=repr(seed)[:80])
    return str(seed)


def checked_symmetry(symmetry: str, rule: Rule) -> str:
    """Its name as Catagolue spells it. Raises a LifeError if the rule can have no such soup."""
    name = str(symmetry).strip().upper()
    if name not in LAYOUTS:
        raise LifeError(
            "{symmetry!r} is not one of the symmetries {names}",
            symmetry=str(symmetry)[:80],
            names=", ".join(LAYOUTS),
        )
    if name != "C1" and name not in symmetries_of(rule):
        raise RuleError(
            "rule {rule} does not have the symmetry {symmetry}, only {names}",
            rule=str(rule),
            symmetry=name,
            names=", ".join(symmetries_of(rule)),
        )
    width, height, _ = LAYOUTS[name]
    if rule.grid and (0 < rule.grid.width < width or 0 < rule.grid.height < height):
        raise RuleError(
            "a {symmetry} soup needs a board of at least {width} x {height} cells",
            symmetry=name,
            width=width,
            height=height,
        )
    return name


def cells_of(seed: str, symmetry: str, rule: Rule) -> Quadtree:
    digest = sha256(seed.encode(errors="surrogatepass")).digest()
    bits = f"{int.from_bytes(digest):0256b}".encode().translate(_DIGIT_AS_BIT)
    leaf = sum(compress(_images(symmetry), bits)).to_bytes(tiles.PLANE_BYTES, "little")
    width, height, _ = LAYOUTS[symmetry]
    x, y = (-(width // 2), -(height // 2)) if rule.grid else (0, 0)
    return Quadtree(tiles.trim(leaf), tiles.LEVEL, x - _MARGIN, y - _MARGIN)


@cache
def _images(symmetry: str) -> list[int]:
    """For each bit of the hash, the cells that it sets, as a plane of a leaf.

    Where a symmetry takes one cell of the hashed square to another, the first of them decides.
    """
    width, height, generators = LAYOUTS[symmetry]
    images, taken = [], 0
    for y, x in product(range(_SIDE), repeat=2):
        orbit = [(2 * x + 1 - width, 2 * y + 1 - height)]  # in half cells from the centre
        for place in orbit:
            orbit += {each(*place) for each in generators} - set(orbit)
        cells = sum(
            1 << (((j + height) // 2 + _MARGIN) * tiles.SIDE + (i + width) // 2 + _MARGIN)
            for i, j in orbit
        )
        images.append(cells & ~taken)
        taken |= cells
    return images
