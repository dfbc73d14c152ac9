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
    "HexLife": "B3o/S234mp6H",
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

# The named rules of the other families, each as its transition spells it.
MARKED = {name: name for name in ("LifeHistory", "LifeSuper", "LifeInvestigator")}
WOLFRAM = {f"Rule {number}": f"W{number}" for number in (30, 90, 110, 150, 184)}
TABLES = {
    "WireWorld": "WireWorld",
    "Langton's Ant": "Langtons-Ant",
    "Langton's Loops": "Langtons-Loops",
}
LONG_RANGE = {
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "Globe": "R8,C0,M0,S163..223,B74..252,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Majorly": "R7,C0,M1,S113..225,B113..225,NM",
    "ModernArt": "R10,C255,M1,S2..3,B3..3,NM",
    "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
}
NAMED = PRESETS | MARKED | WOLFRAM | TABLES | LONG_RANGE

_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Game of Life": "Life",
    "Conway's Game of Life": "Life",
    "Day Night": "Day & Night",
    "Bosco": "Bosco's Rule",
    "Bugs": "Bosco's Rule",
    "Move": "Morley",
    "Persian Rug": "Serviettes",
}


def _key(name: str) -> str:
    return re.sub(r"[\s'\u2019_-]", "", name.lower().replace("&", "and"))


_BY_KEY = {_key(name): NAMED[_OTHER_NAMES.get(name, name)] for name in NAMED | _OTHER_NAMES}
_BY_SPELLING = {spelling: name for name, spelling in NAMED.items()}


def named(name: str) -> str | None:
    """The rule of that name, whatever its case, spaces and punctuation."""
    return _BY_KEY.get(_key(name))


def name_of(spelling: str) -> str:
    return _BY_SPELLING.get(spelling, "")


def closest(text: str) -> str | None:
    """The named rule that some text may be a misspelling of."""
    from difflib import get_close_matches  # imported lazily, for a quicker start

    names = {name.lower(): name for name in NAMED}
    return next(map(names.get, get_close_matches(text.lower(), names, cutoff=0.75)), None)
