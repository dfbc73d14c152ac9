"""How a long-range rule is counted: the lookups that `kernels.sums_count` makes for each cell."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple, cast

from lifelab.rule import Rule
from lifelab.rule.lattice import Offset
from lifelab.rule.long_range import LongRange
from lifelab.rule.long_range.counts import Counts, complement, reflected, shifted
from lifelab.rule.long_range.mask import Mask

_ROW_SUMS = 0, 0  # the slope that stands for the table of row sums
_LEAST_SAVING = 3  # lookups, to be worth the making of a table
_MOST_JOINED = 20_000  # ends of runs: a mask with more is too ragged to be searched for lines

Lookup = tuple[Offset, Offset]  # a table's slope, and a place as seen from the cell


class Term(NamedTuple):
    plus: Lookup
    minus: Lookup
    weight: int


class Plan:
    """All that the kernels are told of a rule."""

    def __init__(self, rule: Rule) -> None:
        self.transition = transition = cast(LongRange, rule.transition)
        mask = transition.mask
        self.stride: int = min(1, 2, key=lambda stride: _raggedness(mask, stride))
        # Counting the cell itself, as its row's neighbours are, saves a gap in the middle run.
        beside = len(mask.square) // 2 + self.stride
        middle = int.from_bytes(mask.square[beside : beside + 1], signed=True)
        self.terms = _terms(mask, self.stride, middle)
        used = {lookup[0] for term in self.terms for lookup in (term.plus, term.minus)}
        self.tables = sorted(used, key=lambda slope: (slope != _ROW_SUMS, slope))
        sizes = (2, 4) if mask.is_weighted else (1, 2, 4)
        self.lane_bytes = next(size for size in sizes if len(mask.counts) <= 256**size)
        self.sector_level = min(10, max(7, (4 * mask.radius - 1).bit_length()))
        halves = [_against_background(rule, transition, parity) for parity in (0, 1)]
        self.ranges = [(births, shifted(survivals, middle)) for births, survivals in halves]
        self.reach = max(_reach(mask, births) for births, _ in halves)

    @property
    def source(self) -> str:
        """What stands in for `kernels.sums_rule`."""
        states = self.transition.states
        constants = {
            "STATES": states,
            "PLANES": (states - 1).bit_length(),
            "LANE_BYTES": self.lane_bytes,
            "SECTOR_LEVEL": self.sector_level,
            "STRIDE": self.stride,
            "SLOPES": tuple(slope for slope in self.tables if slope != _ROW_SUMS),
            "KEEPS_ROW_SUMS": _ROW_SUMS in self.tables,
            "IS_WEIGHTED": self.transition.mask.is_weighted,
        }
        return "".join(f"{name} = {value}\n" for name, value in constants.items())


plan_for = lru_cache(maxsize=4)(Plan)


def _raggedness(mask: Mask, stride: int) -> int:
    """How much the weights differ from those a stride along their rows."""
    side, gap = mask.side, bytes(stride)
    rows = (mask.square[at : at + side] + gap for at in range(0, side * side, side))
    weights = int.from_bytes(b"".join(rows), "little")
    return (weights ^ (weights << 8 * stride)).bit_count()


def _terms(mask: Mask, stride: int, middle: int) -> list[Term]:
    ends: defaultdict[tuple[int, int], set[Offset]] = defaultdict(set)  # by weight and sign
    for dy, first, last, weight in mask.runs(stride, middle):
        ends[weight, 1].add((last, dy))
        ends[weight, -1].add((first - stride, dy))
    terms: list[Term] = []
    slope = _ROW_SUMS
    for dx, dy in (0, stride), (1, 1), (-1, 1):
        if sum(map(len, ends.values())) > _MOST_JOINED:
            break
        lines = [(key, line) for key, places in ends.items() for line in _lines(places, dx, dy)]
        if sum(len(line) - 2 for _, line in lines) >= _LEAST_SAVING:
            slope = dx, dy
            for (weight, sign), line in lines:
                ends[weight, sign].difference_update(line)
                terms.append(_along(slope, line, sign * weight))
    for weight in {weight for weight, _ in ends}:
        for plus, minus in zip_longest(ends[weight, 1], ends[weight, -1]):
            if plus and minus:
                terms.append(Term((_ROW_SUMS, plus), (_ROW_SUMS, minus), weight))
            else:  # its partner is in a line, so it makes a line of its own
                terms.append(_along(slope, [plus or minus], weight if plus else -weight))
    return terms


def _along(slope: Offset, line: list[Offset], weight: int) -> Term:
    (x, y), (dx, dy) = line[0], slope
    last, before = (slope, line[-1]), (slope, (x - dx, y - dy))
    return Term(last, before, weight) if weight > 0 else Term(before, last, -weight)


def _lines(places: set[Offset], dx: int, dy: int) -> Iterator[list[Offset]]:
    """The unbroken lines of places along a slope, where they take fewer lookups as a line."""
    for x, y in places:
        if (x - dx, y - dy) not in places:
            line = [(x, y)]
            while (x + len(line) * dx, y + len(line) * dy) in places:
                line.append((x + len(line) * dx, y + len(line) * dy))
            if len(line) > 2:
                yield line


def _against_background(rule: Rule, transition: LongRange, parity: int) -> tuple[Counts, Counts]:
    """Births and survivals among the cells that are held: those that differ from the background."""
    births, survivals, mask = transition.births, transition.survivals, transition.mask
    if rule.background(parity):
        total = mask.counts[0] + mask.counts[-1]
        births, survivals = reflected(survivals, total), reflected(births, total)
    if rule.background(parity + 1):
        return complement(births, mask.counts), complement(survivals, mask.counts)
    return births, survivals


def _reach(mask: Mask, births: Counts) -> int:
    """How far from a box a cell can be, and still see enough of it to be born."""
    if mask.is_weighted or not births:
        return mask.radius if births else 0
    side, radius = mask.side, mask.radius
    rows = [mask.square.count(1, at, at + side) for at in range(0, side * side, side)]
    columns = [mask.square[at::side].count(1) for at in range(side)]
    return max(
        sum(seen >= births[0].start for seen in accumulate(lines[:radius]))
        for lines in (rows, rows[::-1], columns, columns[::-1])
    )
