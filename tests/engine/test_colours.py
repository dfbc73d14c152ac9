from itertools import combinations
from math import dist

import pytest

from lifelab import Rule
from lifelab.render.colours import adapted
from lifelab.render.style import Style

LIGHT, DARK = 0xFBFCFC, 0x0D1216
THEMES = pytest.mark.parametrize("ground", [LIGHT, DARK])


def rgb(colour):
    return tuple(colour.to_bytes(3, "big"))


def contrast(*colours):
    """WCAG's ratio, with 0.05 to spare for rounding."""

    def luminance(colour):
        channels = [c / 255 for c in rgb(colour)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours)) + 0.05


def closest(colours):
    return min(dist(rgb(a), rgb(b)) for a, b in combinations(colours, 2))


@THEMES
@pytest.mark.parametrize("name", ["LifeHistory", "LifeSuper", "LifeInvestigator"])
def test_every_state_is_seen_and_is_unlike_the_others(name, ground):
    transition = Rule.parse(name).transition
    colours = Style(dead=ground).colours(transition)
    for state, colour in enumerate(colours[1:], 1):
        assert contrast(colour, ground) >= (3 if state in transition.alive else 1.5), state
    assert closest(colours) > 15


@THEMES
def test_live_cells_stand_out_from_their_history(ground):
    _, live, trail, *_ = Style(dead=ground).colours(Rule.parse("LifeHistory").transition)
    assert contrast(live, trail) >= 3 > contrast(trail, ground)
    assert max(rgb(live)) == rgb(live)[1] and max(rgb(trail)) == rgb(trail)[2]


@THEMES
@pytest.mark.parametrize("own_ground", [0x000000, 0x303030, 0xFFFFFF])
def test_white_black_and_shared_colours_are_seen_and_told_apart(own_ground, ground):
    own = {0: own_ground, 1: 0xFFFFFF, 2: 0x000000, 3: 0xFF0000, 4: 0xFF0000}
    colours = adapted(own, frozenset(range(1, 5)), ground).values()
    assert all(contrast(colour, ground) >= 3 for colour in colours)
    assert closest(colours) > 30


def test_colours_that_suit_the_theme_are_kept():
    own = {1: 0x0080FF, 2: 0xFFFFFF, 3: 0xFF8000}
    assert adapted(own, frozenset(own), DARK) == own


@THEMES
def test_a_gradient_stays_smooth(ground):
    own = {state: 0xFF0000 | state << 8 for state in range(1, 256)}
    colours = [*adapted(own, frozenset(own), ground).values()]
    assert max(map(dist, map(rgb, colours), map(rgb, colours[1:]))) < 12


@THEMES
def test_states_with_no_colours_get_their_own(ground):
    colours = [*adapted({}, frozenset(range(1, 256)), ground).values()]
    assert all(contrast(colour, ground) >= 3 for colour in colours)
    assert closest(colours[:16]) > 25 and len(set(colours)) == 255
