"""Files that are not patterns, and must not be taken for one because some bytes look like cells."""

import re

from lifelab.errors import FormatError
from lifelab.formats.text import is_words
from lifelab.regex import regex

# Each start as it is after decoding, where a byte that is not UTF-8 has become U+FFFD.
_DOCUMENT = regex(
    r"[\x89\ufffd]PNG|(?:\ufffd{3}|\xff\xd8\xff)|GIF8[79]a|%PDF-|RIFF.{1,4}WEBP|II\*\0|MM\0\*"
    r"|BM.{1,4}\0{4}|\s*+(?:<\?xml[^>]*+>\s*+)?<svg\b"
    r"|P[2356]\s++(?:#[^\n]*+\s++)*+[0-9]++\s++[0-9]++\s++255\s",
    re.S,
)
_CONTROL = regex(r"[\0-\x08\x0e-\x1a]")
_STATEMENT = regex(
    r"^[ \t]*+(?:import [\w.]++(?: as \w++|(?:, ?[\w.]++)++|\.?\*?;)?[ \t]*+$"
    r"|from [\w.]++ import \S|def \w++ ?\(|class \w++(?:\(.*\))?(?::$| ?\{)"
    r"|(?:public|final|abstract|export) (?:final )?class \w|using System|local [\w, ]++="
    r"|<\?php|\w++ :: [A-Z\[(]"
    r"|#include ?[<\"]|#(?:define|ifndef) [A-Z_]|use strict;|#!/|function ?\w*+ ?\("
    r"|(?:public|private|static|void|int|fn|func) [\w<>\[\] ]{1,60}+\(.*\{"
    r"|for [\w, ()]{1,40} in .*:$|(?:for|while|if) ?\(.*\) ?\{|(?:print|console\.log)\()",
    re.M,
)


def refuse_binary(text: str) -> None:
    start = text[:4096]
    if re.match("\ufffd{0,2}\0?(?:[ -~\n]\0){4}", start):
        raise FormatError("the file is not UTF-8 text: save it as UTF-8")
    if _DOCUMENT.match(start) and (start.isascii() or "\0" in start or start[0] != "\ufffd"):
        raise FormatError("the file is a picture or a PDF, and not a pattern")
    if len(_CONTROL.findall(start)) > 16:
        raise FormatError("the file is not a pattern: it is not UTF-8 text")


def is_mostly_words(text: str) -> bool:
    """The comments of pattern files aside."""
    lines = re.findall(r"^(?!!|#[A-Z] )[ \t]*+\S.*", text[: 1 << 16], re.M)
    return len(lines) > 4 and 3 * sum(map(is_words, lines)) > 2 * len(lines)


def is_a_program(text: str) -> bool:
    return bool(_STATEMENT.search(text))
