"""The ages or trails of the last picture, which a new window on the same cells takes over."""

from typing import NamedTuple

from lifelab.universe import Window

_MOST_DOUBLINGS = 12  # of the zoom, past which nothing of the old picture could be made out


class Shades(NamedTuple):
    """A byte for each block of a window, row by row."""

    colouring: str
    generation: int
    window: Window
    data: bytes

    def seen_through(self, window: Window) -> bytes:
        """Each block of another window takes the shade at its top left corner, or else 0."""
        old = self.window
        if window == old:
            return self.data
        blank = bytes(window.columns)
        if abs(window.shrink - old.shrink) > _MOST_DOUBLINGS:
            return blank * window.rows
        columns = _places(window.x - old.x, window.columns, window.shrink, old.shrink)
        inside = [i for i, column in enumerate(columns) if 0 <= column < old.columns]
        if not inside:
            return blank * window.rows
        first, last = columns[inside[0]], columns[inside[-1]]
        offsets = [columns[i] - first for i in inside]
        stride = 1 << max(window.shrink - old.shrink, 0)

        def row(number: int) -> bytes:
            if not 0 <= number < old.rows:
                return blank
            start = number * old.columns
            shades = self.data[start + first : start + last + 1 : stride]
            if window.shrink < old.shrink:
                shades = bytes(map(shades.__getitem__, offsets))
            return blank[: inside[0]] + shades + blank[inside[-1] + 1 :]

        rows = _places(window.y - old.y, window.rows, window.shrink, old.shrink)
        return b"".join(map({number: row(number) for number in set(rows)}.__getitem__, rows))


def _places(offset: int, count: int, shrink: int, old_shrink: int) -> list[int]:
    return [(offset + (i << shrink)) >> old_shrink for i in range(count)]
