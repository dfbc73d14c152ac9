"""Looks entries up, loading each group lazily from `patterns/GROUP.toml`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib import resources

from lifelab.errors import LifeError
from lifelab.library.entry import Entry
from lifelab.messages import Message

GROUPS = {
    "still-lifes": Message("Still lifes"),
    "oscillators": Message("Oscillators"),
    "spaceships": Message("Spaceships"),
    "guns": Message("Guns"),
    "puffers": Message("Puffers"),
    "methuselahs": Message("Methuselahs"),
    "growth": Message("Endless growth"),
    "other-rules": Message("Other rules"),
    "families": Message("Circuits, ants and more"),
}


@cache
def in_group(group: str) -> tuple[Entry, ...]:
    """The entries of one of GROUPS, the best known first."""
    text = (resources.files("lifelab.library") / "patterns" / f"{group}.toml").read_text("utf-8")
    return tuple(
        Entry(
            id,
            group,
            name=Message(fields.pop("name")),
            description=Message(fields.pop("description")),
            aliases=tuple(fields.pop("aliases", ())),
            **fields,
        )
        for id, fields in tomllib.loads(text).items()
    )


def entries() -> tuple[Entry, ...]:
    """Every entry, group by group."""
    return tuple(_each())


def find(id: str) -> Entry:
    """The entry that a link names, such as "gosper-glider-gun"."""
    for entry in _each():
        if entry.id == id.lower():
            return entry
    raise LifeError("the library has no pattern called {id!r}", id=id)


def by_apgcode(code: str) -> Entry | None:
    """The still life, oscillator or spaceship with this apgcode, if it is in the library."""
    return next((entry for entry in _each() if code in entry.apgcodes), None)


def _each() -> Iterator[Entry]:
    for group in GROUPS:
        yield from in_group(group)
