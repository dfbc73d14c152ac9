"""Run-length encoded rows, as RLE and MCell spell them: `3o` is three cells, `2$` two row ends."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from lifelab import limits
from lifelab.errors import FormatError
from lifelab.formats.cells import too_many_cells
from lifelab.formats.text import Memo, integer, on_line
from lifelab.quadtree import Span

_DIGITS = "0123456789"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
_LONG_LIVE_RUN = re.compile(r"[0-9](?<![0-9]{2})[0-9]++(?=[^b.$])")


class Runs:
    """A decoder for one spelling of states. `prefixes` start the two-letter states."""

    def __init__(self, prefixes: str) -> None:
        self.symbols = [".", *(first + last for first in ("", *prefixes) for last in _LETTERS)]
        self.states = {symbol: state for state, symbol in enumerate(self.symbols)}
        symbol = rf"(?:[{prefixes}][A-X]|[^0-9$])"
        self._run = re.compile(rf"[0-9]{{0,2}}{symbol}")
        # Short runs come in batches, which are expanded without a Python step for each run.
        self._piece = re.compile(
            rf"((?:{self._run.pattern}){{1,4096}})|([0-9]+|(?=\$))({symbol}|\$|\Z)"
        )

    def spans(
        self, lines: list[tuple[int, str]], state_of: Callable[[str], int], left: int, top: int
    ) -> Iterator[Span]:
        """The cells that numbered lines spell. White space means nothing, even inside a count."""
        packed = ["".join(line.split()) for _, line in lines]
        data = "".join(packed)
        _check_run_lengths(data)

        def expand(run: str) -> bytes:
            symbol = run.lstrip(_DIGITS)
            return bytes([state_of(symbol)]) * _count(run[: -len(symbol)])

        expanded = Memo(expand)
        x, y = left, top
        for piece in self._piece.finditer(data):
            batch, digits, symbol = piece.groups()
            try:
                if batch:
                    states = b"".join(map(expanded.__getitem__, self._run.findall(batch)))
                    yield x, y, states
                    x += len(states)
                elif symbol == "$":
                    x, y = left, y + _count(digits)
                elif symbol:
                    count, state = _count(digits), state_of(symbol)
                    if state:
                        yield x, y, bytes([state]) * count
                    x += count
                else:
                    raise FormatError("the data ends in the middle of a run")
            except FormatError as error:
                # Runs are expanded in order, so the first one not yet known is the one at fault.
                runs = self._run.finditer(batch or "")
                end = next((run.end() for run in runs if run[0] not in expanded), len(piece[0]))
                line = _line_of(piece.start() + end - 1, lines, packed)
                raise on_line(error, line) from None


def _count(digits: str) -> int:
    count = integer(digits) if digits else 1
    if count == 0:
        raise FormatError("a run cannot have a length of 0")
    return count


def _check_run_lengths(data: str) -> None:
    """A few digits can ask for any number of cells: add them up before making any."""
    totals = accumulate(integer(run[0]) for run in _LONG_LIVE_RUN.finditer(data))
    if any(total > limits.LISTED_CELLS for total in totals):
        raise too_many_cells()


def _line_of(offset: int, lines: list[tuple[int, str]], packed: list[str]) -> int:
    """The number of the line that holds an offset into the joined data."""
    for (number, _), data in zip(lines, packed, strict=True):
        offset -= len(data)
        if offset < 0:
            return number
    return lines[-1][0]
