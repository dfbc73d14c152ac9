"""Writes `built.toml`: the cells of the entries that are built, and the previews of large ones."""

from collections.abc import Callable
from pathlib import Path

from constructions import breeders, tracks
from constructions.gliders import at_origin
from lifelab import Pattern, library
from lifelab.quadtree import Box

OUTPUT = Path(__file__).parent.parent / "engine/lifelab/library/extras/built.toml"

_PREVIEW_SIDE = 56  # cells, as many as a thumbnail has pixels


def virus() -> Pattern:
    """A torus full of blocks, and one more cell."""
    rows = [[int(x % 3 > 0 and y % 3 > 0) for x in range(1350)] for y in range(750)]
    rows[376][675] = 1
    return Pattern.from_array(rows, wrap=True)


def spirals() -> Pattern:
    """A piece of a wave, with its fading states behind it. Each of its ends curls up."""
    cells = ((x, y, 1 + y // 3) for x in range(-90, 90) for y in range(33))
    return Pattern(cells, "R5,C12,M0,S80..80,B9..80,NC:T960,600")


BUILDERS: dict[str, Callable[[], Pattern]] = {
    "gun-breeder": lambda: at_origin(breeders.gun_breeder()),
    "star-wars-breeder": lambda: at_origin(breeders.natural_breeder("345/2/4")),
    "four-breeders": lambda: at_origin(breeders.pinwheel()),
    "snark-maze": lambda: at_origin(tracks.snark_maze()),
    "binary-counter": lambda: at_origin(tracks.binary_counter()),
    "virus": virus,
    "spirals": spirals,
    "loop-colony": lambda: library.find("langtons-loop").pattern(),
}

# The generation that a thumbnail shows, and which part, if not all of it.
PREVIEWS: dict[str, tuple[int, Box | None]] = {
    "gun-breeder": (6000, None),
    "star-wars-breeder": (56, None),
    "four-breeders": (3000, None),
    "snark-maze": (0, Box(330, 330, 224, 224)),
    "long-line": (2048, Box(0, -2048, 4096, 4096)),
    "virus": (22, Box(-28, -28, 56, 56)),
    "spirals": (200, Box(-200, -110, 224, 224)),
    "loop-colony": (600, None),
    "star-wars-storm": (110, None),
    "total-aperiodic": (300, None),
}


def preview(pattern: Pattern, generation: int, box: Box | None) -> Pattern:
    """Shrunk to a thumbnail's size. A square takes the state of its last cell."""
    tree = pattern.advance(generation).tree
    box = box or tree.bounds
    assert box
    step = -(-max(box.width, box.height) // _PREVIEW_SIDE)
    cells = {
        ((x - box.x) // step, (y - box.y) // step): state for x, y, state in tree.crop(box).cells()
    }
    return Pattern(
        ((*place, state) for place, state in cells.items()), pattern.rule.with_grid(None)
    )


def built() -> str:
    def text(pattern: Pattern) -> str:
        lines = pattern.to_text("macrocell" if pattern.rule.grid else "rle").splitlines()
        return "\n".join(line for line in lines if not line.startswith(("#C ", "#N")))

    tables = ["# Written by `python -m constructions`."]
    for id in BUILDERS | PREVIEWS:
        pattern = BUILDERS[id]() if id in BUILDERS else library.find(id).pattern()
        fields = {"cells": pattern} if id in BUILDERS else {}
        if id in PREVIEWS:
            fields["preview"] = preview(pattern, *PREVIEWS[id])
        values = (f"{name} = '''\n{text(value)}\n'''" for name, value in fields.items())
        tables.append("\n".join([f"[{id}]", *values]))
    return "\n\n".join(tables) + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(built(), encoding="utf-8")
