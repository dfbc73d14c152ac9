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
    "HoneyLife": "B38/S238",
    "LowLife": "B3/S13",
    "AntiLife": "B0123478/S01234678",
    "Just Friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
    "LeapLife": "B2n3/S23-q",
    "Hexagonal Life": "B2/S34H",
    "HexLife": "MAPARcQfgR+AP4AfyDuCPqAwQ",  # B3o/S234-o6H
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Frogs": "12/34/3",
    "Fireworks": "2/13/21",
    "Bloomerang": "234/34678/24",
    "Banners": "2367/3457/5",
    "Caterpillars": "124567/378/4",
    "Cooties": "23/2/8",
    "Faders": "2/2/25",
    "Lava": "12345/45678/8",
    "Lines": "012345/458/3",
    "Sticks": "3456/2/6",
    "Transers": "345/26/5",
    "Xtasy": "1456/2356/16",
}

_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Game of Life": "Life",
    "Conway's Game of Life": "Life",
    "Day Night": "Day & Night",
    "Move": "Morley",
    "Persian Rug": "Serviettes",
}

# Known by name, so that they are refused for what they are.
_LARGER_THAN_LIFE = {
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "Globe": "R8,C0,M0,S163..223,B74..252,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Majorly": "R7,C0,M1,S113..225,B113..225,NM",
    "ModernArt": "R10,C255,M1,S2..3,B3..3,NM",
    "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
}


def _key(name: str) -> str:
    return re.sub(r"[\s'\u2019_-]", "", name.lower().replace("&", "and"))


_BY_KEY = {_key(name): PRESETS[_OTHER_NAMES.get(name, name)] for name in PRESETS | _OTHER_NAMES}
_BY_KEY |= {_key(name): text for name, text in _LARGER_THAN_LIFE.items()}


def named(name: str) -> str | None:
    """The rule of that name, whatever its case, spaces and punctuation."""
    return _BY_KEY.get(_key(name))
