"""From a file's bytes to the text that the readers take, and the small pieces that they share."""

import io
import re
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TypeVar, cast

from lifelab import limits
from lifelab.errors import FormatError, LimitError
from lifelab.messages import Message
from lifelab.regex import regex

K = TypeVar("K")
V = TypeVar("V")

Steps = Generator[None, None, V]  # long work, which yields wherever its caller may do other things

_GZIP = b"\x1f\x8b"
_CHUNK = 1 << 16
_TAG = regex(
    r"\[/?(?i:code|quote)[^][\n]{0,80}\]|</?(?i:pre|code|br)\b[^<>\n]{0,80}>|```\w*$|`", re.M
)
_COMMENT_OR_TAG = regex(rf"^([ \t]*(?:#[A-Za-z ]|!).*)|{_TAG.pattern}", re.M)
_QUOTED = regex(r"^>(?:[> ]{0,20}>)? ?", re.M)
_LETTER = regex(r"[^\W\d_oOxX]")
# Japanese input methods type digits and commas at full width.
_HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x3001: ",", 0xA0: " "}
SIZE = regex(r"[0-9]++( ?)[x\xd7]\1[0-9]++")  # a board's, as a title
_NAME = regex(r"name\s*:\s*(.*)", re.I)


def finished(steps: Steps[V]) -> V:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(V, end.value)


def decode(data: str | bytes) -> str:
    """The text with LF line ends, and without the marks of a forum or a mail around it."""
    check_size(len(data), limits.FILE_BYTES)
    if not isinstance(data, str):
        data = _gunzip(data) if data.startswith(_GZIP) else data
        data = data.decode(errors="replace")
    text = data.lstrip("\ufeff").rstrip("\x1a")  # DOS ended a file with Ctrl-Z
    # On Windows, Python's csv module ends a line with CR CR LF unless it is told not to.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_lines(text.count("\n"))
    if any(mark in text for mark in "[<`") and _TAG.search(text):
        text = _COMMENT_OR_TAG.sub(lambda found: found[1] or "", text)
    return _QUOTED.sub("", text) if ">" in text else text


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise LimitError("the file is larger than {limit} MiB", limit=limit >> 20)


def check_lines(count: int) -> None:
    if count > limits.FILE_LINES:
        raise LimitError("the file has more than {limit:,} lines", limit=limits.FILE_LINES)


def _gunzip(data: bytes) -> bytes:
    import gzip  # which the page's first frame has no use for

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise FormatError("the gzip file is damaged or cut short") from None
    check_size(len(data), limits.FILE_BYTES)
    return data


def numbered_lines(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """The lines from the offset `start` on, with their numbers. Few are in memory at a time."""
    number = line_at(text, start)
    while start < len(text):
        end = text.find("\n", start + _CHUNK)
        end = len(text) if end < 0 else end
        lines = text[start:end].split("\n")
        yield from enumerate(lines, number)
        start, number = end + 1, number + len(lines)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def on_line(error: FormatError, line: int | None) -> FormatError:
    return FormatError(error.reason.template, line, **error.reason.values)


def without_prose(
    lines: Iterable[tuple[int, str]], is_prose: Callable[[str], object]
) -> Iterator[tuple[int, str]]:
    """The lines from the first row of data to the last. Prose may surround, but not divide them."""
    started = False
    waiting: list[tuple[int, str]] = []  # what has come since the last row
    for number, line in lines:
        if not line or line.isspace() or is_prose(line):
            if started:
                waiting.append((number, line))
            continue
        for between, text in waiting:
            if text.strip():
                raise FormatError(
                    "{text!r} is in the middle of the pattern", between, text=excerpt(text)
                )
        yield from waiting
        yield number, line
        started, waiting = True, []


def is_words(line: str) -> bool:
    """Whether a line reads as words, and not as cells with a slip among them."""
    if not _LETTER.search(line):
        return False
    start = line[:200]
    letters = len(_LETTER.findall(start))
    return letters >= 2 and 3 * letters >= len("".join(start.split()))


def integer(digits: str) -> int:
    """int(), with a limit on the length: converting digits takes quadratic time."""
    if len(digits) > limits.NUMBER_DIGITS:
        raise LimitError("a number has more than {limit:,} digits", limit=limits.NUMBER_DIGITS)
    return int(digits)


def excerpt(text: str, longest: int = 40) -> str:
    """As much of the user's text as suits a one-line message."""
    text = text.strip()
    return text if len(text) <= longest else text[: longest - 1] + "…"


def split_name(comments: list[str]) -> tuple[str, tuple[str, ...]]:
    """The name and the other comments, for formats where the name is a `Name:` comment."""
    for index, comment in enumerate(comments):
        if found := _NAME.match(comment):
            return found[1], (*comments[:index], *comments[index + 1 :])
    return "", tuple(comments)


def half_width(text: str) -> str:
    return text if text.isascii() else text.translate(_HALF_WIDTH)


def not_a_pattern() -> FormatError:
    return FormatError("no known pattern format was found: this is not a pattern")


def only_the_first() -> Message:
    return Message("The text holds more than one pattern. Only the first was read.")


class Memo(dict[K, V]):
    """A function's results as a dict, so that map(memo.__getitem__, ...) runs at C's speed."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        value = self[key] = self._function(key)
        return value


def limited(pieces: Iterable[str], limit: int) -> Iterator[str]:
    """The text of a file as it is written, given up as soon as it passes a size."""
    size = 0
    for piece in pieces:
        size += len(piece)
        check_size(size, limit)
        yield piece
