"""A rule's own colours, adapted to the background that they are shown on.

A colour keeps its hue, and stands out as much as it did on the rule's own background, which is
usually black. So on white, LifeHistory's bright green cells are dark green and its navy trail is
pale blue. Contrast is WCAG's ratio, and the distance between two colours is measured in Oklab.
"""

from collections.abc import Iterator, Mapping
from itertools import repeat
from math import dist
from typing import NamedTuple

_LEAST_CONTRAST = {True: 3, False: 1.5}  # of a state that is alive, and of a trace or a mark
_DISTINCT = 0.11  # in Oklab, where black to white is 1
_GRADIENT = 0.05  # colours that are closer than this are steps of a gradient, which stays smooth
_NUDGES = 1, 0.72, 1.4, 0.5, 2, 0.33, 3, 0.2  # of the contrast, to tell a state from earlier ones
_GOLDEN_ANGLE = 0.381966  # turns


class _Colour(NamedTuple):
    """In linear light, from 0 to 1."""

    red: float
    green: float
    blue: float

    @staticmethod
    def of(code: int) -> "_Colour":
        channels = (byte / 255 for byte in code.to_bytes(3, "big"))
        return _Colour(
            *(c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        )

    @property
    def code(self) -> int:
        channels = (12.92 * c if c < 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in self)
        return int.from_bytes(bytes(round(255 * c) for c in channels), "big")

    @property
    def luminance(self) -> float:
        return 0.2126 * self.red + 0.7152 * self.green + 0.0722 * self.blue

    @property
    def is_dark(self) -> bool:
        return self.luminance < 0.18

    @property
    def saturation(self) -> float:
        return 1 - min(self) / max(self) if any(self) else 0

    @property
    def oklab(self) -> tuple[float, float, float]:
        red, green, blue = self
        long = (0.4122 * red + 0.5363 * green + 0.0514 * blue) ** (1 / 3)
        medium = (0.2119 * red + 0.6807 * green + 0.1074 * blue) ** (1 / 3)
        short = (0.0883 * red + 0.2817 * green + 0.6300 * blue) ** (1 / 3)
        return (
            0.2105 * long + 0.7936 * medium - 0.0041 * short,
            1.9780 * long - 2.4286 * medium + 0.4506 * short,
            0.0259 * long + 0.7828 * medium - 0.8087 * short,
        )

    def contrast(self, other: "_Colour") -> float:
        ratio = (self.luminance + 0.05) / (other.luminance + 0.05)
        return max(ratio, 1 / ratio)

    def against(self, background: "_Colour", contrast: float) -> "_Colour":
        """The same hue at that contrast: dimmed or brightened and, past its brightest, whitened."""
        ratio = contrast if background.is_dark else 1 / contrast
        wanted = min(max((background.luminance + 0.05) * ratio - 0.05, 0), 1)
        full = _Colour(*(c / max(self) for c in self)) if any(self) else _Colour(1, 1, 1)
        if wanted <= full.luminance:
            return _Colour(*(c * wanted / full.luminance for c in full))
        white = (wanted - full.luminance) / (1 - full.luminance)
        return _Colour(*(c + (1 - c) * white for c in full))


def adapted(own: Mapping[int, int], alive: frozenset[int], background: int) -> dict[int, int]:
    """Colours for the states that have their own, and for the live ones that have none."""
    own_ground, ground = _Colour.of(own.get(0, 0)), _Colour.of(background)
    given, taken, colours = [own_ground.oklab], [ground.oklab], {}
    for state in sorted((own.keys() | alive) - {0}):
        colour = _Colour.of(own[state] if state in own else _made_up(state))
        apart = _nearest(colour, given) if state in own else 0
        # States that share a colour, which icons tell apart in Golly, get shades of their own.
        wanted = 0 if 0 < apart < _GRADIENT else min(0.8 * apart, _DISTINCT) or _DISTINCT
        shades = list(_shades(colour, own_ground, ground, _LEAST_CONTRAST[state in alive]))
        distinct = (shade for shade in shades if _nearest(shade, taken) >= wanted)
        shade = next(distinct, None) or max(shades, key=lambda each: _nearest(each, taken))
        given.append(colour.oklab)
        taken.append(shade.oklab)
        colours[state] = shade.code
    return colours


def _nearest(colour: _Colour, others: list[tuple[float, float, float]]) -> float:
    return min(map(dist, others, repeat(colour.oklab)))


def _shades(
    colour: _Colour, own_ground: _Colour, ground: _Colour, least: float
) -> Iterator[_Colour]:
    """Lighter and darker shades that have at least that contrast, the most faithful first."""
    if own_ground.is_dark == ground.is_dark:
        contrast = colour.contrast(ground)
    else:  # a hue cannot be told at the highest contrasts, so only greys are given those
        contrast = min(colour.contrast(own_ground) ** 0.9, 15 - 10.5 * colour.saturation**2)
    for nudge in _NUDGES:
        yield colour.against(ground, max(least, max(least, contrast) * nudge))


def _made_up(state: int) -> int:
    """Hues a golden angle apart, so that states with near numbers are far apart in colour."""
    hue = 6 * (0.08 + state * _GOLDEN_ANGLE)
    ramps = (min(max(abs((hue + phase) % 6 - 3) - 1, 0), 1) for phase in (0, 4, 2))
    return int.from_bytes(bytes(round(50 + 195 * ramp) for ramp in ramps), "big")
