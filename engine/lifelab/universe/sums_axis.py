"""Between the plane's coordinates, which have no bound, and the kernels' 32 bits."""

from bisect import bisect
from collections.abc import Iterable
from itertools import pairwise

SPAN = 1 << 29  # cells: the kernels' coordinates start within this of 0, and may go twice as far


class Axis:
    """One axis, measured from the universe's origin, with its widest empty gaps closed up.

    It holds true until cells have spread by `leeway` from where they were.
    """

    def __init__(self, places: Iterable[int], side: int) -> None:
        """`places` are in the sectors that have cells, and `side` is a sector's.

        With none, places are kept as they are, which a bounded side needs.
        """
        corners = sorted({place & -side for place in places}) or [0]
        widest = max(4 * side, (SPAN // len(corners)) & -(2 * side))
        self.leeway = widest // 2 - side
        self._removed = [corners[0] if abs(corners[0]) >= SPAN // 2 else 0]  # before each section
        self._outer_starts: list[int] = []
        self._inner_starts: list[int] = []
        for before, after in pairwise(corners):
            if after - before > widest:
                self._outer_starts.append(before + widest // 2)
                self._inner_starts.append(before + widest // 2 - self._removed[-1])
                self._removed.append(self._removed[-1] + after - before - widest)

    def inner(self, place: int) -> int:
        return place - self._removed[bisect(self._outer_starts, place)]

    def outer(self, place: int) -> int:
        return place + self._removed[bisect(self._inner_starts, place)]

    def has_room_for(self, place: int) -> bool:
        """Whether cells can be added there without laying the axis out again."""
        return len(self._removed) == 1 and abs(self.inner(place)) < SPAN
