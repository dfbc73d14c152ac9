"""What comes in from outside, whether it is a file, pasted text or a link."""

from importlib import import_module
from typing import NamedTuple

from lifelab import formats
from lifelab.editor.workspace.player import Pace
from lifelab.errors import FormatError
from lifelab.formats import RuleBook, Source, link
from lifelab.formats.definitions import Definition
from lifelab.formats.text import Steps
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.regex import regex
from lifelab.render.view import Framing

_ADDRESS = regex(r"\s*(?:https?://[^\s#]*)?#((?:\S*&)?(?:v[0-9]+|rle|pattern)=\S*)\s*")


class Incoming(NamedTuple):
    """A pattern, and how it is to open. What is said here comes before what its script says."""

    pattern: Pattern
    framing: Framing | None = None
    notices: tuple[Message, ...] = ()
    pace: Pace | None = None
    plays: bool = False
    is_shared: bool = False  # by a link, which alone then decides the view and whether it plays


class Arrival(NamedTuple):
    """What has come in and is yet to be read: the text of a file, or the fragment of a link."""

    content: Source | str
    filename: str = ""

    @property
    def rules(self) -> tuple[Definition, ...]:
        """If it is a `.rule` file and no more, what that defines."""
        content = self.content
        return () if isinstance(content, str) or content.pattern else content.definitions

    def read(self, book: RuleBook) -> Steps[Incoming]:
        if isinstance(self.content, str):
            if found := from_fragment(self.content, book):
                return found
            raise FormatError("the link is damaged or was cut short")
        document = yield from formats.reading(self.content, book._replace(markings=True))
        return Incoming(Pattern.from_document(document), None, document.notices)


def arrival(data: str | bytes, filename: str = "") -> Arrival:
    """A pattern in any format, a rule, or the address of one of Lifelab's links."""
    address = isinstance(data, str) and _ADDRESS.fullmatch(data)
    return Arrival(address[1] if address else formats.unpack(data), filename)


def from_fragment(fragment: str, book: RuleBook) -> Incoming | None:
    found, options = link.decode(fragment, book), link.options(fragment)
    pace = Pace.of(options.gps, options.step) if options.gps or options.step else None
    if found.pattern:
        library = import_module("lifelab.library")  # on demand, for a quicker start
        return Incoming(library.find(found.pattern).pattern(), pace=pace, plays=options.play)
    if found.document is None:
        return None
    framing = found.view and Framing(found.view[:2], found.view[2])
    pattern, notices = Pattern.from_document(found.document), found.document.notices
    return Incoming(pattern, framing, notices, pace, options.play, link.is_shared(fragment))
