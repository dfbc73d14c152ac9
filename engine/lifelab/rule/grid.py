"""Bounded grids: their size, and what a cell sees beyond an edge."""

import re
from dataclasses import dataclass
from typing import Literal

from lifelab import limits
from lifelab.errors import LimitError, RuleError
from lifelab.quadtree import Box

_SIDE = r"(\d{1,30})(\*?)([-+]\d{1,30})?"
_SUFFIX = re.compile(rf"([PTKCS])(?:{_SIDE}(?:[,X](?:{_SIDE})?)?)?", re.ASCII)


@dataclass(frozen=True)
class Grid:
    """A plane with a dead border (P), torus (T), Klein bottle (K), cross-surface (C) or sphere (S).

    A side of 0 is infinite, which makes a tube. `shift_x` slides the top edge along the bottom
    one, and `shift_y` the left along the right. A Klein bottle's `twist` is "x" if its top and
    bottom edges meet reversed, and "y" if its left and right ones do.
    """

    kind: str
    width: int
    height: int
    shift_x: int = 0
    shift_y: int = 0
    twist: Literal["", "x", "y"] = ""

    def __post_init__(self) -> None:
        if not self._exists():
            raise _no_such_grid(str(self))
        if max(self.width, self.height) > limits.BOARD_SIDE or (
            self.width * self.height > limits.BOARD_CELLS
        ):
            raise LimitError(
                "a board of {width:,} x {height:,} is too large: "
                "the limit is {side:,} cells a side and {cells:,} in all",
                width=self.width,
                height=self.height,
                side=limits.BOARD_SIDE,
                cells=limits.BOARD_CELLS,
            )

    def _exists(self) -> bool:
        shifted = bool(self.shift_x or self.shift_y)
        if min(self.width, self.height) <= 0:
            is_tube = min(self.width, self.height) == 0 < max(self.width, self.height)
            return is_tube and self.kind in ("P", "T") and not shifted and not self.twist
        match self.kind, self.twist:
            case "P" | "C", "":
                return not shifted
            case "S", "":
                return not shifted and self.width == self.height
            case "T", "":
                return not (self.shift_x and self.shift_y)
            case "K", "x":
                return not self.shift_y
            case "K", "y":
                return not self.shift_x
        return False

    @classmethod
    def parse(cls, text: str) -> "Grid | None":
        """Read what follows a rule's colon. None is the unbounded plane."""
        found = _SUFFIX.fullmatch(text.upper() or "P")
        if not found:
            raise _no_such_grid(text)
        kind, across, star_x, shift_x, down, star_y, shift_y = found.groups("")
        width, height = int(across or 0), int(down or across or 0)
        shifts = int(shift_x or 0), int(shift_y or 0)
        if (star_x and star_y) or (any(shifts) and not width * height):
            raise _no_such_grid(text)
        if width == height == 0 and kind in "PT":
            return None
        dx, dy = _reduced(kind, shifts[0], width), _reduced(kind, shifts[1], height)
        return cls(
            kind, width, height, dx, dy, "x" if star_x else "y" if star_y or kind == "K" else ""
        )

    def __str__(self) -> str:
        def side(length: int, axis: str, shift: int) -> str:
            return f"{length}{'*' * (self.twist == axis)}{f'{shift:+}' if shift else ''}"

        across, down = side(self.width, "x", self.shift_x), side(self.height, "y", self.shift_y)
        return f"S{across}" if (self.kind, across) == ("S", down) else f"{self.kind}{across},{down}"

    @property
    def box(self) -> Box | None:
        """All the grid's cells, or None for a tube."""
        if self.width and self.height:
            return Box(-(self.width // 2), -(self.height // 2), self.width, self.height)
        return None

    def across(self, box: Box) -> Box:
        """The whole grid or, of a tube, the stretch that is level with a box."""
        x, width = (-(self.width // 2), self.width) if self.width else (box.x, box.width)
        y, height = (-(self.height // 2), self.height) if self.height else (box.y, box.height)
        return Box(x, y, width, height)

    def clip(self, box: Box) -> Box | None:
        """The part of a box that is on the grid."""
        return self.across(box).overlap(box)

    def contains(self, x: int, y: int) -> bool:
        return self.across(Box(x, y, 1, 1)).contains(x, y)

    def seen_at(self, x: int, y: int) -> tuple[int, int] | None:
        """The cell that is seen at any place, on the grid or off it. None is always dead."""
        left, top, width, height = self.across(Box(x, y, 1, 1))
        column, row = x - left, y - top
        over_x, over_y = column // width, row // height
        if not over_x and not over_y:
            return x, y
        if self.kind == "P":
            return None
        if self.kind == "T":
            column, row = column + over_y * self.shift_x, row + over_x * self.shift_y
        elif self.kind == "S":  # copies of the grid, turned by quarters about its corner
            for _ in range([[0, 1], [3, 2]][over_x % 2][over_y % 2]):
                column, row = -1 - row, column
        else:
            if over_y % 2 and self.twist != "y":
                column = -1 - column - self.shift_x
            if over_x % 2 and self.twist != "x":
                row = -1 - row - self.shift_y
        return left + column % width, top + row % height


def _reduced(kind: str, shift: int, side: int) -> int:
    """A shift as Golly takes it: less than a side, and on a Klein bottle 1, if the side is even."""
    remainder = shift and abs(shift) % side
    if kind == "K":
        return int(remainder != 0 and side % 2 == 0)
    return remainder if shift > 0 else -remainder


def _no_such_grid(text: str) -> RuleError:
    return RuleError(
        "{grid!r} is not a grid: write P30,20 (dead border), T30,20 or T30+5,20 (torus), "
        "T0,20 (tube), K30*,20 (Klein bottle), C30,20 (cross-surface) or S30 (sphere)",
        grid=text[:80],
    )
