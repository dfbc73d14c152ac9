"""Catagolue's apgcodes, read only: `xq4_153` is strips of five rows, a digit for each column."""

import re
from collections.abc import Iterator

from lifelab.errors import FormatError
from lifelab.formats.cells import build
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule
from lifelab.formats.text import excerpt, integer, line_at, only_the_first
from lifelab.quadtree import Span
from lifelab.regex import regex

_STRIP_HEIGHT = 5
_CODE = regex(
    r"(?<!\w)(?P<code>x(?P<kind>[spq])(?P<number>[0-9]++)_(?P<cells>[0-9a-z]++)(?P<layers>\w*+)"
    r"|(?:yl[0-9]++|ov|zz|methuselah|messless|megasized)_\w++|PATHOLOGICAL)"
    r"(?:/(?P<rule>[\w-]++))?",  # as in the address of the object's page
    re.IGNORECASE | re.ASCII,
)
_BREAK = regex(r"[^\s/,;<]\w|\n[0-9a-z]*[0-9][0-9a-z]*$", re.MULTILINE)  # more of the code
_ZEROS = regex(r"[wx]|y.")
_DIGITS = b"0123456789abcdefghijklmnopqrstuv"
_ROWS = [
    bytes.maketrans(_DIGITS, bytes(column >> row & 1 for column in range(len(_DIGITS))))
    for row in range(_STRIP_HEIGHT)
]


def is_in(text: str) -> bool:
    return bool(("_" in text or "PATHOLOGICAL" in text) and _CODE.search(text))


def read(text: str) -> Document:
    codes = _CODE.finditer(text)
    found = next(codes)
    code, line = found["code"], line_at(text, found.start())
    if not found["cells"] or found["layers"]:
        raise FormatError(
            "this kind of apgcode cannot be decoded: {code!r} does not spell a two-state object",
            line,
            code=excerpt(code),
        )
    cells = _ZEROS.sub(_zeros, found["cells"].lower())
    tree = build(_spans(cells.replace("y", "")))
    miscounted = found["kind"] in "sS" and tree.population != integer(found["number"])
    if miscounted or "y" in cells or _BREAK.match(text, found.end("code")):
        raise FormatError("the apgcode {code!r} is damaged or cut short", line, code=excerpt(code))
    rule = FileRule(found["rule"] or "")
    notices = (only_the_first(),) if any(other["code"] != code for other in codes) else ()
    return Document(tree, rule.rule, name=code.lower(), notices=notices, format="apgcode")


def _zeros(found: re.Match[str]) -> str:
    return "0" * ({"w": 2, "x": 3}.get(found[0]) or 4 + int(found[0][1], 36))


def _spans(cells: str) -> Iterator[Span]:
    for index, strip in enumerate(cells.encode().split(b"z")):
        for row, table in enumerate(_ROWS if strip else ()):
            yield 0, index * _STRIP_HEIGHT + row, strip.translate(table)
