"""Numbers of any size, as people type them and as they like to read them."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

from lifelab import limits
from lifelab.errors import LifeError, LimitError
from lifelab.regex import regex

_TERM = regex(r"([-+]?)(\d+(?:\.\d+)?)(?:e\+?(\d+)|(?:\^|\*\*)(\d+))?", re.ASCII)
_SUM = regex(rf"{_TERM.pattern}(?:(?=[-+]){_TERM.pattern})*", re.ASCII)
_MARKED = regex(r"(?<!\d)\d++(?:[,' ]\d++)+", re.ASCII)
_THOUSANDS = regex(r"\d{1,3}(?:[,' ]\d{3})+|\d\d?(?:,\d\d)+,\d{3}", re.ASCII)  # or lakhs
_POINTED = regex(r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})++(?![\deE^*])", re.ASCII)
_LONGEST = 1000  # characters: the last generation has 617 digits


def parse_generation(text: str, current: int) -> int:
    """Read 1000, 1e6, 2^30 or a sum of such. With a sign in front it counts from `current`."""
    if len(text) > _LONGEST:
        raise _too_far()
    plain = _without_separators(text).lower().replace("\N{MINUS SIGN}", "-")
    if not _SUM.fullmatch(plain):
        raise LifeError(
            "“{text}” is not a generation: try 1000, 1e6, 2^30, +30 or -1", text=text[:40]
        )
    total = sum(_term(*term) for term in _TERM.findall(plain)) + current * (plain[0] in "+-")
    if total % 1:
        raise LifeError("a generation is a whole number, and {text} is not", text=text[:40])
    if total >= 1 << limits.COORDINATE_BITS:
        raise _too_far()
    return int(total)


def _without_separators(text: str) -> str:
    """Marks between thousands go. One that may be a decimal point, or may not, is asked about."""
    plain = unicodedata.normalize("NFKC", text)
    for number in _MARKED.findall(plain):
        if not _THOUSANDS.fullmatch(number):
            raise _unclear(number, re.sub(r"\D", "", number))
    if found := _POINTED.search(plain):
        raise _unclear(found[0], found[0].replace(".", ""))
    return re.sub(r"[\s,_']", "", plain)


def _unclear(number: str, digits: str) -> LifeError:
    return LifeError(
        "does “{text}” mean {digits}? Type it with digits alone",
        text=number[:40],
        digits=digits[:40],
    )


def _term(sign: str, digits: str, tens: str, power: str) -> Fraction:
    base = Fraction(digits)
    size = base.numerator.bit_length() - 1
    if max(int(tens or 0), int(power or 0) * max(size, 1)) > 2 * limits.COORDINATE_BITS:
        raise _too_far()
    value: Fraction = base ** int(power or 1) * 10 ** int(tens or 0)
    return -value if sign == "-" else value


def _too_far() -> LimitError:
    return LimitError("generations stay under 2^{bits}", bits=limits.COORDINATE_BITS)


def parse_whole(text: str, lowest: int, highest: int) -> int:
    """Read a field that takes a whole number within bounds."""
    plain = _without_separators(text[:_LONGEST])
    if not re.fullmatch(r"[-+]?[0-9]{1,30}", plain) or not lowest <= int(plain) <= highest:
        raise LifeError(
            "“{text}” is not a whole number from {lowest:,} to {highest:,}",
            text=text[:40],
            lowest=lowest,
            highest=highest,
        )
    return int(plain)


def parse_place(text: str) -> tuple[int, int]:
    """Read a cell's x and y: 10, -20 or (10 -20) or x=10 y=-20, each as a generation is typed."""
    plain = unicodedata.normalize("NFKC", text[: 2 * _LONGEST]).lower()
    plain = re.sub(r"[][()]|[xy]\s*[=:]?", " ", plain).strip()
    # A comma that no space follows marks thousands, unless nothing else parts the two numbers.
    for separator in r"\s*[,;、]\s+|\s*[;、]\s*", r"\s*,?\s+", ",":
        if len(numbers := re.split(separator, plain)) == 2:
            with suppress(LifeError):
                return parse_generation(numbers[0], 0), parse_generation(numbers[1], 0)
    raise LifeError("“{text}” is not a cell: type its x and y, such as 100, -20", text=text[:40])


def readable(number: int, digits: int = 13) -> str:
    """A number with its thousands marked or, past that many digits, like 1.152e18."""
    text = str(abs(number))
    if len(text) <= digits:
        return f"{number:,}"
    return f"{'-' * (number < 0)}{text[0]}.{text[1:4]}e{len(text) - 1}"
