"""Pattern files: `read` tells the format from the content, and `write` takes one of `WRITERS`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lifelab import limits
from lifelab.errors import FormatError, LifeError, LimitError
from lifelab.formats import (
    apgcode,
    coordinates,
    definitions,
    life105,
    life106,
    link,
    macrocell,
    matrix,
    mcell,
    plaintext,
    rle,
    strangers,
)
from lifelab.formats.definitions import Definition
from lifelab.formats.document import Document
from lifelab.formats.rle_finder import find_bare_data, find_header
from lifelab.formats.rules import RuleBook, check_on_grid
from lifelab.formats.text import (
    Steps,
    check_lines,
    decode,
    excerpt,
    finished,
    limited,
    not_a_pattern,
)
from lifelab.messages import Message
from lifelab.regex import regex
from lifelab.rule import LIFE, Rule

__all__ = [
    "WRITERS",
    "Document",
    "RuleBook",
    "Source",
    "Writer",
    "link",
    "pieces",
    "read",
    "reading",
    "unpack",
    "write",
]

Reader = Callable[[str, RuleBook], Document | Steps[Document]]


class Source(NamedTuple):
    """What a file or a paste holds. If it is only a `.rule` file, there is no pattern."""

    pattern: str
    definitions: tuple[Definition, ...] = ()


class Writer(NamedTuple):
    label: str
    extension: str
    lines: Callable[[Document], Iterator[str]]
    holds_states: bool = False  # past dead and alive
    holds_rule: Callable[[Rule], bool] = lambda _: True


def _is_life_with_dead_border(rule: Rule) -> bool:
    has_other_edges = rule.grid and (rule.grid.kind != "P" or not rule.grid.box)
    return rule.with_grid(None) == LIFE and not has_other_edges


def _is_named(rule: Rule) -> bool:
    return not rule.transition.definition


WRITERS = {
    "rle": Writer("RLE", ".rle", rle.write, holds_states=True),
    "cells": Writer("Plaintext", ".cells", plaintext.write, holds_rule=lambda rule: rule == LIFE),
    "life105": Writer("Life 1.05", ".lif", life105.write, holds_rule=_is_named),
    "life106": Writer("Life 1.06", ".lif", life106.write, holds_rule=_is_named),
    "macrocell": Writer("Macrocell", ".mc", macrocell.write, holds_states=True),
    "matrix": Writer("0/1 matrix", ".txt", matrix.write, holds_rule=_is_life_with_dead_border),
}
_PICTURES = ("cells", "matrix")  # they spell empty space, which RLE does not

# The formats that announce themselves. Each group is named for its reader.
_SIGNATURE = regex(
    r"^[ \t]*+(?:(?P<macrocell>\[M2\])|(?P<mcell>#MCell\b)"
    r"|(?P<life># ?Life(?: ?1\.|[ \t]*+$)))",
    re.IGNORECASE | re.MULTILINE,
)
_BLOCK = regex(r"^#P(?: .*)?\n[.*]+$", re.MULTILINE)  # Life 1.05 without its first line
_NEXT_PAIR = regex(r"\W*+[xX]\s*+=")  # after x=1, y=2, which is then no header
_PLACED = regex(r"^#P[ \t]++[-+]?[0-9]++[ \t,]++[-+]?[0-9]++[ \t]*+$", re.MULTILINE)


def _read_life(text: str, book: RuleBook) -> Document:
    """The versions are often mixed up, so the content decides."""
    says_so = re.match(r"\s*+# ?Life ?1\.06", text, re.IGNORECASE)
    if coordinates.starts(text) or (
        says_so and not plaintext.is_clearly_in(text) and not plaintext.is_in(text)
    ):
        return coordinates.read(text, book, is_announced=True)
    return life105.read(text, book)


def _read_under_header(text: str, book: RuleBook) -> Steps[Document]:
    """Programs and settings have `x = 0` and `y = 0` in them too."""
    try:
        document = yield from rle.read(text, book)
    except FormatError:
        if not strangers.is_a_program(text):
            raise
        return matrix.read_from_program(text, book)
    if document.tree.population:
        return document
    if strangers.is_a_program(text):
        return matrix.read_from_program(text, book)
    if "!" not in text and "rule" not in text:
        raise not_a_pattern()
    return document


_SIGNED: dict[str, Reader] = {"macrocell": macrocell.read, "mcell": mcell.read, "life": _read_life}
_GUESSED = (rle.read, plaintext.read, coordinates.read, matrix.read)  # with no header to go by


def read(data: str | bytes, book: RuleBook | None = None) -> Document:
    """Read a pattern in any format, gzipped or not."""
    return finished(reading(unpack(data), book or RuleBook()))


def unpack(data: str | bytes) -> Source:
    if not isinstance(data, str | bytes | bytearray):
        raise FormatError("expected text or bytes, but got {type}", type=type(data).__name__)
    if not isinstance(data, str) and data.startswith(b"PK\3\4"):
        raise FormatError("the file is a zip archive or a workbook: open a text file from it")
    text = decode(data)
    if not text or text.isspace():
        raise FormatError("the input is empty")
    strangers.refuse_binary(text)
    before, attached = definitions.split(text)
    if not attached or find_header(before) or _SIGNATURE.search(before):
        return Source(before, attached)
    *others, last = attached
    # A post may give its rule first. An RLE in a rule's description is only an example.
    section = last.text.rfind("\n@") + 1
    if section and (header := find_header(last.text[section:])):
        start = section + _start_of_notes(last.text[section:], header.start())
        blank_lines = "\n" * (last.line - 1 + last.text.count("\n", 0, start))
        rule = last._replace(text=last.text[:start].rstrip())
        return Source(blank_lines + last.text[start:], (*others, rule))
    return Source("" if find_bare_data(before) is None else before, attached)


def _start_of_notes(text: str, header: int) -> int:
    """Where the `#N` and `#C` lines above an RLE header begin."""
    lines = text[:header].split("\n")[:-1]
    while lines and re.match("#[A-Z]", lines[-1]):
        lines.pop()
    return sum(len(line) + 1 for line in lines)


def reading(source: Source, book: RuleBook) -> Steps[Document]:
    """`read`, a step at a time."""
    if not source.pattern:
        raise FormatError(
            "the file defines the rule {rule}, and has no pattern",
            rule=excerpt(source.definitions[0].name),
        )
    reader, text = _recognise(source.pattern)
    try:
        found = reader(text, book._replace(attached=book.attached + source.definitions))
        document = found if isinstance(found, Document) else (yield from found)
    except FormatError as error:
        if reader not in _GUESSED or not strangers.is_mostly_words(text):
            raise
        raise FormatError(
            "the text is mostly words, and not a pattern ({reason})", reason=error.message
        ) from None
    check_on_grid(document.tree, document.rule)
    used = document.rule.spelling if document.rule.transition.definition else None
    unused = "\n".join(each.text for each in source.definitions if each.name != used)
    return replace(document, comments=(*document.comments, *unused.splitlines()))


def _recognise(text: str) -> tuple[Reader, str]:
    """The reader for a text, and the text that it is to read. The surest signs come first."""
    if header := find_header(text):
        is_a_list = _NEXT_PAIR.match(text, header.end()) and coordinates.is_in(text)
        return coordinates.read if is_a_list else _read_under_header, text
    if signature := _SIGNATURE.search(text):
        blank_lines = "\n" * text.count("\n", 0, signature.start())  # lines keep their numbers
        return _SIGNED[str(signature.lastgroup)], blank_lines + text[signature.start() :]
    if _BLOCK.search(text):
        return life105.read, text
    if strangers.is_a_program(text):
        return matrix.read_from_program, text
    has_code = apgcode.is_in(text)
    if find_bare_data(text) is not None and ("$" in text or not has_code):
        return rle.read, text
    if _PLACED.search(text):
        return _read_life, text
    if plaintext.is_clearly_in(text):
        return plaintext.read, text
    if coordinates.is_in(text):
        return coordinates.read, text
    if matrix.is_in(text):
        return matrix.read, text
    if plaintext.is_in(text):
        return plaintext.read, text
    if has_code:
        return apgcode.read, text
    if "\0" in text:
        raise FormatError("the file is not UTF-8 text: save it as UTF-8")
    raise not_a_pattern()


def write(document: Document, format: str) -> str:
    """The text of a file, or a LifeError that names a format that can hold the pattern."""
    return "".join(pieces(document, format))


def pieces(document: Document, format: str) -> Iterator[str]:
    """The same a piece at a time, for a caller that has other things to do meanwhile."""
    writer = WRITERS.get(format)
    if writer is None:
        raise LifeError(
            "{format!r} is not a format that Lifelab writes: choose from {formats}",
            format=excerpt(str(format)),
            formats=", ".join(WRITERS),
        )
    if document.tree.max_state > 1 and not writer.holds_states:
        raise LifeError(
            "{format} cannot hold more than two states: use RLE or macrocell", format=writer.label
        )
    if not writer.holds_rule(document.rule):
        raise LifeError(
            "{format} cannot hold the rule {rule}: use RLE or macrocell",
            format=writer.label,
            rule=excerpt(str(document.rule), 200),
        )
    if document.generation.bit_length() > 3 * limits.NUMBER_DIGITS and (
        document.generation >= 10**limits.NUMBER_DIGITS
    ):
        raise LimitError("a number has more than {limit:,} digits", limit=limits.NUMBER_DIGITS)
    if format == "macrocell":
        yield from writer.lines(document)  # the last resort, so it is never refused
        return
    try:
        lines = 0
        for piece in limited(writer.lines(document), limits.FILE_BYTES):
            check_lines(lines := lines + piece.count("\n"))
            yield piece
    except LimitError as error:
        is_only_wide = document.tree.population <= limits.LISTED_TILES
        raise LimitError(
            "too large for {format} ({reason}): use {other}",
            format=writer.label,
            reason=error.message,
            other=Message("RLE or macrocell")
            if is_only_wide and format in _PICTURES
            else "macrocell",
        ) from None
