"""The colours of a picture."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from lifelab.kernels import paint
from lifelab.rule import Transition

_OLD_AGE = 40  # pictures
_MAJOR_STRENGTH = 0.12  # how far a major grid line's colour lies towards a live cell's


@dataclass(frozen=True)
class Style:
    """Colours are 0xRRGGBB. Age and trails are for two-state rules: others colour their states."""

    dead: int = 0xFFFFFF
    live: int = 0x000000
    dying: int = 0x3B82F6
    old: int = 0x3B82F6
    trail: int = 0x93C5FD
    lines: int = 0xE5E7EB
    outside: int = 0xD1D5DB
    colouring: Literal["plain", "age", "trails"] = "plain"
    line_width: int = 0
    has_major_lines: bool = False

    def colours(self, transition: Transition) -> list[int]:
        """The colour of each state: the rule's own, if it has any, made readable on `dead`.

        Otherwise dying cells fade from their colour towards the dead one.
        """
        dying = transition.states - 2
        fading = (_blend(self.dying, self.dead, 0.75 * step / dying) for step in range(dying))
        plain = [self.dead, self.live, *fading]
        if not transition.colours and transition.alive == {1}:
            return plain
        own = _adapted(tuple(transition.colours.items()), transition.alive, self.dead)
        return [own.get(state, colour) for state, colour in enumerate(plain)]


@lru_cache(maxsize=16)
def _adapted(own: tuple[tuple[int, int], ...], alive: frozenset[int], dead: int) -> dict[int, int]:
    from lifelab.render.colours import adapted  # imported lazily, for a quicker start

    return adapted(dict(own), alive, dead)


@lru_cache(maxsize=4)
def palette(style: Style, colouring: str, transition: Transition) -> bytes:
    """The colours as the paint kernel reads them."""
    shades = range(1, paint.BRIGHTEST)
    if colouring == "age":
        ages = [
            _blend(style.live, style.old, min(1, (age - 1) / _OLD_AGE) ** 0.5) for age in shades
        ]
        colours = [style.dead, *ages, style.old]
    elif colouring == "trails":
        trail = [_blend(style.dead, style.trail, shade / paint.BRIGHTEST) for shade in shades]
        colours = [style.dead, *trail, style.live]
    else:
        colours = style.colours(transition)
    major = _blend(style.lines, style.live, _MAJOR_STRENGTH * style.has_major_lines)
    opaque = (colour << 8 | 0xFF for colour in (style.outside, major, style.lines, *colours))
    return b"".join(colour.to_bytes(4, "big") for colour in opaque).ljust(paint.COLUMNS, b"\0")


def _blend(start: int, end: int, part: float) -> int:
    channels = zip(start.to_bytes(3, "big"), end.to_bytes(3, "big"), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * part) for a, b in channels), "big")
