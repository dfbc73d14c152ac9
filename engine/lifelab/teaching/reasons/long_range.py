"""Larger than Life: the count against the ranges. A million neighbours are counted as bytes."""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.rule.long_range import LongRange
from lifelab.rule.long_range.counts import Counts
from lifelab.teaching.reasons.decision import Decision, by_count, counts_clause, fading, one_of

_MOST_RANGES = 8  # that a sentence lists


def decide(rule: LongRange, state: int, pattern: Pattern, x: int, y: int) -> Decision:
    radius, mask = rule.radius, rule.mask
    live = _live(pattern, Box(x - radius, y - radius, mask.side, mask.side))
    masked = int.from_bytes(live, "big") & int.from_bytes(mask.square, "big")
    weights = masked.to_bytes(len(live), "big").translate(None, b"\0")
    own = rule.middle * (state == 1)
    count = own + (sum(array("b", weights)) if mask.is_weighted else len(weights))
    after, counts = rule.after_count(state, count), rule.counts_to_live(state)
    details = [counts_clause(state, _listed(counts, count)), *fading(state, after)]
    if state <= 1 and (mask.is_weighted or own not in (0, 1)):
        details.insert(0, Message("Cells have weights, which make the count {n}.", n=count))
    elif own:
        details.insert(0, Message("It counts itself too, which makes the count {n}.", n=count))
    details.append(
        Message("Its neighbourhood has {n:,} cells, up to {range} away.", n=len(mask), range=radius)
    )
    fate = by_count(state, after, count, (counts[0][0], counts[-1][-1]) if counts else ())
    return Decision(after, len(weights), fate, tuple(details))


def _listed(counts: Counts, count: int) -> str:
    """Of a long list, the ranges around a count."""
    first = max(0, sum(each[-1] < count for each in counts) - _MOST_RANGES // 2)
    shown = counts if len(counts) <= _MOST_RANGES else counts[first : first + _MOST_RANGES]
    text = one_of([f"{r[0]}\N{EN DASH}{r[-1]}" if len(r) > 1 else r[0] for r in shown])
    return text if shown == counts else Message("{counts}, among others", counts=text)


def _live(pattern: Pattern, box: Box) -> bytes:
    """255 for each place in a box where a live cell is seen, and otherwise 0, row by row."""
    rule, grid = pattern.rule, pattern.rule.grid
    background = rule.background(pattern.generation)
    is_live = bytes(255 * ((state ^ background) == 1) for state in range(256))
    board, wraps = grid.across(box) if grid else box, bool(grid and grid.kind == "T")

    @cache
    def rows(columns: range, lines: range) -> list[bytearray]:
        found = [bytearray(len(columns)) for _ in lines]
        part = Box(columns.start, lines.start, len(columns), len(lines))
        if not board.overlap(part):
            return found
        for x, y, states in pattern.tree.crop(part).spans():
            found[y - part.y][x - part.x : x - part.x + len(states)] = states
        return [row.translate(is_live) for row in found]

    across = list(_stretches(range(box.x, box.right), board.x, board.width, wraps))
    return b"".join(
        b"".join(pieces)
        for lines in _stretches(range(box.y, box.bottom), board.y, board.height, wraps)
        for pieces in zip(*(rows(columns, lines) for columns in across), strict=True)
    )


def _stretches(places: range, start: int, length: int, wraps: bool) -> Iterator[range]:
    """Places along one axis, cut at the board's edges and, on a torus, moved onto the board."""
    for copy, group in groupby(places, lambda at: (at - start) // length):
        stretch, shift = list(group), copy * length * wraps
        yield range(stretch[0] - shift, stretch[-1] + 1 - shift)
