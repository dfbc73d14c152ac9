"""The population over a run, kept in a fixed number of columns however long the run gets."""

from lifelab.analysis.lab import Job, Lab, Moment, advance
from lifelab.numerals import readable
from lifelab.pattern import Pattern

WIDTH, HEIGHT = 1000, 400  # of the picture, which the page stretches
_COLUMNS = 256


class Graph:
    def __init__(self, start: Pattern) -> None:
        self._start = start
        self._length = 0  # generations from the start to the furthest seen
        self._shift = 0  # a column is 2^shift generations wide
        self._columns = {0: (start.population, start.population)}  # the least and the most in each
        self._picture: dict[str, str] | None = None

    def add(self, generation: int, population: int) -> None:
        age = generation - self._start.generation
        if age > self._length:
            self._length, self._picture = age, None
            if age >> self._shift >= _COLUMNS:
                self._widen((age // _COLUMNS).bit_length())
        self._include(age >> self._shift, population, population)

    @property
    def has_gaps(self) -> bool:
        return len(self._columns) <= self._length >> self._shift

    def fill_gaps(self, lab: Lab) -> Job[None]:
        """Run again through the generations that a jump passed over."""
        lab.admit(self._start.population)
        universe = lab.load(Moment(self._start.tree, self._start.generation))
        while (
            self.has_gaps and (age := universe.generation - self._start.generation) < self._length
        ):
            yield from advance(universe, min(1 << self._shift, self._length - age))
            self.add(universe.generation, universe.population)

    def cursor(self, generation: int) -> str:
        """An upright line at a generation, as an SVG path."""
        return f"M{self._x(generation - self._start.generation)} 0V{HEIGHT}"

    def picture(self) -> dict[str, str]:
        """The curve as an SVG path, and the labels of its axes."""
        if self._picture is None:
            peak = max(most for _, most in self._columns.values())
            first, points = self._start.generation, []
            for column, extremes in sorted(self._columns.items()):
                x = self._x(column << self._shift)
                points += [f"{x} {HEIGHT - n * HEIGHT // max(peak, 1)}" for n in extremes]
            line = f"M{' '.join(points)}H{WIDTH}" if self._length else ""
            self._picture = {
                "line": line,
                "area": line and f"{line}V{HEIGHT}H0z",
                "peak": readable(peak),
                "first": readable(first),
                "last": readable(first + self._length),
            }
        return self._picture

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
