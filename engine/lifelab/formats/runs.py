"""Run-length encoded rows, as RLE and MCell spell them: `3o` is three cells, `2$` two row ends.

The data is cut into moves (`2$14b`) and words of short runs (`2obo`). A sparse file is the same
few words over and over, so each is decoded once; a dense one has long words, which are expanded
without a step of Python for each run.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate

from lifelab import limits
from lifelab.errors import FormatError
from lifelab.formats.cells import Stroke, too_many_cells
from lifelab.formats.text import Memo, integer, on_line
from lifelab.quadtree.mosaic import Planes, planes_of

_DIGITS = "0123456789"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
_REMEMBERED = 1 << 15


class Runs:
    """A decoder for one spelling: its symbols for a dead cell, and those that start a pair."""

    def __init__(self, dead: str, prefixes: str) -> None:
        self.symbols = [".", *(first + last for first in ("", *prefixes) for last in _LETTERS)]
        self.states = {symbol: state for state, symbol in enumerate(self.symbols)}
        self.states |= dict.fromkeys(dead, 0)
        symbol = rf"(?:[{prefixes}][A-X]|[^0-9$])"
        self._run = re.compile(rf"[0-9]*{symbol}|[0-9]+")
        self._long_live_run = re.compile(rf"[0-9](?<![0-9]{{2}})[0-9]++(?=[^{dead}$])")
        move = rf"(?:[0-9]*+\$)?(?:[0-9]*+[{dead}])?"
        word = rf"(?:[0-9]?{symbol}){{1,256}}|[0-9]++(?![{dead}$]){symbol}?|"
        self._piece = re.compile(f"({move})({word})")

    def strokes(
        self, lines: list[tuple[int, str]], state_of: Callable[[str], int], left: int, top: int
    ) -> Iterator[Stroke]:
        """The cells that numbered lines spell. White space means nothing, even inside a count."""
        packed = ["".join(line.split()) for _, line in lines]
        data = "".join(packed)
        self._check_run_lengths(data)

        @Memo
        def expanded(run: str) -> bytes:
            symbol = run.lstrip(_DIGITS)
            if not symbol:
                raise FormatError("the data ends in the middle of a run")
            return bytes([state_of(symbol)]) * _count(run[: -len(symbol)])

        @lru_cache(_REMEMBERED)
        def cells_of(word: str) -> tuple[int, Planes]:
            states = b"".join(map(expanded.__getitem__, self._run.findall(word)))
            return len(states), planes_of(states)

        distance = lru_cache(_REMEMBERED)(_distance)
        x, y = left, top
        for piece in self._piece.finditer(data):
            move, word = piece.groups()
            try:
                across, down = distance(move)
                width, planes = cells_of(word)
            except FormatError as error:
                # Runs are expanded in order, so the first that is not yet known is at fault.
                unknown = (run.end() for run in self._run.finditer(word) if run[0] not in expanded)
                offset = piece.start(2) + next(unknown, 0) - 1
                raise on_line(error, _line_of(offset, lines, packed)) from None
            x, y = (left if down else x) + across, y + down
            yield x, y, planes
            x += width

    def _check_run_lengths(self, data: str) -> None:
        """A few digits can ask for any number of cells: add them up before making any."""
        totals = accumulate(integer(run[0]) for run in self._long_live_run.finditer(data))
        if any(total > limits.LISTED_CELLS for total in totals):
            raise too_many_cells()


def _distance(move: str) -> tuple[int, int]:
    rows, row_end, gap = move.rpartition("$")
    return _count(gap[:-1]) if gap else 0, _count(rows) if row_end else 0


def _count(digits: str) -> int:
    count = integer(digits) if digits else 1
    if count == 0:
        raise FormatError("a run cannot have a length of 0")
    return count


def _line_of(offset: int, lines: list[tuple[int, str]], packed: list[str]) -> int:
    """The number of the line that holds an offset into the joined data."""
    ends = zip(lines, accumulate(map(len, packed)), strict=True)
    return next(number for (number, _), end in ends if offset < end)
