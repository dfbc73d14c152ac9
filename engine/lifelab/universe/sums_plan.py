"""How a long-range rule is counted: the lookups that `kernels.sums_count` makes for each cell."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple, cast

from lifelab.kernels.sums_lanes import GROUP
from lifelab.kernels.sums_sectors import BUCKETS_END
from lifelab.rule import Rule
from lifelab.rule.lattice import Offset
from lifelab.rule.long_range import LongRange
from lifelab.rule.long_range.counts import Counts, complement, reflected, shifted
from lifelab.rule.long_range.mask import Mask

_ROW_SUMS = 0, 0  # the slope that stands for the table of row sums
_MARGIN_ROWS = 3  # above the window and each table, where lines start
_UNROLLED_TERMS = 16
_LEAST_SAVING = 3  # lookups, to be worth the making of a table
_MOST_JOINED = 20_000  # ends of runs: a mask with more is too ragged to be searched for lines

Lookup = tuple[Offset, Offset]  # a table's slope, and a place as seen from the cell


class Term(NamedTuple):
    plus: Lookup
    minus: Lookup
    weight: int


class Plan:
    """All that the kernels are told of a rule: their constants, and the data that they read.

    In the memory come the window, a table of sums for each slope, and then `words`: the terms that
    are too many to unroll, and the ranges of counts. The sectors follow.
    """

    def __init__(self, rule: Rule) -> None:
        transition = cast(LongRange, rule.transition)
        self._mask, self._states = transition.mask, transition.states
        mask, radius = self._mask, self._mask.radius
        self.sector_side = min(2048, max(128, 1 << (4 * radius - 1).bit_length()))
        self._stride = mask.stride
        sizes = (2, 4) if mask.is_weighted else (1, 2, 4)
        self._lane = next(size for size in sizes if len(mask.counts) < 1 << 8 * size)

        # Counting the cell itself, as the one beside it counts, saves a gap in the middle row.
        beside = len(mask.square) // 2 + self._stride
        middle = int.from_bytes(mask.square[beside : beside + 1], signed=True)
        terms = _terms(mask, self._stride, middle)

        self._pitch = (self.sector_side + 2 * radius + self._stride + 3 * GROUP) & -GROUP
        margin = _MARGIN_ROWS * self._pitch
        area = margin + (self.sector_side + 2 * radius) * self._pitch
        self._window = BUCKETS_END + margin + -(radius + self._stride) % GROUP  # aligned as sectors
        slopes = sorted({slope for term in terms for slope, _ in (term.plus, term.minus)})
        first_table = BUCKETS_END + area + margin * self._lane
        self._tables = {
            slope: first_table + i * area * self._lane for i, slope in enumerate(slopes)
        }
        self._terms = sorted(map(self._encoded, terms))

        self.start = first_table + len(slopes) * area * self._lane  # of `words` in the memory
        self.words = [word for term in self._terms[_UNROLLED_TERMS:] for word in term]
        self._more_terms = self.start, self.end
        halves = [_against_background(rule, transition, parity) for parity in (0, 1)]
        self.range_addresses = [at for half in halves for at in self._add_ranges(*half, middle)]
        self.alternates = halves[0] != halves[1]
        self.reach = max(_reach(mask, births) for births, _ in halves)
        self.group_fuel = self._lane * (len(terms) + max(len(b) + len(s) for b, s in halves) + 1)

    @property
    def end(self) -> int:
        return self.start + 4 * len(self.words)

    @cached_property
    def source(self) -> str:
        """What stands in for `kernels.sums_rule`."""
        constants = {
            "STATES": self._states,
            "PLANES": (self._states - 1).bit_length(),
            "RADIUS": self._mask.radius,
            "SECTOR_LEVEL": self.sector_side.bit_length() - 1,
            "LANE_BYTES": self._lane,
            "STRIDE": self._stride,
            "IS_WEIGHTED": self._mask.is_weighted,
            "PITCH": self._pitch,
            "WINDOW": self._window,
            "ROW_SUMS": self._tables.get(_ROW_SUMS, 0),
            "LINE_SUMS": tuple(
                (address, (dy * self._pitch + dx) * self._lane)
                for (dx, dy), address in self._tables.items()
                if dy
            ),
            "TERMS": tuple(self._terms[:_UNROLLED_TERMS]),
            "MORE_TERMS": self._more_terms,
        }
        return "".join(f"{name} = {value}\n" for name, value in constants.items())

    def _encoded(self, term: Term) -> tuple[int, ...]:
        """Two addresses, as seen from the first cell that is decided, and the weight."""
        radius = self._mask.radius
        corner = radius * self._pitch + radius + self._stride
        addresses = (
            self._tables[slope] + (corner + dy * self._pitch + dx) * self._lane
            for slope, (dx, dy) in (term.plus, term.minus)
        )
        return *addresses, self._in_each_lane(term.weight)

    def _add_ranges(self, births: Counts, survivals: Counts, middle: int) -> list[int]:
        """Return where the births start, where the survivals start, and where they end."""
        addresses, sign = [self.end], 1 << (8 * self._lane - 1)
        never = range(self._mask.counts.stop, self._mask.counts.stop + 1)
        for counts in births or (never,), shifted(survivals or (never,), middle):
            for each in counts:
                self.words += map(self._in_each_lane, (each.start + sign, len(each) - 1 + sign))
            addresses.append(self.end)
        return addresses

    def _in_each_lane(self, value: int) -> int:
        lane = (value % (1 << 8 * self._lane)).to_bytes(self._lane, "little")
        return int.from_bytes(lane * (4 // self._lane), "little")


plan_for = lru_cache(maxsize=4)(Plan)


def _terms(mask: Mask, stride: int, middle: int) -> list[Term]:
    """Take the ends of the mask's runs, join those that lie in lines, and pair off the rest."""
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
    """A line's total is the table's entry at its last place, less the one before its first."""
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
