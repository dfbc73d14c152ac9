"""The three notations of Larger than Life, which all spell Bosco's rule here:

MCell's         R5,C0,M1,S34..58,B34..45,NM
Kellie Evans's  5,34,45,34,58
HROT            R5,C2,S33-57,B34-45
"""

import re
from functools import cache

from lifelab import limits
from lifelab.errors import LimitError, RuleError
from lifelab.regex import regex
from lifelab.rule import notation, presets
from lifelab.rule.long_range.counts import Counts, merged, shifted
from lifelab.rule.long_range.mask import HEXAGONAL_SHAPES, SHAPES, Mask
from lifelab.rule.long_range.transition import LongRange
from lifelab.rule.transition import MAX_STATES, Transition

_NUMBER = r"\d{1,9}"
_ITEM = rf"{_NUMBER}(?:(?:\.\.\.?|[-\u2013]){_NUMBER})?"
_LIST = rf"(?:{_ITEM}(?:,{_ITEM})*+)?"
_RULE = regex(
    rf"R(?P<radius>{_NUMBER})(?:,C(?P<states>{_NUMBER}))?(?:,M(?P<middle>[01]))?"
    rf",S(?P<survivals>{_LIST}),B(?P<births>{_LIST})(?:,N(?P<shape>.)(?P<rest>.*))?,?",
    re.ASCII,
)
_EVANS = regex(",".join([f"({_NUMBER})"] * 5), re.ASCII)
_DIGITS = regex(r"(?P<digits>[0-9A-F]*+)(?P<state_weights>,[0-9A-F]++)?(?P<lattice>[HL]?)")

_LIFE_LIKE_SUFFIXES = {"M": "", "N": "V", "H": "H"}
_MCELL_SHAPES = "M", "N", "C"


def parse(text: str) -> Transition:
    """A rule of range 1 is read as the Life-like rule that it is, which HashLife runs."""
    rule = _read(text)
    return _life_like(rule) or _named().get(rule, rule)


@cache
def _named() -> dict[LongRange, LongRange]:
    """The rules with names, which keep the spelling by which those are found."""
    return {rule: rule for rule in map(_read, presets.LONG_RANGE.values())}


def _life_like(rule: LongRange) -> Transition | None:
    for shape, suffix in _LIFE_LIKE_SUFFIXES.items():
        if rule.mask == Mask.named(shape, 1):
            births, survivals = (
                "".join(str(count) for each in counts for count in each)
                for counts in (rule.births, rule.survivals)
            )
            return notation.parse(f"B{births}/S{survivals}/{rule.states}{suffix}")
    return None


def _read(text: str) -> LongRange:
    quoted, text = text[:80], text.upper()
    if evans := _EVANS.fullmatch(text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    if not (found := _RULE.fullmatch(text)):
        raise RuleError(
            "rule {rule!r}: write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM "
            "or as R5,C2,S33-57,B34-45",
            rule=quoted,
        )
    radius, states = int(found["radius"]), max(2, int(found["states"] or 0))
    if not 1 <= radius <= limits.RULE_RANGE:
        raise RuleError(
            "rule {rule!r}: the range must be from 1 to {most}", rule=quoted, most=limits.RULE_RANGE
        )
    if states > MAX_STATES:
        raise RuleError("rule {rule!r}: there must be from 2 to 256 states", rule=quoted)
    shape, rest = found["shape"] or "M", found["rest"] or ""
    mask, middle = _neighbourhood(shape, rest, radius, quoted)
    if rest and mask.edges(mask.stride) > limits.MASK_EDGES:
        raise LimitError(
            "rule {rule!r}: a mask's weight may change at most {most:,} times along its rows",
            rule=quoted,
            most=limits.MASK_EDGES,
        )
    middle = int(found["middle"] or 0) if middle is None else middle
    written = range(mask.counts.stop + max(middle, 0))
    births, survivals = (_counts(found[half], written, quoted) for half in ("births", "survivals"))
    outer = merged(births, mask.counts), merged(shifted(survivals, -middle), mask.counts)
    # MCell's notation if it was written so, or if that lets Golly 3 read it. Else HROT.
    if len(births) == len(survivals) == 1 and (found["middle"] or shape in _MCELL_SHAPES):
        (s,), (b,) = survivals, births
        counts = f"M{0 if shape == 'W' else middle},S{s[0]}..{s[-1]},B{b[0]}..{b[-1]},N{shape}"
    else:
        middle = middle if shape == "W" else 0
        counts = f"S{_listed(shifted(outer[1], middle))},B{_listed(outer[0])},N{shape}"
        counts = counts.removesuffix(",NM")
    spelling = f"R{radius},C{states if states > 2 else 0},{counts}{rest.lower().replace('h', 'H')}"
    is_hexagonal = shape in HEXAGONAL_SHAPES or rest.endswith("H")
    return LongRange(mask, states, *outer, middle, is_hexagonal, spelling)


def _listed(counts: Counts) -> str:
    return ",".join(f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in counts)


def _counts(listed: str, possible: range, rule: str) -> Counts:
    ranges = []
    for item in filter(None, listed.split(",")):
        ends = re.findall(r"\d+", item)
        first, last = int(ends[0]), int(ends[-1])
        if first > last:
            raise RuleError("rule {rule!r}: the counts {item} run backwards", rule=rule, item=item)
        if last not in possible:
            raise RuleError("rule {rule!r}: no cell has {count} neighbours", rule=rule, count=last)
        ranges.append(range(first, last + 1))
    return merged(ranges, possible)


def _neighbourhood(shape: str, rest: str, radius: int, rule: str) -> tuple[Mask, int | None]:
    """What follows the N: a mask, and the cell's own weight if it gives one."""
    if shape in SHAPES and not rest:
        return Mask.named(shape, radius), None
    found = _DIGITS.fullmatch(rest)
    if shape == "L" or (found and found["lattice"] == "L"):
        raise RuleError("rule {rule!r}: Lifelab does not run triangular grids", rule=rule)
    if shape == "G":
        raise RuleError("rule {rule!r}: Lifelab does not run Gaussian weights", rule=rule)
    if shape not in "@W" or not found:
        raise RuleError(
            "rule {rule!r}: after N comes one of {shapes}, or @ or W and hexadecimal digits",
            rule=rule,
            shapes=" ".join(SHAPES),
        )
    if found["state_weights"]:
        raise RuleError("rule {rule!r}: Lifelab does not run state weights", rule=rule)
    digits, cells = found["digits"], (2 * radius + 1) ** 2
    lengths = [cells // 4] if shape == "@" else [cells, 2 * cells]
    if len(digits) not in lengths:
        raise RuleError(
            "rule {rule!r}: N{shape} takes {needed} hexadecimal digits at this range, not {given}",
            rule=rule,
            shape=shape,
            needed="/".join(map(str, lengths)),
            given=len(digits),
        )
    if shape == "@":
        bits = f"{int(digits, 16):0{cells - 1}b}".encode().translate(
            bytes.maketrans(b"01", b"\0\1")
        )
        return Mask.of(bits[: cells // 2] + b"\0" + bits[cells // 2 :]), None
    sign = 8 if len(digits) == cells else 128
    signed = bytes((sign - code if code >= sign else code) % 256 for code in range(256))
    square = bytes.fromhex(digits.replace("", "0")[:-1] if sign == 8 else digits).translate(signed)
    return Mask.of(square), int.from_bytes([square[cells // 2]], signed=True)
