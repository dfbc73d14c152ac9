"""Breeders: fleets of rakes, whose gliders meet between them and build one thing after another.

rakes       >   >   >   >       Each rake fires once a period, and has then moved on by half
             \\   \\   \\   \\      as many cells. So every site along the middle meets the same
sites     gun  ship  pond  .    gliders in the same order, and a recipe for one site says where
             /   /   /   /      all the rakes go.
rakes       >   >   >   >
"""

from itertools import count, pairwise
from typing import NamedTuple

from constructions.gliders import at_origin, gliders
from lifelab import Pattern, library

DOWN, UP = 1, -1


class Shot(NamedTuple):
    """A glider that flies east and down or up, and is at (x, y) in phase 0 at a generation."""

    way: int
    x: int
    y: int
    generation: int


def _pond(x: int, y: int, generation: int) -> list[Shot]:
    return [Shot(DOWN, x, y - 4, generation), Shot(UP, x + 1, y, generation + 1)]


def _block(x: int, y: int, generation: int) -> list[Shot]:
    return [Shot(DOWN, x - 4, y - 4, generation), Shot(UP, x - 1, y, generation + 2)]


# Two blocks and two ponds. A glider turns a pond into a ship, and another that into a queen bee.
_GOSPER_GUN = [
    *_block(4, -17, 0),
    *_block(2, 17, 240),
    *_pond(2, -7, 480),
    *_pond(0, 5, 720),
    *(Shot(DOWN, 2, -7, 960), Shot(UP, 1, 5, 960)),
    *(Shot(DOWN, 9, -6, 1221), Shot(UP, 7, 5, 1226)),
]


def p60_rake() -> Pattern:
    """A space rake, whose gliders fly up. A Schick engine makes a block of two in every three, and
    the spark of a middleweight spaceship deletes that."""
    schick = at_origin(library.find("schick-engine").pattern().flip().advance(3))
    sweeper = library.find("mwss").pattern().flip()
    rake = library.find("space-rake").pattern()
    return rake | schick.translate(-32, -27) | sweeper.translate(-70, -19)


def fleet(rake: Pattern, recipe: list[Shot], flight: int) -> Pattern:
    """A rake for each shot, set going about `flight` generations before its first is due."""
    launches = []
    for way, x, y, generation in recipe:
        turned = rake if way == UP else rake.flip("y")
        for age in range(flight, flight + 4):
            first = max(gliders(turned.advance(age)), key=lambda each: each.y * way)
            if first.phase == 0:
                launches.append((generation - age, turned.translate(x - first.x, y - first.y)))
    launches.sort(key=lambda launch: launch[0])
    pattern = Pattern()
    for generation, placed in launches:
        pattern = pattern.advance(generation - launches[0][0] - pattern.generation) | placed
    return pattern


def gun_breeder() -> Pattern:
    return fleet(p60_rake(), _GOSPER_GUN, flight=420)


def pinwheel() -> Pattern:
    """Four breeders that leave one place, each a quarter turn from the last."""
    arm = at_origin(gun_breeder()).translate(150, 0)
    cells = []
    for x, y in arm:
        cells += [(x, y), (-y, x), (-x, -y), (y, -x)]
    return Pattern(cells)


def natural_breeder(rule: str) -> Pattern:
    """In some rules no fleet is needed: the first small symmetric soup that grows quadratically."""

    def differences(values: list[int]) -> list[int]:
        return [b - a for a, b in pairwise(values)]

    def breeds(soup: Pattern) -> bool:
        accelerations = set(differences(differences(soup.advance(96).populations(240, 48))))
        return len(accelerations) == 1 and min(accelerations) > 0

    halves = (Pattern.random(4, 4, 0.4, seed, rule) for seed in count())
    return next(filter(breeds, (half | half.replace(cells=half.tree.flip_y()) for half in halves)))
