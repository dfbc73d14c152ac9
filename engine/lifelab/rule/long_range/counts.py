"""Sets of counts, as ranges."""

from collections.abc import Iterable

Counts = tuple[range, ...]  # in order, and with a gap between each and the next


def merged(ranges: Iterable[range], within: range) -> Counts:
    """The counts that are in any of some ranges, and within another."""
    found: list[range] = []
    for each in sorted(ranges, key=lambda each: each.start):
        start, stop = max(each.start, within.start), min(each.stop, within.stop)
        if found and start <= found[-1].stop:
            found[-1] = range(found[-1].start, max(stop, found[-1].stop))
        elif start < stop:
            found.append(range(start, stop))
    return tuple(found)


def shifted(counts: Counts, added: int) -> Counts:
    return tuple(range(each.start + added, each.stop + added) for each in counts)


def reflected(counts: Counts, total: int) -> Counts:
    """The total less each count."""
    return tuple(range(total - each[-1], total - each[0] + 1) for each in reversed(counts))


def complement(counts: Counts, within: range) -> Counts:
    starts = within.start, *(each.stop for each in counts)
    stops = *(each.start for each in counts), within.stop
    return merged(map(range, starts, stops), within)
