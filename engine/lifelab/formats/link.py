"""The fragment of a link to the page.

    v1=DATA              made by Share
    rle=BODY&rule=RULE   typed by a person; with `&markings`, those of History and Super are kept
    pattern=ID           from the library

DATA is URL-safe base64 of a zlib stream, whose checksum tells of damage. In it are a line for the
view, then an RLE or a macrocell file, with its markings and the table of its rule. Links that have
been shared must open for ever: a new layout takes a new key, beside `v1`.

Any of them may be followed by `&embed`, `&play`, `&gps=N`, `&step=N`, `&tab=NAME`, and the settings
of that tab's panel. A script in a `v1` link neither places the view nor starts play: the first
release kept scripts as plain comments, and its links open as they did.
"""

import base64
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from lifelab import limits
from lifelab.errors import FormatError, LimitError
from lifelab.formats import definitions, macrocell, rle
from lifelab.formats.document import Document
from lifelab.formats.rules import RuleBook, check_on_grid, onto_grid
from lifelab.formats.text import finished, integer, limited
from lifelab.messages import Message
from lifelab.quadtree import nodes
from lifelab.regex import regex

CameraPosition = tuple[Fraction, Fraction, Fraction]  # the central cell, and CSS pixels a cell

_KEYS = {"v1", "rle", "rule", "markings", "pattern", "tab", "embed", "play", "gps", "step"}
_FRACTION = r"(-?[0-9]+)(?:/([1-9][0-9]*))?"
_VIEW = regex(rf"{_FRACTION} {_FRACTION} ([1-9][0-9]*)(?:/([1-9][0-9]*))?")
_SHORT = 200  # characters: a link this short is not worth a second try as macrocell
_NODE_CHARACTERS = 2  # of a link: fewer than any node of a macrocell file compresses to


class Options(NamedTuple):
    """All that a link says besides its pattern."""

    tab: str | None = None
    embed: bool = False
    play: bool = False
    gps: int | None = None
    step: int | None = None
    settings: Mapping[str, str] = {}  # of the tab's panel

    @property
    def suffix(self) -> str:
        """What follows the pattern in a fragment."""
        fields = {key: value for key, value in self._asdict().items() if key in _KEYS and value}
        pairs = (fields | {**self.settings}).items()
        return "".join(f"&{key}" if v is True else f"&{key}={_quote(str(v))}" for key, v in pairs)


class Link(NamedTuple):
    document: Document | None = None
    view: CameraPosition | None = None
    pattern: str | None = None
    tab: str | None = None
    embed: bool = False


class Encoded(NamedTuple):
    fragments: list[str]
    lacks_comments: bool  # since they alone made the link too long


def encode(document: Document, view: CameraPosition | None = None) -> str:
    """The fragment, without its `#`."""
    return encode_views(document, [view]).fragments[0]


def encode_views(document: Document, views: Sequence[CameraPosition | None]) -> Encoded:
    """A fragment for each of some views of one pattern, which is written only once."""
    for kept in (document, replace(document, comments=())) if document.comments else (document,):
        fragments = _shortest(kept, views)
        if fragments and max(map(len, fragments)) <= limits.LINK_CHARACTERS:
            return Encoded([f"v1={data}" for data in fragments], kept is not document)
    raise LimitError("the pattern is too large for a link: save it as a file")


def _shortest(document: Document, views: Sequence[CameraPosition | None]) -> list[str] | None:
    tree, shortest = document.tree, None
    if tree.population < limits.LINK_BYTES // 8:
        shortest = _packed(rle.write(document), views)
    # Macrocell has a line for each distinct node, and so is shorter only if there are few.
    most = len(shortest[0]) if shortest else limits.LINK_CHARACTERS
    is_short = shortest and most < _SHORT
    if not is_short and _NODE_CHARACTERS * sum(map(len, nodes.layers(tree.root))) < most:
        other = _packed(macrocell.write(document), views)
        if other and (not shortest or len(other[0]) < most):
            return other
    return shortest


def _packed(pieces: Iterator[str], views: Sequence[CameraPosition | None]) -> list[str] | None:
    try:
        text = "".join(limited(pieces, limits.LINK_BYTES))
    except LimitError:
        return None
    first_lines = (" ".join(str(Fraction(number)) for number in view or ()) for view in views)
    payloads = [f"{line}\n{text}".encode(errors="replace") for line in first_lines]
    if max(map(len, payloads)) > limits.LINK_BYTES:
        return None
    return [base64.urlsafe_b64encode(zlib.compress(each)).decode().rstrip("=") for each in payloads]


def options(fragment: str) -> Options:
    """How the page is to look. Even a damaged link says that much."""
    fields = _fields(fragment)
    gps, step = (_count(fields.get(key, "")) for key in ("gps", "step"))
    settings = {key: value for key, value in fields.items() if key not in _KEYS}
    flags = _is_on(fields, "embed"), _is_on(fields, "play")
    return Options(fields.get("tab"), *flags, gps, step, settings)


def is_shared(fragment: str) -> bool:
    """Whether Share made it."""
    return "v1" in _fields(fragment)


def _count(text: str) -> int | None:
    return (int(text) or None) if re.fullmatch(r"[0-9]{1,12}", text) else None


def _is_on(fields: dict[str, str], key: str) -> bool:
    return fields.get(key, "0") not in ("0", "false")


def _fields(fragment: str) -> dict[str, str]:
    parts = (part.partition("=") for part in fragment.strip().removeprefix("#").split("&") if part)
    return {_unquote(key): _unquote(value) for key, _, value in parts}


def _quote(text: str) -> str:
    from urllib.parse import quote

    return quote(text, safe="/")


def _unquote(text: str) -> str:
    """A + stays a plus."""
    if "%" not in text:
        return text
    from urllib.parse import unquote  # slow to import, and few links need it

    return unquote(text)


def decode(fragment: str, book: RuleBook | None = None) -> Link:
    """Only a typed link looks its rule up in `book`: a shared one is complete in itself."""
    if len(fragment) > 4 * limits.LINK_CHARACTERS:  # room for what a mail program escapes
        raise _too_large()
    fields = _fields(fragment)
    if any(re.fullmatch(r"v[0-9]+", key) and fields[key] for key in fields.keys() - _KEYS):
        raise FormatError("the link was made by a newer Lifelab: reload the page to update it")
    if fields and not fields.keys() & _KEYS:
        raise _damaged()

    link = Link(None, None, fields.get("pattern"), fields.get("tab"), _is_on(fields, "embed"))
    if "v1" in fields:
        document, view = _unpack(fields["v1"])
        return link._replace(document=document, view=view)
    if "rle" in fields or "rule" in fields:
        if link.pattern is not None:
            raise FormatError("a link that names a pattern cannot also have cells or a rule")
        if fields.get("rle") == "" or fields.get("rule") == "":
            raise _damaged()
        book = (book or RuleBook())._replace(markings=_is_on(fields, "markings"))
        typed = rle.read_runs(fields.get("rle", ""), fields.get("rule", ""), book)
        notices = typed.notices
        if "!" not in fields.get("rle", "!"):
            notices += (Message("The data has no closing '!', and may have been cut short."),)
        return link._replace(document=onto_grid(replace(typed, notices=notices)))
    return link


def _unpack(data: str) -> tuple[Document, CameraPosition | None]:
    stream = zlib.decompressobj()
    try:
        packed = base64.b64decode(
            data.rstrip("=") + "=" * (-len(data.rstrip("=")) % 4), b"-_", True
        )
        payload = stream.decompress(packed, limits.LINK_BYTES + 1)
    except (ValueError, zlib.error):
        raise _damaged() from None
    if len(payload) > limits.LINK_BYTES:
        raise _too_large()
    first_line, _, text = payload.decode(errors="replace").partition("\n")
    found = _VIEW.fullmatch(first_line)
    if not stream.eof or stream.unused_data or (first_line and not found):
        raise _damaged()
    text, attached = definitions.split(text)
    read = macrocell.read if text.startswith("[M2]") else rle.read
    document = finished(read(text, RuleBook(markings=True, attached=attached)))
    check_on_grid(document.tree, document.rule)
    if not found:
        return document, None
    x, y, zoom = (Fraction(integer(found[at]), integer(found[at + 1] or "1")) for at in (1, 3, 5))
    return document, (x, y, zoom)


def _damaged() -> FormatError:
    return FormatError("the link is damaged or was cut short")


def _too_large() -> LimitError:
    return LimitError("the link holds more than {limit} MiB", limit=limits.LINK_BYTES >> 20)
