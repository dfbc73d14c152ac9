"""The population over a run, kept in a fixed number of columns however long the run gets."""

from lifelab.analysis.lab import Job, Lab, Moment, advance
from lifelab.editor.protocol import Elements
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.pattern import Pattern

WIDTH, HEIGHT = 1000, 400  # of the picture, which the page stretches
_COLUMNS = 256
_STEPPED = 10_000  # a run no longer than this, and of no more cells, is filled in a step at a time


class Graph:
    """The peak is called exact only if every generation has been seen."""

    def __init__(self, start: Pattern) -> None:
        self._start = start
        self._length = 0  # generations from the start to the furthest seen
        self._exact = 0  # generations from the start with none unseen
        self._shift = 0  # a column is 2^shift generations wide
        self._columns = {0: (start.population, start.population)}  # the least and the most in each
        self._peak = start.population
        self._picture: Elements | None = None

    def add(self, generation: int, population: int) -> None:
        age = generation - self._start.generation
        if age == self._exact + 1:
            self._exact = age
            if age == self._length:
                self._picture = None
        if age > self._length:
            self._length, self._picture = age, None
            if age >> self._shift >= _COLUMNS:
                self._widen((age // _COLUMNS).bit_length())
        self._peak = max(self._peak, population)
        self._include(age >> self._shift, population, population)

    @property
    def has_gaps(self) -> bool:
        return self._can_be_exact or len(self._columns) <= self._length >> self._shift

    @property
    def _can_be_exact(self) -> bool:
        return self._exact < self._length <= _STEPPED and self._peak <= _STEPPED

    def fill_gaps(self, lab: Lab) -> Job[None]:
        """Run again through the generations that a jump passed over."""
        lab.admit(self._start.population)
        universe = lab.load(Moment(self._start.tree, self._start.generation))
        while (
            self.has_gaps and (age := universe.generation - self._start.generation) < self._length
        ):
            stride = max(1, self._exact - age) if self._can_be_exact else 1 << self._shift
            yield from advance(universe, min(stride, self._length - age))
            self.add(universe.generation, universe.population)

    def view(self, generation: int) -> Elements:
        """The curve, the labels of its axes, and an upright line at a generation."""
        self._picture = self._picture or self._draw()
        now = f"M{self._x(generation - self._start.generation)} 0V{HEIGHT}"
        return self._picture | {"#analyse-now": {"d": now}}

    def _draw(self) -> Elements:
        peak, first, points = self._peak, self._start.generation, []
        for column, extremes in sorted(self._columns.items()):
            x = self._x(column << self._shift)
            points += [f"{x} {HEIGHT - n * HEIGHT // max(peak, 1)}" for n in extremes]
        line = f"M{' '.join(points)}H{WIDTH}" if self._length else ""
        label = Message("Peak {count}", count=readable(peak))
        if self._exact < self._length:
            label = Message("Peak at least {count}", count=readable(peak))
        return {
            "#analyse-line": {"d": line},
            "#analyse-area": {"d": line and f"{line}V{HEIGHT}H0z"},
            "#analyse-blank": {"hidden": bool(line)},
            "#analyse-peak": {"text": label},
            "#analyse-first": {"text": readable(first)},
            "#analyse-last": {"text": readable(first + self._length)},
        }

    def _x(self, age: int) -> int:
        return age * WIDTH // max(self._length, 1)

    def _widen(self, shift: int) -> None:
        narrow, self._columns = self._columns, {}
        for column, extremes in narrow.items():
            self._include(column >> shift - self._shift, *extremes)
        self._shift = shift

    def _include(self, column: int, least: int, most: int) -> None:
        old = self._columns.get(column)
        new = (min(least, old[0]), max(most, old[1])) if old else (least, most)
        if new != old:
            self._columns[column], self._picture = new, None
