"""What comes in from outside, whether it is a file, pasted text or a link."""

from importlib import import_module
from typing import NamedTuple

from lifelab import formats
from lifelab.errors import FormatError
from lifelab.formats import link
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.regex import regex
from lifelab.render.view import Framing

_ADDRESS = regex(r"\s*(?:https?://[^\s#]*)?#((?:\S*&)?(?:v[0-9]+|rle|pattern)=\S*)\s*")


class Incoming(NamedTuple):
    pattern: Pattern
    framing: Framing | None = None
    notices: tuple[Message, ...] = ()


def from_data(data: str | bytes) -> Incoming:
    """A pattern in any format, or the address of one of Lifelab's links."""
    if isinstance(data, str) and (address := _ADDRESS.fullmatch(data)):
        if found := from_fragment(address[1]):
            return found
        raise FormatError("the link is damaged or was cut short")
    document = formats.read(data)
    return Incoming(Pattern.from_document(document), None, document.notices)


def from_fragment(fragment: str) -> Incoming | None:
    found = link.decode(fragment)
    if found.pattern:
        library = import_module("lifelab.library")  # on demand, for a quicker start
        return Incoming(library.find(found.pattern).pattern())
    if found.document is None:
        return None
    framing = found.view and Framing(found.view[:2], found.view[2])
    return Incoming(Pattern.from_document(found.document), framing, found.document.notices)
