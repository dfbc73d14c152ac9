"""Numbers of any size, as people type them and as they like to read them."""

import re
import unicodedata
from fractions import Fraction

from lifelab import limits
from lifelab.errors import LifeError, LimitError
from lifelab.regex import regex

_TERM = regex(r"([-+]?)(\d+(?:\.\d+)?)(?:e\+?(\d+)|(?:\^|\*\*)(\d+))?", re.ASCII)
_SUM = regex(rf"{_TERM.pattern}(?:(?=[-+]){_TERM.pattern})*", re.ASCII)
_LONGEST = 1000  # characters: the last generation has 617 digits


def parse_generation(text: str, current: int) -> int:
    """Read 1000, 1e6, 2^30 or a sum of such. With a sign in front it counts from `current`."""
    plain = re.sub(r"[\s,_']", "", unicodedata.normalize("NFKC", text).lower())
    plain = plain.replace("\N{MINUS SIGN}", "-")
    if len(plain) > _LONGEST:
        raise _too_far()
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
    plain = unicodedata.normalize("NFKC", text).strip().replace(",", "")
    if not re.fullmatch(r"[-+]?[0-9]{1,30}", plain) or not lowest <= int(plain) <= highest:
        raise LifeError(
            "“{text}” is not a whole number from {lowest:,} to {highest:,}",
            text=text[:40],
            lowest=lowest,
            highest=highest,
        )
    return int(plain)


def readable(number: int, digits: int = 13) -> str:
    """A number with its thousands marked or, past that many digits, like 1.152e18."""
    text = str(abs(number))
    if len(text) <= digits:
        return f"{number:,}"
    return f"{'-' * (number < 0)}{text[0]}.{text[1:4]}e{len(text) - 1}"
