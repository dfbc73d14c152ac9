"""Looks entries up, loading each group lazily from its TOML file.

The groups in `patterns/` name what a census finds, so the page always has them. Those in `extras/`
it downloads when they are first asked for.
"""

import sys
import tomllib
import zipfile
from collections.abc import Iterator
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from io import BytesIO
from typing import Any

from lifelab.errors import LifeError
from lifelab.library.entry import Entry
from lifelab.messages import Message

GROUPS = {
    "showpieces": Message("Showpieces"),
    "still-lifes": Message("Still lifes"),
    "oscillators": Message("Oscillators"),
    "spaceships": Message("Spaceships"),
    "guns": Message("Guns"),
    "puffers": Message("Puffers"),
    "methuselahs": Message("Methuselahs"),
    "growth": Message("Endless growth"),
    "breeders": Message("Breeders"),
    "circuitry": Message("Reflectors, eaters and conduits"),
    "other-rules": Message("Other rules"),
    "families": Message("Circuits, ants and more"),
}
EXTRA_GROUPS = "circuitry", "breeders", "showpieces"
EXTRAS_ARCHIVE = "static/library.zip"  # in the site

_PACKAGE = resources.files("lifelab.library")


@cache
def in_group(group: str) -> tuple[Entry, ...]:
    """The entries of one of GROUPS, the best known first."""
    is_extra = group in EXTRA_GROUPS
    tables = _read(_extras() if is_extra else _PACKAGE / "patterns", group)
    built = _read(_extras(), "built") if is_extra else {}
    return tuple(_entry(id, group, **fields, **built.get(id, {})) for id, fields in tables.items())


def entries() -> tuple[Entry, ...]:
    """Every entry, group by group, with the extras last."""
    return (*classics(), *_extra_entries())


def classics() -> Iterator[Entry]:
    """The entries that the page has without a download."""
    return (entry for group in GROUPS if group not in EXTRA_GROUPS for entry in in_group(group))


def find(id: str) -> Entry:
    """The entry that a link names, such as "gosper-glider-gun"."""
    for some in classics(), _extra_entries():
        for entry in some:
            if entry.id == id.lower():
                return entry
    raise LifeError("the library has no pattern called {id!r}", id=id)


def by_apgcode(code: str) -> Entry | None:
    """The still life, oscillator or spaceship with this apgcode, if it is in the library."""
    return next((entry for entry in classics() if code in entry.apgcodes), None)


def _extra_entries() -> Iterator[Entry]:
    return (entry for group in EXTRA_GROUPS for entry in in_group(group))


def _entry(id: str, group: str, name: str, description: str, **fields: Any) -> Entry:
    fields["aliases"] = tuple(fields.get("aliases", ()))
    return Entry(id, group, Message(name), Message(description), **fields)


def _read(folder: Traversable, name: str) -> dict[str, Any]:
    return tomllib.loads((folder / f"{name}.toml").read_text("utf-8"))


@cache
def _extras() -> Traversable:
    folder = _PACKAGE / "extras"
    if sys.platform == "emscripten" and not folder.is_dir():
        from lifelab.wasm.browser import download

        return zipfile.Path(BytesIO(download(EXTRAS_ARCHIVE)))
    return folder
