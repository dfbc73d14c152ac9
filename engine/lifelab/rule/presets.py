"""Rules that have names."""

import re

PRESETS = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Life without Death": "B3/S012345678",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Gnarl": "B1/S1",
    "Long Life": "B345/S5",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Replicator": "B1357/S1357",
    "Serviettes": "B234/S",
    "Walled Cities": "B45678/S2345",
    "AntiLife": "B0123478/S01234678",
    "Just Friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
    "Hexagonal Life": "B2/S34H",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Frogs": "12/34/3",
    "Fireworks": "2/13/21",
    "Bloomerang": "234/34678/24",
}

_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Game of Life": "Life",
    "Conway's Game of Life": "Life",
    "Day Night": "Day & Night",
    "Move": "Morley",
}


def _key(name: str) -> str:
    return re.sub(r"[\s'\u2019_-]", "", name.lower().replace("&", "and"))


_BY_KEY = {_key(name): PRESETS[_OTHER_NAMES.get(name, name)] for name in PRESETS | _OTHER_NAMES}


def named(name: str) -> str | None:
    """The rule of that name, whatever its case, spaces and punctuation."""
    return _BY_KEY.get(_key(name))
