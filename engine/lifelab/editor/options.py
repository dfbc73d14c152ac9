"""Choices that are not part of the pattern."""

from random import randrange
from typing import Literal

Colouring = Literal["plain", "age", "trails"]

LARGEST_SEED = 10**18


class Options:
    def __init__(self) -> None:
        self.colouring: Colouring = "plain"
        self.lines = True
        self.modifier = "Ctrl"  # what this keyboard calls Mod
        self.density = 35  # percent
        self.seed: int | None = None  # None draws a new one each time
        # The page sends its theme's colours, as 0xRRGGBB.
        self.palette: dict[str, int] = dict.fromkeys(
            ("dead", "lines", "outside", "trail"), 0xFFFFFF
        ) | dict.fromkeys(("live", "fading", "old"), 0)

    def next_seed(self) -> int:
        return randrange(10**6) if self.seed is None else self.seed
