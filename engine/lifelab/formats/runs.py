"""Run-length encoded rows, as RLE and MCell spell them: `3o` is three cells, `2$` two row ends.

`Runs._run` says what a run means, and what is wrong with it. In a long text a kernel takes
over from it for as long as the runs are ordinary ones.
"""

from collections.abc import Iterable, Mapping
from itertools import islice

from lifelab import limits
from lifelab.errors import FormatError
from lifelab.formats.cells import CountedMosaic, too_many_cells
from lifelab.formats.text import Steps, integer, on_line
from lifelab.quadtree import Quadtree, tiles
from lifelab.regex import regex

Lines = Iterable[tuple[int, str]]

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
_WORTH_A_KERNEL = 4096  # characters
_RUNS_AT_A_TIME = 256


class Spelling:
    """The symbols of one format: those for a dead cell, and the ten letters that start a pair."""

    def __init__(self, dead: str, prefixes: str) -> None:
        self.prefixes = prefixes
        self.symbols = [".", *(first + last for first in ("", *prefixes) for last in _LETTERS)]
        self.states = {symbol: state for state, symbol in enumerate(self.symbols[:256])}
        self.states |= dict.fromkeys(dead, 0)
        self.run = regex(rf"(?=.)([0-9]*+)([{prefixes}][A-X]|.|)")


class Runs:
    """Reads the runs of one pattern. White space means nothing, even inside a count."""

    def __init__(
        self, spelling: Spelling, states: Mapping[str, int], rule: str, left: int = 0, top: int = 0
    ) -> None:
        self._spelling, self._states, self._rule = spelling, states, rule
        self._left, self._x, self._y = left, left, top
        self._mosaic = CountedMosaic()
        self._cells = 0

    def read(self, text: str, lines: Lines) -> Steps[Quadtree]:
        """`lines` is the same text, numbered, and is looked at only to say where a fault is."""
        data, at = "".join(text.split()), 0
        while at < len(data):
            yield
            if len(data) - at > _WORTH_A_KERNEL:
                at += yield from self._ordinary_runs(data, at)
            for run in islice(self._spelling.run.finditer(data, at), _RUNS_AT_A_TIME):
                at = run.end()
                try:
                    self._run(*run.groups())
                except FormatError as error:
                    raise on_line(error, _line_of(at - 1, lines)) from None
        return (yield from self._mosaic.tree())

    def _run(self, digits: str, symbol: str) -> None:
        if not symbol:
            raise FormatError("the data ends in the middle of a run")
        if symbol != "$" and symbol not in self._states:
            raise FormatError("{cell!r} is not a cell in rule {rule}", cell=symbol, rule=self._rule)
        count = integer(digits) if digits else 1
        if count == 0:
            raise FormatError("a run cannot have a length of 0")
        if symbol == "$":
            self._x, self._y = self._left, self._y + count
            return
        if state := self._states[symbol]:
            self._cells += count  # a few digits can ask for any number of them
            if self._cells > limits.LISTED_CELLS:
                raise too_many_cells()
            bits = [bit for bit in range(state.bit_length()) if state >> bit & 1]
            self._mosaic.draw(self._x, self._y, [(bit, (1 << count) - 1) for bit in bits])
        self._x += count

    def _ordinary_runs(self, data: str, start: int) -> Steps[int]:
        """Gives the number of characters that the kernel has read."""
        from lifelab.formats.decoder import Decoder, kernel  # no start-up needs them

        (first_column, left), (first_row, y) = (
            divmod(n, tiles.SIDE) for n in (self._left, self._y)
        )
        x = left + self._x - self._left
        if x >= kernel.FURTHEST:
            return 0
        text = data[start : start + kernel.TEXT_BYTES].encode("ascii", "replace")
        with Decoder(self._states, self._spelling.prefixes) as decoder:
            read, x, y, planes = decoder.decode(text, x, y, left)
        self._x, self._y = first_column * tiles.SIDE + x, first_row * tiles.SIDE + y
        for count, (column, row, bit, plane) in enumerate(planes, 1):
            self._mosaic.draw_plane((first_column + column, first_row + row, bit), plane)
            if count % 1024 == 0:
                yield
        return read


def _line_of(offset: int, lines: Lines) -> int | None:
    """The number of the line that holds an offset into the data without its white space."""
    for number, line in lines:
        offset -= len("".join(line.split()))
        if offset < 0:
            return number
    return None
